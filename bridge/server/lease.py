"""A table's connections, and the one of them that may write to its world."""

import asyncio
from collections.abc import Callable
from typing import Protocol

from bridge import limits
from bridge.actions.service import ActionService
from bridge.protocol import Close
from bridge.protocol.replies import Lease, Reply
from bridge.server.rehearsals import Rehearsals


class Connection(Protocol):
    tab: str
    #: The hash of its token.
    key: str

    def push(self, reply: Reply) -> None: ...

    def dismiss(self, code: Close) -> None: ...

    def challenge(self) -> None: ...


class TableConnections:
    def __init__(self, name: str, service: Callable[..., ActionService]) -> None:
        self.name = name
        #: The first holds the lease, and the rest wait in order.
        self.connections: list[Connection] = []
        self.service = service(self._push)
        #: One request at a time changes the journal, even while the lease is passing.
        self.lock = asyncio.Lock()
        #: One slow query at a time, so that no table can fill the workers' queue.
        self.query_lock = asyncio.Lock()
        self.rehearsals = Rehearsals()
        self.requests = limits.TokenBucket(limits.REQUESTS_A_SECOND, limits.REQUEST_BURST)
        #: How many sessions still use this, including replaced ones that have not yet closed.
        self.users = 0

    def holds(self, connection: Connection) -> bool:
        return bool(self.connections) and self.connections[0] is connection

    def join(self, connection: Connection) -> None:
        """Adds a connection. A tab that reconnects takes its old place, and keeps the lease."""
        for place, old in enumerate(self.connections):
            if old.tab == connection.tab:
                if self.holds(old):
                    self.service.countdowns.stop_all()
                self.connections[place] = connection
                old.dismiss(Close.REPLACED)
                return
        if len(self.connections) >= limits.CONNECTIONS_A_TABLE:
            raise limits.exceeded("connections", limits.CONNECTIONS_A_TABLE)
        self.connections.append(connection)

    def leave(self, connection: Connection) -> None:
        held = self.holds(connection)
        if connection in self.connections:
            self.connections.remove(connection)
        if held:
            self.service.countdowns.stop_all()
            self._push(Lease(held=True))

    def _push(self, reply: Reply) -> None:
        if self.connections:
            self.connections[0].push(reply)
