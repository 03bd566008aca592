"""Keeps each table's walls by digest, so that they cross the wire and are indexed once."""

import hashlib
import threading

from cachetools import LRUCache

from bridge.errors import failure
from bridge.journal.packing import segments_json
from rules import Snapshot, Walls

#: In segments, each about 0.7 kB with its index. What is dropped is simply asked for again.
CAPACITY = 150_000
#: The overhead of one entry, counted in segments.
_ENTRY = 10


class WallCache:
    def __init__(self) -> None:
        self._kept: LRUCache[tuple[str, str], Walls] = LRUCache(
            CAPACITY, lambda walls: len(walls.segments or ()) + _ENTRY
        )
        self._lock = threading.Lock()

    def complete(self, table: str, snapshot: Snapshot) -> Snapshot:
        """Gives `snapshot` its walls' segments, whether they came with it or earlier.

        Their digest becomes their hash, since a client may reuse its own for other walls.
        Call it in a thread: hashing can take a while.
        """
        walls, key = snapshot.walls, (table, snapshot.walls.digest)
        if not (walls.digest or walls.segments):
            return snapshot
        with self._lock:
            kept = self._kept.get(key)
        if walls.segments is not None and not (kept and kept.segments == walls.segments):
            hashed = hashlib.sha256(segments_json(walls)).hexdigest() if walls.segments else ""
            with self._lock:
                kept = self._kept[key] = walls.but(digest=hashed)
        if kept is None:
            raise failure("need_walls", "need_walls")
        return snapshot.but(walls=kept)
