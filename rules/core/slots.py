"""Names each value on a scene that an effect can change, and turns effects into values and back.

A new kind of effect needs a kind of slot here: how to read it (`_READ`), how to write it
(`Slots.written`), what its effect says (`Slots.stated`) and which effect makes it (`_effect`).
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from rules.core.areas import Area
from rules.core.facts import Fact, FactKey
from rules.core.geometry.grid import is_at
from rules.core.scene.effects import (
    ChangeResource,
    Effect,
    MoveToken,
    PlaceArea,
    SetGun,
    SetStatus,
    SetWall,
    StoreFact,
)
from rules.core.scene.snapshot import STOCK, Snapshot, Token, plain_gun

Kind = Literal["resource", "fact", "gun", "gun_order", "status", "position", "door", "wear"]
#: The owner of the values that are stored on the scene itself.
SCENE = ""

#: A token's values of each kind, by name.
_READ: dict[Kind, Callable[[Token], Mapping[str, Any]]] = {
    "resource": lambda token: {k: int(v) for k, v in token.sheet.items() if not isinstance(v, str)},
    "fact": lambda token: token.facts or {},
    "gun": Token.carried,
    "gun_order": lambda token: {"": token.weapons},
    "status": lambda token: dict.fromkeys(token.statuses, True),
    "position": lambda token: {"": (token.x, token.y)},
}
#: The snapshot's field for the scene's own values of each kind.
_ON_SCENE: dict[Kind, str] = {"fact": "facts", "door": "doors", "wear": "wear"}
#: What a value is where none is stored, if not None.
_ABSENT: dict[Kind, Any] = {"status": False, "resource": 0, "door": "closed", "wear": "whole"}


class Slot(NamedTuple):
    kind: Kind
    #: A token's id for a position. Otherwise `owner_of` a token, or `SCENE`.
    owner: str
    name: str = ""


class Change(NamedTuple):
    before: Any
    after: Any


Changes = dict[Slot, Change]


def owner_of(token: Token) -> str:
    """Names a token's actor. Tokens that share one share everything but their positions."""
    return f"actor:{token.actor}" if token.actor else f"token:{token.id}"


def same(slot: Slot, one: Any, other: Any) -> bool:
    return is_at(one, other) if slot.kind == "position" else bool(one == other)


