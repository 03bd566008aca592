"""Keeps each table's walls by digest, so that they cross the wire and are indexed once."""

import hashlib

from cachetools import LRUCache
from pydantic_core import to_json

from bridge.errors import failure
from bridge.journal.records import SnapshotWithWalls
from rules import Snapshot
from rules.core.walls import Walls

#: In segments, each about 0.7 kB with its index. What is dropped is simply asked for again.
CAPACITY = 150_000
#: What an entry itself counts for.
_ENTRY = 10
#: The walls, and the hash under which the journal stores them.
_Kept = tuple[Walls, str | None]


class WallCache:
    def __init__(self) -> None:
        self._kept: LRUCache[tuple[str, str], _Kept] = LRUCache(CAPACITY, _weight)

    def complete(self, table: str, snapshot: Snapshot) -> SnapshotWithWalls:
        """`snapshot` with its walls' segments, whether they came with it or before."""
        walls = snapshot.walls
        if not (walls.digest or walls.segments):
            return SnapshotWithWalls(snapshot, None)
        key = (table, walls.digest)
        kept = self._kept.get(key)
        if walls.segments is not None and not (kept and kept[0].segments == walls.segments):
            # A client may reuse a digest for other walls, so the journal uses its own hash.
            hashed = hashlib.sha256(to_json(walls.segments)).hexdigest() if walls.segments else None
            kept = self._kept[key] = (walls, hashed)
        if kept is None:
            raise failure("need_walls", "need_walls")
        return SnapshotWithWalls(snapshot.model_copy(update={"walls": kept[0]}), kept[1])


def _weight(kept: _Kept) -> int:
    return len(kept[0].segments or ()) + _ENTRY
