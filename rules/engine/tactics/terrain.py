"""Finds lines of fire and ways round walls, and remembers them for as long as the walls stand.

Lengths are in squares, and a position is a token's top-left corner.
"""

import heapq
import math
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import NamedTuple

from rules.core import Point, Spot
from rules.core.board.footprints import Box
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.geometry.grid import EPSILON, Grid
from rules.core.geometry.wall_index import Passable
from rules.core.geometry.walls import Walls
from rules.core.scene.snapshot import Snapshot
from rules.engine.registry import AnyRuleset
from rules.engine.tactics.wall_map import Frame, WallMap, added

__all__ = ["MOST_SQUARES", "FireLine", "Frame", "Ground", "Reached", "Terrain", "path_to"]

#: A search gives up after this many squares.
MOST_SQUARES = 2500
#: A scene with no `bounds` ends this far beyond its tokens and walls.
_MARGIN = 8
#: Above 1, a search heads for its goal sooner, and its way may be a little longer than the best.
_HASTE = 1.3
#: The most squares that are tried for a line to a foe that is out of reach.
_VANTAGES_TRIED = 100
#: The most squares with a wall on a foe's side that are tried for shelter.
_SHELTERS_TRIED = 12

#: The positions that a search came to, each with the length walked and the position before it.
Reached = Mapping[Point, tuple[float, Point | None]]


class FireLine(NamedTuple):
    """From a shooter to a target."""

    #: Rounded up, and 1 for neighbors.
    squares: int
    covered: bool
    blocked: bool


def path_to(reached: Reached, end: Point) -> tuple[Point, ...]:
    path = [end]
    while (before := reached[path[-1]][1]) is not None:
        path.append(before)
    return tuple(reversed(path))


def _box(snapshot: Snapshot) -> Box:
    if snapshot.bounds:
        return 0, 0, *snapshot.bounds
    spaces = [(t.x, t.y, t.x + t.width, t.y + t.height) for t in snapshot.tokens]
    lines = [*(snapshot.walls.segments or ()), *spaces] or [(0, 0, 0, 0)]
    xs, ys = (
        [n for line in lines for n in (line[0], line[2])],
        [n for line in lines for n in (line[1], line[3])],
    )
    return min(xs) - _MARGIN, min(ys) - _MARGIN, max(xs) + _MARGIN, max(ys) + _MARGIN


@lru_cache(maxsize=2)
def _kept(
    walls: Walls, grid: Grid, box: Box, ruleset: AnyRuleset
) -> tuple[WallMap, Callable[[Passable], "Ground"]]:
    """Keeps what is known of the latest maps, so that the next turn on one finds it ready."""
    wall_map = WallMap(Snapshot(grid=grid, tokens=()).but(walls=walls), ruleset)
    return wall_map, lru_cache(maxsize=12)(partial(Ground, wall_map, box))


class Terrain:
    """A scene's map. Its `ground` answers for one state of the doors."""

    def __init__(self, snapshot: Snapshot, ruleset: AnyRuleset) -> None:
        self._map, self._ground = _kept(snapshot.walls, snapshot.grid, _box(snapshot), ruleset)
        self._unlocked = frozenset(
            door
            for door, (_, traits) in snapshot.walls.named.items()
            if traits.is_plain_door and snapshot.doors.get(door) != "locked"
        )
        self._frames: dict[str, Frame] = {}

    def ground(self, fight: AnyFight) -> "Ground":
        return self._ground(fight.board.passable)

    def with_doors_open(self, fight: AnyFight) -> "Ground":
        """Gives the ground as it would be if every door that anyone may open stood open."""
        return self._ground(fight.board.passable | self._unlocked)

    def frame(self, who: Fighter) -> Frame:
        if (frame := self._frames.get(who.id)) is None:
            token, (x, y) = who.token, who.position
            cells = tuple(added(cell, (-x, -y)) for cell in who.cells)
            shape = (token.width, token.height), token.elevation, token.level, cells
            frame = self._frames[who.id] = self._map.frame(*shape)
        return frame


