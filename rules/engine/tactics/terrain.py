"""Finds lines of fire and ways round walls, and remembers them for as long as the walls stand.

Lengths are in squares, and a position is a token's top-left corner.
"""

import heapq
import math
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from rules.core import Point, Spot
from rules.core.board.board import Board
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.geometry.grid import EPSILON, Grid
from rules.core.geometry.wall_index import Passable, crossing
from rules.core.ledger import Ledger
from rules.core.scene.snapshot import Snapshot, Token
from rules.engine.registry import AnyRuleset

#: A search gives up after this many squares.
MOST_SQUARES = 2500
#: A scene with no `bounds` ends this far beyond its tokens and walls.
_MARGIN = 8
#: Above 1, a search heads for its goal sooner, and its way may be a little longer than the best.
_HASTE = 1.3
#: The most squares that are tried for shelter from one foe, and for a line to one out of reach.
_SHELTERS_TRIED, _VANTAGES_TRIED = 12, 100

#: The positions that a search came to, each with the length walked and the position before it.
Reached = Mapping[Point, tuple[float, Point | None]]


class Line(NamedTuple):
    """From a shooter to a target."""

    #: Rounded up, and 1 for neighbors.
    squares: int
    covered: bool
    blocked: bool


class Frame:
    """The space that a token fills, wherever it stands. Tokens that fill alike share one."""

    def __init__(self, token: Token, cells: tuple[Point, ...], ledger: Ledger) -> None:
        self.width, self.height = token.width, token.height
        self.elevation, self.level = token.elevation, token.level
        #: The centers of its squares, from its position.
        self.cells = cells
        self.shooter, self.target = (Fighter(token, "", ledger, {}) for _ in range(2))
        self.squares = lru_cache(maxsize=4096)(self._squares)

    def _squares(self, at: Point) -> frozenset[Point]:
        """Gives the columns and rows that it takes up."""
        return frozenset((math.floor(at[0] + x), math.floor(at[1] + y)) for x, y in self.cells)

    def center(self, at: Point) -> Spot:
        return Spot((at[0] + self.width / 2, at[1] + self.height / 2), self.elevation, self.level)


def _added(a: Point, b: Point) -> Point:
    return round(a[0] + b[0], 4), round(a[1] + b[1], 4)


def _directions(grid: Grid) -> dict[Point, float]:
    """Gives each step to a neighboring square its length. Alternating diagonals cost their mean."""
    lattice = grid.but(kind="square") if grid.kind == "gridless" else grid
    steps = (next(lattice.scatter((0, 0), (0, 0), face, 1)) for face in range(1, 9))
    return {
        _added((0, 0), (x, y)): max(grid.squares((0, 0), (n * x, n * y)) / n for n in (1, 2))
        for x, y in steps
    }


def path_to(reached: Reached, end: Point) -> tuple[Point, ...]:
    path = [end]
    while (before := reached[path[-1]][1]) is not None:
        path.append(before)
    return tuple(reversed(path))


class Terrain:
    """A scene's map. Its `ground` answers for one state of the doors."""

    def __init__(self, snapshot: Snapshot, ruleset: AnyRuleset) -> None:
        self.snapshot, self.ruleset = snapshot, ruleset
        self.directions = _directions(snapshot.grid)
        ends = [end for wall in snapshot.walls.segments or () for end in (wall[:2], wall[2:4])]
        ends += [(t.x + t.width * n, t.y + t.height * n) for t in snapshot.tokens for n in (0, 1)]
        xs, ys = zip(*ends or [(0, 0)], strict=True)
        around = (min(xs) - _MARGIN, min(ys) - _MARGIN, max(xs) + _MARGIN, max(ys) + _MARGIN)
        self._box = (0, 0, *snapshot.bounds) if snapshot.bounds else around
        self._unlocked = frozenset(
            door
            for door, (_, traits) in snapshot.walls.named.items()
            if traits.is_plain_door and snapshot.doors.get(door) != "locked"
        )
        self._frames: dict[str, Frame] = {}
        self._shapes: dict[object, Frame] = {}
        self._ground = lru_cache(maxsize=16)(lambda passable: Ground(self, passable))

    def ground(self, fight: AnyFight) -> "Ground":
        return self._ground(fight.board.passable)

    def with_doors_open(self, fight: AnyFight) -> "Ground":
        """Gives the ground as it would be if every door that anyone may open stood open."""
        return self._ground(fight.board.passable | self._unlocked)

    def frame(self, who: Fighter) -> Frame:
        if who.id not in self._frames:
            token, ledger = who.token, Ledger(self.snapshot, {})
            at_first = Fighter(token, "", ledger, {})
            cells = tuple(_added(cell, (-token.x, -token.y)) for cell in at_first.cells)
            shape = (token.width, token.height, token.elevation, token.level, cells)
            self._frames[who.id] = self._shapes.setdefault(shape, Frame(token, cells, ledger))
        return self._frames[who.id]

    def room(self, frame: Frame, at: Point) -> float:
        """Measures to the nearest edge of the map. It is below 0 for a token that is over it."""
        (left, top, right, bottom), (x, y) = self._box, at
        return min(x - left, y - top, right - x - frame.width, bottom - y - frame.height)

    def apart(self, a: Frame, at: Point, b: Frame, there: Point) -> int:
        """Counts the squares between two tokens, as a `Line` has them."""
        grid = self.snapshot.grid
        dx = abs(at[0] - there[0] + (a.width - b.width) / 2)
        dy = abs(at[1] - there[1] + (a.height - b.height) / 2)
        if len(a.cells) > 1 or len(b.cells) > 1:
            dx = max(dx + 1 - (a.width + b.width) / 2, 0)
            dy = max(dy + 1 - (a.height + b.height) / 2, 0)
        rise = abs(a.elevation - b.elevation) / grid.distance
        if max(dx, dy, rise) <= 1 + EPSILON:
            return 1
        return math.ceil(math.hypot(grid.squares((0, 0), (dx, dy)), rise) - EPSILON)


