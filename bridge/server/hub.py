"""What every connection shares."""

from collections.abc import Callable
from functools import partial

from bridge.actions.dice_source import Luck
from bridge.actions.previews import Previews
from bridge.actions.service import Desk
from bridge.actions.wall_cache import WallCache
from bridge.journal.writer import Journal
from bridge.server.lease import Member, Table
from bridge.server.pairing import Gate


class Hub:
    def __init__(self, journal: Journal, luck: Luck, announce: Callable[[str], None]) -> None:
        self.journal, self._luck = journal, luck
        self.gate = Gate(journal, announce)
        self.walls = WallCache()
        self.previews = Previews()
        #: Only those that are connected.
        self.tables: dict[str, Table] = {}
        #: Connections that have not said hello, oldest first.
        self.unpaired: dict[Member, None] = {}

    def join(self, name: str, member: Member) -> Table:
        if name not in self.tables:
            self.tables[name] = Table(partial(Desk, name, self.journal, self.walls, self._luck))
        table = self.tables[name]
        table.join(member)
        table.users += 1
        return table

    def leave(self, name: str, member: Member) -> None:
        table = self.tables[name]
        table.leave(member)
        table.users -= 1
        if not table.users:
            table.desk.countdowns.stop_all()
            del self.tables[name]