class Ground:
    """The map with its doors in one state. It knows no token's place, so its answers last."""

    def __init__(self, wall_map: WallMap, box: Box, passable: Passable) -> None:
        self._map, self._box, self._passable = wall_map, box, passable
        self.line = lru_cache(maxsize=60_000)(self._find_line)
        self.steps = lru_cache(maxsize=10_000)(self._find_steps)
        self.reach = lru_cache(maxsize=512)(self._find_reach)
        self.beside_walls = lru_cache(maxsize=512)(self._find_beside_walls)
        self.way = lru_cache(maxsize=16384)(self._find_way)
        self.ring = lru_cache(maxsize=8192)(self._find_ring)
        self.shelters = lru_cache(maxsize=8192)(self._find_shelters)
        self.gets_at = lru_cache(maxsize=8192)(self._gets_at)
        self.route = lru_cache(maxsize=8192)(self._find_route)
        self.way_out = lru_cache(maxsize=1024)(self._find_way_out)

    def _find_line(self, shooter: Frame, at: Point, target: Frame, there: Point) -> FireLine:
        squares = self._map.apart(shooter, target, at[0] - there[0], at[1] - there[1])
        if self._map.is_empty:
            return FireLine(squares, False, False)
        cover = self._map.cover(self._passable, shooter, at, target, there)
        return FireLine(squares, cover != "none", cover == "total")

    def walled(self, start: Spot, end: Spot) -> bool:
        """Whether walls stop a walker from one center to another."""
        return self._map.stops_a_walker(self._passable, start, end)

    def glazed(self, start: Spot, end: Spot) -> bool:
        """Whether glass keeps a blade from one center to another."""
        return self._map.stops_a_blade(self._passable, start, end)

    def room(self, frame: Frame, at: Point) -> Box:
        """Measures to each edge of the map. It is below 0 for a token that is over that edge."""
        (left, top, right, bottom), (x, y) = self._box, at
        return x - left, y - top, right - x - frame.width, bottom - y - frame.height

    # Steps

    def _bars(self, frame: Frame, at: Point, shots: bool) -> list[frozenset[Point]]:
        """Lists, for each square of a token, the directions that walls bar."""
        barred = self._map.barred
        return [barred(self._passable, frame, added(at, cell), shots) for cell in frame.cells]

    def _fits(self, frame: Frame, at: Point) -> bool:
        """Whether no wall runs between the squares of a big token."""
        return not any(
            math.dist(added(cell, step), other) < 0.3
            for cell, barred in zip(frame.cells, self._bars(frame, at, False), strict=True)
            for step in barred
            for other in frame.cells
        )

    def _find_steps(self, frame: Frame, at: Point, shots: bool) -> dict[Point, float]:
        """Gives the positions one step away, each with its length. Nobody steps off the map."""
        barred = frozenset[Point]().union(*self._bars(frame, at, shots))
        ends = {added(at, s): n for s, n in self._map.directions.items() if s not in barred}
        if (room := min(self.room(frame, at))) < 1:
            least = min(room, 0) - EPSILON
            ends = {end: n for end, n in ends.items() if min(self.room(frame, end)) >= least}
        if len(frame.cells) > 1 and not shots:
            ends = {end: n for end, n in ends.items() if self._fits(frame, end)}
        return ends

    # Squares to stand on

    def _find_reach(
        self,
        frame: Frame,
        start: Point,
        limit: float,
        shots: bool = False,
        held: frozenset[Point] = frozenset(),
    ) -> Reached:
        """Finds every position within a walk of `limit` round the `held` squares, nearest first.

        With `shots`, only what stops every shot bars the way, so it passes through windows.
        """
        reached: dict[Point, tuple[float, Point | None]] = {}
        waiting: list[tuple[float, Point, Point | None]] = [(0.0, start, None)]
        queued, limit = {start: 0.0}, limit + EPSILON
        while waiting and len(reached) < MOST_SQUARES:
            walked, here, before = heapq.heappop(waiting)
            if here in reached or (held and not held.isdisjoint(frame.squares(here))):
                continue
            reached[here] = walked, before
            for end, length in self.steps(frame, here, shots).items() if walked + 1 < limit else ():
                if (total := walked + length) < queued.get(end, limit) - 1e-12:
                    queued[end] = total
                    heapq.heappush(waiting, (total, end, here))
        return reached

    def _find_way(
        self, frame: Frame, start: Point, limit: float, end: Point
    ) -> tuple[tuple[Point, ...], float, frozenset[Point]]:
        """Gives the path to a position in reach, its length, and the squares that it passes."""
        reached = self.reach(frame, start, limit)
        path = path_to(reached, end)
        return path, reached[end][0], frozenset[Point]().union(*map(frame.squares, path))

    def away_from(self, frame: Frame, start: Point, limit: float, there: Point) -> list[Point]:
        """Lists the positions in reach, the farthest from `there` first."""
        return sorted(self.reach(frame, start, limit), key=partial(math.dist, there), reverse=True)

    def _find_beside_walls(
        self, frame: Frame, start: Point, limit: float
    ) -> list[tuple[Point, frozenset[Point]]]:
        """Lists the positions in reach that have a wall beside them, and on which sides."""
        reached = {} if self._map.is_empty else self.reach(frame, start, limit)
        sides = ((at, self._bars(frame, at, False)) for at in reached)
        return [(at, frozenset[Point]().union(*bars)) for at, bars in sides if any(bars)]

    def _find_shelters(
        self, frame: Frame, start: Point, limit: float, foe: Frame, there: Point
    ) -> tuple[list[Point], ...]:
        """Sorts the nearest positions with a wall on the foe's side: open, covered and hidden."""
        (x, y), tried = there, 0
        found: tuple[list[Point], ...] = ([], [], [])
        for at, barred in self.beside_walls(frame, start, limit):
            for dx, dy in barred:
                if dx * (x - at[0]) + dy * (y - at[1]) > 0:
                    line, tried = self.line(foe, there, frame, at), tried + 1
                    found[line.covered + line.blocked].append(at)
                    break
            if tried == _SHELTERS_TRIED:
                break
        return found

    def _find_ring(
        self, frame: Frame, start: Point, limit: float, foe: Frame, there: Point, squares: int
    ) -> list[Point]:
        """Lists the positions in reach that are that many squares from the foe, nearest first."""
        apart, (x, y) = self._map.apart, there
        least = abs(apart(frame, foe, start[0] - x, start[1] - y) - squares) - 1
        return [
            at
            for at, (walked, _) in self.reach(frame, start, limit).items()
            if walked >= least and apart(frame, foe, at[0] - x, at[1] - y) == squares
        ]

    def _gets_at(
        self, frame: Frame, start: Point, limit: float, foe: Frame, there: Point, squares: int
    ) -> bool:
        """Whether a walk leads to within so many squares of the foe, and in line with it."""
        far = 1.5 * (squares + max(frame.span, foe.span))
        near = (at for at in self.reach(frame, start, limit) if math.dist(at, there) < far)
        lines = (self.line(frame, at, foe, there) for at in near)
        return any(line.squares <= squares and not line.blocked for line in lines)

    # Ways

    def _search(
        self,
        frame: Frame,
        start: Point,
        held: frozenset[Point],
        left: Callable[[Point], float],
        arrived: Callable[[Point], bool],
    ) -> tuple[Reached, Point | None]:
        """Searches by A* round the `held` squares, guessing what is `left`. It may find no end."""
        reached: dict[Point, tuple[float, Point | None]] = {start: (0.0, None)}
        waiting, done = [(0.0, start)], set()
        while waiting and len(reached) < MOST_SQUARES:
            if (here := heapq.heappop(waiting)[1]) in done:
                continue
            if arrived(here):
                return reached, here
            done.add(here)
            so_far = reached[here][0]
            for end, length in self.steps(frame, here, False).items():
                if held and not held.isdisjoint(frame.squares(end)):
                    continue
                if end not in reached or so_far + length < reached[end][0] - EPSILON:
                    reached[end] = so_far + length, here
                    heapq.heappush(waiting, (so_far + length + _HASTE * left(end), end))
        return reached, None

    def _find_route(
        self, frame: Frame, start: Point, foe: Frame, there: Point, held: frozenset[Point]
    ) -> tuple[Point, ...]:
        """Finds the way to the foe's side, or else to the nearest place with a line to it."""
        goal = there[0] + (foe.width - frame.width) / 2, there[1] + (foe.height - frame.height) / 2
        left, close = partial(math.dist, goal), foe.span + frame.span

        def beside(at: Point) -> bool:
            line = left(at) < close and self.line(frame, at, foe, there)
            if not line or line.squares > 1 or line.blocked:
                return False
            return not self.walled(frame.center(at), foe.center(there))

        reached, end = self._search(frame, start, held, left, beside)
        if end is None:
            nearest = heapq.nsmallest(_VANTAGES_TRIED, reached, key=left)
            in_line = (at for at in nearest if not self.line(frame, at, foe, there).blocked)
            end = next(in_line, nearest[0] if len(reached) >= MOST_SQUARES else None)
        return () if end is None else path_to(reached, end)

    def _leads_off(self, frame: Frame, at: Point) -> bool:
        """Whether a position is at an edge of the map, with no wall along it."""
        if min(self.room(frame, at)) >= 1 - EPSILON:
            return False
        steps = self._map.directions.keys() - set().union(*self._bars(frame, at, False))
        return any(min(self.room(frame, added(at, step))) < -EPSILON for step in steps)

    def _find_way_out(
        self, frame: Frame, start: Point, edge: int, held: frozenset[Point]
    ) -> tuple[Point, ...]:
        """Heads for one edge of the map, and stops at any. It is empty if there is no way."""
        reached, end = self._search(
            frame,
            start,
            held,
            lambda at: self.room(frame, at)[edge],
            partial(self._leads_off, frame),
        )
        return () if end is None else path_to(reached, end)
