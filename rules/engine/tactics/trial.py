"""Asks the rules whether they would allow a deed, and changes nothing."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.core import Plan, Point
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.outcome.results import Refused
from rules.engine.planning import plan_for
from rules.engine.resolve import find_verb
from rules.engine.tactics.choice import Deed


@contextmanager
def standing_at(fight: AnyFight, who: Fighter, at: Point) -> Iterator[None]:
    """Lets the rules take `who` to be at another position, for a while."""
    start, who.position = who.position, at
    fight.board.next_action()
    try:
        with fight.untraced():
            yield
    finally:
        who.position = start


@contextmanager
def tried(fight: AnyFight, who: Fighter, deed: Deed, at: Point) -> Iterator[Plan | None]:
    """Plans a deed from a position, and gives None if it is refused. Read its odds inside."""
    with standing_at(fight, who, at):
        try:
            plan = plan_for(fight, find_verb(fight, deed.do), who, deed.options)
        except Refused:
            plan = None
        yield plan
