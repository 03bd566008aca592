"""G1, G4 and G7: how far apart two places are, and what the walls do between them."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from rules.core.board import footprints
from rules.core.board.footprints import Place
from rules.core.board.shelter import sealing, sheltering
from rules.core.errors import RulesError
from rules.core.fighter import IN_COVER, F, Fighter
from rules.core.geometry import units
from rules.core.geometry.grid import EPSILON
from rules.core.geometry.shapes import Spot
from rules.core.geometry.sight import CLEAR, INSET, Body, Passing, Sight, View
from rules.core.model import Point
from rules.core.outcome.fields import choices
from rules.core.outcome.questions import Given, NeedsAnswers, Question
from rules.core.scene.snapshot import Snapshot
from rules.core.text import text

#: In squares.
MAX_WALK = 2000
#: The most walls that one action may look at, over all its lines. Real maps stay far below it.
MOST_WALLS = 25_000


class Measuring:
    """The measuring half of `Board`. Lengths go in and come out in meters."""

    def __init__(
        self, snapshot: Snapshot, answers: Mapping[str, Given], game_square: float | None
    ) -> None:
        self.grid, self._walls, self._answers = snapshot.grid, snapshot.walls, answers
        self._game_square, self.has_walls = game_square, bool(snapshot.walls.segments)
        #: It changes within a fight, as doors open and walls break.
        self.passable = snapshot.passable()
        self._viewed: set[tuple[Body, Body]] = set()
        self._walls_seen = 0

    def next_action(self) -> None:
        """Starts the count toward `MOST_WALLS` again."""
        self._viewed, self._walls_seen = set(), 0

    @cached_property
    def _unit(self) -> float:
        if (meters := self.grid.unit_in_meters(self._answers.get("unit"))) is None:
            words = text("core.ask.unit", unit=self.grid.unit, distance=self.grid.distance)
            offered = choices("core.unit", *units.METERS_IN)
            raise NeedsAnswers(Question.for_missing("unit", "G1", words, offered))
        return meters

    @cached_property
    def square(self) -> float:
        """The side of one of the scene's squares, in meters."""
        return self.grid.distance * self._unit

    def spot(self, place: Place) -> Spot:
        """Gives a token's center or a point, with its elevation and level."""
        if isinstance(place, Fighter):
            return Spot(place.center, place.token.elevation, place.token.level)
        return place if isinstance(place, Spot) else Spot(place)

    def _floor(self, place: Place) -> tuple[float, str | None]:
        held = place.token if isinstance(place, Fighter) else self.spot(place)
        return held.elevation, held.level

    # Distance

    def distance(self, a: Place, b: Place) -> float:
        """G1: measures the distance, rounded so that a limit met exactly compares as equal."""
        squares = self.grid.squares(*footprints.nearest(self.grid, a, b))
        rise = (self._floor(a)[0] - self._floor(b)[0]) * self._unit
        return round(math.hypot(squares * self.square, rise), 6)

    def adjacent(self, a: Place, b: Place) -> bool:
        """Whether their squares touch, diagonals too, with no floor or solid wall between."""
        return self._touching(a, b) and self._unparted(a, b)

    def within(self, a: Place, b: Place, reach: float) -> bool:
        """Whether they are in reach for melee or a reaction, with no floor or solid wall between.

        A reach of one of the game's squares takes in every adjacent square, diagonals too.
        """
        a_square = reach >= (self._game_square or self.square)
        near = self.distance(a, b) <= reach or (a_square and self._touching(a, b))
        return near and self._unparted(a, b)

    def near(self, fighters: Iterable[F], to: Iterable[Place], reach: float) -> list[F]:
        """Picks, by boxes alone, the `fighters` that may be `within` that reach of any of `to`."""
        return footprints.near(fighters, to, max(reach / self.square, 1))

    def _touching(self, a: Place, b: Place) -> bool:
        p, q = footprints.nearest(self.grid, a, b)
        if self.grid.is_hex:
            apart = self.grid.squares(p, q)
        else:
            apart = max(abs(p[0] - q[0]), abs(p[1] - q[1]))
        rise = abs(self._floor(a)[0] - self._floor(b)[0]) / self.grid.distance
        return max(apart, rise) <= 1 + EPSILON

    def _unparted(self, a: Place, b: Place) -> bool:
        if any(isinstance(place, Fighter) and place.left_out for place in (a, b)):
            return False
        if sealing(a, b) or sealing(b, a):
            return False
        return self._floor(a)[1] == self._floor(b)[1] and self.sight(a, b).blocked < 4

    def nearest_first(self, fighters: Iterable[F], origin: Place) -> list[F]:
        """Sorts `fighters` by their distance from `origin`. Ties keep their order."""
        return sorted(fighters, key=lambda who: self.distance(origin, who))

    def walk(self, path: Sequence[Point]) -> list[Point]:
        """Lists every position along `path`, a square at a time, from its first to its last."""
        if sum(math.dist(a, b) for a, b in pairwise(path)) > MAX_WALK:
            raise RulesError(text("core.error.long_walk", limit=MAX_WALK))
        return [path[0], *(step for a, b in pairwise(path) for step in self.grid.steps(a, b))]

    def path_length(self, path: Sequence[Point]) -> float:
        return round(sum(self.grid.squares(a, b) for a, b in pairwise(path)) * self.square, 6)

    # Walls

    def sight(self, shooter: Place, target: Place, passing: Passing = "shot") -> Sight:
        """G4: counts the stopped lines from the shooter's best corner. A point is its square.

        A target that is marked `in_cover`, or has a vehicle's cover (V2), has at least two of its
        lines covered. A sealed vehicle stops all four.
        """
        vehicle = sheltering(target, shooter)
        if vehicle and vehicle.token.shelter == "sealed":
            return Sight(blocked=4, covered=4, unseen=4, veiled=0)
        sight = self.view(shooter, target, passing).sight if self.has_walls else CLEAR
        if sight.covered < 2 and isinstance(target, Fighter) and (vehicle or target.has(IN_COVER)):
            return replace(sight, covered=2)
        return sight

    def glass_between(self, a: Place, b: Place) -> bool:
        """W1: whether glass, which a bullet passes, keeps a hand or a blade from `b`."""
        return self.sight(a, b, "hand").covered == 4 and self.sight(a, b, "blast").covered < 4

    def view(self, shooter: Place, target: Place, passing: Passing = "shot") -> View:
        """Draws the four lines that `sight` counts."""
        return self._view(self._body(shooter), self._body(target), passing)

    def sight_along(self, start: Place, end: Place) -> Sight:
        """Counts the one line between two centers four times. If covered, it stops a walker."""
        if not self.has_walls:
            return CLEAR
        return self._view(
            self._body(start, wide=False), self._body(end, wide=False), "walker"
        ).sight

    def _view(self, shooter: Body, target: Body, passing: Passing = "shot") -> View:
        view = self._walls.lines.view(shooter, target, self.passable, passing)
        # A remembered view counts too, so that the limit does not depend on earlier actions.
        if (shooter, target) not in self._viewed:
            self._viewed.add((shooter, target))
            self._walls_seen += view.walls
            if self._walls_seen > MOST_WALLS:
                raise RulesError(text("core.error.crowded"))
        return view

    def _body(self, place: Place, wide: bool = True) -> Body:
        """Gives the space that `place` fills, slightly shrunk. A hex does not fill its box."""
        token = place.token if isinstance(place, Fighter) else None
        width, height = (token.width, token.height) if token else (1, 1)
        wide = wide and not (isinstance(place, Fighter) and place.wall)  # A wall is met at a point.
        half = (0.3 if self.grid.is_hex else 0.5) * wide
        dx, dy = max(width * half - INSET, 0), max(height * half - INSET, 0)
        (x, y), (elevation, level) = footprints.center(place), self._floor(place)
        return Body(x, y, dx, dy, elevation, max(width, height) * self.grid.distance, level)
