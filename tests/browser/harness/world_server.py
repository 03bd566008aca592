"""The stand-in's server: it serves the pages, holds the documents and relays between pages."""

import itertools
import json
import logging
import subprocess
import threading
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import ClassVar
from urllib.parse import parse_qsl, urlsplit

from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Response
from websockets.sync.server import serve

from tests.browser.harness.store import Store, WriteError

STANDIN = Path(__file__).parents[1] / "standin"
ESBUILD = Path(__file__).parents[3] / "foundry-module" / "node_modules" / ".bin" / "esbuild"
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
# Chromium opens spare connections and drops them, which websockets logs as errors.
QUIET = logging.getLogger(__name__)
QUIET.addFilter(lambda record: "opening handshake" not in record.getMessage())


@cache
def _bundled(entry):
    """The stand-in as one script: fetching its forty files would be most of a page's loading."""
    options = ["--bundle", "--format=esm", "--keep-names"]
    return subprocess.run([ESBUILD, entry, *options], capture_output=True, check=True).stdout


@dataclass
class Fault:
    """What happens to the nth document write from now, among those that `only` accepts."""

    nth: int
    hangs: bool
    lands: bool
    only: object = None
    struck: threading.Event = field(default_factory=threading.Event)
    release: object = None


class Host:
    """A port that serves one world after another, so that a browser's caches stay warm."""

    #: The hosts that have no world now, by the packages that they serve.
    _idle: ClassVar[dict] = defaultdict(list)

    def __init__(self):
        server = serve(
            lambda page: self.world._attend(page),
            "127.0.0.1",
            0,
            process_request=lambda *asked: self.world._serve_file(*asked),
            compression=None,
            max_size=None,
            ping_interval=None,
            logger=QUIET,
        )
        self.url = f"http://127.0.0.1:{server.socket.getsockname()[1]}"
        threading.Thread(target=server.serve_forever, daemon=True).start()

    @classmethod
    def take(cls, world):
        idle = cls._idle[frozenset(world.packages.items())]
        host = idle.pop() if idle else cls()
        host.world = world
        return host

    def release(self):
        self._idle[frozenset(self.world.packages.items())].append(self)


