"""Reads and writes facts, and keeps a timed fact in step with its status and its area."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import groupby
from typing import Any, Generic, TypeVar

from rules.core.areas import Area
from rules.core.facts import Fact, FactKey, Timed
from rules.core.fighter import Fighter
from rules.core.geometry.shapes import Shape
from rules.core.ledger import Ledger
from rules.core.scene.snapshot import Token

F = TypeVar("F", bound=Fighter)
T = TypeVar("T", bound=Fact)


@lru_cache(maxsize=16)
def _by_kind(stored: tuple[str, ...]) -> dict[str, list[FactKey]]:
    """Sorts a scene's keys by kind. It is cached because a rehearsal asks at every step."""
    keys = map(FactKey.on_scene, sorted(stored))
    return {kind: list(group) for kind, group in groupby(keys, lambda key: key.kind)}


class Memory(Generic[F]):
    def __init__(self, ledger: Ledger, fighters: Mapping[str, F], action: str, turn: str) -> None:
        self._ledger, self._fighters, self._action = ledger, fighters, action
        #: Identifies the current turn. An area that is spent stays until it ends.
        self.turn = turn
        self._placed = 0

    def _slot(self, kind: type[Fact], who: F | None, name: str) -> tuple[dict[str, str], FactKey]:
        if kind.on_actor and who:
            return who.holdings.facts, FactKey(kind.kind, None, name)
        return self._ledger.facts, FactKey(kind.kind, who.id if who else "", name)

    def _keeper(self, fact: Fact, who: F | None) -> F | None:
        """The token whose actor may keep some of the fact's fields."""
        if isinstance(fact, Area):
            return self._fighters.get(fact.keeper)
        return who if fact.kept_if_foe or fact.kept_if_hidden else None

    def recall(self, kind: type[T], who: F | None, name: str = "") -> T | None:
        store, key = self._slot(kind, who, name)
        if (stored := store.get(str(key))) is None:
            return None
        fact = kind.decode(stored)
        keeper = self._keeper(fact, who)
        kept = keeper and keeper.holdings.facts.get(key.kept(keeper.id))
        return kind.decode(stored, kept) if kept else fact

    def remember(self, fact: Fact, who: F | None, name: str = "") -> None:
        store, key = self._slot(type(fact), who, name)
        kept: set[str] = set()
        if keeper := self._keeper(fact, who):
            kept.update(fact.kept_if_hidden if keeper.token.hidden else ())
            kept.update(() if keeper.token.player else fact.kept_if_foe)
            keeper.holdings.facts.pop(key.kept(keeper.id), None)
            if kept:
                keeper.holdings.facts[key.kept(keeper.id)] = fact.encode(only=kept)
        store[str(key)] = fact.encode(without=kept)
        if isinstance(fact, Timed):
            if who and (status := fact.status_for(name)):
                who.set_status(status)
            self._update_area(fact.area, live=True, spent="")

    def forget(self, kind: type[Fact], who: F | None, name: str = "") -> None:
        store, key = self._slot(kind, who, name)
        if (stored := store.pop(str(key), None)) is None:
            return
        fact = kind.decode(stored)
        if keeper := self._keeper(fact, who):
            keeper.holdings.facts.pop(key.kept(keeper.id), None)
        if isinstance(fact, Timed):
            if who and (status := fact.status_for(name)):
                who.set_status(status, False)
            self._update_area(fact.area, live=False, spent=self.turn)

    def _keys(self, *kinds: type[Fact]) -> list[FactKey]:
        stored = _by_kind(tuple(self._ledger.facts))
        return [key for kind in kinds for key in stored.get(kind.kind, ())]

    def every(self, *kinds: type[T]) -> list[tuple[F, str, T]]:
        """Each holder, name and fact of these kinds on the scene, by kind and then token order."""
        if not (keys := self._keys(*kinds)):
            return []
        order = {token: place for place, token in enumerate(self._fighters)}
        keys.sort(key=lambda key: order.get(key.token or "", len(order)))
        return [
            (who, key.name, fact)
            for kind in kinds
            for key in keys
            if key.kind == kind.kind
            and (who := self._holder(kind, key.token))
            and (fact := self.recall(kind, who, key.name))
        ]

    def _holder(self, kind: type[Fact], token: str | None) -> Any:
        """The token's fighter, or a stand-in for a deleted token that its fact outlives."""
        if token and token not in self._fighters and _outlives_holder(kind):
            return Fighter(Token(id=token, x=0, y=0, sheet={}), "", self._ledger, {})
        return self._fighters.get(token or "")

    def forget_orphans(self, kinds: Mapping[str, type[Fact]]) -> list[Fact]:
        """Removes the facts that end with a token that is gone, and returns them."""
        orphans = []
        for key in self._keys(*kinds.values()):
            kind = kinds[key.kind]
            if key.token and key.token not in self._fighters and not _outlives_holder(kind):
                orphans.append(kind.decode(self._ledger.facts.pop(str(key))))
        return orphans

    def place_area(self, shape: Shape, *reveals: F) -> str:
        """Places an area, and returns its id. It is spent unless a `Timed` fact refers to it.

        `reveals` are the tokens that the shape would give away, such as a cone's shooter.
        """
        self._placed += 1
        name = f"{self._action.replace('.', '-')}-{self._placed}"
        keeper = next((who.id for who in reveals if who.token.hidden), "")
        self.remember(Area(shape=shape, spent=self.turn, keeper=keeper), None, name)
        return name

    def areas(self) -> dict[str, Area]:
        names = (key.name for key in self._keys(Area))
        return {name: area for name in names if (area := self.recall(Area, None, name))}

    def _update_area(self, area: str | None, **changes: object) -> None:
        if area and (found := self.recall(Area, None, area)):
            self.remember(found.model_copy(update=changes), None, area)


def _outlives_holder(kind: type[Fact]) -> bool:
    return issubclass(kind, Timed) and kind.outlives_holder
