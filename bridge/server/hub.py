"""Holds what all connections share, and finds each connection its table."""

from collections.abc import Callable
from functools import partial

from bridge.actions.dice_source import DiceSource
from bridge.actions.service import ActionService
from bridge.actions.wall_cache import WallCache
from bridge.journal.writer import Journal
from bridge.queries.previews import Previews
from bridge.server.lease import Connection, TableConnections
from bridge.server.pairing import Authenticator


class Hub:
    def __init__(
        self, journal: Journal, dice_source: DiceSource, announce: Callable[[str], None]
    ) -> None:
        self.journal, self._dice_source = journal, dice_source
        self.authenticator = Authenticator(journal, announce)
        self.walls = WallCache()
        self.previews = Previews()
        #: The tables that have a connection.
        self.tables: dict[str, TableConnections] = {}
        #: Connections that have not said hello, oldest first.
        self.unpaired: dict[Connection, None] = {}

    def join(self, name: str, connection: Connection) -> TableConnections:
        if name not in self.tables:
            service = partial(ActionService, name, self.journal, self.walls, self._dice_source)
            self.tables[name] = TableConnections(name, service)
        table = self.tables[name]
        table.join(connection)
        table.users += 1
        return table

    def leave(self, table: TableConnections, connection: Connection) -> None:
        table.leave(connection)
        table.users -= 1
        if not table.users:
            table.service.countdowns.stop_all()
            table.rehearsals.stop()
            del self.tables[table.name]
