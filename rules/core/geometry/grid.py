"""Counting and stepping on a scene's grid. Everything here is in squares, not meters."""

import math
from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from rules.core.geometry.units import METERS_IN, recognize
from rules.core.model import Model, Point

#: Swallows the error of unit conversions, so that a limit met exactly stays inclusive.
EPSILON = 1e-6
#: A table rounds a position to whole pixels.
_SAME_PLACE = 0.05
_HEX_ROW = math.sqrt(3) / 2
_CLOCKWISE = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]

GridKind = Literal["square", "hex_rows", "hex_columns", "gridless"]
Diagonals = Literal[
    "equidistant", "exact", "approximate", "rectilinear", "alternating_1", "alternating_2"
]


def is_at(place: Point, other: Point) -> bool:
    return math.dist(place, other) < _SAME_PLACE


class Grid(Model):
    """A scene's grid. On hexes, a square is the distance between two neighbors' centers."""

    kind: GridKind = "square"
    diagonals: Diagonals = "exact"
    distance: float = Field(ge=0.001, le=1e4, description="A square's side, in `unit`.")
    unit: str = Field(default="m", max_length=100, description="Free text.")
    unit_means: Literal["m", "ft", "yd"] | None = Field(
        default=None, description="The GM's answer about a `unit` that is not recognized."
    )

    @property
    def is_hex(self) -> bool:
        return self.kind in ("hex_rows", "hex_columns")

    def unit_in_meters(self, answer: object) -> float | None:
        """Gives the length of its unit, if that is recognized or the GM's `answer` tells it."""
        return METERS_IN.get(recognize(self.unit) or self.unit_means or str(answer))

    def squares(self, a: Point, b: Point) -> float:
        """G1: measures the distance between two centers."""
        dx, dy = b[0] - a[0], b[1] - a[1]
        if self.is_hex:
            return max(map(abs, self._cube(dx, dy)))
        if self.kind == "gridless" or self.diagonals == "exact":
            return math.hypot(dx, dy)
        diagonal, longest = sorted((abs(dx), abs(dy)))
        extra = {
            "equidistant": 0,
            "approximate": diagonal / 2,
            "rectilinear": diagonal,
            "alternating_1": math.floor(diagonal / 2 + EPSILON),
            "alternating_2": math.floor((diagonal + 1) / 2 + EPSILON),
        }
        return longest + extra[self.diagonals]

    def snap(self, point: Point) -> Point:
        """Gives the center of the square holding `point`. Other grids take it as it comes."""
        if self.kind != "square":
            return point
        return math.floor(point[0] + EPSILON) + 0.5, math.floor(point[1] + EPSILON) + 0.5

    def steps(self, start: Point, end: Point) -> Iterator[Point]:
        """Yields each position on a straight walk, a square at a time, without `start`."""
        dx, dy = end[0] - start[0], end[1] - start[1]
        length = self.squares(start, end) if self.is_hex else max(abs(dx), abs(dy))
        count = math.ceil(length - EPSILON)
        for step in range(1, count):
            x, y = self._whole(dx * step / count, dy * step / count)
            yield start[0] + x, start[1] + y
        if (dx, dy) != (0, 0):
            yield end

    def scatter(self, thrower: Point, aim: Point, face: int, count: int) -> Iterator[Point]:
        """G6: yields the squares passed. A 1 points back at the thrower; 2 to 8 go clockwise."""
        back = round(math.atan2(thrower[1] - aim[1], thrower[0] - aim[0]) / (math.pi / 4))
        dx, dy = _CLOCKWISE[(back + face - 1) % 8]
        stride = 1 if self.kind == "square" else 1 / math.hypot(dx, dy)
        for step in range(1, count + 1):
            x, y = self._whole(dx * stride * step, dy * stride * step)
            yield aim[0] + x, aim[1] + y

    def _whole(self, dx: float, dy: float) -> Point:
        """Gives the nearest offset that leads from one center to another."""
        if self.kind == "gridless":
            return dx, dy
        if self.kind == "square":
            # Halves go away from zero, so that a mirrored walk passes the mirrored squares.
            return (
                math.copysign(math.floor(abs(dx) + 0.5 + EPSILON), dx),
                math.copysign(math.floor(abs(dy) + 0.5 + EPSILON), dy),
            )
        q, r, _ = self._cube(dx, dy)
        along, across = q + r / 2, r * _HEX_ROW
        return (along, across) if self.kind == "hex_rows" else (across, along)

    def _cube(self, dx: float, dy: float) -> list[int]:
        along, across = (dx, dy) if self.kind == "hex_rows" else (dy, dx)
        r = across / _HEX_ROW
        exact = [along - r / 2, r, -along - r / 2]
        rounded = [round(axis) for axis in exact]
        worst = max(range(3), key=lambda axis: abs(exact[axis] - rounded[axis]))
        rounded[worst] -= sum(rounded)
        return rounded