def differing(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[str]:
    """Lists the keys that were added, removed or given another value."""
    if before == after:
        return []
    return [key for key in {**before, **after} if before.get(key) != after.get(key)]


def in_order(guns: Collection[str], order: Iterable[str]) -> tuple[str, ...]:
    """Sorts `guns` by `order`. Those that it does not list come last."""
    return tuple(gun for gun in dict.fromkeys((*order, *guns)) if gun in guns)


def apply(snapshot: Snapshot, effects: Iterable[Effect]) -> Snapshot:
    """Gives the snapshot that a table has after applying `effects`."""
    table = Slots(snapshot)
    return table.written(table.changes(effects))


class Slots:
    """One snapshot, read by slot.

    An effect on a shared actor names the actor's token in `named`, or else its first one.
    """

    def __init__(self, snapshot: Snapshot, named: Iterable[Token] = ()) -> None:
        self.snapshot = snapshot
        self.tokens = {token.id: token for token in snapshot.tokens}
        self._owners = {owner_of(token): token for token in (*reversed(snapshot.tokens), *named)}

    # Values

    def holder(self, slot: Slot) -> Token | None:
        return (self.tokens if slot.kind == "position" else self._owners).get(slot.owner)

    def has(self, slot: Slot) -> bool:
        """Whether the slot's owner is on the scene."""
        return slot.owner == SCENE or self.holder(slot) is not None

    def values(self, kind: Kind, owner: str) -> Mapping[str, Any]:
        if owner == SCENE:
            stored: Mapping[str, Any] = getattr(self.snapshot, _ON_SCENE[kind])
            return stored
        token = self.holder(Slot(kind, owner))
        return _READ[kind](token) if token else {}

    def read(self, slot: Slot, unknown: Any = None) -> Any:
        """Gives a slot's value, or `unknown` for a number that the sheet does not have.

        A stock that the sheet does not have is 0, since its item is gone.
        """
        may_be_unknown = slot.kind == "resource" and not slot.name.startswith(STOCK)
        absent = unknown if may_be_unknown else _ABSENT.get(slot.kind)
        return self.values(slot.kind, slot.owner).get(slot.name, absent)

    def shows(self, slot: Slot, value: Any) -> bool:
        """Whether the slot has `value`. An unknown number counts as any."""
        return self.has(slot) and same(slot, self.read(slot, value), value)

    def written(self, changes: Changes) -> Snapshot:
        """Gives the snapshot after `changes`. Those of absent tokens are left out."""
        if not changes:
            return self.snapshot
        new: dict[str, dict[Kind, dict[str, Any]]] = {}
        for (kind, owner, name), change in changes.items():
            new.setdefault(owner, {}).setdefault(kind, {})[name] = change.after
        tokens = tuple(
            _written(token, new.get(owner_of(token), {}) | new.get(token.id, {}))
            for token in self.snapshot.tokens
        )
        own = {
            _ON_SCENE[kind]: _present({**self.values(kind, SCENE), **values}, _ABSENT.get(kind))
            for kind, values in new.get(SCENE, {}).items()
        }
        return self.snapshot.but(tokens=tokens, **own)

    # The difference of two states

    def differences(self, kind: Kind, owner: str, after: Mapping[str, Any]) -> Changes:
        """Compares one owner's values of one kind with `after`."""
        before, absent = self.values(kind, owner), _ABSENT.get(kind)
        names = differing(before, after)
        return {
            Slot(kind, owner, name): Change(before.get(name, absent), after.get(name, absent))
            for name in (sorted(names) if kind == "status" else names)
        }

    def changes_to(self, later: Snapshot) -> Changes:
        """Compares the scene, and every token that is on both, with `later`.

        A number that only `later` has was 0, and one that `later` lacks is left as it is.
        """
        changes: Changes = {}
        for kind, field in _ON_SCENE.items():
            changes |= self.differences(kind, SCENE, getattr(later, field))
        for token in (token for token in later.tokens if token.id in self.tokens):
            for kind, read in _READ.items():
                owner = token.id if kind == "position" else owner_of(self.tokens[token.id])
                before = self.values(kind, owner) if kind == "resource" else {}
                changes |= self.differences(kind, owner, {**before, **read(token)})
        return changes

    # From effects to changes

    def stated(self, effect: Effect) -> tuple[Slot, Change] | None:
        """Gives the slot that an effect writes, and the change in the effect's own words.

        An effect on a token that is gone has none. Nor has an area's, which only draws a fact.
        """
        if effect.kind == "fact" and effect.token is None:
            return Slot("fact", SCENE, effect.key), Change(effect.before, effect.value)
        if effect.kind == "wall":
            slot = Slot("door" if effect.door else "wear", SCENE, effect.wall)
            return slot, Change(effect.before, effect.door or effect.wear)
        if effect.kind == "area" or (token := self.tokens.get(effect.token or "")) is None:
            return None
        owner = owner_of(token)
        match effect.kind:
            case "resource":
                after = effect.before + effect.delta
                return Slot("resource", owner, effect.resource), Change(effect.before, after)
            case "status":
                was = not effect.active
                return Slot("status", owner, effect.status), Change(was, effect.active)
            case "fact":
                return Slot("fact", owner, effect.key), Change(effect.before, effect.value)
            case "gun":
                return Slot("gun", owner, effect.gun), Change(effect.before, effect.value)
            case "move":
                return Slot("position", token.id), Change(effect.before, effect.to)

    def changes(self, effects: Iterable[Effect]) -> Changes:
        """Works out what `effects`, one after another, do to this snapshot."""
        changes: Changes = {}

        def so_far(slot: Slot, unknown: Any = None) -> Change:
            return changes.get(slot) or Change(value := self.read(slot, unknown), value)

        for effect in effects:
            if (stated := self.stated(effect)) is None:
                continue
            slot, (expected, after) = stated
            first, now = so_far(slot, expected)
            if effect.kind == "resource":
                after = now + effect.delta
            changes[slot] = Change(first, after)
            if effect.kind == "gun":
                first, now = so_far(order := Slot("gun_order", slot.owner))
                changes[order] = Change(first, _reordered(now, effect))
        return changes

    # From changes to effects

    def effects(self, changes: Changes, kinds: Mapping[str, type[Fact]]) -> tuple[Effect, ...]:
        """Gives the effects that make `changes` to this snapshot. `kinds` words the facts."""
        effects: list[Effect] = []
        rearmed: dict[str, Token] = {}
        for slot, change in changes.items():
            if change.before == change.after:
                continue
            token = self.holder(slot)
            if token and slot.kind in ("gun", "gun_order"):
                rearmed[slot.owner] = token
            elif token:
                effects.append(_effect(token.id, slot, change, kinds))
            elif slot.owner == SCENE:
                effects.append(_scene_effect(slot, change))
        after = Slots(self.written(changes)) if rearmed else self
        for token in rearmed.values():
            effects += _gun_effects(token, after.tokens[token.id])
        return (*effects, *self._area_effects(changes))

    def _area_effects(self, changes: Changes) -> Iterator[PlaceArea]:
        """Draws again each area whose fact changes, on the scene or on its keeper's actor."""
        on_scene = (slot.name for slot in changes if slot.owner == SCENE)
        for stored in dict.fromkeys((*on_scene, *self.snapshot.facts)):
            if stored.startswith(f"{Area.kind}:"):
                key = FactKey.on_scene(stored)
                if (area := self._area(key, changes)) != self._area(key, {}):
                    live = bool(area and area.live)
                    yield PlaceArea(area=key.name, shape=area.shape if area else None, live=live)

    def _area(self, key: FactKey, changes: Changes) -> Area | None:
        def after(owner: str, name: str) -> Any:
            slot = Slot("fact", owner, name)
            return changes[slot].after if slot in changes else self.read(slot)

        if not (stored := after(SCENE, str(key))):
            return None
        keeper = self.tokens.get(Area.decode(stored).keeper)
        return Area.decode(stored, keeper and after(owner_of(keeper), key.kept(keeper.id)))


def _present(values: Mapping[str, Any], absent: object = None) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value != absent}


