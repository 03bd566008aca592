"""The bridge's event loop: asyncio's own, with one fault of its Windows form worked around.

There, a client that resets its connection before it is accepted makes asyncio close the listening
socket for good (https://github.com/python/cpython/issues/93821). Windows's other loop has no
subprocesses, so it will not do.
"""

import asyncio
import sys

if sys.platform == "win32":
    from socket import socket
    from typing import Any

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket) -> "asyncio.Future[Any]":
            return asyncio.ensure_future(self._accept_next(listener))

        async def _accept_next(self, listener: socket) -> Any:
            while True:
                try:
                    return await super().accept(listener)
                except OSError:
                    if listener.fileno() == -1:
                        raise
                    await asyncio.sleep(0.001)

    def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """Logs any error but a failed accept, for each of which asyncio would log a traceback."""
        if "accept_coro" not in repr(context.get("future")):
            loop.default_exception_handler(context)

    def new_event_loop() -> asyncio.AbstractEventLoop:
        loop = asyncio.ProactorEventLoop(_Proactor())
        loop.set_exception_handler(_report)
        return loop

else:
    new_event_loop = asyncio.new_event_loop
