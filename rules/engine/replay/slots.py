"""The values on a scene that effects change, each with a name of its own."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from rules.core.scene.effects import ChangeResource, Effect, MoveToken, SetGun, SetStatus, StoreFact
from rules.core.scene.snapshot import Snapshot, Token, plain_gun

#: In squares. A table rounds a position to whole pixels.
_SAME_PLACE = 0.05
#: The owner of the facts that are stored on the scene.
SCENE = ""


class Slot(NamedTuple):
    kind: Literal["resource", "status", "fact", "gun", "gun_order", "position"]
    #: A token's id for a position. Otherwise `owner_of` a token, or `SCENE`.
    owner: str
    name: str = ""


def owner_of(token: Token) -> str:
    """Tokens that share an actor share everything but their positions."""
    return f"actor:{token.actor}" if token.actor else f"token:{token.id}"


def same(slot: Slot, one: Any, other: Any) -> bool:
    if slot.kind == "position":
        return math.dist(one, other) < _SAME_PLACE
    return bool(one == other)


class Slots:
    """One snapshot, read by slot."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.tokens = {token.id: token for token in snapshot.tokens}
        self._owners = {owner_of(token): token for token in reversed(snapshot.tokens)}

    def holder(self, slot: Slot) -> Token | None:
        return (self.tokens if slot.kind == "position" else self._owners).get(slot.owner)

    def has(self, slot: Slot) -> bool:
        """False while the slot's token is not on the scene."""
        return slot.owner == SCENE or self.holder(slot) is not None

    def read(self, slot: Slot, unknown: Any = None) -> Any:
        """`unknown` stands for a resource that the sheet does not give as a number."""
        token = self.holder(slot)
        if token is None:
            return self.snapshot.facts.get(slot.name)
        match slot.kind:
            case "resource":
                value = token.sheet.get(slot.name)
                return int(value) if isinstance(value, int | float) else unknown
            case "status":
                return slot.name in token.statuses
            case "fact":
                return token.facts.get(slot.name) if token.facts else None
            case "gun":
                return token.carried().get(slot.name)
            case "gun_order":
                return token.weapons
        return token.x, token.y

    def changes(self, effects: Iterable[Effect]) -> Iterator[tuple[Slot, Any, Any]]:
        """Each slot that `effects` write, with its value here and its value afterwards."""
        for effect in effects:
            if isinstance(effect, StoreFact) and effect.token is None:
                yield (
                    Slot("fact", SCENE, effect.key),
                    self.snapshot.facts.get(effect.key),
                    effect.value,
                )
                continue
            if (token := self.tokens.get(getattr(effect, "token", ""))) is None:
                continue
            after: Any
            match effect:
                case ChangeResource():
                    slot = Slot("resource", owner_of(token), effect.resource)
                    before = self.read(slot, effect.before)
                    yield slot, before, before + effect.delta
                    continue
                case SetStatus():
                    slot, after = Slot("status", owner_of(token), effect.status), effect.active
                case StoreFact():
                    slot, after = Slot("fact", owner_of(token), effect.key), effect.value
                case SetGun():
                    slot, after = Slot("gun", owner_of(token), effect.gun), effect.value
                case MoveToken():
                    slot, after = Slot("position", token.id), effect.to
            yield slot, self.read(slot), after

    def written(self, values: Mapping[Slot, Any]) -> Snapshot:
        """The snapshot with these values. Those of absent tokens are left out."""
        by_owner: dict[str, list[tuple[Slot, Any]]] = {}
        for slot, value in values.items():
            by_owner.setdefault(slot.owner, []).append((slot, value))
        tokens = tuple(
            _written(token, changes)
            if (changes := by_owner.get(owner_of(token), []) + by_owner.get(token.id, []))
            else token
            for token in self.snapshot.tokens
        )
        on_scene = {slot.name: value for slot, value in by_owner.get(SCENE, ())}
        facts = _without_none(self.snapshot.facts | on_scene)
        return self.snapshot.model_copy(update={"tokens": tokens, "facts": facts})


def in_order(guns: Collection[str], order: Iterable[str]) -> tuple[str, ...]:
    """Those that `order` does not list come last."""
    return tuple(gun for gun in dict.fromkeys((*order, *guns)) if gun in guns)


def _without_none(values: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}


def _written(token: Token, changes: Iterable[tuple[Slot, Any]]) -> Token:
    by_kind: dict[str, dict[str, Any]] = {}
    for slot, value in changes:
        by_kind.setdefault(slot.kind, {})[slot.name] = value
    update: dict[str, Any] = {}
    if "resource" in by_kind:
        update["sheet"] = token.sheet | by_kind["resource"]
    if "status" in by_kind:
        active = dict.fromkeys(token.statuses, True) | by_kind["status"]
        update["statuses"] = tuple(sorted(status for status in active if active[status]))
    if "fact" in by_kind:
        update["facts"] = _without_none((token.facts or {}) | by_kind["fact"]) or None
    if "gun" in by_kind or "gun_order" in by_kind:
        guns = _without_none(token.carried() | by_kind.get("gun", {}))
        update["weapons"] = in_order(guns, by_kind.get("gun_order", {}).get("", ()))
        update["guns"] = {key: gun for key, gun in guns.items() if gun != plain_gun(key)} or None
    if "position" in by_kind:
        update["x"], update["y"] = by_kind["position"][""]
    return token.model_copy(update=update)