def _written(token: Token, new: Mapping[Kind, dict[str, Any]]) -> Token:
    update: dict[str, Any] = {}
    if "resource" in new:
        update["sheet"] = token.sheet | new["resource"]
    if "status" in new:
        active = dict.fromkeys(token.statuses, True) | new["status"]
        update["statuses"] = tuple(sorted(status for status in active if active[status]))
    if "fact" in new:
        update["facts"] = _present((token.facts or {}) | new["fact"]) or None
    if "gun" in new or "gun_order" in new:
        guns = _present(token.carried() | new.get("gun", {}))
        update["weapons"] = in_order(guns, new.get("gun_order", {}).get("", ()))
        update["guns"] = {key: gun for key, gun in guns.items() if gun != plain_gun(key)} or None
    if "position" in new:
        update["x"], update["y"] = new["position"][""]
    return token.but(**update) if update else token


def _reordered(order: tuple[str, ...], effect: SetGun) -> tuple[str, ...]:
    """Gives the ids of a token's guns, in their order, after `effect`."""
    others = [gun for gun in order if gun != effect.gun]
    if effect.value is None:
        return tuple(others)
    if effect.ahead_of in others:
        others.insert(others.index(effect.ahead_of), effect.gun)
        return tuple(others)
    return order if effect.gun in order else (*order, effect.gun)


def _scene_effect(slot: Slot, change: Change) -> Effect:
    before, after = change
    if slot.kind == "fact":
        return StoreFact(token=None, key=slot.name, value=after, before=before)
    return SetWall.model_validate({"wall": slot.name, slot.kind: after, "before": before})


def _effect(token: str, slot: Slot, change: Change, kinds: Mapping[str, type[Fact]]) -> Effect:
    before, after = change
    match slot.kind:
        case "resource":
            delta = after - before
            return ChangeResource(token=token, resource=slot.name, delta=delta, before=before)
        case "status":
            return SetStatus(token=token, status=slot.name, active=after)
        case "position":
            return MoveToken(token=token, to=after, before=before)
    kind = kinds.get(FactKey.on_actor(slot.name).kind)
    label = kind.decode(after).label() if kind and after else None
    return StoreFact(token=token, key=slot.name, value=after, before=before, label=label)


def _gun_effects(token: Token, after: Token) -> Iterator[SetGun]:
    """Removes the guns that go. Then places each new, changed or misplaced one, last first."""
    had, has = token.carried(), after.carried()
    for gun in (gun for gun in had if gun not in has):
        yield SetGun(token=token.id, gun=gun, value=None, before=had[gun])
    order, following = token.weapons, None
    for gun in reversed(after.weapons):
        late = following is not None and gun in order[order.index(following) :]
        if late or has[gun] != had.get(gun):
            effect = SetGun(
                token=token.id, gun=gun, value=has[gun], before=had.get(gun), ahead_of=following
            )
            order = _reordered(order, effect)
            yield effect
        following = gun
