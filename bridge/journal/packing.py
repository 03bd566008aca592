"""Packs an entry's parts as compressed JSON, and a large scene as changes to a base.

Compression also carries a checksum, so a damaged byte is always noticed.
"""

import hashlib
import zlib
from functools import lru_cache
from typing import Any, NamedTuple

from cachetools import LRUCache
from pydantic import Field
from pydantic_core import to_json

from rules import Clock, Snapshot, Token, Walls
from rules.core.geometry.walls import DoorState, Wear
from rules.core.model import M, Model
from rules.core.slots import differing

#: A scene with at most this many tokens is stored whole. About as many changes start a new base.
_FEW = 20
_SEGMENTS_AT_ONCE = 1000
#: The journal keeps walls apart, by their hash.
WITHOUT_SEGMENTS: Any = {"walls": {"segments"}}


def pack(model: Model, **options: Any) -> bytes:
    return zlib.compress(model.model_dump_json(**options).encode(), level=3)


def unpack(model: type[M], stored: bytes) -> M:
    """Reads a stored part. Raises `ValueError` or `zlib.error` if it is damaged."""
    return model.model_validate_json(zlib.decompress(stored))


def segments_json(walls: Walls) -> bytes:
    """Writes the segments as JSON, in parts, so that a thread lets the event loop run between."""
    segments, size = walls.segments or (), _SEGMENTS_AT_ONCE
    parts = (to_json(segments[at : at + size])[1:-1] for at in range(0, len(segments), size))
    return b"[" + b",".join(parts) + b"]"


class Base(NamedTuple):
    """A whole snapshot, which many entries share."""

    hash: str
    stored: bytes
    snapshot: Snapshot


class _Changes(Model):
    #: By their place in the base.
    tokens: dict[int, Token]
    #: Null for a fact that is gone.
    facts: dict[str, str | None]
    clock: Clock | None
    #: The clock's `order` is left out, because it is the base's.
    same_order: bool
    doors: dict[str, DoorState] = Field(default_factory=dict)
    wear: dict[str, Wear] = Field(default_factory=dict)


class SnapshotPacker:
    """Packs one table's snapshots. It remembers the latest base of its latest scenes."""

    def __init__(self) -> None:
        self._bases: LRUCache[str, Base] = LRUCache(maxsize=2)

    def pack(self, snapshot: Snapshot) -> tuple[bytes, Base | None]:
        if len(snapshot.tokens) <= _FEW:
            return _whole(snapshot), None
        base = self._bases.get(snapshot.scene)
        changes = base and _changes(base.snapshot, snapshot)
        if base is None or changes is None:
            stored = _whole(snapshot)
            base = Base(hashlib.sha256(stored).hexdigest(), stored, snapshot)
            self._bases[snapshot.scene], changes = base, _changes(snapshot, snapshot)
        assert changes
        return pack(changes, exclude_unset=True), base


def unpack_snapshot(stored: bytes, stored_base: bytes | None) -> Snapshot:
    if stored_base is None:
        return unpack(Snapshot, stored)
    base, changes = _base(stored_base), unpack(_Changes, stored)
    tokens = tuple(changes.tokens.get(place, token) for place, token in enumerate(base.tokens))
    facts = {key: fact for key, fact in (base.facts | changes.facts).items() if fact is not None}
    clock = changes.clock
    if clock and base.clock and changes.same_order:
        clock = clock.but(order=base.clock.order)
    return base.but(tokens=tokens, facts=facts, clock=clock, doors=changes.doors, wear=changes.wear)


@lru_cache(maxsize=4)
def _base(stored: bytes) -> Snapshot:
    """Unpacks a base once, so that the hundreds of entries in a replay share its tokens."""
    return unpack(Snapshot, stored)


def _whole(snapshot: Snapshot) -> bytes:
    return pack(snapshot, exclude_unset=True, exclude=WITHOUT_SEGMENTS)


def _changes(base: Snapshot, now: Snapshot) -> _Changes | None:
    """Lists how `now` differs from `base`, or returns None if a new base would serve better."""
    same_order = bool(base.clock and now.clock and base.clock.order == now.clock.order)
    if len(base.tokens) != len(now.tokens) or (base.grid, base.bounds) != (now.grid, now.bounds):
        return None
    if now.clock and not same_order and len(now.clock.order) > _FEW:
        return None
    pairs = enumerate(zip(base.tokens, now.tokens, strict=True))
    tokens = {place: token for place, (old, token) in pairs if token != old}
    facts = {key: now.facts.get(key) for key in differing(base.facts, now.facts)}
    if len(tokens) + len(facts) / 2 > max(_FEW, len(now.tokens) / 10):
        return None
    clock = now.clock.but(order=()) if now.clock and same_order else now.clock
    return _Changes(
        tokens=tokens,
        facts=facts,
        clock=clock,
        same_order=same_order,
        doors=now.doors,
        wear=now.wear,
    )
