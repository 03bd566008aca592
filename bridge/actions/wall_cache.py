"""Keeps each table's walls by digest, so that they cross the wire and are indexed once."""

import hashlib
import threading
from typing import NamedTuple

from cachetools import LRUCache

from bridge.errors import failure
from bridge.journal.packing import segments_json
from bridge.journal.records import SnapshotWithWalls
from rules import Snapshot
from rules.core.geometry.walls import Walls

#: In segments, each about 0.7 kB with its index. What is dropped is simply asked for again.
CAPACITY = 150_000
#: The overhead of one entry, counted in segments.
_ENTRY = 10


class _Kept(NamedTuple):
    walls: Walls
    #: What the journal stores them under. A client may reuse its digest for other walls.
    hash: str | None


class WallCache:
    def __init__(self) -> None:
        self._kept: LRUCache[tuple[str, str], _Kept] = LRUCache(
            CAPACITY, lambda kept: len(kept.walls.segments or ()) + _ENTRY
        )
        self._lock = threading.Lock()

    def complete(self, table: str, snapshot: Snapshot) -> SnapshotWithWalls:
        """Gives `snapshot` its walls' segments, whether they came with it or earlier.

        Call it in a thread: hashing new walls can take a while.
        """
        walls, key = snapshot.walls, (table, snapshot.walls.digest)
        if not (walls.digest or walls.segments):
            return SnapshotWithWalls(snapshot, None)
        with self._lock:
            kept = self._kept.get(key)
        if walls.segments is not None and not (kept and kept.walls.segments == walls.segments):
            hashed = hashlib.sha256(segments_json(walls)).hexdigest() if walls.segments else None
            with self._lock:
                kept = self._kept[key] = _Kept(walls, hashed)
        if kept is None:
            raise failure("need_walls", "need_walls")
        return SnapshotWithWalls(snapshot.model_copy(update={"walls": kept.walls}), kept.hash)
