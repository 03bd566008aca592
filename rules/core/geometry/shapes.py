"""G1 and G2: where a chosen square lies, the shapes of areas, and the points inside them."""

import math
from typing import Literal, Self

from pydantic import Field

from rules.core.geometry.grid import EPSILON
from rules.core.model import Model, Point


class Spot(tuple[float, float]):
    """A point that knows its elevation, in the grid's unit, and its level.

    It is a `Point` wherever one is wanted. A fact or an effect stores only x and y.
    """

    elevation: float
    level: str | None

    def __new__(cls, point: Point, elevation: float = 0, level: str | None = None) -> Self:
        spot = super().__new__(cls, point)
        spot.elevation, spot.level = elevation, level
        return spot

    def moved(self, point: Point) -> "Spot":
        """Gives another point at the same height."""
        return Spot(point, self.elevation, self.level)


class Shape(Model):
    """An area's outline and height. Lengths are in squares."""

    kind: Literal["circle", "square", "cone", "line"]
    origin: Point = Field(description="The center, or where a cone or line starts.")
    size: float = Field(description="A circle's radius, a square's side, or the length.")
    direction: float = Field(default=0, description="Degrees: 0 is right, 90 is down.")
    width: float = Field(default=0, description="Of a line.")
    angle: float = Field(default=0, description="Of a cone, in degrees.")
    elevation: float | None = Field(
        default=None,
        description="Of the square at its origin, in the grid's unit. With null, as 0.1.0 stored"
        " it, it reaches every height and level.",
    )
    slope: float = Field(default=0, description="How much a cone or line climbs in each square.")
    levels: tuple[str | None, ...] = Field(
        default=(None,), description="Its origin's, then any other that it was aimed into."
    )

    @property
    def spot(self) -> Point:
        """Its origin, as a `Spot` if it has a height."""
        if self.elevation is None:
            return self.origin
        return Spot(self.origin, self.elevation, self.levels[0] if self.levels else None)

    def contains(self, point: Point) -> bool:
        """Whether a point is inside or on the edge, as seen from above."""
        dx, dy = point[0] - self.origin[0], point[1] - self.origin[1]
        reach, distance = self.size + EPSILON, math.hypot(dx, dy)
        if self.kind == "square":
            return max(abs(dx), abs(dy)) <= reach / 2
        if self.kind == "line":
            radians = math.radians(self.direction)
            across = abs(dy * math.cos(radians) - dx * math.sin(radians))
            return -EPSILON <= self.along(point) <= reach and across <= self.width / 2 + EPSILON
        least_along = distance * math.cos(math.radians(self.angle / 2)) - EPSILON
        return distance <= reach and (self.kind == "circle" or self.along(point) >= least_along)

    def along(self, point: Point) -> float:
        """Measures how far `point` is along the axis of a cone or line."""
        dx, dy = point[0] - self.origin[0], point[1] - self.origin[1]
        radians = math.radians(self.direction)
        return dx * math.cos(radians) + dy * math.sin(radians)

    def reaches(self, point: Point, low: float, high: float) -> bool:
        """Whether, above or below a point that it contains, it meets what fills `low` to `high`.

        Both are in squares above its own elevation.
        """
        if self.kind == "circle":
            middle, half = 0.0, math.sqrt(max(self.size**2 - math.dist(point, self.origin) ** 2, 0))
        elif self.kind == "square":
            middle, half = 0.0, self.size / 2
        else:
            along = self.along(point)
            middle, half = 0.5 + self.slope * along, self.width / 2
            if self.kind == "cone":
                half = abs(along) * math.tan(math.radians(min(self.angle, 179) / 2))
            half = max(half, 1)
        return low <= middle + half + EPSILON and high >= middle - half - EPSILON
