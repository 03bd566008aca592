"""The changes that one resolution has made so far, and the effects that they add up to."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import TypeVar

from rules.core.areas import Area
from rules.core.facts import Fact
from rules.core.model import Point
from rules.core.scene.effects import (
    ChangeResource,
    Effect,
    MoveToken,
    PlaceArea,
    SetGun,
    SetStatus,
    StoreFact,
)
from rules.core.scene.snapshot import Gun, Snapshot, Token
from rules.core.text import Text

T = TypeVar("T")


class ActorState:
    """What one actor holds. Tokens that share an actor share this."""

    def __init__(self, token: Token) -> None:
        self.token = token

    @cached_property
    def statuses(self) -> set[str]:
        return set(self.token.statuses)

    @cached_property
    def facts(self) -> dict[str, str]:
        return dict(self.token.facts or {})

    @cached_property
    def resources(self) -> dict[str, tuple[int, int]]:
        """Only those that were written: the value before, and now."""
        return {}

    @cached_property
    def guns(self) -> dict[str, Gun]:
        """What it carries now, by id."""
        return self.token.carried()


def _differences(
    before: Mapping[str, T], after: Mapping[str, T]
) -> list[tuple[str, T | None, T | None]]:
    if before == after:
        return []
    keys = {**before, **after}
    return [(k, old, new) for k in keys if (old := before.get(k)) != (new := after.get(k))]


@lru_cache(maxsize=1024)
def _label(kind: type[Fact], stored: str) -> Text | None:
    return kind.decode(stored).label()


class Ledger:
    def __init__(self, snapshot: Snapshot, kinds: Mapping[str, type[Fact]]) -> None:
        self._snapshot, self._kinds = snapshot, kinds
        self._states: dict[tuple[bool, str], ActorState] = {}
        self.grid = snapshot.grid
        self.facts = dict(snapshot.facts)
        self.moves: dict[str, Point] = {}

    def of(self, token: Token) -> ActorState:
        key = (token.actor is None, token.actor or token.id)
        if (state := self._states.get(key)) is None:
            state = self._states[key] = ActorState(token)
        return state

    def consulted(self) -> dict[str, tuple[str, ...]]:
        """For each kind of effect, a token of every actor whose values of that kind were used."""
        used = [(state.token.id, vars(state)) for state in self._states.values()]
        return {
            kind: tuple(sorted([token for token, parts in used if part in parts]))
            for kind, part in (("resource", "resources"), ("status", "statuses"), ("fact", "facts"))
        }

    def effects(self) -> tuple[Effect, ...]:
        actors = [e for held in self._states.values() for e in self._actor_effects(held)]
        return (*actors, *self._scene_effects(), *self._move_effects())

    def _actor_effects(self, held: ActorState) -> Iterator[Effect]:
        token, used = held.token, vars(held)
        for resource, (before, after) in used.get("resources", {}).items():
            floor = (token.floors or {}).get(resource, after)
            if delta := max(after, floor) - before:
                yield ChangeResource(token=token.id, resource=resource, delta=delta, before=before)
        for key, old, new in _differences(token.facts or {}, held.facts) if "facts" in used else ():
            kind = self._kinds.get(key.partition(":")[0])
            label = _label(kind, new) if kind and new else None
            yield StoreFact(token=token.id, key=key, value=new, before=old, label=label)
        if "guns" in used:
            for gun, was, now in _differences(token.carried(), held.guns):
                yield SetGun(token=token.id, gun=gun, value=now, before=was)
        if "statuses" in used:
            for status in sorted(held.statuses.symmetric_difference(token.statuses)):
                yield SetStatus(token=token.id, status=status, active=status in held.statuses)

    def _scene_effects(self) -> Iterator[Effect]:
        for key, old, new in _differences(self._snapshot.facts, self.facts):
            yield StoreFact(token=None, key=key, value=new, before=old)
            kind, _, name = key.partition("::")
            if kind == Area.kind:
                area = Area.decode(new) if new else None
                shape, live = (area.shape, area.live) if area else (None, False)
                yield PlaceArea(area=name, shape=shape, live=live)

    def _move_effects(self) -> Iterator[Effect]:
        for token in self._snapshot.tokens if self.moves else ():
            to = self.moves.get(token.id)
            if to is not None and to != (token.x, token.y):
                yield MoveToken(token=token.id, to=to, before=(token.x, token.y))
