"""Tells quickly what the walls do to a shot or a step. What is not plain is left to the board.

Lengths are in squares, and a position is a token's top-left corner.
"""

import math
from functools import cache, lru_cache
from typing import NamedTuple

from rules.core import Point, Spot
from rules.core.board.board import Board
from rules.core.fighter import Fighter
from rules.core.geometry.grid import EPSILON, Grid
from rules.core.geometry.sight import INSET, Sight
from rules.core.geometry.wall_index import JOIN, Passable, Wall, crossing
from rules.core.ledger import Ledger
from rules.core.scene.snapshot import Snapshot, Token
from rules.engine.registry import AnyRuleset

#: Walls are looked up for blocks of this many squares a side, which many lines share.
_BLOCK = 4
#: A point this near to a wall may be taken to lie on either side of it.
_ON_A_WALL = 0.01
#: Half of all hexes have their center on a square's edge, and a table rounds it to either side.
_OFF_THE_LINE = 0.1


def added(a: Point, b: Point) -> Point:
    return round(a[0] + b[0], 4), round(a[1] + b[1], 4)


class Frame:
    """The space that a token fills, wherever it stands. Tokens that fill alike share one."""

    def __init__(self, token: Token, ledger: Ledger) -> None:
        self.width, self.height = token.width, token.height
        self.span = max(token.width, token.height)
        self.elevation, self.level = token.elevation, token.level
        #: The centers of its squares, from its position.
        self.cells = token.cells
        self.shooter, self.target = (Fighter(token, "", ledger, {}) for _ in range(2))
        self.squares = lru_cache(maxsize=4096)(self._squares)

    def _squares(self, at: Point) -> frozenset[Point]:
        """Gives the columns and rows that it takes up."""
        left, top = at[0] + _OFF_THE_LINE, at[1] + _OFF_THE_LINE
        return frozenset((math.floor(left + x), math.floor(top + y)) for x, y in self.cells)

    def center(self, at: Point) -> Spot:
        return Spot((at[0] + self.width / 2, at[1] + self.height / 2), self.elevation, self.level)


