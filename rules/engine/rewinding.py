"""Puts a scene's facts back as they were when a waiting action was fired.

An overwatch that the watcher's turn has ended since still fires at a walk that it was asked
about. One that was set since does not. Neither is changed by that walk.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from rules.core.areas import Area
from rules.core.facts import FactKey, Timed
from rules.core.outcome.results import Outcome
from rules.core.rides import Ride
from rules.core.scene.clock import Clock
from rules.core.scene.snapshot import Snapshot
from rules.core.slots import SCENE, Change, Changes, Slot, Slots, owner_of
from rules.engine.registry import AnyRuleset


class Rewound(NamedTuple):
    """One fact that is put back."""

    fact: Slot
    #: From today's values to the earlier ones: the fact's, and those of what ended with it.
    changes: Changes
    #: It is the acting token's and nothing has taken its place, so the action may renew it.
    renewable: bool


def rewound(
    ruleset: AnyRuleset, now: Slots, fired: Slots, acting: Collection[str], hurt: Collection[str]
) -> Iterator[Rewound]:
    """Lists the facts to put back. A `hurt` token keeps its new ones, which harm may end."""
    then, today = fired.snapshot.clock, now.snapshot.clock
    endable = {None, *(status.id for status in ruleset.statuses)}
    ended: list[Rewound] = []
    for slot, change in now.differences("fact", SCENE, fired.snapshot.facts).items():
        if (key := FactKey.on_scene(slot.name)).kind == Ride.kind:
            continue
        new, old = (_timed(ruleset, slot.name, stored) for stored in change)
        renewable = key.token in acting and change.before is None
        lapsed = old and not old.repeats and old.due.passed(today)
        if old and not old.due.passed(then) and (lapsed or renewable):
            ended.append(Rewound(slot, _ended(old, key, now, fired), renewable))
        elif new and not (old and old.due == new.due):
            if key.token not in hurt or new.status_for(key.name) not in endable:
                yield Rewound(slot, {slot: Change(change.before, None)}, renewable=False)
        elif key.kind == Area.kind and change.before and not Area.decode(change.before).live:
            # Under the earlier clock it would look spent long ago, and be removed.
            yield Rewound(slot, {slot: Change(change.before, None)}, renewable=False)
        elif not (old or new) and key.token in acting and then != today:
            yield Rewound(slot, {slot: change}, renewable)  # Such as the actions that it had left.
    yield from ended  # These come last, since they bring back areas that were left out above.
    yield from _rides(now, fired)


def _rides(now: Slots, fired: Slots) -> Iterator[Rewound]:
    """Puts back each rider who has got in, got out or been carried since. None is moved again."""
    for token in (token for token in fired.tokens.values() if token.id in now.tokens):
        key = FactKey(Ride.kind, token.id)
        slots = [Slot("fact", SCENE, str(key)), Slot("fact", owner_of(token), key.kept(token.id))]
        if any(now.read(slot) != fired.read(slot) for slot in slots):
            changes = {
                slot: Change(now.read(slot), fired.read(slot))
                for slot in (*slots, Slot("position", token.id))
            }
            yield Rewound(slots[0], changes, renewable=False)


def _ended(fact: Timed, key: FactKey, now: Slots, fired: Slots) -> Changes:
    """Finds what ended with a fact: its area, its status, and what its holder kept of both."""
    keys = [key, FactKey(Area.kind, "", fact.area)] if fact.area else [key]
    slots = [Slot("fact", SCENE, str(each)) for each in keys]
    if holder := fired.tokens.get(key.token or ""):
        owner, status = owner_of(holder), fact.status_for(key.name)
        slots += [Slot("fact", owner, each.kept(holder.id)) for each in keys]
        slots += [Slot("status", owner, status)] if status else []
    return {slot: Change(now.read(slot), fired.read(slot)) for slot in slots}


def after_use(
    ruleset: AnyRuleset,
    fired: Snapshot,
    acting: Collection[str],
    other: Outcome,
    clock: Clock | None,
) -> Snapshot:
    """Takes from `fired` what another outcome, judged at `clock`, has used of its timed facts.

    So two walks that both wait on one overwatch get one shot, even after its turn has passed.
    """
    written = {e.key: e.value for e in other.effects if e.kind == "fact" and e.token is None}
    changes = {}
    for key, value in (written | other.belated).items():
        old, new = (_timed(ruleset, key, stored) for stored in (fired.facts.get(key), value))
        if old and not old.due.passed(clock) and FactKey.on_scene(key).token not in acting:
            left = value if new and new.due == old.due else None
            changes[Slot("fact", SCENE, key)] = Change(fired.facts[key], left)
    return Slots(fired).written(changes)


def _timed(ruleset: AnyRuleset, key: str, stored: str | None) -> Timed | None:
    kind = ruleset.fact_kinds.get(FactKey.on_scene(key).kind)
    return kind.decode(stored) if stored and kind and issubclass(kind, Timed) else None
