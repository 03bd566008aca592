"""Finds the walls near a line, and closes the hairline gaps between them (G3)."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

from rules.core.errors import RulesError
from rules.core.geometry.remembered import remembered
from rules.core.model import Point
from rules.core.text import text

#: `window` blocks only movement and `curtain` only sight. A door is a wall of any kind.
WallKind = Literal["solid", "window", "curtain", "terrain"]
#: The ids of the walls that stop nothing for now, such as open doors.
Passable = frozenset[str]
#: In squares. A smaller gap between two walls is taken for a drawing mistake, and closed.
JOIN = 0.05
#: A line that grazes a wall's end touches it, however the rounding falls.
_GRAZE = 1e-9
#: The most walls that may lie near one line of sight, and at one wall's end.
MOST_ON_A_LINE, MOST_AT_A_POINT = 2000, 100


class Wall(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    kind: WallKind
    bottom: float = -math.inf
    top: float = math.inf
    #: The sign of `side` where it does not block from, or 0 if it blocks from both.
    open_side: int = 0
    #: Empty for all.
    levels: frozenset[str] = frozenset()
    id: str | None = None
    #: W1: it stops a walker, but no bullet.
    glass: bool = False
    name: str | None = None
    #: Short pieces that close the gaps at its ends. They block as it does.
    joints: tuple[tuple[float, float, float, float], ...] = ()

    @property
    def length(self) -> float:
        return math.dist(self[:2], self[2:4])

    @property
    def direction(self) -> Point:
        """One square along it, from its first end."""
        return (self.x2 - self.x1) / self.length, (self.y2 - self.y1) / self.length

    def side(self, point: Point) -> float:
        """Gives a figure above 0 for a point to its right on the map, and below 0 to its left."""
        x1, y1, x2, y2 = self[:4]
        return (x2 - x1) * (point[1] - y1) - (y2 - y1) * (point[0] - x1)

    def nearest(self, point: Point) -> Point:
        x1, y1, x2, y2 = self[:4]
        dx, dy = x2 - x1, y2 - y1
        along = ((point[0] - x1) * dx + (point[1] - y1) * dy) / (dx * dx + dy * dy or 1)
        if along >= 1:
            return x2, y2
        return (x1 + dx * along, y1 + dy * along) if along > 0 else (x1, y1)


def crossing(start: Point, end: Point, wall: Wall) -> float | None:
    """Finds how far along the line it meets the wall or one of its joints, from 0 to 1."""
    (ax, ay), (bx, by) = start, end
    dx, dy = bx - ax, by - ay
    for x1, y1, x2, y2 in (wall[:4], *wall.joints):
        # Two walls that share an end get the same figure for it, so no line slips between them.
        first, second = dx * (y1 - ay) - dy * (x1 - ax), dx * (y2 - ay) - dy * (x2 - ax)
        if (first > _GRAZE and second > _GRAZE) or (first < -_GRAZE and second < -_GRAZE):
            continue
        if abs(first - second) <= 2 * _GRAZE:  # It runs along the wall.
            continue
        along = ((x1 - ax) * (y2 - y1) - (y1 - ay) * (x2 - x1)) / (second - first)
        if -_GRAZE <= along <= 1 + _GRAZE:
            return along
    return None


class WallIndex:
    def __init__(self, walls: Sequence[Wall]) -> None:
        self.walls = walls

    @cached_property
    def _tree(self) -> Any:
        import shapely  # Slow to import, and many scenes have no walls.

        xs, ys = [wall[0:3:2] for wall in self.walls], [wall[1:4:2] for wall in self.walls]
        lines: Any = shapely.linestrings(xs, ys)
        return shapely.STRtree(lines)

    def near(self, points: Sequence[Point], passable: Passable) -> list[Wall]:
        """Lists the walls that may touch the convex hull of `points`, each with its joints."""
        found = self.search(points, passable, MOST_ON_A_LINE)
        return [self.joined(number, passable) for number in found]

    def around(self, point: Point, reach: float) -> list[Wall]:
        """Lists the walls within `reach` of a point, passable ones too."""
        import shapely

        found = self._tree.query(shapely.Point(point), predicate="dwithin", distance=reach + JOIN)
        return [self.walls[number] for number in sorted(found.tolist())]

    def search(self, points: Sequence[Point], passable: Passable, limit: int) -> list[int]:
        """Lists the places in `walls` of those that may touch the convex hull of `points`."""
        if not self.walls:
            return []
        import shapely

        hull = shapely.convex_hull(shapely.linestrings([points[0], *points]))
        found = self._tree.query(hull, predicate="dwithin", distance=JOIN)
        if len(found) > limit:
            raise RulesError(text("core.error.crowded"))
        return sorted(n for n in found.tolist() if self.walls[n].id not in passable)

    @remembered
    def joined(self, number: int, passable: Passable) -> Wall:
        """Gives the wall with the joints that close the gaps at its ends."""
        wall, joints = self.walls[number], set()
        for end in (wall[:2], wall[2:4]):
            for other in (self.walls[n] for n in self.search([end], passable, MOST_AT_A_POINT)):
                apart = wall.levels and other.levels and wall.levels.isdisjoint(other.levels)
                point = other.nearest(end)
                if not apart and 0 < math.dist(end, point) < JOIN:
                    joints.add((*end, *_just_past(end, point)))
        return wall._replace(joints=tuple(sorted(joints)))


def _just_past(start: Point, end: Point) -> Point:
    """Lengthens a joint to overlap the wall that it meets, so that rounding leaves no gap."""
    return end[0] + (end[0] - start[0]) * 1e-4, end[1] + (end[1] - start[1]) * 1e-4
