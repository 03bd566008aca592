"""Who and what an attack points at."""

import math

from rules.core import Point, Shape
from rules.core.text import text
from rules.faralchar.settings import Creature, Fight, Shoot


def _only_target(fight: Fight, shooter: Creature, options: Shoot) -> Creature | None:
    targets = fight.targets(options, shooter)
    if len(targets) > 1:
        fight.forbid("F1", text("faralchar.refuse.one_target"))
    return next(iter(targets), None)


def target_of(
    fight: Fight, shooter: Creature, options: Shoot, may_be_itself: bool = False
) -> Creature:
    """Gives the token named, or else the one that fills the chosen square."""
    target = _only_target(fight, shooter, options)
    if target is None or (target is shooter and not may_be_itself):
        fight.forbid("F1", text("faralchar.refuse.no_target"))
    return target


def square_of(target: Creature, seen_from: Creature) -> Point:
    """Gives the nearest of the squares that `target` fills, or the one in front of a wall."""
    if target.wall:
        return target.wall.front
    return min(target.cells, key=lambda cell: math.dist(cell, seen_from.center))


def aimed_square(fight: Fight, shooter: Creature, options: Shoot) -> Point:
    if options.at is not None:
        return fight.board.grid.snap(options.at)
    if (target := _only_target(fight, shooter, options)) is None:
        fight.forbid("F1", text("faralchar.refuse.no_square"))
    return square_of(target, shooter)


def caught_in(fight: Fight, shape: Shape, shooter: Creature, options: Shoot) -> list[Creature]:
    """Lists whom a cone or a line catches. W4: a wall comes first, if it is what is aimed at."""
    walls = fight.board.inside(shape, fight.walls.aimed(options, shooter))
    return [*walls, *fight.caught_in(shape, shooter)]


def direction(fight: Fight, shooter: Creature, options: Shoot) -> Point:
    """Gives the square at which a cone or a line points."""
    wall = fight.walls.aimed(options, shooter)
    toward = wall[0].center if wall else aimed_square(fight, shooter, options)
    if toward == shooter.center:
        fight.forbid("G2", text("faralchar.refuse.no_direction"))
    return toward
