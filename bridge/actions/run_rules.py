"""Resolves an ordinary action, and decides what state it is then in."""

import time
from dataclasses import replace
from sqlite3 import Connection

from bridge.actions import policy
from bridge.errors import BridgeError
from bridge.journal.history import StoredWalls, applied_since
from bridge.journal.records import Inputs, LatestResult, Record, State
from rules import Dice, Outcome, Questions, Refusal, Snapshot, resolve
from rules.core.outcome.results import Result
from rules.engine.open_action import acting, resolve_open
from rules.engine.registry import find_ruleset
from rules.engine.replay import Amendment
from rules.engine.rewinding import after_use


class CountedDice:
    """Wraps dice, and records whether anything was rolled."""

    def __init__(self, dice: Dice) -> None:
        self._dice, self.rolled = dice, False

    def faces(self, label: str, sides: int, count: int) -> list[int]:
        self.rolled = True
        return self._dice.faces(label, sides, count)


def begin(draft: Record, dice: Dice) -> Record | Refusal:
    """Resolves `draft`, a new action, for the first time."""
    inputs = draft.inputs
    result = resolve(draft.snapshot, inputs.action, inputs.settings, dice, inputs.rulings)
    if isinstance(result, Refusal):
        return result
    if isinstance(result, Questions):
        policy.check_size(inputs.rulings, len(result.questions))
    latest = LatestResult(result=result)
    state = _next_state(inputs, latest, None, accepted=False)
    return replace(draft, latest=latest, state=state, quiet=state == "nothing")


def go_on(
    database: Connection, before: Record, draft: Record, reply: Amendment, dice: Dice, accept: bool
) -> Record:
    """Resolves an open action again, with the new answers and rulings in `reply`.

    `before` is the action as stored, and `draft` is the same action on today's scene.
    """
    rulings = reply.added_to(draft.inputs.rulings)
    policy.check_size(rulings)
    as_fired = _as_fired(database, before, draft.snapshot)
    inputs = draft.inputs.but(rulings=rulings, areas=draft.inputs.areas | reply.areas, **as_fired)
    return again(database, before, replace(draft, inputs=inputs), dice, accept)


def again(
    database: Connection, before: Record, draft: Record, dice: Dice, accept: bool = False
) -> Record:
    """Resolves `draft`, which takes the place of the open action `before`."""
    inputs = draft.inputs
    result = resolved(database, replace(draft, number=before.number), dice)
    if isinstance(result, Questions):
        try:
            policy.check_size(inputs.rulings, len(result.questions))
        except BridgeError as error:
            result = Refusal(rule="", text=error.text, waiver=None)
    if isinstance(result, Refusal):
        latest = LatestResult(result=before.result, refusal=result)
    else:
        latest = LatestResult(result=result)
    accepted = accept and not policy.asked(before)
    when = time.time() if accepted else before.time
    accepted_before = before.state == "offered" and inputs.reviewed
    state = _next_state(inputs, latest, before, accepted or accepted_before)
    return replace(draft, time=when, latest=latest, state=state)


def _as_fired(database: Connection, before: Record, now: Snapshot) -> dict[str, object]:
    """Gives the inputs that say how the scene was when `before` was fired, if it has changed."""
    inputs, scene, revised = before.inputs, before.fired_on, before.inputs.then_revised
    since = applied_since(database, before.table, before.scene, before.number)
    same_walls = scene.walls.digest == now.walls.digest
    if same_walls and not since and scene.but(walls=now.walls) == now:
        return {}
    ruleset = find_ruleset(inputs.settings.ruleset)
    for other in since:
        if other.inputs.kind != "act":
            revised = other.latest.waiting.get(before.id, revised)
        elif isinstance(other.result, Outcome):
            clock = other.fired_on.clock
            scene = after_use(ruleset, scene, acting(inputs.action), other.result, clock)
    return {"then": scene, "then_revised": revised, "fired_at": inputs.fired_at or before.number}


def resolved(database: Connection, record: Record, dice: Dice) -> Result:
    """Resolves an action on its latest scene, judging its shot on the scene where it was fired."""
    inputs, (scene, fired) = record.inputs, StoredWalls(database).scenes(record)
    action, settings = inputs.action, inputs.settings
    return resolve_open(scene, fired, action, settings, dice, inputs.rulings, inputs.areas)


def _next_state(
    inputs: Inputs, latest: LatestResult, before: Record | None, accepted: bool
) -> State:
    outcome = latest.result
    if latest.refusal or not isinstance(outcome, Outcome):
        return "open"
    if not accepted and policy.needs_review(inputs, outcome, before):
        return "open"
    return "nothing" if policy.uneventful(inputs.action, outcome) else "offered"
