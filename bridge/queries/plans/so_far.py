"""Reads from the journal what the current turn has held, whether played for the GM or by hand."""

from collections.abc import Iterator
from sqlite3 import Connection
from typing import NamedTuple

from bridge.actions import played_turns
from bridge.journal import history, revisions
from bridge.journal.records import Record
from bridge.protocol.plans import Step
from rules import Outcome, Snapshot
from rules.engine.open_action import acting
from rules.engine.tactics import SoFar

#: No turn holds more actions, whatever a ruleset allows.
_MOST_STEPS = 24


class Turn(NamedTuple):
    name: str
    #: How many of its actions were played for the GM, counting the undone and the cancelled.
    steps: int
    so_far: SoFar
    #: The latest of them, if nothing has come of the token's turn since.
    last: Step | None
    #: The GM cancelled the latest of them.
    cancelled: bool
    #: It has as many actions as a turn may hold.
    full: bool


def read_turn(database: Connection, table: str, scene: Snapshot, newest: int) -> Turn:
    """Reads the turn as it stood at the entry `newest`, when `scene` was sent."""
    clock, name = scene.clock, played_turns.turn_of(scene)
    assert clock
    steps = [step for step in played_turns.steps(database, table, name) if step.number <= newest]
    own: list[tuple[Record, Outcome]] = []
    hurt, first_round = None, clock.round
    for record, outcome in _latest_first(database, table, scene.scene, clock.combat, newest):
        then = record.snapshot.clock or clock
        if hurt is not None and (then.round, then.turn) < (clock.round, clock.turn):
            break
        first_round = min(first_round, then.round)
        if hurt is None and _hurts(record, outcome):
            hurt = then.round
        its_own = clock.active in acting(record.inputs.action)
        if its_own and played_turns.turn_of(record.fired_on) == name:
            own.append((record, outcome))
    so_far = SoFar(
        walked=any(_walks(record) for record, _ in own),
        attacked=any(_attacks(*each, clock.active) for each in own),
        quiet_rounds=max(clock.round - (first_round if hurt is None else hurt + 1), 0),
    )
    # A status that Sidearm has set may be reported back, which is no deed of the token's.
    deeds = [record for record, _ in own if record.inputs.action.do != "changed"]
    return Turn(
        name=name,
        steps=len(steps),
        so_far=so_far,
        last=deeds[0].inputs.played if deeds else None,
        cancelled=bool(steps) and steps[-1].state == "cancelled",
        full=sum(played_turns.stands(database, step) for step in steps) >= _MOST_STEPS,
    )


def _latest_first(
    database: Connection, table: str, scene: str, combat: str, newest: int
) -> Iterator[tuple[Record, Outcome]]:
    """Yields the combat's actions that stand, each with its outcome as it is now."""
    where = """table_id = ? AND scene = ? AND combat = ? AND number <= ?
        AND state IN ('applied', 'nothing') ORDER BY number DESC"""
    for number in history.numbers(database, where, table, scene, combat, newest):
        for record in history.read_all(database, "number = ?", number, on_damage=history.skip):
            result = record.inputs.kind == "act" and revisions.current(database, record).result
            if isinstance(result, Outcome):
                yield record, result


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
