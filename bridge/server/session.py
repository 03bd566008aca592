"""Serves one connection: checks its hello, and then gives one reply to each request."""

import asyncio
import sqlite3
import time
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from bridge import __version__, limits
from bridge.errors import BridgeError, failure
from bridge.i18n.render import render
from bridge.journal.database import explain, is_damage
from bridge.logs import log
from bridge.protocol import JSON, MSGPACK, Close, codec, requests
from bridge.protocol.replies import Failure, Reply, Welcome
from bridge.protocol.requests import Request
from bridge.protocol.versions import blame_version
from bridge.queries import catalog, workers
from bridge.secrets.audience import Audience
from bridge.server import handlers
from bridge.server.http import header
from bridge.server.hub import Hub
from bridge.server.lease import TableConnections
from rules.core.errors import LimitError, RulesError

#: Never rate-limited, because a tab needs these to finish an outcome that it has begun.
_UNCOUNTED = ("check_lease", "acknowledge")
#: A larger frame is read off the event loop.
_LARGE_FRAME_BYTES = 100_000


class Session:
    def __init__(self, hub: Hub, socket: ServerConnection) -> None:
        self._hub, self._socket = hub, socket
        self._tasks: set[asyncio.Task[None]] = set()
        self._version = ""
        self._next_ping = 0.0
        self.tab = self.key = ""

    async def run(self) -> None:
        with suppress(ConnectionClosed):
            if table := await self._greet():
                log.info("connected", table=table.name, lease=table.holds(self))
                try:
                    async for frame in self._socket:
                        await self._take(frame, table)
                finally:
                    self._hub.leave(table, self)
                    log.info("disconnected", table=table.name)
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def push(self, reply: Reply, asked: int | None = None) -> None:
        """Sends a message without waiting for the client to take it."""
        broadcast([self._socket], codec.pack(reply, self._socket.subprotocol, asked))

    def dismiss(self, code: Close) -> None:
        self._spawn(self._socket.close(code, code.name.lower()))

    def challenge(self) -> None:
        """Pings the lease's holder, and drops it if it is silent: another tab is waiting."""
        if (now := time.monotonic()) >= self._next_ping:
            self._next_ping = now + limits.PING_SECONDS
            self._spawn(self._ping())

    async def _ping(self) -> None:
        with suppress(ConnectionClosed):
            try:
                async with asyncio.timeout(limits.PING_SECONDS):
                    await (await self._socket.ping())
            except TimeoutError:
                self._socket.transport.abort()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    # Before pairing

    async def _greet(self) -> TableConnections | None:
        """Answers the hello. Returns the table that it opened, or None if it was refused."""
        asked = None
        try:
            message = codec.unpack(await self._first_frame(), self._socket.subprotocol)
            asked = codec.request_id(message)
            if message.get("type") != "hello":
                raise failure("unpaired", "unpaired")
            self._version = str(message.get("version"))[:40]
            hello = self._validate(message)
            assert isinstance(hello, requests.Hello)
            assert self._socket.request
            origin = header(self._socket.request, "Origin")
            admission = await self._hub.authenticator.admit(hello, origin)
            self.tab, self.key = hello.tab, admission.key
            table = self._hub.join(admission.table, self)
        except ConnectionClosed:
            raise
        except Exception as error:
            self.push(self._refusal(error), asked)
            await self._socket.close(Close.REFUSED, "refused")
            return None
        self._socket.protocol.max_message_size = limits.FRAME_BYTES
        welcome = Welcome(
            bridge=self._hub.journal.bridge,
            version=__version__,
            table=admission.table,
            token=admission.token,
            lease=table.holds(self),
            rulesets=catalog.ruleset_entries(),
            words=catalog.common_words(),
        )
        self.push(welcome, asked)
        return table

    async def _first_frame(self) -> bytes | str:
        unpaired = self._hub.unpaired
        if len(unpaired) >= limits.UNPAIRED_CONNECTIONS:
            # The oldest is dropped, so that idle connections cannot keep a GM out.
            del unpaired[oldest := next(iter(unpaired))]
            full = limits.exceeded("unpaired", limits.UNPAIRED_CONNECTIONS)
            oldest.push(self._refusal(full))
            oldest.dismiss(Close.REFUSED)
        unpaired[self] = None
        try:
            async with asyncio.timeout(limits.HELLO_SECONDS):
                return await self._socket.recv()
        except TimeoutError:
            raise limits.exceeded("hello", limits.HELLO_SECONDS) from None
        finally:
            unpaired.pop(self, None)

    def _refusal(self, error: Exception) -> Failure:
        """Makes an error that carries its own words, since no `welcome` has brought them."""
        reply = self._failure(error)
        return reply.but(words=catalog.words_for(reply.text))

    def _validate(self, message: dict[str, Any]) -> Request:
        try:
            return codec.validate(message)
        except BridgeError as error:
            raise blame_version(error, self._version) from None

    # After pairing

    async def _take(self, frame: bytes | str, table: TableConnections) -> None:
        asked = None
        try:
            large = len(frame) > _LARGE_FRAME_BYTES
            message = await self._unpack(frame, large)
            asked = codec.request_id(message)
            counted = message.get("type") not in _UNCOUNTED
            if counted and not table.requests.take(1 + len(frame) // limits.REQUEST_BYTES):
                raise limits.exceeded("requests", limits.REQUESTS_A_SECOND)
            if large:
                request = await asyncio.to_thread(self._validate, message)
            else:
                request = self._validate(message)
            slow = isinstance(request, requests.SlowQuery)
            if slow and len(self._tasks) >= limits.WAITING_PREVIEWS:
                raise limits.exceeded("previews", limits.WAITING_PREVIEWS)
        except Exception as error:
            await self._send(self._failure(error), asked)
        else:
            if slow:
                self._spawn(self._answer(request, table))
            else:
                await self._answer(request, table)
        # Lets other tables in. Otherwise all of this one's buffered frames would be served first.
        await asyncio.sleep(0)

    async def _unpack(self, frame: bytes | str, large: bool) -> dict[str, Any]:
        form: str | None = self._socket.subprotocol
        if not large:
            return codec.unpack(frame, form)
        if form == JSON:
            # A JSON parser cannot be interrupted, so a thread would not help.
            frame, form = await workers.run(codec.json_to_msgpack, frame), MSGPACK
        return await asyncio.to_thread(codec.unpack, frame, form)

    async def _answer(self, request: Request, table: TableConnections) -> None:
        try:
            reply = await handlers.answer(request, self._hub, table, self)
        except Exception as error:
            reply = self._failure(error, request)
        await self._send(reply, request.id)

    async def _send(self, reply: Reply, asked: int | None) -> None:
        pack = partial(codec.pack, reply, self._socket.subprotocol, asked)
        # `pending` may hold hundreds of cards.
        frame = await asyncio.to_thread(pack) if reply.type == "pending" else pack()
        with suppress(ConnectionClosed):
            await self._socket.send(frame)

    def _failure(self, error: Exception, request: Request | None = None) -> Failure:
        """Turns any error into a reply that a player may read, and logs what it leaves out."""
        gm_text = None
        if isinstance(error, RulesError):
            cause = error.text
            if snapshot := getattr(request, "snapshot", None):
                cause, gm_text = (Audience(snapshot, gm=gm).text(cause) for gm in (False, True))
            error = BridgeError(cause, "limit" if isinstance(error, LimitError) else "rules")
        elif isinstance(error, sqlite3.Error):
            log.error(render(explain(error, self._hub.journal.folder).text))
            # Players may read this one, so the folder's path stays in the log.
            key = "journal.restart" if is_damage(error) else "journal.failed"
            error = failure("journal", key, cause=str(error))
        elif not isinstance(error, BridgeError):
            log.error("a request failed", request=request and request.type, exc_info=error)
            error = failure("internal", "internal")
        message = render(error.text)
        return Failure(code=error.code, text=error.text, gm_text=gm_text, message=message)
