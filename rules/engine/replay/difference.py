"""How the table differs from what it should be, carried from one action to the next."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rules.core.resolution.overrides import is_point
from rules.core.scene.effects import Effect, SetGun, SetStatus, apply
from rules.core.scene.snapshot import Action, Settings, Snapshot, Token
from rules.engine.deadlines import AnyFight
from rules.engine.looking import look_at
from rules.engine.registry import find_ruleset
from rules.engine.replay.slots import SCENE, Slot, Slots, in_order, owner_of, same


class _Values(NamedTuple):
    had: Any
    should: Any


class HandEdit(NamedTuple):
    """A value that someone changed at the table while it differed from what it should be."""

    token: str | None
    slot: Slot


class Difference:
    """For each value that differs: what the table had, and what it should have had."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._ruleset = settings, find_ruleset(settings.ruleset)
        self._values: dict[Slot, _Values] = {}
        #: As they were before the last hand edit, for the report of that edit or move.
        self._before_edit: dict[Slot, _Values] = {}
        #: A token's id for each owner that was met, to name those that are deleted later.
        self._named: dict[str, str] = {}
        #: The statuses that the game system added, and so may also take away with no edit.
        self._implied: set[Slot] = set()
        #: Those of them that an action would have set itself, and that so outlast their cause.
        self._earned: set[Slot] = set()
        self.hand_edits: dict[Slot, HandEdit] = {}

    # Before an action

    def take_in(self, table: Slots) -> None:
        """Finds and keeps hand edits: values that differ from what the table last had."""
        wounded: dict[Slot, int] = {}
        for slot, values in list(self._values.items()):
            if not table.has(slot) or same(slot, now := table.read(slot, values.had), values.had):
                continue
            self._before_edit[slot] = values
            token, should = table.holder(slot), now
            if token and slot.kind == "resource":
                edited = values.should + now - values.had
                should = self._within_limits(token, slot.name, edited, values.should, now)
                if slot.name == "hp":
                    wounded[slot] = values.had
            elif slot.kind == "gun_order" and in_order(now, values.had) == now:
                should = (*values.should, *now)  # Guns came or went, but were not rearranged.
            self._set(slot, now, should)
            if slot.kind not in ("position", "gun_order") and slot not in self._implied:
                self.hand_edits.setdefault(slot, HandEdit(token.id if token else None, slot))
        for slot, before in wounded.items():
            self._match_statuses_to_edit(table, slot, before)
        self._match_statuses_to_facts(table)
        self._match_implied_statuses(table)

    def bears_on(self, table: Slots, consulted: Mapping[str, Iterable[str]] | None) -> bool:
        """Whether an action that used only what it `consulted` could come out differently.

        Positions, guns and the scene's facts are read without a record, so they always could.
        """
        for kind, owner, _ in self._values:
            if consulted is None or owner == SCENE or kind not in consulted:
                return True
            tokens = filter(None, map(table.tokens.get, consulted[kind]))
            if any(owner_of(token) == owner for token in tokens):
                return True
        return False

    def adjusted(self, table: Slots) -> Snapshot:
        """The scene as it should have been. A value that is not the expected one is left."""
        values = {
            slot: should
            for slot, (had, should) in self._values.items()
            if table.has(slot) and same(slot, table.read(slot, had), had)
        }
        return table.written(values) if values else table.snapshot

    def adjusted_report(self, action: Action, table: Slots) -> Action:
        """A move starts from where its token should have been, and an edit from its hit points."""
        if action.do not in ("move", "changed") or not (token := table.tokens.get(action.by or "")):
            return action
        options = action.options
        if action.do == "move":
            slot = Slot("position", token.id)
            # Even a walk that ends where the token stood has put it there.
            values = self._values.pop(slot, None) or self._before_edit.pop(slot, None)
            origin, *rest = options.get("path") or [None]
            if values and is_point(origin) and same(slot, origin, values.had):
                options = options | {"path": [values.should, *rest]}
        elif isinstance(before := options.get("hp_before"), int):
            slot = Slot("resource", owner_of(token), "hp")
            edited = self._before_edit.pop(slot, None)
            if values := edited if edited and edited.had == before else self._values.get(slot):
                options = options | {"hp_before": before + values.should - values.had}
        return (
            action if options is action.options else action.model_copy(update={"options": options})
        )

    # After an action

    def compare(
        self, table: Slots, applied: Sequence[Effect], scene: Snapshot, revised: Sequence[Effect]
    ) -> None:
        """The table took `applied`, when `scene` should have taken `revised`."""
        adjusted = table if scene is table.snapshot else Slots(scene)
        old = {slot: pair for slot, *pair in table.changes(applied)}
        new = {slot: pair for slot, *pair in adjusted.changes(revised)}
        for slot, (before, _) in (new | old).items():
            had, should = self._values.get(slot) or (before, before)
            had = old[slot][1] if slot in old else had
            self._set(slot, had, new[slot][1] if slot in new else should)
            if token := table.holder(slot):
                self._named[slot.owner] = token.id
        for slot in self._implied.intersection(new):
            (self._earned.add if new[slot][1] else self._earned.discard)(slot)
        # The rules take a token's first gun where they must choose, so their order matters too.
        if owners := {slot.owner for slot in new | old if slot.kind == "gun"}:
            sides = Slots(apply(table.snapshot, applied)), Slots(apply(scene, revised))
            for slot in (Slot("gun_order", owner) for owner in owners):
                self._set(slot, *(side.read(slot) for side in sides))

    def floored(self, table: Slots, effects: Iterable[Effect]) -> tuple[Effect, ...]:
        """`effects`, with no loss of a resource that would take it below its floor."""
        kept = []
        for effect in effects:
            if effect.kind == "resource" and (token := table.tokens.get(effect.token)):
                slot = Slot("resource", owner_of(token), effect.resource)
                before = table.read(slot, effect.before)
                after = max(before + effect.delta, self._floor(token, effect.resource, before))
                effect = effect.model_copy(update={"before": before, "delta": after - before})
            kept.append(effect)
        return tuple(kept)

    # At the end

    def deleted(self, today: Slots) -> list[str]:
        """The tokens whose difference cannot be applied, because they are gone."""
        owners = (slot.owner for slot in self._values if not today.has(slot))
        return list(dict.fromkeys(self._named[owner] for owner in owners))

    def effects(self, today: Slots) -> tuple[Effect, ...]:
        """What makes today's scene as it should be. It must have been taken in."""
        fight = look_at(today.snapshot, self._settings)
        for slot, (had, should) in self._values.items():
            if token := today.holder(slot):
                self._write(fight, token, slot, had, should)
            elif today.has(slot):
                _store(fight.ledger.facts, slot.name, should)
        for slot in self._before_edit:
            token = today.holder(slot)
            if slot.name == "hp" and slot.kind == "resource" and token and slot in self._values:
                self._reassess(fight, today.snapshot, token)
        effects = fight.ledger.effects()
        others = (effect for effect in effects if not (effect.kind == "gun" and effect.value))
        return (*others, *self._earned_effects(today), *self._gun_effects(fight, today))

    def _earned_effects(self, today: Slots) -> Iterator[SetStatus]:
        """Sets a status again that the table would otherwise lift along with its cause."""
        for slot in sorted(self._earned - self._values.keys()):
            if (token := today.holder(slot)) and slot.name in (token.implied or {}):
                yield SetStatus(token=token.id, status=slot.name, active=True)

    def _gun_effects(self, fight: AnyFight, today: Slots) -> Iterator[SetGun]:
        """For each gun that comes back or is out of place, from the last one to the first."""
        for owner in dict.fromkeys(s.owner for s in self._values if s.kind in ("gun", "gun_order")):
            if (token := today.holder(slot := Slot("gun_order", owner))) is None:
                continue
            had, guns = token.carried(), fight.fighters[token.id].holdings.guns
            listed, following = list(token.weapons), None
            for gun in reversed(in_order(guns, self._values.get(slot, _Values((), ())).should)):
                late = following is not None and gun in listed[listed.index(following) :]
                if late or guns[gun] != had.get(gun):
                    change = {"value": guns[gun], "before": had.get(gun), "ahead_of": following}
                    yield SetGun.model_validate({"token": token.id, "gun": gun} | change)
                    if following or gun not in listed:
                        listed = [other for other in listed if other != gun]
                        listed.insert(listed.index(following) if following else len(listed), gun)
                following = gun

    def _write(self, fight: AnyFight, token: Token, slot: Slot, had: Any, should: Any) -> None:
        who = fight.fighters[token.id]
        match slot.kind:
            case "resource":
                limited = self._within_limits(token, slot.name, should, should, had)
                who.holdings.resources[slot.name] = (had, limited)
            case "status":
                who.set_status(slot.name, should)
            case "fact":
                _store(who.holdings.facts, slot.name, should)
            case "gun":
                _store(who.holdings.guns, slot.name, should)
            case "position":
                who.move_to(should)

    def _reassess(self, fight: AnyFight, today: Snapshot, token: Token) -> None:
        """After an edit that was never reported, statuses that fitted the old hit points follow."""
        if not isinstance(token.sheet.get("hp"), int | float):
            return
        as_it_is = look_at(today, self._settings)
        self._ruleset.reassess(as_it_is, as_it_is.fighters[token.id])
        if not as_it_is.ledger.effects():
            self._ruleset.reassess(fight, fight.fighters[token.id])

    # Values

    def _set(self, slot: Slot, had: Any, should: Any) -> None:
        if same(slot, had, should):
            self._values.pop(slot, None)
        else:
            self._values[slot] = _Values(had, should)

    def _floor(self, token: Token, resource: str, before: int) -> float:
        """The host's floor and, unless the ruleset allows less, zero."""
        host = (token.floors or {}).get(resource, float("-inf"))
        if resource in self._ruleset.below_zero:
            return host
        return max(host, min(before, 0))

    def _within_limits(self, token: Token, resource: str, value: int, was: int, now: int) -> int:
        """Clamps `value`, which was `was`, while the table has `now`.

        A ceiling limits only what is given back.
        """
        ceiling = max((token.ceilings or {}).get(resource, value), now)
        return int(max(min(value, ceiling), self._floor(token, resource, was)))

    def _misfits(self, scene: Snapshot, token: Token) -> dict[str, bool]:
        """The statuses to set or lift so that the token's fit its hit points."""
        fight = look_at(scene, self._settings)
        self._ruleset.reassess(fight, fight.fighters[token.id])
        of_facts = {kind.status for kind in self._ruleset.facts}
        return {
            effect.status: effect.active
            for effect in fight.ledger.effects()
            if effect.kind == "status" and effect.token == token.id
            if effect.status not in of_facts
        }

    def _match_statuses_to_edit(self, table: Slots, hp: Slot, before: int) -> None:
        """Statuses that came with an edit of hit points, as D35E's do, follow the hit points."""
        token = table.holder(hp)
        if not token or hp not in self._values:
            return
        now = self._misfits(table.snapshot, token)
        earlier = self._misfits(table.written({hp: before}), token)
        if now == earlier:
            return
        # Statuses that have yet to follow are left to the report of the edit.
        brought = set() if any(now.values()) else earlier.keys() - now.keys()
        # The game system may have set the wrong one, as D35E marks a destroyed undead as dying.
        brought |= earlier.keys() & (token.implied or {}).values()
        if not brought:
            return
        for status, active in self._misfits(self.adjusted(table), token).items():
            slot = Slot("status", hp.owner, status)
            # What only the replay has, such as a death by massive damage, is not the edit's.
            if active or table.read(slot):
                self._set(slot, table.read(slot), active)
        for status in brought:
            self.hand_edits.pop(Slot("status", hp.owner, status), None)

    def _match_statuses_to_facts(self, table: Slots) -> None:
        """One status can stand for several facts of an actor, such as two jams."""
        for kind in self._ruleset.facts:
            if not (kind.on_actor and kind.status):
                continue
            prefix = f"{kind.kind}:"
            for owner in {slot.owner for slot in self._values if slot.name.startswith(prefix)}:
                shown = Slot("status", owner, kind.status)
                if (token := table.holder(shown)) is None:
                    continue
                had = {key for key in token.facts or () if key.startswith(prefix)}
                if table.read(shown) != bool(had):
                    continue  # The status was set by hand, and that edit wins.
                changed = {
                    slot.name: values.should
                    for slot, values in self._values.items()
                    if slot[:2] == ("fact", owner) and slot.name.startswith(prefix)
                }
                self._set(shown, bool(had), any((dict.fromkeys(had, True) | changed).values()))

    def _match_implied_statuses(self, table: Slots) -> None:
        """A status that the game system added along with another lasts only as long as that one."""
        for owner in {slot.owner: None for slot in self._values if slot.kind == "status"}:
            token = table.holder(Slot("status", owner))
            for status, cause in (token.implied or {}).items() if token else ():
                slot, causing = Slot("status", owner, status), Slot("status", owner, cause)
                differs = None if slot in self._earned else self._values.get(causing)
                self._set(slot, table.read(slot), differs.should if differs else table.read(slot))
                self._implied.add(slot)


def with_unwritten(snapshot: Snapshot, effects: Iterable[Effect]) -> Snapshot:
    """`snapshot` after an outcome that was not yet acknowledged, unless it shows that already."""
    effects, table = tuple(effects), Slots(snapshot)

    def written(effect: Effect) -> bool:
        for slot, now, after in table.changes([effect]):
            expected = effect.before + effect.delta if effect.kind == "resource" else after
            return same(slot, now, expected)
        return True

    return snapshot if all(map(written, effects)) else apply(snapshot, effects)


def _store(values: dict[str, Any], key: str, value: Any) -> None:
    if value is None:
        values.pop(key, None)
    else:
        values[key] = value
