"""Moves a snapshot's clock on, for a caller that has no combat tracker."""

from rules.core.errors import RulesError
from rules.core.scene.clock import Clock
from rules.core.scene.snapshot import Snapshot
from rules.core.text import text


def next_turn(snapshot: Snapshot) -> Snapshot:
    """The next in the order is up. What that brings due is settled by the next action."""
    clock = snapshot.clock
    if clock is None or not clock.order:
        raise RulesError(text("core.error.missing", name="clock"))
    return snapshot.model_copy(update={"clock": advanced(clock)})


def advanced(clock: Clock) -> Clock:
    wraps = clock.turn + 1 >= len(clock.order)
    turn = 0 if wraps else clock.turn + 1
    begun, up = clock.begun, clock.order[turn]
    now = {
        "round": clock.round + wraps,
        "turn": turn,
        "begun": None if begun is None else {**begun, up: begun.get(up, 0) + 1},
    }
    return clock.model_copy(update=now)
