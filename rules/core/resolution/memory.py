"""Reads and writes facts, and keeps a timed fact in step with its status and its area."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Generic, TypeVar

from rules.core.areas import Area
from rules.core.facts import Fact, FactKey, Timed
from rules.core.fighter import Fighter
from rules.core.geometry.shapes import Shape
from rules.core.ledger import Ledger

F = TypeVar("F", bound=Fighter)
T = TypeVar("T", bound=Fact)


@lru_cache(maxsize=64)
def _by_kind(keys: tuple[str, ...]) -> dict[str, list[tuple[str, str, str]]]:
    """Indexes a scene's fact keys by kind, with token and name. Cached, as keys seldom change."""
    kinds: dict[str, list[tuple[str, str, str]]] = {}
    for key in sorted(keys):
        kind, token, name = FactKey.on_scene(key)
        kinds.setdefault(kind, []).append((key, token or "", name))
    return kinds


@lru_cache(maxsize=64)
def _among(keys: tuple[str, ...], kinds: tuple[type[Any], ...]) -> tuple[type[Any], ...]:
    return tuple(kind for kind in kinds if kind.kind in _by_kind(keys))


@lru_cache(maxsize=64)
def _holders(keys: tuple[str, ...]) -> set[str]:
    return {token for stored in _by_kind(keys).values() for _, token, _ in stored if token}


class Memory(Generic[F]):
    def __init__(self, ledger: Ledger, fighters: Mapping[str, F], action: str, turn: str) -> None:
        self._ledger, self._fighters, self._action = ledger, fighters, action
        #: Identifies the current turn. An area that is spent stays until it ends.
        self.turn = turn
        self._placed = 0

    def _slot(self, kind: type[Fact], who: F | None, name: str) -> tuple[dict[str, str], str]:
        if kind.on_actor and who:
            return who.holdings.facts, str(FactKey(kind.kind, None, name))
        return self._ledger.facts, str(FactKey(kind.kind, who.id if who else "", name))

    def recall(self, kind: type[T], who: F | None, name: str = "") -> T | None:
        store, key = self._slot(kind, who, name)
        return kind.decode(store[key]) if key in store else None

    def remember(self, fact: Fact, who: F | None, name: str = "") -> None:
        store, key = self._slot(type(fact), who, name)
        store[key] = fact.encode()
        if isinstance(fact, Timed):
            if who and (status := fact.status_for(name)):
                who.set_status(status)
            self._update_area(fact.area, live=True, spent="")

    def forget(self, kind: type[Fact], who: F | None, name: str = "") -> None:
        store, key = self._slot(kind, who, name)
        stored = store.pop(key, None)
        if stored and issubclass(kind, Timed):
            if who and (status := kind.status_for(name)):
                who.set_status(status, False)
            self._update_area(kind.decode(stored).area, live=False, spent=self.turn)

    def _stored(self, kind: type[Fact]) -> Sequence[tuple[str, str, str]]:
        facts = self._ledger.facts
        return _by_kind(tuple(facts)).get(kind.kind, ()) if facts else ()

    def among(self, kinds: Sequence[type[T]]) -> Sequence[type[T]]:
        """Those of `kinds` of which the scene stores any."""
        facts = self._ledger.facts
        return _among(tuple(facts), tuple(kinds)) if facts else ()

    def every(self, kind: type[T]) -> list[tuple[F, str, T]]:
        """Each holder, name and fact of a kind that is stored on the scene, in token order."""
        if not (stored := self._stored(kind)):
            return []
        found = [
            (self._fighters[token], name, kind.decode(self._ledger.facts[key]))
            for key, token, name in stored
            if token in self._fighters
        ]
        order = list(self._fighters) if len(found) > 1 else []
        return sorted(found, key=lambda entry: order.index(entry[0].id)) if order else found

    def has_orphans(self) -> bool:
        return not self._fighters.keys() >= _holders(tuple(self._ledger.facts))

    def forget_orphans(self, kind: type[Fact]) -> list[Fact]:
        """Removes the facts of tokens that are no longer on the scene, and returns them."""
        orphans = []
        for key, token, _ in self._stored(kind):
            if token and token not in self._fighters:
                orphans.append(kind.decode(self._ledger.facts.pop(key)))
        return orphans

    def place_area(self, shape: Shape, area: str | None = None) -> str:
        """Places an area, or moves `area`. It is spent unless a `Timed` fact refers to it."""
        if area is None:
            self._placed += 1
            area = f"{self._action.replace('.', '-')}-{self._placed}"
        if self.recall(Area, None, area):
            self._update_area(area, shape=shape)
        else:
            self.remember(Area(shape=shape, spent=self.turn), None, area)
        return area

    def areas(self) -> dict[str, Area]:
        return {name: Area.decode(self._ledger.facts[key]) for key, _, name in self._stored(Area)}

    def _update_area(self, area: str | None, **changes: object) -> None:
        if area and (found := self.recall(Area, None, area)):
            self.remember(found.model_copy(update=changes), None, area)
