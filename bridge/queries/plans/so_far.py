"""Reads from the journal what a combat and its current turn have held, whoever played them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from sqlite3 import Connection
from typing import NamedTuple

from bridge.actions import played_turns
from bridge.journal import history
from bridge.journal.records import Record
from bridge.protocol.plans import Step
from rules import Outcome, Settings, Snapshot, Token, apply
from rules.core.conditions import FLED
from rules.core.scene.clock import Clock
from rules.engine.open_action import acting
from rules.engine.registry import find_ruleset
from rules.engine.tactics import SoFar
from rules.engine.verbs.walking import ran_into_someone

#: No turn holds more actions, whatever a ruleset allows.
_MOST_STEPS = 24
#: In rounds. The journal is read no farther back for the last wound.
_LONGEST_LULL = 5


class CurrentTurn(NamedTuple):
    name: str
    #: How many of its actions were played for the GM, counting the undone and the cancelled.
    steps: int
    so_far: SoFar
    #: The latest of them, if nothing has come of the token's turn since.
    previous: Step | None
    #: The GM cancelled the latest of them.
    cancelled: bool
    #: An unseen token has stopped its walk.
    ran_into: bool
    #: It has as many actions as a turn may hold.
    full: bool


def read_turn(
    database: Connection, table: str, scene: Snapshot, settings: Settings, newest: int
) -> CurrentTurn:
    """Reads the turn as it stood at the entry `newest`, when `scene` was sent."""
    clock, moment = scene.clock, played_turns.moment_of(scene)
    assert clock
    entries, records = _latest_first(database, table, scene.scene, newest), []
    while (before := next(entries, None)) and played_turns.moment_of(before.snapshot) == moment:
        records.append(before)
    name = played_turns.turn_name(scene, before.id if before else "")
    steps = [each for each in records if each.inputs.played and each.inputs.played.turn == name]
    own = [
        (record, outcome)
        for record in records
        if clock.active in acting(record.inputs.action)
        and played_turns.moment_of(record.fired_on) == moment
        and (outcome := played_turns.standing(database, record))
    ]
    runner = next((t for t in scene.tokens if t.id == clock.active and t.flees), None)
    so_far = SoFar(
        walked=any(_walks(record) for record, _ in own),
        attacked=any(_attacks(*each, clock.active) for each in own),
        quiet_rounds=_quiet_rounds(
            database, clock, chain(records, filter(None, [before]), entries)
        ),
        lost=losses(database, table, scene, settings)[runner.side] if runner else 0,
    )
    # A status that Sidearm has set may be reported back, which is no deed of the token's.
    deeds = [record for record, _ in own if record.inputs.action.do != "changed"]
    return CurrentTurn(
        name=name,
        # A failed action's id is used again, so that it keeps its dice.
        steps=sum(step.state != "failed" for step in steps),
        so_far=so_far,
        previous=deeds[0].inputs.played if deeds else None,
        cancelled=bool(steps) and steps[0].state == "cancelled",
        ran_into=any(ran_into_someone(outcome) for _, outcome in own),
        full=len(deeds) >= _MOST_STEPS,
    )


def losses(database: Connection, table: str, scene: Snapshot, settings: Settings) -> Counter[str]:
    """Counts by side those who fell or fled in the running combat, and have left the tracker.

    The scene cannot tell: a body may have been deleted, or be left from an earlier fight.
    """
    if not ((clock := scene.clock) and any(token.flees for token in scene.tokens)):
        return Counter()
    fallen = find_ruleset(settings.ruleset).down_statuses | {FLED}
    gone: dict[str, Token] = {}
    present = {t.id for t in scene.tokens if t.id in clock.order or fallen.isdisjoint(t.statuses)}
    for record in _latest_first(database, table, scene.scene):
        then = record.snapshot.clock
        if not then or then.combat != clock.combat:
            break
        if unseen := set(then.order) - present - gone.keys():
            outcome = played_turns.standing(database, record)
            after = apply(record.snapshot, outcome.effects if outcome else ())
            gone |= {token.id: token for token in after.tokens if token.id in unseen}
    return Counter(token.side for token in gone.values() if not fallen.isdisjoint(token.statuses))


def _latest_first(
    database: Connection, table: str, scene: str, newest: int = 2**62
) -> Iterator[Record]:
    where = "table_id = ? AND scene = ? AND number <= ? ORDER BY number DESC LIMIT 1"
    while found := history.numbers(database, where, table, scene, newest):
        yield from history.read_all(database, "number = ?", *found, on_damage=history.skip)
        newest = found[0] - 1


def _quiet_rounds(database: Connection, now: Clock, latest_first: Iterable[Record]) -> int:
    """Counts the whole rounds since anybody was hurt, or else since the combat began."""
    since = now.round
    for record in latest_first:
        then = record.snapshot.clock
        if not then or then.combat != now.combat or then.round > since:
            break
        since = then.round
        if (outcome := played_turns.standing(database, record)) and _hurts(record, outcome):
            return max(now.round - since - 1, 0)
        if now.round - since > _LONGEST_LULL:
            break
    return now.round - since


def _walks(record: Record) -> bool:
    action = record.inputs.action
    return action.do in ("walk", "move") and not action.options.get("placed")


def _attacks(record: Record, outcome: Outcome, token: str | None) -> bool:
    """Whether the token attacked. Its grenade or its fire from an earlier turn does not count."""
    made = (a for a in outcome.attacks if a.shooter == token and not a.follow_up)
    rolled_by_the_system = record.inputs.action.do == "attacked"
    return rolled_by_the_system or any(a.style not in ("harm", "blast") for a in made)


def _hurts(record: Record, outcome: Outcome) -> bool:
    """Whether anybody lost hit points, by the rules or by an edit."""
    action = record.inputs.action
    if isinstance(before := action.options.get("hp_before"), int):
        now = (t.sheet.get("hp") for t in record.snapshot.tokens if t.id == action.by)
        return any(isinstance(hp, int | float) and hp < before for hp in now)
    return any(e.kind == "resource" and e.resource == "hp" and e.delta < 0 for e in outcome.effects)
