"""Keeps each table's walls by digest, so that they cross the wire and are indexed once."""

import asyncio
import hashlib
from typing import TypeVar

from cachetools import LRUCache

from bridge.errors import failure
from bridge.journal.packing import segments_json
from bridge.journal.records import SnapshotWithWalls
from rules import Snapshot
from rules.core.geometry.walls import Walls
from rules.core.model import Model

#: In segments, each about 0.7 kB with its index. What is dropped is simply asked for again.
CAPACITY = 150_000
#: The overhead of one entry, counted in segments.
_ENTRY = 10
#: The walls, and the hash under which the journal stores them.
_Kept = tuple[Walls, str | None]
Request = TypeVar("Request", bound=Model)


class WallCache:
    def __init__(self) -> None:
        self._kept: LRUCache[tuple[str, str], _Kept] = LRUCache(CAPACITY, _weight)

    async def receive(self, table: str, request: Request) -> Request:
        """Takes in the walls of a large request off the event loop, so that `complete` is quick."""
        snapshot = getattr(request, "snapshot", None)
        if not (snapshot and snapshot.walls.segments):
            return request
        key, hashed = (
            (table, snapshot.walls.digest),
            await asyncio.to_thread(_hashed, snapshot.walls),
        )
        if (kept := self._kept.get(key)) is None or kept[1] != hashed:
            kept = self._kept[key] = (snapshot.walls, hashed)
        return request.model_copy(
            update={"snapshot": snapshot.model_copy(update={"walls": kept[0]})}
        )

    def complete(self, table: str, snapshot: Snapshot) -> SnapshotWithWalls:
        """Gives `snapshot` its walls' segments, whether they came with it or earlier."""
        walls = snapshot.walls
        if not (walls.digest or walls.segments):
            return SnapshotWithWalls(snapshot, None)
        key = (table, walls.digest)
        kept = self._kept.get(key)
        if walls.segments is not None and not (kept and kept[0].segments == walls.segments):
            kept = self._kept[key] = (walls, _hashed(walls))
        if kept is None:
            raise failure("need_walls", "need_walls")
        # A scene with no walls has no search tree to share.
        bare = walls.segments == ()
        whole = snapshot if bare else snapshot.model_copy(update={"walls": kept[0]})
        return SnapshotWithWalls(whole, kept[1])


def _hashed(walls: Walls) -> str | None:
    """Hashes walls for the journal, since a client may reuse a digest for other walls."""
    return hashlib.sha256(segments_json(walls)).hexdigest() if walls.segments else None


def _weight(kept: _Kept) -> int:
    return len(kept[0].segments or ()) + _ENTRY
