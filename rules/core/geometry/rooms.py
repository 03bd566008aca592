"""W2: finds the spaces that full-height solid walls and shut doors seal off."""

import math
from collections.abc import Sequence
from typing import Any

from rules.core.geometry.remembered import remembered
from rules.core.geometry.wall_index import JOIN, Passable, Wall
from rules.core.model import Point


class Rooms:
    """A scene's sealed spaces. They are worked out only when a throw has no straight way."""

    def __init__(self, walls: Sequence[Wall]) -> None:
        self._walls = walls

    def part(self, a: Point, b: Point, passable: Passable, floor: float, level: str | None) -> bool:
        """Whether a sealed space holds one of the two points and not the other."""
        import shapely

        outlines = self._outlines(passable, floor, level)
        # An outline runs along the inner face of its walls, which a point may lie just outside.
        first, second = (shapely.dwithin(outlines, shapely.Point(at), JOIN / 2) for at in (a, b))
        return bool((first != second).any())

    @remembered
    def _outlines(self, passable: Passable, floor: float, level: str | None) -> Any:
        """Thickens the walls until their hairline gaps close (G3), and gives the holes left."""
        import shapely

        sealing = [
            (wall[:2], wall[2:4])
            for wall in self._walls
            if wall.kind == "solid" and wall.bottom <= floor and wall.top == math.inf
            if not (wall.glass or wall.open_side or wall.id in passable)
            if not wall.levels or level in wall.levels
        ]
        thick = shapely.MultiLineString(sealing).buffer(JOIN / 2, quad_segs=2)
        holes = (hole for part in shapely.get_parts(thick) for hole in part.interiors)
        return shapely.get_parts(shapely.MultiPolygon([shapely.Polygon(hole) for hole in holes]))
