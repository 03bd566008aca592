"""Carries, from one action to the next, how the table differs from what it should be."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rules.core.facts import FactKey
from rules.core.resolution.overrides import is_point
from rules.core.scene.effects import Effect, SetStatus
from rules.core.scene.snapshot import STOCK, Action, Settings, Snapshot, Token
from rules.core.slots import SCENE, Change, Changes, Slot, Slots, in_order, owner_of, same
from rules.engine.looking import look_at
from rules.engine.registry import find_ruleset
from rules.engine.replay.belongings import Stranded, conserve, is_same_gun, rename_stocks


class Difference:
    """For each value that differs: what the table had, and what it should have had."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._ruleset = settings, find_ruleset(settings.ruleset)
        self._values: Changes = {}
        #: The values as they were before their last hand edit, for the report of that edit or move.
        self._before_edit: Changes = {}
        #: A token's id for each owner that was met, to name those that are deleted later.
        self._named: dict[str, str] = {}
        #: The statuses that the game system added, and so may also take away with no edit.
        self._implied: set[Slot] = set()
        #: Those of them that an action would have set itself, and that so outlast their cause.
        self._earned: set[Slot] = set()
        #: By stock: how many should have been given up, but had been used or removed by hand.
        self._missing: Counter[str] = Counter()
        #: What `settle` could not make as it should be.
        self.stranded: list[Stranded] = []
        #: By owner, the tokens that `settle` should have changed, but that are gone.
        self.deleted: dict[str, str] = {}
        #: The values that were edited by hand while they differed, each with its token's id.
        self.hand_edits: dict[Slot, str] = {}

    # Before an action

    def take_in(self, table: Slots) -> None:
        """Finds and keeps hand edits: values that differ from what the table last had."""
        rename_stocks(table, self._values)
        wounded: dict[Slot, int] = {}
        for slot, values in list(self._values.items()):
            if not table.has(slot) or table.shows(slot, values.before):
                continue
            now = table.read(slot)
            self._before_edit[slot] = values
            token, should = table.holder(slot), now
            if token and slot.kind == "resource":
                edited = values.after + now - values.before
                should = self._within_limits(token, slot.name, edited, values.after, now)
                if slot.name == "hp":
                    wounded[slot] = values.before
                elif slot.name.startswith(STOCK):
                    self._missing[slot.name] += should - edited
            elif slot.kind == "gun" and is_same_gun(now, values.before):
                should = values.after  # An edit goes along with the gun.
            elif slot.kind == "gun_order" and in_order(now, values.before) == now:
                should = (*values.after, *now)  # Guns came or went, but were not rearranged.
            self.note(slot, now, should)
            if token and slot.kind not in ("position", "gun_order") and slot not in self._implied:
                self.hand_edits.setdefault(slot, token.id)
        for slot, before in wounded.items():
            self._match_statuses_to_edit(table, slot, before)
        self._match_statuses_to_facts(table, list(self._values))
        self._match_implied_statuses(table)

    def bears_on(self, table: Slots, used: Iterable[str] | None) -> bool:
        """Whether an action could come out differently. It `used` the actors of these tokens.

        Any action may depend on the scene's facts, on where tokens stand and on who is armed.
        """
        owners = {SCENE, *(owner_of(table.tokens[t]) for t in used or () if t in table.tokens)}
        return any(
            used is None or slot.owner in owners or slot.kind in ("position", "gun", "gun_order")
            for slot in self._values
            if table.has(slot)
        )

    def adjusted(self, table: Slots) -> Snapshot:
        """Gives the scene as it should have been. A value that is not the expected one is left."""
        expected = self._values.items()
        return table.written({slot: c for slot, c in expected if table.shows(slot, c.before)})

    def adjusted_report(self, action: Action, table: Slots) -> Action:
        """Gives the report of a move or of a wound as it should have been."""
        token, given, options = table.tokens.get(action.by or ""), action.options, {}
        if token and action.do == "move":
            options = self._move(token, given.get("path") or [None])
        elif token and action.do == "changed" and type(given.get("hp_before")) is int:
            options = self._wound(token, given["hp_before"], given.get("overkill"))
        return action.but(options=given | options) if options else action

    def _move(self, token: Token, path: Sequence[Any]) -> dict[str, Any]:
        """Starts a move where its token should have been."""
        slot = Slot("position", token.id)
        # Even a walk that ends where the token stood has put it there.
        place = self._values.pop(slot, None) or self._before_edit.pop(slot, None)
        if place and is_point(path[0]) and same(slot, path[0], place.before):
            return {"path": [place.after, *path[1:]]}
        return {}

    def _wound(self, token: Token, before: int, overkill: int | None) -> dict[str, Any]:
        """Starts a wound from the hit points that there should have been, and deals overkill."""
        slot = Slot("resource", owner_of(token), "hp")
        edited, now = self._before_edit.pop(slot, None), self._values.get(slot)
        if overkill and now:
            left = self._within_limits(token, "hp", now.after - overkill, now.after, now.before)
            self.note(slot, now.before, left)
        hp = edited if edited and edited.before == before else now
        return {"hp_before": before + hp.after - hp.before} if hp else {}

    # After an action

    def compare(
        self, table: Slots, applied: Sequence[Effect], scene: Slots, revised: Sequence[Effect]
    ) -> None:
        """Notes that `table` took `applied`, when `scene` should have taken `revised`."""
        old, new = table.changes(applied), scene.changes(revised)
        for slot, (before, _) in (new | old).items():
            had, should = self._values.get(slot) or (before, before)
            if slot.kind == "gun_order":  # It follows the guns, also those edited by hand.
                had, should = table.read(slot), scene.read(slot)
            had = old[slot].after if slot in old else had
            self.note(slot, had, new[slot].after if slot in new else should)
            if token := table.holder(slot):
                self._named[slot.owner] = token.id
        for slot in self._implied.intersection(new):
            (self._earned.add if new[slot].after else self._earned.discard)(slot)

    def floored(self, table: Slots, effects: Iterable[Effect]) -> tuple[Effect, ...]:
        """Cuts each loss among `effects` that would take a resource below its floor."""
        kept = []
        for effect in effects:
            if effect.kind == "resource" and (token := table.tokens.get(effect.token)):
                slot = Slot("resource", owner_of(token), effect.resource)
                before = table.read(slot, effect.before)
                after = max(before + effect.delta, self._floor(token, effect.resource, before))
                effect = effect.but(before=before, delta=after - before)
            kept.append(effect)
        return tuple(kept)

    # At the end

    def settle(self, today: Slots) -> tuple[Effect, ...]:
        """Gives the effects that make today's scene as it should be."""
        self.take_in(today)
        slots = list(self._values)
        self.deleted = {s.owner: self._named[s.owner] for s in slots if not today.has(s)}
        self.stranded = conserve(today, self._values, self._missing)
        self._match_statuses_to_facts(today, [*slots, *self._values])
        changes = dict(self._values)
        for slot, (had, should) in self._values.items():
            if slot.kind == "resource" and (token := today.holder(slot)):
                limited = self._within_limits(token, slot.name, should, should, had)
                changes[slot] = Change(had, limited)
        for slot in (slot for slot in self._before_edit if slot in self._values):
            if slot.kind == "resource" and slot.name == "hp" and today.read(slot) is not None:
                changes |= self._following_an_edit(today, changes, slot)
        return (*today.effects(changes, self._ruleset.fact_kinds), *self._earned_effects(today))

    def _earned_effects(self, today: Slots) -> Iterator[SetStatus]:
        """Sets a status again that the table would otherwise lift along with its cause."""
        for slot in sorted(self._earned - self._values.keys()):
            if (token := today.holder(slot)) and slot.name in (token.implied or {}):
                yield SetStatus(token=token.id, status=slot.name, active=True)

    def _following_an_edit(self, today: Slots, changes: Changes, hp: Slot) -> Changes:
        """Fits statuses to hit points whose edit was never reported, if they fit the old ones."""
        token = today.holder(hp)
        if not token or self._reassessed(today.snapshot, token):
            return {}
        scene = Slots(today.written(changes))
        following = scene.changes(self._reassessed(scene.snapshot, token)).items()
        return {slot: Change(today.read(slot, was), now) for slot, (was, now) in following}

    # Values

    def note(self, slot: Slot, had: Any, should: Any) -> None:
        """Notes that the table has `had` in a slot that should have `should`."""
        if same(slot, had, should):
            self._values.pop(slot, None)
        else:
            self._values[slot] = Change(had, should)

    def _floor(self, token: Token, resource: str, before: int) -> float:
        """Gives a resource's least value: the host's, and zero unless the ruleset allows less."""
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

    def _reassessed(self, scene: Snapshot, token: Token) -> tuple[Effect, ...]:
        """Gives the effects that make the token's state fit its hit points."""
        fight = look_at(scene, self._settings)
        self._ruleset.reassess(fight, fight.fighters[token.id])
        return fight.ledger.effects()

    def _misfits(self, scene: Snapshot, token: Token) -> dict[str, bool]:
        """Gives the statuses to set or lift so that the token's fit its hit points."""
        of_facts = {kind.status for kind in self._ruleset.facts}
        return {
            effect.status: effect.active
            for effect in self._reassessed(scene, token)
            if effect.kind == "status" and effect.token == token.id
            if effect.status not in of_facts
        }

    def _match_statuses_to_edit(self, table: Slots, hp: Slot, before: int) -> None:
        """Makes the statuses that came with an edit of hit points, as D35E's do, follow them."""
        token = table.holder(hp)
        if not token or hp not in self._values:
            return
        now = self._misfits(table.snapshot, token)
        earlier = self._misfits(table.written({hp: Change(None, before)}), token)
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
                self.note(slot, table.read(slot), active)
        for status in brought:
            self.hand_edits.pop(Slot("status", hp.owner, status), None)

    def _match_statuses_to_facts(self, table: Slots, slots: Iterable[Slot]) -> None:
        """Keeps a status that stands for several facts, such as two jams, while any is left."""
        for _, owner, key in (slot for slot in slots if slot.kind == "fact"):
            kind = self._ruleset.fact_kinds.get(FactKey.on_actor(key).kind)
            if not (kind and kind.on_actor and kind.status):
                continue
            shown, sides = Slot("status", owner, kind.status), (table, Slots(self.adjusted(table)))
            had, should = (
                any(FactKey.on_actor(key).kind == kind.kind for key in side.values("fact", owner))
                for side in sides
            )
            if table.shows(shown, had):  # Otherwise the status was set by hand, and that edit wins.
                self.note(shown, had, should)

    def _match_implied_statuses(self, table: Slots) -> None:
        """Ends a status that the game system added along with another, when that one ends."""
        for owner in {slot.owner: None for slot in self._values if slot.kind == "status"}:
            token = table.holder(Slot("status", owner))
            for status, cause in (token.implied or {}).items() if token else ():
                slot, causing = Slot("status", owner, status), Slot("status", owner, cause)
                differs = None if slot in self._earned else self._values.get(causing)
                self.note(slot, table.read(slot), differs.after if differs else table.read(slot))
                self._implied.add(slot)
