"""The map, in meters: chosen squares (G1), areas (G2), shielding (G5) and scatter (G6)."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

from rules.core.board import footprints
from rules.core.board.footprints import Place
from rules.core.board.measure import MAX_WALK
from rules.core.board.shelter import sealing, together
from rules.core.board.wall_faces import WallFaces
from rules.core.fighter import F, Fighter
from rules.core.geometry.grid import EPSILON
from rules.core.geometry.shapes import Shape, Spot
from rules.core.model import Point
from rules.core.outcome.questions import Given
from rules.core.scene.snapshot import Snapshot


class Board(WallFaces):
    """Map queries. A point with no height is placed by G1 for the current attack: see `aiming`."""

    def __init__(
        self,
        snapshot: Snapshot,
        answers: Mapping[str, Given],
        fighters: Mapping[str, Fighter] | None = None,
        game_square: float | None = None,
    ) -> None:
        super().__init__(snapshot, answers, game_square)
        self._fighters = fighters or {}
        self._thrower: Fighter | None = None
        self._options: object = None
        #: The elevation at which the latest area was aimed.
        self.aimed_height: float | None = None
        #: Where each plain point was last found to lie.
        self._spots: dict[Point, Spot] = {}

    def next_action(self) -> None:
        super().next_action()
        self.aiming(None)
        self.aimed_height = None

    # Where a chosen square lies

    def aiming(self, thrower: Fighter | None, options: object = None) -> None:
        """Says whose attack comes next. The engine calls it before it plans any verb."""
        self._thrower, self._options, self._spots = thrower, options, {}

    def spot(self, place: Place) -> Spot:
        if isinstance(place, Fighter | Spot):
            return super().spot(place)
        return self._spots.get(place) or self.locate(place)

    def locate(self, square: Point, *, radius: float = 0, side: float = 0) -> Spot:
        """G1: finds where `square` lies, as the center of a blast of `radius` or of `side`."""
        if isinstance(square, Spot):
            return square
        if radius:
            under = Shape(kind="circle", origin=square, size=radius / self.square)
        else:
            under = Shape(kind="square", origin=square, size=side / self.square if side else 1)
        spot = self._spots[square] = self._lying(under, self._thrower, None)[0].moved(square)
        return spot

    def _lying(
        self, area: Shape, thrower: Fighter | None, passed_over: Fighter | None
    ) -> tuple[Spot, Fighter | None]:
        """Finds the height and level at which an area is aimed, and the token that decided it."""
        options = self._options if thrower is self._thrower else None
        height = getattr(options, "height", None)
        if height is None and (target := self._named_target(options)):
            return self.spot(target), target
        own = self.spot(thrower) if thrower else Spot(area.origin)
        step = self.grid.distance + EPSILON
        under = [w for w in self._under(area, self._fighters.values()) if w is not passed_over]
        if height is not None:
            there = (who for who in under if abs(who.token.elevation - height) <= step)
            who = min(there, key=lambda who: abs(who.token.elevation - height), default=None)
            return Spot(area.origin, height, who.token.level if who else own.level), who
        reached = (
            who
            for who in under
            if not thrower
            or (who.token.level == own.level and who.token.elevation <= own.elevation + step)
        )
        who = max(reached, key=lambda who: who.token.elevation, default=None)
        return (self.spot(who) if who else own), who

    def _named_target(self, options: object) -> Fighter | None:
        if getattr(options, "at", None) is not None:
            return None
        named = getattr(options, "target", None) or next(iter(getattr(options, "targets", ())), "")
        return self._fighters.get(named)

    # Areas

    def circle(self, center: Point, radius: float) -> Shape:
        """Places a sphere."""
        spot = self.locate(center, radius=radius)
        return self._placed(spot, kind="circle", size=radius / self.square)

    def box(self, center: Point, side: float) -> Shape:
        """Places a cube."""
        return self._placed(self.locate(center, side=side), kind="square", size=side / self.square)

    def _placed(self, spot: Spot, **keys: Any) -> Shape:
        self._spots[spot[0], spot[1]], self.aimed_height = spot, spot.elevation
        return Shape(origin=spot, elevation=spot.elevation, levels=(spot.level,), **keys)

    def cone(self, shooter: Fighter, toward: Place, length: float, angle: float) -> Shape:
        return self._pointed(shooter, toward, length, kind="cone", angle=angle)

    def line(self, shooter: Fighter, toward: Place, width: float, length: float | None) -> Shape:
        """Places a line from the shooter. With no `length`, it ends at `toward`."""
        return self._pointed(shooter, toward, length, kind="line", width=width / self.square)

    def _pointed(self, shooter: Fighter, toward: Place, length: float | None, **keys: Any) -> Shape:
        """Places a cone or line, whose axis climbs or falls to what it is aimed at."""
        (x, y), end = shooter.center, footprints.center(toward)
        flat = Shape(
            origin=(x, y),
            size=math.dist((x, y), end) if length is None else length / self.square,
            direction=math.degrees(math.atan2(end[1] - y, end[0] - x)) % 360,
            **keys,
        )
        aimed_at = toward if isinstance(toward, Fighter) else None
        if isinstance(toward, Fighter | Spot):
            aim = self.spot(toward)
        else:
            aim, aimed_at = self._lying(flat, shooter, passed_over=shooter)
        self.aimed_height = aim.elevation
        token, square = shooter.token, self.grid.distance
        run = max(flat.along(aimed_at.center if aimed_at else end), 0.5)
        slope = (aim.elevation - token.elevation) / square / run
        # Range is measured from a big shooter's nearest square (G1), and a length is too.
        edge = footprints.nearest(self.grid, shooter, end)[0]
        ahead = max(flat.along(edge), 0) if max(token.width, token.height) > 1 else 0
        shape = flat.but(
            elevation=token.elevation,
            slope=round(slope, 6),
            levels=tuple(dict.fromkeys((token.level, aim.level))),
            size=flat.size if length is None else ahead + flat.size / math.hypot(1, slope),
        )
        self._spots[shape.origin] = self.spot(shape.spot)
        return shape

    def inside(self, shape: Shape, fighters: Iterable[F]) -> list[F]:
        """G2, G5: picks the `fighters` that the area reaches. Leave out whoever it starts from."""
        return [who for who in self.held(shape, fighters) if not self._shields(shape, who)]

    def catches(self, blast: Shape, who: Fighter) -> bool:
        """Whether a blast reaches a token, or any part of the wall that `who` stands in for."""
        return bool(self.face_in(blast, who.wall.wall) if who.wall else self.inside(blast, [who]))

    def shielded(self, shape: Shape, fighters: Iterable[F]) -> list[F]:
        """G5: picks the `fighters` that the area would hold but for solid walls or a hull."""
        return [who for who in self.held(shape, fighters) if self._shields(shape, who)]

    def held(self, shape: Shape, fighters: Iterable[F]) -> list[F]:
        """G2, G7, G8: picks the `fighters` in the shape and on its level, whatever the walls."""
        under = self._under(shape, fighters)
        if (floor := shape.elevation) is None:
            return under
        self._spots[shape.origin] = self.spot(shape.spot)

        def reached(who: Fighter) -> bool:
            low = (who.token.elevation - floor) / self.grid.distance
            high = low + max(who.token.width, who.token.height)
            return any(shape.contains(at) and shape.reaches(at, low, high) for at in who.cells)

        return [who for who in under if who.token.level in shape.levels and reached(who)]

    def _under(self, shape: Shape, fighters: Iterable[F]) -> list[F]:
        """Picks the creatures that the shape covers as seen from above."""
        near = footprints.near(fighters, [shape.origin], shape.size + shape.width)
        creatures = (who for who in near if not (who.token.scenery or who.left_out))
        return [who for who in creatures if any(map(shape.contains, who.cells))]

    def _shields(self, shape: Shape, who: Fighter) -> bool:
        if sealing(who):
            return True
        if not self.has_walls:
            return False
        origin = shape.spot
        if shape.elevation is None:
            origin = self.spot(who).moved(origin)
        return self._view(self._body(origin, wide=False), self._body(who)).sight.blocked == 4

    # What is in the way

    def between(self, shooter: Fighter, target: Fighter, others: Iterable[F]) -> list[F]:
        """Finds the creatures whose space the line of fire passes through, not over or under."""
        near = (w for w in footprints.near(others, (shooter, target)) if w not in (shooter, target))
        return [who for who in near if self._in_the_way(who, shooter, target)]

    def _in_the_way(self, who: Fighter, shooter: Fighter, target: Fighter) -> bool:
        x, y, dx, dy, floor, tall, level = self._body(who)
        a, b, square = shooter.center, target.center, self.grid.distance
        if who.left_out or not footprints.pierced(a, b, (x - dx, y - dy, x + dx, y + dy)):
            return False
        if who.token.scenery or level not in (shooter.token.level, target.token.level):
            return False
        if together(who, shooter) or together(who, target):  # V2: only the shelter counts.
            return False
        before, after = math.dist(a, (x, y)), math.dist((x, y), b)
        start, end = shooter.token.elevation, target.token.elevation
        height = start + (end - start) * before / (before + after) + square / 2
        return 0 <= height - floor <= max(tall, square)

    def scatter(self, thrower: Place, aim: Point, face: int, distance: float) -> Spot:
        """G6: finds where a throw lands that misses `aim` by `distance` meters."""
        count = min(math.floor(distance / self.square + 0.5), MAX_WALK)
        here = self.spot(aim)
        for square in self.grid.scatter(footprints.center(thrower), aim, face, count):
            if self.sight_along(here, here.moved(square)).blocked:
                break
            here = here.moved(square)
        return here
