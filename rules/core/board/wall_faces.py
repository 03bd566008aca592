"""W2 to W4: where an attack or a hand meets a wall, and what a grenade can get to."""

import math
from collections.abc import Iterator
from itertools import product

from rules.core.board.footprints import Place
from rules.core.board.measure import Measuring
from rules.core.fighter import Fighter
from rules.core.geometry.shapes import Shape, Spot
from rules.core.geometry.sight import OFF_THE_WALL, Body
from rules.core.geometry.wall_index import JOIN, Wall
from rules.core.model import Point

#: In squares: how far a wall is met from its surface and from its ends, to be clear of its joints.
_CLEAR = 2 * JOIN
#: The places along a wall that are tried, in squares from the nearest.
_ALONG = (0, 0.5, -0.5, 1, -1, 2, -2, 4, -4)


class WallFaces(Measuring):
    """The part of `Board` that takes one wall for a target."""

    def walls_around(self, place: Place, squares: float) -> list[Wall]:
        """Lists the walls that have an id, on the level of `place` and that near, nearest first."""
        if not self._walls.named:
            return []
        spot = self.spot(place)
        near = self._walls.lines.index.around(spot, squares)
        named = (w for w in near if w.id and (not w.levels or spot.level in w.levels))
        return sorted(named, key=lambda wall: math.dist(spot, wall.nearest(spot)))

    def face(self, wall: Wall, looker: Place) -> Spot | None:
        """Finds the nearest point just off the wall to which `looker` has a line of fire."""
        body = self._body(looker)
        return next((at for at in self.points_on(wall, looker) if self._clear(body, at)), None)

    def face_in(self, blast: Shape, wall: Wall) -> Spot | None:
        """Finds a point just off the wall that a blast reaches unshielded."""
        origin = self.spot(blast.spot)
        body, square = self._body(origin, wide=False), self.grid.distance
        low, high = ((end - origin.elevation) / square for end in (wall.bottom, wall.top))
        for at in self.points_on(wall, origin):
            struck = wall.nearest(at)
            inside = blast.contains(struck) and blast.reaches(struck, low, high)
            if inside and self._clear(body, at):
                return at
        return None

    def points_on(self, wall: Wall, looker: Place) -> Iterator[Spot]:
        """Yields points along the side of the wall that `looker` is on, the nearest first."""
        spot, length = self.spot(looker), wall.length
        (dx, dy), (nx, ny) = wall.direction, _outward(wall, spot)
        nearest, margin = math.dist(wall[:2], wall.nearest(spot)), min(_CLEAR, length / 2)
        elevation = max(min(spot.elevation, wall.top - self.grid.distance), wall.bottom)
        level = spot.level if not wall.levels or spot.level in wall.levels else min(wall.levels)
        places = (min(max(nearest + shift, margin), length - margin) for shift in _ALONG)
        for along in dict.fromkeys(places):
            point = wall.x1 + dx * along + nx * _CLEAR, wall.y1 + dy * along + ny * _CLEAR
            yield Spot(point, elevation, level)

    def front(self, wall: Wall, face: Point) -> Point:
        """Gives the nearest square to `face` whose center is on the same side of the wall."""
        (x, y), (nx, ny) = face, _outward(wall, face)
        squares = [self.grid.snap((x + nx * step, y + ny * step)) for step in (0, 0.4, 0.8)]
        return next((at for at in squares if wall.side(at) * wall.side(face) > 0), squares[-1])

    def _clear(self, body: Body, face: Spot) -> bool:
        view = self._walls.lines.view(body, self._body(face, wide=False), self.passable, "shot")
        return view.sight.blocked < 4

    def steps_from(self, who: Fighter) -> Iterator[Spot]:
        """Yields the squares beside `who` that no wall keeps it from stepping to."""
        here, cells = self.spot(who), who.cells
        for cell, face in product(cells, range(1, 9)):
            step = next(self.grid.scatter(cell, cell, face, 1))
            if step not in cells and not self.sight_along(*map(here.moved, (cell, step))).covered:
                yield here.moved(step)

    def sealed_off(self, thrower: Place, square: Place) -> bool:
        """W2: whether full-height solid walls and shut doors leave no way over or round them."""
        start, end = self.spot(thrower), self.spot(square)
        if start.level != end.level or self.sight(thrower, square).blocked < 4:
            return False
        floor = min(start.elevation, end.elevation)
        return self._walls.rooms.part(start, end, self.passable, floor, start.level)


def _outward(wall: Wall, point: Point) -> Point:
    """Gives the direction from the wall to the side that `point` is on."""
    side = wall.side(point) or wall.side((point[0] + OFF_THE_WALL[0], point[1] + OFF_THE_WALL[1]))
    (dx, dy), sign = wall.direction, math.copysign(1, side)
    return -dy * sign, dx * sign
