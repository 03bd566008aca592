"""Starts and stops a bridge."""

import asyncio
import errno
import ipaddress
import logging
import socket
import sqlite3
import ssl
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from weakref import WeakSet

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import NegotiationError
from websockets.protocol import State
from websockets.typing import Subprotocol

from bridge import __version__, limits
from bridge.actions.dice_source import DiceSource
from bridge.config import Config
from bridge.errors import failure
from bridge.journal import access, database, retention
from bridge.journal.writer import Journal
from bridge.logs import log
from bridge.protocol import JSON, MSGPACK, Close
from bridge.queries import catalog
from bridge.server.http import HttpRoutes
from bridge.server.hub import Hub
from bridge.server.session import Session

SWEEP_SECONDS = 1
_DAY = 24 * 3600
# Any page or port scan can fail a handshake, and the library logs a traceback for each.
_QUIET = logging.Logger("sidearm.sockets", logging.CRITICAL)


@dataclass(frozen=True)
class Bridge:
    hub: Hub
    port: int
    #: As a browser on this computer reaches it, such as `http://127.0.0.1:8765`.
    address: str
    #: Whether it listens beyond this computer without TLS.
    exposed: bool

    @property
    def url(self) -> str:
        return self.address.replace("http", "ws", 1)

    @property
    def code(self) -> str:
        """The pairing code on show. A new one takes its place once it is used."""
        return self.hub.authenticator.code

    @property
    def range_link(self) -> str:
        """The range's address. Its token is in the fragment, which no proxy gets to log."""
        return f"{self.address}/#token={self.hub.authenticator.range_token}"


@asynccontextmanager
async def running(
    config: Config,
    dice_source: DiceSource | None = None,
    announce: Callable[[str], None] = lambda code: None,
) -> AsyncIterator[Bridge]:
    """Runs a bridge until the block ends. `announce` is told each new pairing code."""
    tls = _tls(config)
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(listen(config))
        journal = Journal(config.data_dir)
        stack.callback(journal.close)
        hub = Hub(journal, dice_source or DiceSource(), announce)
        with database.explained(config.data_dir):
            if await retention.trim(journal, config.keep_days):
                await journal.write(retention.forget_unused)
            await hub.authenticator.open()
        catalog.common_words()
        accepted: WeakSet[ServerConnection] = WeakSet()
        server = await serve(
            lambda connection: Session(hub, connection).run(),
            sock=listener,
            backlog=1024,
            ssl=tls,
            process_request=HttpRoutes(config, hub.authenticator).respond,
            select_subprotocol=_subprotocol,
            compression=None,
            server_header=f"Sidearm/{__version__}",
            ping_interval=limits.KEEPALIVE_SECONDS,
            ping_timeout=limits.KEEPALIVE_SECONDS,
            close_timeout=1,
            max_size=limits.UNPAIRED_FRAME_BYTES,
            max_queue=4,
            logger=_QUIET,
            create_connection=_recording_in(accepted),
        )
        stack.push_async_callback(_stop, server, accepted)
        stack.callback(asyncio.create_task(_maintenance_loop(hub, config.keep_days)).cancel)
        bound, port = listener.getsockname()[:2]
        ip = ipaddress.ip_address(bound.partition("%")[0])
        host = "localhost" if ip.is_unspecified else config.host
        host = f"[{host}]" if ":" in host else host
        address = f"{'https' if tls else 'http'}://{host}:{port}"
        yield Bridge(hub, port, address, exposed=not (ip.is_loopback or tls))


def _recording_in(accepted: WeakSet[ServerConnection]) -> type[ServerConnection]:
    class Recorded(ServerConnection):
        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            super().connection_made(transport)
            accepted.add(self)

    return Recorded


async def _stop(server: Server, accepted: WeakSet[ServerConnection]) -> None:
    """Closes the server, and waits for its sessions to end.

    Browsers open spare connections and leave them idle, and one may be accepted even now.
    `server.wait_closed` would wait 10 s for each, so they are dropped as they appear.
    """
    server.close()
    while True:
        for connection in list(accepted):
            if connection.state is State.CONNECTING:
                connection.transport.abort()
        await asyncio.sleep(0.01)
        if not server.handler_tasks:
            return


def _subprotocol(_: ServerConnection, offered: Sequence[Subprotocol]) -> Subprotocol:
    for name in offered:
        if name in (MSGPACK, JSON):
            return name
    raise NegotiationError(
        f"Sidearm {__version__} speaks {MSGPACK} or {JSON}. For a later one, update the bridge"
    )


def _tls(config: Config) -> ssl.SSLContext | None:
    if not (config.tls_cert or config.tls_key):
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(config.tls_cert or "", config.tls_key, password="")
    except OSError as error:
        files = {"cert": str(config.tls_cert or "-"), "key": str(config.tls_key or "-")}
        raise failure("bad_request", "tls", cause=error.strerror or "?", **files) from None
    return context


def listen(config: Config) -> socket.socket:
    """Opens the listening socket. There is only one, so that port 0 means one port."""
    try:
        found = socket.getaddrinfo(config.host, config.port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        both = config.host == "::" and socket.has_dualstack_ipv6()
        made = socket.create_server(address, family=family, dualstack_ipv6=both)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise failure("bad_request", "port_taken", port=config.port) from None
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        where = f"{config.host}:{config.port}"
        raise failure("bad_request", "cannot_listen", address=where, cause=cause) from None
    # asyncio sends small frames at once only on sockets that say they are TCP.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, made.detach())


async def _maintenance_loop(hub: Hub, days: int) -> None:
    """Closes connections that are silent or were revoked, and trims the journal."""
    trimmed = time.time()
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        for table in hub.tables.values():
            if len(table.connections) > 1:
                table.connections[0].challenge()
        try:
            valid = access.valid_tokens(hub.journal.reader)
            for connection in (c for table in hub.tables.values() for c in table.connections):
                if connection.key not in valid:
                    connection.dismiss(Close.REVOKED)
            if time.time() - trimmed > _DAY:
                trimmed = time.time()
                await retention.trim(hub.journal, days)
        except sqlite3.Error as error:
            log.error("the journal failed", cause=str(error))
