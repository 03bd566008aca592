"""Compares the squares that tokens fill: which lie near, and which two are nearest."""

import math
from collections.abc import Iterable, Sequence
from itertools import product

from rules.core.fighter import F, Fighter
from rules.core.geometry.grid import EPSILON, Grid
from rules.core.model import Point

Place = Fighter | Point
#: Left, top, right and bottom.
Box = tuple[float, float, float, float]
#: Of a token's listed hexes, only this many of the nearest are compared with another's.
_NEAREST_HEXES = 8


def center(place: Place) -> Point:
    return place.center if isinstance(place, Fighter) else place


def _box(place: Place) -> Box:
    if isinstance(place, Fighter):
        x, y = place.position
        return x, y, x + place.token.width, y + place.token.height
    return *place, *place


def near(fighters: Iterable[F], to: Iterable[Place], squares: float = 0) -> list[F]:
    """Picks the `fighters` that may lie within `squares` of the box around all of `to`.

    It compares only boxes, which rules out most of a crowd before anything is measured.
    """
    # A small token counts as in the middle of its square, which may lie outside its box.
    margin = squares + 1
    lefts, tops, rights, bottoms = zip(*map(_box, to), strict=True)
    left, top = min(lefts) - margin, min(tops) - margin
    right, bottom = max(rights) + margin, max(bottoms) + margin
    return [
        who
        for who in fighters
        if who.position[0] <= right
        and who.position[1] <= bottom
        and left <= who.position[0] + who.token.width
        and top <= who.position[1] + who.token.height
    ]


def nearest(grid: Grid, a: Place, b: Place) -> tuple[Point, Point]:
    """G1: finds the centers of the two squares, one of each, that are nearest each other."""
    if (isinstance(a, Fighter) and a.token.cells) or (isinstance(b, Fighter) and b.token.cells):
        ours = sorted(_cells(a), key=lambda cell: math.dist(cell, center(b)))[:_NEAREST_HEXES]
        theirs = sorted(_cells(b), key=lambda cell: math.dist(cell, ours[0]))[:_NEAREST_HEXES]
        ours = sorted(_cells(a), key=lambda cell: math.dist(cell, theirs[0]))[:_NEAREST_HEXES]
        return min(product(ours, theirs), key=lambda pair: grid.squares(*pair))
    (ax, ay), (bx, by) = _columns_and_rows(a), _columns_and_rows(b)
    (px, qx), (py, qy) = _closest(ax, bx), _closest(ay, by)
    return (px, py), (qx, qy)


def _cells(place: Place) -> list[Point]:
    return place.cells if isinstance(place, Fighter) else [place]


def _columns_and_rows(place: Place) -> tuple[Sequence[float], Sequence[float]]:
    return place.columns_and_rows if isinstance(place, Fighter) else (place[:1], place[1:])


def _closest(ours: Sequence[float], theirs: Sequence[float]) -> tuple[float, float]:
    """Finds the nearest pair, of two rising and evenly spaced rows of numbers."""
    last = len(theirs) - 1
    if len(ours) == len(theirs) == 1:
        return ours[0], theirs[0]
    step = (theirs[-1] - theirs[0]) / last if last else 1
    pairs = ((x, theirs[min(max(round((x - theirs[0]) / step), 0), last)]) for x in ours)
    return min(pairs, key=lambda pair: abs(pair[0] - pair[1]))


def pierced(a: Point, b: Point, space: Box) -> bool:
    """Whether the line from `a` to `b` enters and leaves the box on its way."""
    enters, leaves = -math.inf, math.inf
    for start, end, low, high in ((a[0], b[0], *space[::2]), (a[1], b[1], *space[1::2])):
        if abs(end - start) < EPSILON:
            if not low <= start <= high:
                return False
        else:
            near, far = sorted(((low - start) / (end - start), (high - start) / (end - start)))
            enters, leaves = max(enters, near), min(leaves, far)
    return 0 < enters < leaves < 1