class Ground:
    """The map with its doors in one state. It knows no token's place, so its answers last."""

    def __init__(self, terrain: Terrain, passable: Passable) -> None:
        self._terrain, self._walls = terrain, terrain.snapshot.walls
        self._board = Board(terrain.snapshot, {}, None, terrain.ruleset.square)
        self._board.passable = passable
        self._barred, self.steps = cache(self._find_barred), cache(self._find_steps)
        self.line = lru_cache(maxsize=100_000)(self._find_line)
        self.reach = lru_cache(maxsize=1024)(self._find_reach)
        self._beside_walls = lru_cache(maxsize=1024)(self._find_beside_walls)
        self.shelters = lru_cache(maxsize=8192)(self._find_shelters)
        self.ring = lru_cache(maxsize=8192)(self._find_ring)
        self.route = lru_cache(maxsize=8192)(self._find_route)
        self.way_out = lru_cache(maxsize=1024)(self._find_way_out)

    # Lines

    def _find_line(self, shooter: Frame, at: Point, target: Frame, there: Point) -> Line:
        squares = self._terrain.apart(shooter, at, target, there)
        if not self._walls.segments:
            return Line(squares, False, False)
        shooter.shooter.position, target.target.position = at, there
        self._board.next_action()  # A board limits the walls that one action looks at.
        sight = self._board.view(shooter.shooter, target.target).sight
        cover = self._terrain.ruleset.cover_from(sight)
        return Line(squares, cover != "none", cover == "total")

    def walled(self, start: Spot, end: Spot, shots: bool = False) -> bool:
        """Whether walls stop a walker from one center to another, or every shot between squares."""
        self._board.next_action()
        if shots:
            return self._board.sight(start, end).blocked == 4
        return bool(self._board.sight_along(start, end).covered)

    # Steps

    def _find_barred(
        self, cell: Point, elevation: float, level: str | None, shots: bool
    ) -> frozenset[Point]:
        """Picks the directions in which a wall bars the step from the center of a square."""
        if not self._walls.segments:
            return frozenset()
        (x, y), here = cell, Spot(cell, elevation, level)
        around = ((x - 1, y - 1), (x + 1, y - 1), (x + 1, y + 1), (x - 1, y + 1))
        near = self._walls.lines.index.near(around, self._board.passable)
        ends = {step: _added(cell, step) for step in self._terrain.directions} if near else {}
        return frozenset(
            step
            for step, end in ends.items()
            if any(crossing(cell, end, wall) is not None for wall in near)
            and self.walled(here, here.moved(end), shots)
        )

    def _bars(self, frame: Frame, at: Point, shots: bool = False) -> list[frozenset[Point]]:
        floor = frame.elevation, frame.level
        return [self._barred(_added(at, cell), *floor, shots) for cell in frame.cells]

    def _fits(self, frame: Frame, at: Point) -> bool:
        """Whether no wall runs between the squares of a big token."""
        return len(frame.cells) == 1 or not any(
            math.dist(_added(cell, step), other) < 0.3
            for cell, barred in zip(frame.cells, self._bars(frame, at), strict=True)
            for step in barred
            for other in frame.cells
        )

    def _find_steps(self, frame: Frame, at: Point, shots: bool = False) -> dict[Point, float]:
        """Gives the positions one step away, each with its length. Nobody steps off the map."""
        terrain, barred = self._terrain, frozenset[Point]().union(*self._bars(frame, at, shots))
        least = min(terrain.room(frame, at), 0) - EPSILON
        ends = (
            (_added(at, step), n) for step, n in terrain.directions.items() if step not in barred
        )
        return {
            end: length
            for end, length in ends
            if terrain.room(frame, end) >= least and (shots or self._fits(frame, end))
        }

    # Squares to stand on

    def _find_reach(self, frame: Frame, start: Point, limit: float, shots: bool = False) -> Reached:
        """Finds every position within a walk of `limit`, the nearest first.

        With `shots`, only what stops every shot bars the way, so it passes through windows.
        """
        reached: dict[Point, tuple[float, Point | None]] = {}
        waiting: list[tuple[float, Point, Point | None]] = [(0.0, start, None)]
        queued = {start: 0.0}
        while waiting and len(reached) < MOST_SQUARES:
            walked, here, before = heapq.heappop(waiting)
            if here in reached:
                continue
            reached[here] = walked, before
            if walked + 1 > limit + EPSILON:
                continue
            for end, length in self.steps(frame, here, shots).items():
                if (total := walked + length) < queued.get(end, limit + 2 * EPSILON) - EPSILON:
                    queued[end] = total
                    heapq.heappush(waiting, (total, end, here))
        return reached

    def _find_beside_walls(
        self, frame: Frame, start: Point, limit: float
    ) -> list[tuple[Point, frozenset[Point]]]:
        """Lists the positions in reach that have a wall beside them, and on which sides."""
        reached = self.reach(frame, start, limit) if self._walls.segments else {}
        sides = ((at, frozenset[Point]().union(*self._bars(frame, at))) for at in reached)
        return [(at, barred) for at, barred in sides if barred]

    def _find_shelters(
        self, frame: Frame, start: Point, limit: float, foe: Frame, there: Point
    ) -> tuple[list[Point], ...]:
        """Sorts the nearest positions with a wall on the foe's side: open, covered and hidden."""
        facing = (
            at
            for at, barred in self._beside_walls(frame, start, limit)
            if any(x * (there[0] - at[0]) + y * (there[1] - at[1]) > 0 for x, y in barred)
        )
        found: tuple[list[Point], ...] = ([], [], [])
        for at in islice(facing, _SHELTERS_TRIED):
            line = self.line(foe, there, frame, at)
            found[line.covered + line.blocked].append(at)
        return found

    def _find_ring(
        self, frame: Frame, start: Point, limit: float, foe: Frame, there: Point, squares: int
    ) -> list[Point]:
        """Lists the nearest positions in reach that are that many squares from the foe."""
        apart, reached = self._terrain.apart, self.reach(frame, start, limit)
        return list(islice((at for at in reached if apart(frame, at, foe, there) == squares), 10))

    # Ways

    def _search(
        self,
        frame: Frame,
        start: Point,
        left: Callable[[Point], float],
        arrived: Callable[[Point], bool],
    ) -> tuple[Reached, Point | None]:
        """Searches by A*, with `left` as its guess. Gives where it came to, and any end."""
        reached: dict[Point, tuple[float, Point | None]] = {start: (0.0, None)}
        waiting, done = [(0.0, start)], set()
        while waiting and len(reached) < MOST_SQUARES:
            if (here := heapq.heappop(waiting)[1]) in done:
                continue
            if arrived(here):
                return reached, here
            done.add(here)
            for end, length in self.steps(frame, here, False).items():
                walked = reached[here][0] + length
                if end not in reached or walked < reached[end][0] - EPSILON:
                    reached[end] = walked, here
                    heapq.heappush(waiting, (round(walked + _HASTE * left(end), 6), end))
        return reached, None

    def _find_route(
        self, frame: Frame, start: Point, foe: Frame, there: Point
    ) -> tuple[Point, ...]:
        """Finds the way to the foe's side, or else to the nearest place with a line to it."""
        goal = there[0] + (foe.width - frame.width) / 2, there[1] + (foe.height - frame.height) / 2
        close = max(foe.width, foe.height) + max(frame.width, frame.height) + 1

        def left(at: Point) -> float:
            return math.dist(at, goal)

        def beside(at: Point) -> bool:
            near = left(at) < close and self._terrain.apart(frame, at, foe, there) == 1
            return near and not self.walled(frame.center(at), foe.center(there))

        reached, end = self._search(frame, start, left, beside)
        if end is None:
            nearest = heapq.nsmallest(_VANTAGES_TRIED, reached, key=left)
            in_line = (at for at in nearest if not self.line(frame, at, foe, there).blocked)
            end = next(in_line, nearest[0] if len(reached) >= MOST_SQUARES else None)
        return () if end is None else path_to(reached, end)

    def _find_way_out(self, frame: Frame, start: Point) -> tuple[Point, ...]:
        """Finds the way to the edge of the map. It is empty if there is none."""

        def left(at: Point) -> float:
            return self._terrain.room(frame, at)

        reached, end = self._search(frame, start, left, lambda at: left(at) < 1 - EPSILON)
        return () if end is None else path_to(reached, end)
