"""Moves a snapshot's clock on, for a caller that has no combat tracker."""

from rules.core.errors import RulesError
from rules.core.scene.snapshot import Snapshot
from rules.core.text import text


def next_turn(snapshot: Snapshot) -> Snapshot:
    """Gives the next in the order its turn. The next action settles what that brings due."""
    clock = snapshot.clock
    if clock is None or not clock.order:
        raise RulesError(text("core.error.missing", name="clock"))
    return snapshot.but(clock=clock.advanced())
