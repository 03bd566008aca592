"""Keeps each table's walls by digest, so that they cross the wire and are indexed once."""

import hashlib
from collections import OrderedDict

from pydantic_core import to_json

from bridge.errors import failure
from bridge.journal.records import SnapshotWithWalls
from rules import Snapshot
from rules.core.walls import Walls

#: In segments, each about 0.7 kB with its index. What is dropped is simply asked for again.
CAPACITY = 150_000
_ENTRY = 10


class WallCache:
    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[str, str], tuple[Walls, str | None]] = OrderedDict()
        self._size = 0

    def complete(self, table: str, snapshot: Snapshot) -> SnapshotWithWalls:
        """`snapshot` with its walls' segments, whether they came with it or before."""
        walls = snapshot.walls
        if not (walls.digest or walls.segments):
            return SnapshotWithWalls(snapshot, None)
        key = (table, walls.digest)
        kept = self._kept.get(key)
        if walls.segments is not None and not (kept and kept[0].segments == walls.segments):
            # The digest is only the client's word. The journal goes by a hash of its own.
            hashed = hashlib.sha256(to_json(walls.segments)).hexdigest() if walls.segments else None
            kept = (walls, hashed)
            self._keep(key, kept)
        if kept is None:
            raise failure("need_walls", "need_walls")
        self._kept.move_to_end(key)
        return SnapshotWithWalls(snapshot.model_copy(update={"walls": kept[0]}), kept[1])

    def _keep(self, key: tuple[str, str], entry: tuple[Walls, str | None]) -> None:
        if replaced := self._kept.pop(key, None):
            self._size -= _weight(replaced[0])
        self._size += _weight(entry[0])
        while self._size > CAPACITY and self._kept:
            self._size -= _weight(self._kept.popitem(last=False)[1][0])
        self._kept[key] = entry


def _weight(walls: Walls) -> int:
    return len(walls.segments or ()) + _ENTRY