class WorldServer:
    def __init__(self, session, packages):
        """`session` is what every page is told; `packages` maps a path in URLs to its folder."""
        self.session = session
        self.packages = packages
        self.store = Store()
        self.lock = threading.RLock()
        self.writes = []
        self.landed = []
        self.received = {}
        #: How many messages each socket has been sent, by its id.
        self.sent = {}
        self.faults = []
        self._pages = {}
        self._queries = {}
        self._serial = itertools.count(1)
        self._clock = itertools.count(1_700_000_000_000)
        self._host = Host.take(self)
        self.url = self._host.url

    def close(self):
        self._host.release()

    def fail_write(self, nth=1, *, lands=False, only=None):
        """Answer a write with an error: in place of making it, or with `lands` after making it."""
        return self._arm(Fault(nth, False, lands, only))

    def hang_write(self, nth=1, *, lands=False, only=None):
        """Leave a write unanswered until `release()`. With `lands` it is made meanwhile."""
        return self._arm(Fault(nth, True, lands, only))

    def _arm(self, fault):
        with self.lock:
            self.faults.append(fault)
        return fault

    def file(self, path):
        """The file that a URL's path stands for, or None."""
        if path == "/game":
            return STANDIN / "index.html"
        for prefix, folder in {"/standin/": STANDIN, **self.packages}.items():
            found = folder / path.removeprefix(prefix)
            if path.startswith(prefix) and ".." not in path and found.is_file():
                return found
        return None

    def _serve_file(self, connection, request):
        path = urlsplit(request.path).path
        if path == "/socket":
            return None
        if not (file := self.file(path)):
            return connection.respond(404, f"No {path}\n")
        body = _bundled(file) if file == STANDIN / "main.js" else file.read_bytes()
        headers = {
            "Content-Type": TYPES.get(file.suffix, "application/octet-stream"),
            "Content-Length": str(len(body)),
            "Cache-Control": "max-age=3600",
            "Connection": "close",
        }
        return Response(200, "OK", Headers(headers), body)

    def _attend(self, page):
        query = dict(parse_qsl(urlsplit(page.request.path).query))
        self._join(page, query)
        try:
            with suppress(ConnectionClosed):
                for text in page:
                    message = json.loads(text)
                    with self.lock:
                        getattr(self, f"_on_{message.pop('kind')}")(page, **message)
        finally:
            self._leave(page)

    def _join(self, page, query):
        user = query["user"]
        with self.lock:
            if user not in self._pages.values():
                self._broadcast("presence", userId=user, active=True)
            self._pages[page] = user
            session = {
                **self.session,
                "userId": user,
                "socketId": page.id.hex,
                "language": query.get("language", "en"),
                "theme": query.get("theme", "dark"),
                "online": list(self._pages.values()),
                "documents": self.store.documents,
            }
            self._send(page, "session", **session)

    def _leave(self, page):
        with self.lock:
            user = self._pages.pop(page)
            if user in self._pages.values():
                return
            self._broadcast("presence", userId=user, active=False)
            for query, (_, _, asked) in list(self._queries.items()):
                if asked == user:
                    self._on_answer(None, query, error=f"User [{user}] has disconnected")

    def _send(self, page, kind, **body):
        text = json.dumps({"kind": kind, **body}, ensure_ascii=False)
        if page in self._pages:
            self.received.setdefault(self._pages[page], []).append(text)
            self.sent[page.id.hex] = self.sent.get(page.id.hex, 0) + 1
            with suppress(ConnectionClosed):
                page.send(text)

    def _broadcast(self, kind, but=None, users=None, **body):
        for page, user in self._pages.items():
            if page is not but and (users is None or user in users):
                self._send(page, kind, **body)

    def _on_emit(self, page, channel, payload=None, recipients=None):
        sender = self._pages[page]
        but = page if recipients is None else None
        self._broadcast("emit", but, recipients, channel=channel, payload=payload, sender=sender)

    def _on_dice(self, page, roll, users=None):
        self._broadcast("dice", page, users, roll=roll)

    def _on_landed(self, page, outcome):
        self.landed.append(outcome)

    def _on_ping(self, page, id):
        """The reply comes after all that the page was sent before."""
        self._send(page, "reply", reply=id)

    def _on_activity(self, page, **activity):
        self._broadcast("activity", page, userId=self._pages[page], **activity)

    def _on_query(self, page, id, userId, **question):
        query = next(self._serial)
        self._queries[query] = (page, id, userId)
        self._broadcast("query", None, [userId], query=query, sender=self._pages[page], **question)
        if timeout := question.get("timeout"):
            late = {"page": None, "query": query, "error": "operation has timed out"}
            timer = threading.Timer(timeout / 1000, self._on_answer, kwargs=late)
            timer.daemon = True
            timer.start()

    def _on_answer(self, page, query, **answer):
        with self.lock:
            if waiting := self._queries.pop(query, None):
                self._send(waiting[0], "reply", reply=waiting[1], **answer)

    def commit(self, write, but=None):
        """Make a write and tell the pages. Returns the message that they were sent."""
        with self.lock:
            write = {**write, "options": {**write["options"], "modifiedTime": next(self._clock)}}
            change = (write["action"], write["type"], write["parent"], write["entries"])
            with self.store.keeping_turn(write):
                written = self.store.write(*change)
            message = json.loads(json.dumps({**write, **written}))
            self._broadcast("write", but, **message)
            return message

    def _on_write(self, page, id, **write):
        write["userId"] = self._pages[page]
        self.writes.append(write)
        fault = self._due_fault(write)

        def land():
            try:
                return {"kind": "write", **self.commit(write, but=page)}
            except WriteError as error:
                return {"kind": "reply", "error": str(error)}

        def release():
            with self.lock:
                self._send(page, reply=id, **(landed or land()))

        landed = land() if fault and fault.lands else None
        if fault is None:
            return release()
        if fault.hangs:
            fault.release = release
        else:
            failure = {**(landed or {"kind": "reply"}), "error": "The database write failed"}
            self._send(page, reply=id, **failure)
        return fault.struck.set()

    def _due_fault(self, write):
        counting = [one for one in self.faults if one.only is None or one.only(write)]
        for fault in counting:
            fault.nth -= 1
        return next((fault for fault in counting if fault.nth == 0), None)
