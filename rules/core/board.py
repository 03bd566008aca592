"""The map, in meters: distance (G1), areas (G2), cover (G4), shielding (G5) and scatter (G6)."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

from rules.core import units
from rules.core.errors import RulesError
from rules.core.fields import choices
from rules.core.fighter import Fighter
from rules.core.grid import EPSILON
from rules.core.model import Point
from rules.core.questions import Given, NeedsAnswers, Question
from rules.core.shapes import Shape
from rules.core.snapshot import Snapshot
from rules.core.text import text

F = TypeVar("F", bound=Fighter)
Place = Fighter | Point
MAX_WALK = 2000


@dataclass(frozen=True, order=True)
class Sight:
    """How many of the four lines of G4 are stopped, and by what."""

    #: By solid walls.
    blocked: int
    #: By solid walls or windows.
    covered: int
    #: By solid walls or curtains.
    unseen: int
    #: By curtains.
    veiled: int


def _cells(place: Place) -> list[Point]:
    return place.cells if isinstance(place, Fighter) else [place]


def _center(place: Place) -> Point:
    return place.center if isinstance(place, Fighter) else place


class Board:
    def __init__(self, snapshot: Snapshot, answers: Mapping[str, Given]) -> None:
        self.grid, self._walls, self._answers = snapshot.grid, snapshot.walls, answers
        self._tokens = snapshot.tokens

    @cached_property
    def _unit(self) -> float:
        grid = self.grid
        unit = units.recognize(grid.unit) or grid.unit_means or str(self._answers.get("unit"))
        if unit in units.METERS_IN:
            return units.METERS_IN[unit]
        raise NeedsAnswers(
            Question(
                key="unit",
                kind="unit",
                rule="G1",
                text=text("core.ask.unit", unit=grid.unit, distance=grid.distance),
                token=None,
                reply="choice",
                default=None,
                choices=choices("core.unit", *units.METERS_IN),
                gm_only=True,
            )
        )

    @property
    def square(self) -> float:
        """The side of one of the scene's squares, in meters."""
        return self.grid.distance * self._unit

    @cached_property
    def _ground(self) -> float:
        """Where a chosen square lies. A whole fight may be on an upper floor, or in a cellar."""
        return min((token.elevation for token in self._tokens), key=abs, default=0)

    def _rise(self, a: Place, b: Place) -> float:
        low, high = (p.token.elevation if isinstance(p, Fighter) else self._ground for p in (a, b))
        return abs(high - low) * self._unit

    def distance(self, a: Place, b: Place) -> float:
        """G1, rounded so that a limit met exactly compares as equal."""
        squares = self.grid.squares(*self._nearest(a, b))
        return round(math.hypot(squares * self.square, self._rise(a, b)), 6)

    def _nearest(self, a: Place, b: Place) -> tuple[Point, Point]:
        ours, theirs = _cells(a), _cells(b)
        if len(ours) == len(theirs) == 1:
            return ours[0], theirs[0]
        # Each side is first cut down to its cells nearest the other, to keep two giants cheap.
        ours = sorted(ours, key=lambda cell: math.dist(cell, _center(b)))[:64]
        theirs = sorted(theirs, key=lambda cell: math.dist(cell, ours[0]))[:64]
        pairs = [(p, q) for p in ours for q in theirs]
        return min(pairs, key=lambda pair: self.grid.squares(*pair))

    def adjacent(self, a: Place, b: Place) -> bool:
        """In the same or touching squares, diagonals too."""
        p, q = self._nearest(a, b)
        if self.grid.kind.startswith("hex"):
            apart = self.grid.squares(p, q)
        else:
            apart = max(abs(p[0] - q[0]), abs(p[1] - q[1]))
        return max(apart, self._rise(a, b) / self.square) <= 1 + EPSILON

    def nearest_first(self, fighters: Iterable[F], origin: Place) -> list[F]:
        """Ties keep their order."""
        return sorted(fighters, key=lambda who: self.distance(origin, who))

    def walk(self, path: Sequence[Point]) -> list[Point]:
        """Every position along `path`, a square at a time, from its first to its last."""
        if sum(math.dist(a, b) for a, b in pairwise(path)) > MAX_WALK:
            raise RulesError(text("core.error.long_walk", limit=MAX_WALK))
        return [path[0], *(step for a, b in pairwise(path) for step in self.grid.steps(a, b))]

    def path_length(self, path: Sequence[Point]) -> float:
        return round(sum(self.grid.squares(a, b) for a, b in pairwise(path)) * self.square, 6)

    def circle(self, center: Point, radius: float) -> Shape:
        return Shape(kind="circle", origin=center, size=radius / self.square)

    def box(self, center: Point, side: float) -> Shape:
        return Shape(kind="square", origin=center, size=side / self.square)

    def cone(self, shooter: Fighter, toward: Place, length: float, angle: float) -> Shape:
        aim = _bearing(shooter.center, _center(toward))
        size = length / self.square
        return Shape(kind="cone", origin=shooter.center, size=size, direction=aim, angle=angle)

    def line(self, shooter: Fighter, toward: Place, width: float, length: float | None) -> Shape:
        """With no `length`, it ends at `toward`."""
        start, end = shooter.center, _center(toward)
        size = math.dist(start, end) if length is None else length / self.square
        aim = _bearing(start, end)
        return Shape(kind="line", origin=start, size=size, direction=aim, width=width / self.square)

    def inside(self, shape: Shape, fighters: Iterable[F]) -> list[F]:
        """G2, less those shielded (G5). Leave the shooter of a cone or line out of `fighters`."""
        contains = shape.tester()
        covered = [who for who in fighters if any(map(contains, who.cells))]
        lines = [(shape.origin, corner) for who in covered for corner in self._corners(who)]
        crossed = self._walls.crossed(lines)
        return [
            who
            for index, who in enumerate(covered)
            if not all("solid" in kinds for kinds in crossed[4 * index : 4 * index + 4])
        ]

    def sight(self, shooter: Place, target: Place) -> Sight:
        """G4, from the shooter's best corner. A point stands for the square around it."""
        if not self._walls.segments:
            return Sight(blocked=0, covered=0, unseen=0, veiled=0)
        ends = self._corners(target)
        crossed = self._walls.crossed([(a, b) for a in self._corners(shooter) for b in ends])
        return min(
            Sight(
                blocked=sum("solid" in kinds for kinds in four),
                covered=sum(bool(kinds - {"curtain"}) for kinds in four),
                unseen=sum(bool(kinds - {"window"}) for kinds in four),
                veiled=sum("curtain" in kinds for kinds in four),
            )
            for four in (crossed[start : start + 4] for start in range(0, 16, 4))
        )

    def between(self, shooter: Fighter, target: Fighter, others: Iterable[F]) -> list[F]:
        """Those whose space the line between the two centers passes through."""
        a, b = shooter.center, target.center
        (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
        return [
            who
            for who in others
            if left - who.token.width <= who.position[0] <= right
            and top - who.token.height <= who.position[1] <= bottom
            and who not in (shooter, target)
            and _pierces(a, b, self._box(who))
        ]

    def scatter(self, thrower: Place, aim: Point, face: int, distance: float) -> Point:
        """G6: where a throw lands that misses `aim` by `distance` meters."""
        count = min(math.floor(distance / self.square + 0.5), MAX_WALK)
        route = [aim, *self.grid.scatter(_center(thrower), aim, face, count)]
        for here, kinds in zip(route, self._walls.crossed(list(pairwise(route))), strict=False):
            if "solid" in kinds:
                return here
        return route[-1]

    def _box(self, place: Place) -> tuple[float, float, float, float]:
        """Left, top, right and bottom, moved inward. A hex does not fill its bounding box."""
        x, y = _center(place)
        width, height = (
            (place.token.width, place.token.height) if isinstance(place, Fighter) else (1, 1)
        )
        half = 0.3 if self.grid.kind.startswith("hex") else 0.5
        dx, dy = max(width * half - 0.02, 0), max(height * half - 0.02, 0)
        return x - dx, y - dy, x + dx, y + dy

    def _corners(self, place: Place) -> list[Point]:
        left, top, right, bottom = self._box(place)
        return [(left, top), (right, top), (left, bottom), (right, bottom)]


def _bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])) % 360


def _pierces(a: Point, b: Point, box: tuple[float, float, float, float]) -> bool:
    """Whether the line from `a` to `b` enters and leaves the box on its way."""
    enters, leaves = -math.inf, math.inf
    for start, end, low, high in ((a[0], b[0], box[0], box[2]), (a[1], b[1], box[1], box[3])):
        if abs(end - start) < EPSILON:
            if not low <= start <= high:
                return False
        else:
            near, far = sorted(((low - start) / (end - start), (high - start) / (end - start)))
            enters, leaves = max(enters, near), min(leaves, far)
    return 0 < enters < leaves < 1
