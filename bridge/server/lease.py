"""A table's connections, and the one of them that may write to its world."""

import asyncio
from collections.abc import Callable
from typing import Protocol

from bridge import limits
from bridge.actions.service import Desk
from bridge.protocol import Close
from bridge.protocol.replies import Lease, Reply


class Member(Protocol):
    tab: str
    #: The hash of its token.
    key: str

    def push(self, reply: Reply) -> None: ...

    def dismiss(self, code: Close) -> None: ...

    def challenge(self) -> None: ...


class Table:
    def __init__(self, desk: Callable[[Callable[[Reply], None]], Desk]) -> None:
        #: The first holds the lease, and the rest wait in order.
        self.members: list[Member] = []
        self.desk = desk(self._push)
        #: One request at a time changes the journal, even while the lease is passing.
        self.turn = asyncio.Lock()
        #: One preview at a time, so that each table waits for at most one of every other's.
        self.preview_turn = asyncio.Lock()
        self.requests = limits.Allowance(limits.REQUESTS_A_SECOND, limits.REQUEST_BURST)
        #: Connections not yet finished with, those that were replaced among them.
        self.users = 0

    def holds(self, member: Member) -> bool:
        return bool(self.members) and self.members[0] is member

    def join(self, member: Member) -> None:
        """A tab that reconnects takes the place of its old connection, lease and all."""
        for place, old in enumerate(self.members):
            if old.tab == member.tab:
                if self.holds(old):
                    self.desk.countdowns.stop_all()
                self.members[place] = member
                old.dismiss(Close.REPLACED)
                return
        if len(self.members) >= limits.CONNECTIONS_A_TABLE:
            raise limits.exceeded("connections", limits.CONNECTIONS_A_TABLE)
        self.members.append(member)

    def leave(self, member: Member) -> None:
        held = self.holds(member)
        if member in self.members:
            self.members.remove(member)
        if held:
            self.desk.countdowns.stop_all()
            self._push(Lease(held=True))

    def _push(self, reply: Reply) -> None:
        if self.members:
            self.members[0].push(reply)
