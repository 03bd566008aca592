"""Reads and writes facts, and keeps a timed fact in step with its status and its area."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Generic, TypeVar

from rules.core.areas import Area
from rules.core.facts import Fact, FactKey, Timed, TimedStatus
from rules.core.fighter import F
from rules.core.geometry.shapes import Shape
from rules.core.ledger import Ledger
from rules.core.scene.snapshot import Token

T = TypeVar("T", bound=Fact)


@lru_cache(maxsize=512)
def _keys_of(
    kinds: tuple[type[T], ...], stored: tuple[str, ...], tokens: tuple[str, ...] = ()
) -> list[tuple[type[T], FactKey]]:
    """Picks a scene's keys of some kinds, by kind and then token. Every action asks it often."""
    prefixes = tuple(f"{kind.kind}:" for kind in kinds)
    keys = [FactKey.on_scene(key) for key in sorted(stored) if key.startswith(prefixes)]
    order = {token: place for place, token in enumerate(tokens)}
    keys.sort(key=lambda key: order.get(key.token or "", len(order)))
    return [(kind, key) for kind in kinds for key in keys if key.kind == kind.kind]


@lru_cache(maxsize=4096)
def _key(kind: type[Fact], token: str, name: str) -> tuple[FactKey, str]:
    """Gives a fact's key, and the same as it is stored."""
    key = FactKey(kind.kind, None if kind.on_actor and token else token, name)
    return key, str(key)


class Memory(Generic[F]):
    def __init__(
        self, ledger: Ledger, fighter: type[F], fighters: Mapping[str, F], action: str, turn: str
    ) -> None:
        self._ledger, self._fighters, self._action = ledger, fighters, action
        self._fighter = fighter
        #: Identifies the current turn. An area that is spent stays until it ends.
        self.turn = turn
        self._placed = 0

    def _store(self, key: FactKey, who: F | None) -> dict[str, str]:
        return who.holdings.facts if who and key.token is None else self._ledger.facts

    def _keeper(self, fact: Fact, who: F | None) -> F | None:
        """Finds the token whose actor may keep some of the fact's fields."""
        if type(fact) is Area:
            return self._fighters.get(fact.keeper)
        return who if fact.kept_if_foe or fact.kept_if_hidden else None

    def recall(self, kind: type[T], who: F | None, name: str = "") -> T | None:
        key, stored_as = _key(kind, who.id if who else "", name)
        if (stored := self._store(key, who).get(stored_as)) is None:
            return None
        fact = kind.decode(stored)
        keeper = self._keeper(fact, who)
        kept = keeper and keeper.holdings.facts and keeper.holdings.facts.get(key.kept(keeper.id))
        return kind.decode(stored, kept) if kept else fact

    def remember(self, fact: Fact, who: F | None, name: str = "") -> None:
        key, stored_as = _key(type(fact), who.id if who else "", name)
        kept: set[str] = set()
        if keeper := self._keeper(fact, who):
            kept.update(fact.kept_if_hidden if keeper.token.hidden else ())
            kept.update(() if keeper.token.player else fact.kept_if_foe)
            keeper.holdings.facts.pop(key.kept(keeper.id), None)
            if kept:
                keeper.holdings.facts[key.kept(keeper.id)] = fact.encode(only=kept)
        self._store(key, who)[stored_as] = fact.encode(without=kept)
        self._show(fact, who, name, live=True)

    def forget(self, kind: type[Fact], who: F | None, name: str = "") -> None:
        key, stored_as = _key(kind, who.id if who else "", name)
        if (stored := self._store(key, who).pop(stored_as, None)) is None:
            return
        fact = kind.decode(stored)
        if keeper := self._keeper(fact, who):
            keeper.holdings.facts.pop(key.kept(keeper.id), None)
        self._show(fact, who, name, live=False)

    def _show(self, fact: Fact, who: F | None, name: str, live: bool) -> None:
        """Starts or ends the status and the area of a timed fact."""
        if not isinstance(fact, Timed):
            return
        if who and (status := fact.status_for(name)):
            who.set_status(status, live)
            if live and who.token.actor:
                self.remember(TimedStatus(due=fact.due, what=fact.label()), who, status)
            else:
                self.forget(TimedStatus, who, status)
        if fact.area and (area := self.area(fact.area)):
            self.remember(area.but(live=live, spent="" if live else self.turn), None, fact.area)

    def every(self, *kinds: type[T]) -> list[tuple[F, str, T]]:
        """Lists each holder, name and fact of these kinds on the scene, by kind and then token."""
        return [
            (who, key.name, fact)
            for kind, key in _keys_of(kinds, tuple(self._ledger.facts), tuple(self._fighters))
            if (who := self._holder(kind, key.token)) and (fact := self.recall(kind, who, key.name))
        ]

    def _holder(self, kind: type[Fact], token: str | None) -> F | None:
        """Gives the token's fighter, or a stand-in for a deleted token that its fact outlives."""
        gone = token not in self._fighters
        if token and gone and issubclass(kind, Timed) and kind.outlives_holder:
            return self._fighter(Token(id=token, x=0, y=0, sheet={}), "", self._ledger, {})
        return self._fighters.get(token or "")

    def forget_orphans(self, kinds: Mapping[str, type[Fact]]) -> list[Fact]:
        """Removes the facts that end with a token that is gone, and returns them."""
        keys = map(FactKey.on_scene, sorted(self._ledger.facts))
        unheld = [k for k in keys if k.token and k.token not in self._fighters and k.kind in kinds]
        unheld.sort(key=lambda key: list(kinds).index(key.kind))
        orphans = [key for key in unheld if not self._holder(kinds[key.kind], key.token)]
        return [kinds[key.kind].decode(self._ledger.facts.pop(str(key))) for key in orphans]

    def place_area(self, shape: Shape, *reveals: F) -> str:
        """Places an area, and returns its id. It is spent unless a `Timed` fact refers to it.

        `reveals` are the tokens that the shape would give away, such as a cone's shooter.
        """
        self._placed += 1
        name = f"{self._action.replace('.', '-')}-{self._placed}"
        keeper = next((who.id for who in reveals if who.token.hidden), "")
        self.remember(Area(shape=shape, spent=self.turn, keeper=keeper), None, name)
        return name

    def area(self, name: str | None) -> Area | None:
        return self.recall(Area, None, name) if name else None

    def areas(self) -> dict[str, Area]:
        keys = _keys_of((Area,), tuple(self._ledger.facts))
        return {key.name: area for _, key in keys if (area := self.area(key.name))}
