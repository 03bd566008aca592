"""W2: finds the spaces that full-height solid walls and shut doors seal off."""

import math
from collections.abc import Sequence
from typing import Any

from rules.core.geometry.sight import OFF_THE_WALL
from rules.core.geometry.wall_index import JOIN, Passable, Wall
from rules.core.model import Point

#: In squares. Ends are rounded to this, so that one which lies on another wall meets it.
_PRECISION = 1e-4


class Rooms:
    """A scene's sealed spaces. They are worked out only when a throw has no straight way."""

    def __init__(self, walls: Sequence[Wall]) -> None:
        self._walls = walls
        #: The latest rooms, and the doors, floor and level that they were found for.
        self._latest: tuple[object, Any] = (None, None)

    def part(self, a: Point, b: Point, passable: Passable, floor: float, level: str | None) -> bool:
        """Whether a sealed space holds one of the two points and not the other."""
        import shapely

        found_for, rooms = self._latest
        if found_for != (wanted := (passable, floor, level)):
            self._latest = wanted, (rooms := self._find(*wanted))
        dx, dy = OFF_THE_WALL
        first, second = (shapely.contains_xy(rooms, x + dx, y + dy) for x, y in (a, b))
        return bool((first != second).any())

    def _find(self, passable: Passable, floor: float, level: str | None) -> Any:
        """Closes the hairline gaps between the walls (G3), and gives the polygons they enclose."""
        import shapely

        sealing = [
            (wall[:2], wall[2:4])
            for wall in self._walls
            if wall.kind == "solid" and wall.bottom <= floor and wall.top == math.inf
            if not (wall.glass or wall.open_side or wall.id in passable)
            if not wall.levels or level in wall.levels
        ]
        if not sealing:
            return shapely.empty(0)
        lines: Any = shapely.linestrings(sealing)
        ends = shapely.get_parts(shapely.extract_unique_points(shapely.multilinestrings(lines)))
        end, line = shapely.STRtree(lines).query(ends, predicate="dwithin", distance=JOIN)
        joints = shapely.shortest_line(ends[end], lines[line])
        whole = shapely.multilinestrings([*lines, *joints[shapely.length(joints) > 0]])
        noded = shapely.union_all([whole], grid_size=_PRECISION)
        return shapely.get_parts(shapely.polygonize([noded]))