class _Piece(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    id: str | None
    #: It stops everything, from both sides and at every height.
    sheer: bool
    number: int
    wall: Wall


def _directions(grid: Grid) -> dict[Point, float]:
    """Gives each step to a neighboring square its length. Alternating diagonals cost their mean."""
    lattice = grid.but(kind="square") if grid.kind == "gridless" else grid
    steps = (next(lattice.scatter((0, 0), (0, 0), face, 1)) for face in range(1, 9))
    return {
        # The last term makes the straightest of equally long walks the shortest.
        added((0, 0), (x, y)): max(grid.squares((0, 0), (n * x, n * y)) / n for n in (1, 2))
        + 1e-8 * math.hypot(x, y)
        for x, y in steps
    }


def _fewest_stopped(starts: tuple[Point, ...], ends: tuple[Point, ...], walls: list[Wall]) -> int:
    """G4: counts the lines that meet a wall, from the best of `starts`."""
    fewest = len(ends)
    for start in starts:
        stopped = 0
        for end in ends:
            for wall in walls:
                if crossing(start, end, wall) is not None:
                    stopped += 1
                    break
            if stopped == fewest:
                break
        if not (fewest := stopped):
            break
    return fewest


class WallMap:
    """Answers for any state of the doors, which is given as the walls that are `passable`."""

    def __init__(self, scene: Snapshot, ruleset: AnyRuleset) -> None:
        self.grid, self.directions = scene.grid, _directions(scene.grid)
        self._ledger, self._index = Ledger(scene, {}), scene.walls.lines.index
        self.is_empty = not self._index.walls
        self._board, self._cover_from = Board(scene, {}, None, ruleset.square), ruleset.cover_from
        #: By the number of lines that solid walls stop.
        self._covers = [ruleset.cover_from(Sight(n, n, n, 0)) for n in range(5)]
        self.frame, self._piece = cache(self._make_frame), cache(self._make_piece)
        self.apart = lru_cache(maxsize=16384)(self._count_squares)
        self._between = lru_cache(maxsize=8192)(self._find_between)
        self._corners = lru_cache(maxsize=8192)(self._find_corners)
        self._barred = lru_cache(maxsize=50_000)(self._find_barred)

    def _make_frame(
        self, size: Point, elevation: float, level: str | None, cells: tuple[Point, ...]
    ) -> Frame:
        token = Token(id="frame", x=0, y=0, sheet={}, elevation=elevation, level=level)
        return Frame(token.but(width=size[0], height=size[1], cells=cells), self._ledger)

    def _count_squares(self, a: Frame, b: Frame, dx: float, dy: float) -> int:
        """Measures, rounded up, between two tokens whose positions differ by so much."""
        dx, dy = abs(dx + (a.width - b.width) / 2), abs(dy + (a.height - b.height) / 2)
        if len(a.cells) > 1 or len(b.cells) > 1:
            dx = max(dx + 1 - (a.width + b.width) / 2, 0)
            dy = max(dy + 1 - (a.height + b.height) / 2, 0)
        rise = abs(a.elevation - b.elevation) / self.grid.distance
        if max(dx, dy, rise) <= 1 + EPSILON:
            return 1
        return math.ceil(math.hypot(self.grid.squares((0, 0), (dx, dy)), rise) - EPSILON)

    def _board_with(self, passable: Passable) -> Board:
        self._board.next_action()  # A board limits the walls that one action looks at.
        self._board.passable = passable
        return self._board

    # The walls nearby

    def _make_piece(self, number: int) -> _Piece:
        wall = self._index.walls[number]
        whole = wall.kind == "solid" and (wall.bottom, wall.top) == (-math.inf, math.inf)
        sheer = whole and not (wall.glass or wall.open_side)
        return _Piece(wall.x1, wall.y1, wall.x2, wall.y2, wall.id, sheer, number, wall)

    def _find_between(self, a: Point, b: Point, margin: float, *levels: str | None) -> list[_Piece]:
        """Lists the walls within `margin` of any line from one block to another."""
        edges = (-margin, _BLOCK + margin)
        hull = [(x * _BLOCK + p, y * _BLOCK + q) for x, y in (a, b) for p in edges for q in edges]
        found = map(self._piece, self._index.search(hull, frozenset(), len(self._index.walls)))
        return [p for p in found if not p.wall.levels or not p.wall.levels.isdisjoint(levels)]

    def _around(self, frame: Frame, center: Point) -> list[_Piece]:
        block = center[0] // _BLOCK, center[1] // _BLOCK
        return self._between(block, block, frame.span + 2 * JOIN, frame.level)

    def _nearby(self, passable: Passable, frame: Frame, center: Point) -> Passable:
        """Leaves out the doors that are far off, so that opening one spoils few answers."""
        return passable and passable.intersection(p.id for p in self._around(frame, center))

    # Shots

    def cover(
        self, passable: Passable, shooter: Frame, at: Point, target: Frame, there: Point
    ) -> str:
        """G4: names the cover that the walls give a target, as `Ruleset.cover_from` does."""
        if (near := self._in_the_way(passable, shooter, at, target, there)) is None:
            return self._covers[4]
        if not near:
            return self._covers[0]
        if not all(piece.sheer for piece in near):
            shooter.shooter.position, target.target.position = at, there
            view = self._board_with(passable).view(shooter.shooter, target.target)
            return self._cover_from(view.sight)
        starts = self._corners(self._nearby(passable, shooter, at), shooter, at)
        ends = self._corners(self._nearby(passable, target, there), target, there)
        stopped = _fewest_stopped(starts, ends, [piece.wall for piece in near])
        if stopped < 4:  # A line may have slipped through a hairline gap.
            joined = [self._index.joined(piece.number, passable) for piece in near]
            if any(wall.joints for wall in joined):
                stopped = _fewest_stopped(starts, ends, joined)
        return self._covers[stopped]

    def _in_the_way(
        self, passable: Passable, shooter: Frame, at: Point, target: Frame, there: Point
    ) -> list[_Piece] | None:
        """Picks the walls that a line between two tokens may meet. None if one stops them all."""
        ax, ay = at[0] + shooter.width / 2, at[1] + shooter.height / 2
        bx, by = there[0] + target.width / 2, there[1] + target.height / 2
        dx, dy, half = bx - ax, by - ay, max(shooter.span, target.span) / 2
        band, near = (half + JOIN) * (abs(dx) + abs(dy)), []
        one, other = (ax // _BLOCK, ay // _BLOCK), (bx // _BLOCK, by // _BLOCK)
        blocks = (one, other) if one < other else (other, one)
        for piece in self._between(*blocks, half, shooter.level, target.level):
            x1, y1, x2, y2, name, sheer, _, _ = piece
            # These tell on which side of the line between the centers each end of the wall lies.
            first, second = dx * (y1 - ay) - dy * (x1 - ax), dx * (y2 - ay) - dy * (x2 - ax)
            aside = abs(first) > band and abs(second) > band
            if (aside and first * second > 0) or name in passable:
                continue
            # These tell on which side of the wall each center lies.
            ex, ey = x2 - x1, y2 - y1
            a, b = ex * (ay - y1) - ey * (ax - x1), ex * (by - y1) - ey * (bx - x1)
            clearance = min(abs(a), abs(b)) / (abs(ex) + abs(ey))
            if a * b < 0 and sheer and aside and clearance > _ON_A_WALL:
                return None
            if a * b <= 0 or clearance < half - INSET / 2:
                near.append(piece)
        return near

    def _find_corners(self, passable: Passable, frame: Frame, at: Point) -> tuple[Point, ...]:
        frame.target.position = at
        return self._board_with(passable).view(frame.target, frame.target).ends

    # Steps

    def stops_a_walker(self, passable: Passable, start: Spot, end: Spot) -> bool:
        return bool(self._board_with(passable).sight_along(start, end).covered)

    def stops_a_blade(self, passable: Passable, start: Spot, end: Spot) -> bool:
        return self._board_with(passable).glass_between(start, end)

    def barred(
        self, passable: Passable, frame: Frame, cell: Point, shots: bool
    ) -> frozenset[Point]:
        """Picks the directions in which walls bar the step from the center of a square.

        With `shots`, only what stops every shot bars it.
        """
        if self.is_empty:
            return frozenset()
        one = self.frame((1, 1), frame.elevation, frame.level, ((0.5, 0.5),))
        return self._barred(self._nearby(passable, one, cell), one, cell, shots)

    def _find_barred(
        self, passable: Passable, one: Frame, cell: Point, shots: bool
    ) -> frozenset[Point]:
        (x, y), reach = cell, 1 + 2 * JOIN
        near = [
            (self._index.joined(number, passable), sheer)
            for x1, y1, x2, y2, name, sheer, number, _ in self._around(one, cell)
            if not (x1 > x + reach < x2 or x1 < x - reach > x2 or name in passable)
            if not (y1 > y + reach < y2 or y1 < y - reach > y2)
        ]
        here, at = Spot(cell, one.elevation, one.level), (x - 0.5, y - 0.5)

        def bars(step: Point) -> bool:
            end = x + step[0], y + step[1]
            met = [(n, sheer) for w, sheer in near if (n := crossing(cell, end, w)) is not None]
            if met and shots:
                return self.cover(passable, one, at, one, added(at, step)) == "total"
            plainly = any(sheer and _ON_A_WALL < n < 1 - _ON_A_WALL for n, sheer in met)
            return plainly or (bool(met) and self.stops_a_walker(passable, here, here.moved(end)))

        return frozenset(filter(bars, self.directions) if near else ())
