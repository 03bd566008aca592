"""Who and what an attack points at, and who is near."""

import math
from collections.abc import Iterable, Sequence

from rules.core.board import Place
from rules.core.model import Point
from rules.core.shapes import Shape
from rules.core.text import text
from rules.faralchar.creature import Creature
from rules.faralchar.options import Shoot
from rules.faralchar.settings import SQUARE, Fight


def named_target(fight: Fight, options: Shoot) -> Creature | None:
    named = {*options.targets, options.target or ""} - {""}
    if len(named) > 1:
        fight.forbid("F1", text("faralchar.refuse.one_target"))
    return fight.fighter(named.pop()) if named else None


def target_of(fight: Fight, shooter: Creature, options: Shoot) -> Creature:
    """The token named, or else the one that fills the chosen square."""
    target = named_target(fight, options)
    if target is None and options.at is not None:
        square = fight.board.grid.snap(options.at)
        there = (w for w in fight.others(shooter) if square in w.cells and not w.token.hidden)
        target = next(there, None)
    if target is None or target is shooter:
        fight.forbid("F1", text("faralchar.refuse.no_target"))
    return target


def square_of(target: Creature, seen_from: Creature) -> Point:
    """The nearest of the squares that it fills."""
    return min(target.cells, key=lambda cell: math.dist(cell, seen_from.center))


def aimed_square(fight: Fight, shooter: Creature, options: Shoot) -> Point:
    if options.at is not None:
        return fight.board.grid.snap(options.at)
    if (target := named_target(fight, options)) is None:
        fight.forbid("F1", text("faralchar.refuse.no_square"))
    return square_of(target, shooter)


def direction(fight: Fight, shooter: Creature, options: Shoot) -> Point:
    """Where a cone or a line points."""
    toward = aimed_square(fight, shooter, options)
    if toward == shooter.center:
        fight.forbid("G2", text("faralchar.refuse.no_direction"))
    return toward


def within(fight: Fight, who: Creature, place: Place, reach: float) -> bool:
    """For reach, an adjacent square counts as 1.5 m, a diagonal one too."""
    board = fight.board
    if _gap(who, place) > reach / board.square + 1:
        return False
    return board.distance(who, place) <= reach or (reach >= SQUARE and board.adjacent(who, place))


def _gap(who: Creature, place: Place) -> float:
    """In squares, and never more than the distance. It rules out most of a crowd cheaply."""
    (x, y), token = who.position, who.token
    px, py = place if isinstance(place, tuple) else place.center
    half = 0 if isinstance(place, tuple) else max(place.token.width, place.token.height) / 2
    return max(x - px, px - x - token.width, y - py, py - y - token.height) - half


def near(crowd: Iterable[Creature], points: Sequence[Point], squares: float) -> list[Creature]:
    """Those within `squares` of the box around `points`: a first cut, before any measuring."""
    xs, ys = zip(*points, strict=True)
    left, right = min(xs) - squares, max(xs) + squares
    top, bottom = min(ys) - squares, max(ys) + squares
    return [
        who
        for who in crowd
        if left - who.token.width <= who.position[0] <= right
        and top - who.token.height <= who.position[1] <= bottom
    ]


def caught_in(fight: Fight, shape: Shape, shooter: Creature | None = None) -> list[Creature]:
    """The living in an area, nearest first. Name the shooter of a cone or a line."""
    around = near(fight.fighters.values(), [shape.origin], shape.size + shape.width + 1)
    inside = fight.board.inside(shape, (who for who in around if who is not shooter))
    living = [who for who in inside if not who.has("dead")]
    return fight.board.nearest_first(living, shooter or shape.origin)
