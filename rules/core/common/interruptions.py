"""Reactions that come before an action or along a move, and may put a stop to it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from rules.core import conditions
from rules.core.errors import RulesError
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.model import Point
from rules.core.text import text

#: The limit on one move: its squares, times the tokens that could react to it.
MOST_CHECKS = 5000


class PathSquare(NamedTuple):
    """Where a mover is on its path: square `number`, from 1, `of` so many."""

    number: int
    of: int

    @property
    def entered(self) -> bool:
        return self.number > 1

    @property
    def left(self) -> bool:
        return self.number < self.of


def survives(who: Fighter, *reactions: Callable[[], object]) -> bool:
    """Plays `reactions` in order. Returns False as soon as one of them drops or stuns `who`.

    A condition that `who` had already does not count, since the GM has let it act all the same.
    """
    before = conditions.hindrance(who)
    for react in reactions:
        react()
        if conditions.hindrance(who) != before:
            return False
    return True


def squares_of(fight: AnyFight, path: Sequence[Point], onlookers: int) -> list[Point]:
    """Lists the positions along `path`, or none if no token could react to the move."""
    squares = fight.board.walk(path) if onlookers else []
    if len(squares) * onlookers > MOST_CHECKS:
        raise RulesError(text("core.error.busy_walk"))
    return squares


def walk(
    who: Fighter, squares: Sequence[Point], *reactions: Callable[[PathSquare], object]
) -> None:
    """Plays `reactions` with `who` on each of `squares`. If one stops it, it is put back there."""
    arrived = who.position
    for number, who.position in enumerate(squares, 1):
        square = PathSquare(number, len(squares))
        if not survives(who, *(partial(react, square) for react in reactions)):
            who.move_to(who.position)
            return
    who.position = arrived
