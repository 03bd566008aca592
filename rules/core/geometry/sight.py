"""G3 to G5 and W1: the lines between two bodies, and which of them the walls stop."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.core.geometry.remembered import remembered
from rules.core.geometry.wall_index import JOIN, Passable, Wall, WallIndex, WallKind, crossing
from rules.core.model import Point

#: How far corners are moved inward, and kept from a wall, in squares.
INSET = 0.02
#: Shares of a body's height: where its eye is, and the two points at which it is seen.
EYE, LOW, HIGH = 0.9, 0.25, 0.9
#: A center that lies exactly on a wall moves by this much, so that it is on one side.
OFF_THE_WALL = (0.0011, 0.0007)
#: In squares. A barrier halfway between two bodies covers both, however its ends were rounded.
_TIE = 0.02
#: W1: what goes along a line. A shot clears a barrier that is nearer to the shooter than to the
#: target, and a blast does not. Glass stops only a hand or a walker, and one terrain wall a walker.
Passing = Literal["shot", "blast", "hand", "walker"]


class Body(NamedTuple):
    """The space that a token fills. `floor` and `tall` are in the grid's unit."""

    x: float
    y: float
    half_width: float
    half_height: float
    floor: float
    tall: float
    level: str | None


class Stopped(NamedTuple):
    """What the walls do to one line."""

    blocked: bool = False
    covered: bool = False
    unseen: bool = False
    veiled: bool = False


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


CLEAR = Sight(blocked=0, covered=0, unseen=0, veiled=0)


class View(NamedTuple):
    """The four lines from one point to a target's corners."""

    sight: Sight
    start: Point
    ends: tuple[Point, ...]
    stopped: tuple[Stopped, ...]
    #: How many walls lie near the lines.
    walls: int
    #: Of the walls that give cover, the one nearest the target.
    barrier: Wall | None = None


class SightLines:
    """Finds the lines between two bodies, for any state of the doors.

    It remembers its latest answers, since a fight asks about the same squares again and again.
    """

    def __init__(self, index: WallIndex) -> None:
        self.index = index

    @remembered
    def view(self, shooter: Body, target: Body, passable: Passable, passing: Passing) -> View:
        """G4: looks from the shooter's best corner. A body with no width has only its center."""
        starts, ends = self._corners(shooter, passable), self._corners(target, passable)
        near = self.index.near((*starts, *ends), passable)
        walls = _on_levels(near, (shooter.level, target.level))
        best: View | None = None
        for start in dict.fromkeys(starts):
            lines = [_meet(start, end, shooter, target, walls, passing) for end in ends]
            stopped = tuple(_sum_up(met, passing) if met else Stopped() for met in lines)
            sight = Sight(*map(sum, zip(*stopped, strict=True)))
            if best is None or sight < best.sight:
                covered = (met for met, stop in zip(lines, stopped, strict=True) if stop.covered)
                covering = (one for met in covered for one in met if one.covers)
                last = max(covering, key=lambda one: one.at, default=None)
                best = View(sight, start, ends, stopped, len(walls), last.wall if last else None)
            if sight == CLEAR:
                break
        assert best is not None
        return best

    @remembered
    def _corners(self, body: Body, passable: Passable) -> tuple[Point, ...]:
        """Gives the body's corners, each on the same side of every wall as its center."""
        x, y, dx, dy = body[:4]
        corners = ((x - dx, y - dy), (x + dx, y - dy), (x - dx, y + dy), (x + dx, y + dy))
        near = self.index.near(corners, passable)
        walls = [
            wall
            for wall in _on_levels(near, (body.level,))
            if wall.top > body.floor and wall.bottom < body.floor + body.tall
        ]
        if not walls:
            return corners
        center = (x, y)
        if any(math.dist(center, wall.nearest(center)) < 1e-6 for wall in walls):
            center = (x + OFF_THE_WALL[0], y + OFF_THE_WALL[1])
        if not (dx or dy):
            return (center,) * 4
        return tuple(_pull(center, corner, walls) for corner in corners)


def _on_levels(walls: list[Wall], levels: Collection[str | None]) -> list[Wall]:
    return [wall for wall in walls if not wall.levels or not wall.levels.isdisjoint(levels)]


def _pull(center: Point, corner: Point, walls: Sequence[Wall]) -> Point:
    """Gives `corner`, or the last point on the way to it that is clear of the walls."""
    (x, y), length = center, math.dist(center, corner) or 1
    dx, dy = corner[0] - x, corner[1] - y
    # It looks a little past the corner, so that a corner which lies on a wall is pulled off it.
    past = 1.001
    met = (crossing(center, (x + dx * past, y + dy * past), wall) for wall in walls)
    first = min((along * past for along in met if along is not None), default=None)
    if first is None:
        return corner
    share = max(first - INSET / length, first / 2)
    return x + dx * share, y + dy * share


class _Met(NamedTuple):
    """A wall that a line crosses, and whether it stops the low and the high line of sight."""

    wall: Wall
    kind: WallKind
    #: In squares from the start.
    at: float
    low: bool
    high: bool
    #: It gives cover even if it does not block the line.
    covers: bool


def _meet(
    start: Point, end: Point, shooter: Body, target: Body, walls: Sequence[Wall], passing: Passing
) -> list[_Met]:
    eye = shooter.floor + EYE * shooter.tall
    met = []
    for wall in walls:
        along = crossing(start, end, wall)
        if along is None or wall.open_side * wall.side(start) > 0:
            continue
        low = wall.bottom <= eye + (target.floor + LOW * target.tall - eye) * along <= wall.top
        high = wall.bottom <= eye + (target.floor + HIGH * target.tall - eye) * along <= wall.top
        pierced = wall.glass and passing in ("shot", "blast")
        if not (low or high) or (pierced and wall.kind in ("window", "terrain")):
            continue
        kind = "curtain" if pierced else wall.kind
        point = start[0] + (end[0] - start[0]) * along, start[1] + (end[1] - start[1]) * along
        own = math.dist(point, shooter[:2]) < math.dist(point, target[:2]) - _TIE
        covers = kind != "curtain" and not (own and passing == "shot")
        met.append(_Met(wall, kind, along * math.dist(start, end), low, high, covers))
    return met


def _sum_up(met: Sequence[_Met], passing: Passing) -> Stopped:
    solid, terrain, windows, curtains = (
        [one for one in met if one.kind == kind]
        for kind in ("solid", "terrain", "window", "curtain")
    )
    low_rock = _twice([one.at for one in terrain if one.low])
    high_rock = _twice([one.at for one in terrain if one.high])
    blocked = (low_rock and high_rock) or _stops_both(solid)
    barriers = (
        *solid,
        *windows,
        *(terrain if low_rock or high_rock or passing == "walker" else ()),
    )
    return Stopped(
        blocked=blocked,
        covered=blocked or any(one.covers for one in barriers),
        unseen=blocked or _stops_both(curtains),
        veiled=bool(curtains),
    )


def _twice(crossings: Sequence[float]) -> bool:
    """Whether a line crosses terrain twice. Two walls that meet on the line count as one."""
    return bool(crossings) and max(crossings) - min(crossings) > JOIN


def _stops_both(met: Sequence[_Met]) -> bool:
    """Whether one wall stops the low and the high line, or two do, one on top of the other."""
    if any(one.low and one.high for one in met):
        return True
    lower = max((one for one in met if one.low), key=lambda one: one.wall.top, default=None)
    return lower is not None and any(
        one.high and one.wall.bottom <= lower.wall.top and abs(one.at - lower.at) <= JOIN
        for one in met
    )
