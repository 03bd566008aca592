"""A small client of the bridge, for the demo, the tests and the benchmark."""

import asyncio
import itertools
import secrets
from contextlib import suppress
from typing import Any, Self

import msgpack
from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed
from websockets.typing import Subprotocol

from bridge import __version__
from bridge.errors import BridgeError
from bridge.protocol import MSGPACK
from bridge.protocol.replies import Failure, Reply, Welcome

_REPLY: TypeAdapter[Reply] = TypeAdapter(Reply)


class Client:
    """Use it as `async with await Client.connect(url, code=code) as client`."""

    welcome: Welcome

    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        #: What came unasked: `lease` and `overdue`.
        self.pushed: asyncio.Queue[Reply] = asyncio.Queue()
        self._ids = itertools.count(1)
        self._waiting: dict[int | None, asyncio.Future[Reply]] = {}
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def connect(cls, url: str, **hello: Any) -> Self:
        """Says hello with a `code` or a `token`. Raises `BridgeError` if it is turned away."""
        protocols = [Subprotocol(MSGPACK)]
        socket = await connect(
            url, subprotocols=protocols, compression=None, max_size=None, proxy=None
        )
        client = cls(socket)
        usual = {"version": __version__, "world": "python", "tab": secrets.token_hex(8)}
        try:
            welcome = await client.ask("hello", **usual | hello)
        except BaseException:
            await client.close()
            raise
        assert isinstance(welcome, Welcome)
        client.welcome = welcome
        return client

    async def ask(self, kind: str, /, **fields: Any) -> Reply:
        """Sends a request, whose fields may be models. Raises `BridgeError` for an `error`."""
        number = next(self._ids)
        frame = msgpack.packb({"type": kind, "id": number, **to_jsonable_python(fields)})
        self._waiting[number] = answered = asyncio.get_running_loop().create_future()
        try:
            await self.socket.send(frame)
            reply: Reply = await answered
        finally:
            self._waiting.pop(number, None)
        if isinstance(reply, Failure):
            raise BridgeError(reply.text, reply.code)
        return reply

    async def close(self) -> None:
        await self.socket.close()
        await self._reading

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _read(self) -> None:
        try:
            with suppress(ConnectionClosed):
                while True:
                    reply = _REPLY.validate_python(msgpack.unpackb(await self.socket.recv(False)))
                    answered = self._waiting.pop(reply.id, None)
                    if answered is None:
                        self.pushed.put_nowait(reply)
                    elif not answered.done():
                        answered.set_result(reply)
        finally:
            for answered in self._waiting.values():
                if not answered.done():
                    answered.set_exception(ConnectionResetError("the bridge closed the connection"))
