"""Finds lines of fire and ways round walls, and remembers them for a whole rehearsal."""

import heapq
import math
from collections import deque
from collections.abc import Set
from typing import NamedTuple

from rules.core import Point, Shape, Spot
from rules.core.board.board import Board
from rules.core.fighter import Fighter
from rules.core.scene.snapshot import Settings, Snapshot
from rules.engine.registry import find_ruleset

#: A search gives up after this many squares.
_MOST_SQUARES = 4000
_MARGIN = 4


class LineOfFire(NamedTuple):
    """From a shooter to a target."""

    #: In squares.
    distance: float
    covered: bool
    blocked: bool


class Terrain:
    def __init__(self, snapshot: Snapshot, settings: Settings) -> None:
        self._snapshot, self._ruleset = snapshot, find_ruleset(settings.ruleset)
        ends = [end for wall in snapshot.walls.segments or () for end in (wall[:2], wall[2:4])]
        xs, ys = zip((0, 0), *ends, *((t.x, t.y) for t in snapshot.tokens), strict=True)
        #: No way round a wall needs to leave this box.
        self._box = (min(xs) - _MARGIN, min(ys) - _MARGIN, max(xs) + _MARGIN, max(ys) + _MARGIN)
        self._lines: dict[tuple[str, Point, str, Point], LineOfFire] = {}
        self._caught: dict[tuple[int, str, Point], bool] = {}
        self._steps: dict[tuple[Point, float, str | None], list[Spot]] = {}
        self._ways: dict[tuple[str, Point, Point], list[Point] | None] = {}

    def _board(self) -> Board:
        """Makes a new board each time, since a board limits the walls that one action looks at."""
        return Board(self._snapshot, {}, None, self._ruleset.square)

    def line(self, who: Fighter, target: Fighter) -> LineOfFire:
        key = (who.id, who.position, target.id, target.position)
        if (found := self._lines.get(key)) is None:
            board = self._board()
            # Walls alone: a mark of being in cover comes and goes, and this is remembered.
            cover = self._ruleset.cover_from(board.view(who, target).sight)
            distance = board.distance(who, target) / board.square
            found = self._lines[key] = LineOfFire(distance, cover != "none", cover == "total")
        return found

    def catches(self, area: Shape, who: Fighter) -> bool:
        """Whether `who` is in `area`. `Forecasts` keeps the area, so its identity lasts."""
        key = (id(area), who.id, who.position)
        if (caught := self._caught.get(key)) is None:
            caught = self._caught[key] = bool(self._board().inside(area, [who]))
        return caught

    def way(self, who: Fighter, target: Fighter) -> list[Point] | None:
        """Lists the positions from `who` to beside `target`. Gives None if walls part them."""
        if who.token.level != target.token.level:
            return None
        key = (who.id, who.position, target.center)
        if key not in self._ways:
            centers = self._search(self._board().spot(who), target.center)
            self._ways[key] = [_position(who, at) for at in centers] if centers else None
        return self._ways[key]

    def free_place(self, who: Fighter, taken: Set[Point]) -> Point:
        """Finds the nearest position that `who` could walk to and fill alone, or else its own."""
        start = self._board().spot(who)
        waiting, seen = deque([start]), {start}
        while waiting and len(seen) < _MOST_SQUARES:
            here = waiting.popleft()
            if taken.isdisjoint(self.cells_at(who, _position(who, here))):
                return _position(who, here)
            fresh = [step for step in self._neighbors(here) if step not in seen]
            seen.update(fresh)
            waiting += fresh
        return who.position

    def cells_at(self, who: Fighter, position: Point) -> set[Point]:
        dx, dy = position[0] - who.position[0], position[1] - who.position[1]
        return {(round(x + dx, 4), round(y + dy, 4)) for x, y in who.cells}

    def _search(self, start: Spot, goal: Point) -> list[Spot] | None:
        """Finds the shortest way by A*, over the centers of squares."""
        ways, walked, waiting = {start: [start]}, {start: 0.0}, [(0.0, start)]
        while waiting and len(ways) < _MOST_SQUARES:
            here = heapq.heappop(waiting)[1]
            if math.dist(here, goal) < 1.5 and self._is_open(here, here.moved(goal)):
                return ways[here]
            for step in self._neighbors(here):
                length = walked[here] + math.dist(here, step)
                if length < walked.get(step, math.inf) - 1e-9:
                    walked[step], ways[step] = length, [*ways[here], step]
                    heapq.heappush(waiting, (round(length + math.dist(step, goal), 6), step))
        return None

    def _neighbors(self, here: Spot) -> list[Spot]:
        key = ((here[0], here[1]), here.elevation, here.level)
        if key not in self._steps:
            grid = self._snapshot.grid
            around = (next(grid.scatter(here, here, face, 1)) for face in range(1, 9))
            steps = dict.fromkeys(here.moved((round(x, 4), round(y, 4))) for x, y in around)
            self._steps[key] = [step for step in steps if self._is_open(here, step)]
        return self._steps[key]

    def _is_open(self, here: Spot, there: Spot) -> bool:
        left, top, right, bottom = self._box
        inside = left <= there[0] <= right and top <= there[1] <= bottom
        return inside and not self._board().sight_along(here, there).covered


def _position(who: Fighter, center: Point) -> Point:
    return center[0] - who.token.width / 2, center[1] - who.token.height / 2
