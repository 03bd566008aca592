"""Finds where a token can walk to among the others, and picks the squares worth weighing."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice

from rules.core import Point
from rules.core.board.shelter import one_carries
from rules.core.geometry.grid import EPSILON
from rules.engine.tactics.situation import Opponent, Situation, Square
from rules.engine.tactics.terrain import path_to

#: It looks for a square no farther off than this, whatever its speed.
_FARTHEST = 12
#: It walks this far at most to fire past a creature.
_A_SIDESTEP = 2
#: Of the squares with a wall on the foe's side, it weighs this many that are covered, and hidden.
_COVERS, _HIDING_PLACES = 3, 2
#: It seeks no shelter from a risk that is less than this share of its own best attack.
_TRIFLING = 0.03
#: It falls back from a gun over open ground only if that leaves less than this share of the risk.
_FAR_OFF = 0.25

Path = tuple[Point, ...]
#: Squares, and how many of the first of them to weigh.
_Row = tuple[Iterable[Square], int]


class Squares:
    def __init__(self, now: Situation) -> None:
        self._now, fight, who = now, now.fight, now.who
        aboard = who.token.riding or (who.vehicle and who.vehicle.id in now.standing)
        left = () if now.so_far.walked or aboard else fight.ruleset.walks(fight, who)
        #: The walks that are open to it, in squares, with the attacks that each leaves.
        self.walks = [(meters / fight.board.square, attacks) for meters, attacks in left]
        self.longest = self.walks[-1][0] if left else 0
        #: How far it looks for a square to fight from.
        self.pace = min(self.longest, _FARTHEST)
        if left:
            self.pace = round(min(self.pace, fight.ruleset.pace(who) / fight.board.square), 6)

    # Walking among the others

    @cached_property
    def _in_the_way(self) -> tuple[set[Point], frozenset[Point]]:
        """The squares on which it cannot stop, and those that it cannot pass either."""
        now, taken, held = self._now, set[Point](), set[Point]()
        who, fight, far = now.who, now.fight, 1.5 * self.longest + 2 * now.frame.span
        for other in fight.fighters.values():
            token, is_up = other.token, other.id in now.standing
            if math.dist(other.position, now.here.at) > far + token.width + token.height:
                continue
            if not (is_up or token.is_vehicle or not (token.scenery or fight.is_down(other))):
                continue
            if other is who or token.level != who.token.level:
                continue
            rides = (who.vehicle or other.vehicle) and one_carries(who, other)
            if not (rides and other.vehicle):
                taken |= (squares := now.terrain.frame(other).squares(other.position))
                if not rides and ((is_up and not other.allied_with(who)) or token.is_vehicle):
                    held |= squares
        return taken, frozenset(held - now.frame.squares(now.here.at))

    def round_the_others(self, way: Callable[[frozenset[Point]], Path]) -> Path:
        """Finds a way, and finds it again round any foes or vehicles that bar this turn's part."""
        route = way(frozenset())
        if all(map(self.can_pass, route[: math.ceil(self.longest) + 1])):
            return route
        return way(self._in_the_way[1]) or route

    def is_free(self, at: Point) -> bool:
        return self._in_the_way[0].isdisjoint(self._now.frame.squares(at))

    def can_pass(self, at: Point) -> bool:
        return self._in_the_way[1].isdisjoint(self._now.frame.squares(at))

    def at_the_end_of(self, path: Path, length: float) -> Square | None:
        """Gives the square that a path leads to, unless that is too long or ends on somebody."""
        for squares, attacks in self.walks:
            if length <= squares + EPSILON:
                return Square(path[-1], path, attacks) if self.is_free(path[-1]) else None
        return None

    def _by_a_detour(self, at: Point) -> Square | None:
        """Gives a square with the way there round foes and vehicles, if there is one."""
        now = self._now
        reached = now.ground.reach(now.frame, now.here.at, self.pace, False, self._in_the_way[1])
        return self.at_the_end_of(path_to(reached, at), reached[at][0]) if at in reached else None

    def among(self, places: Iterable[Point]) -> Iterator[Square]:
        """Yields those of some positions within its `pace` that it can walk to."""
        now, (taken, held) = self._now, self._in_the_way
        for at in places:
            if at != now.here.at and taken.isdisjoint(now.frame.squares(at)):
                path, length, passed = now.ground.way(now.frame, now.here.at, self.pace, at)
                if square := (
                    self.at_the_end_of(path, length)
                    if held.isdisjoint(passed)
                    else self._by_a_detour(at)
                ):
                    yield square

    def ring(self, foe: Opponent, squares: int) -> Iterator[Point]:
        """Yields the positions within its `pace` that are so far from a token and in line."""
        now = self._now
        ring = now.ground.ring(now.frame, now.here.at, self.pace, foe.frame, foe.at, squares)
        return (at for at in ring if not now.line_to(foe, at).blocked)

    def farthest_from(self, foe: Opponent) -> Iterator[Square]:
        now = self._now
        return self.among(now.ground.away_from(now.frame, now.here.at, self.pace, foe.at))

    def out_of_reach(self) -> Iterator[Square]:
        """Yields the free steps out of every foe's reach, if it is careful and within any."""
        now = self._now
        if now.careful and self.walks and now.provoked([now.here.at]):
            steps = self.among(now.ground.reach(now.frame, now.here.at, min(self.pace, 1.5)))
            yield from (s for s in steps if s.attacks is None and not now.provoked([s.at]))

    # The squares worth weighing

    @cached_property
    def promising(self) -> list[Square]:
        """The squares worth weighing, its own first."""
        found = {self._now.here.at: self._now.here}
        for squares, most in self._rows() if self.walks and self._now.weighed else ():
            found |= {square.at: square for square in islice(squares, most)}
        return list(found.values())

    def _rows(self) -> Iterator[_Row]:
        now, first = self._now, self._now.weighed[0]
        trifling = _TRIFLING * now.later.at_best(first.target)[0]
        in_danger = now.careful and now.cost(now.here) > trifling
        if now.arms.ways:
            yield from self._to_fire_from(first, in_danger)
        if in_danger:
            yield from self._to_shelter_in(first)
        if now.careful and now.blasts and now.in_a_blast(now.here.at):
            reached = now.ground.reach(now.frame, now.here.at, self.pace)
            yield self.among(at for at in reached if not now.in_a_blast(at)), 3

    def _to_fire_from(self, first: Opponent, in_danger: bool) -> Iterator[_Row]:
        """Yields squares at its best range, and those that give it a line or a clearer one."""
        now, here = self._now, self._now.here.at
        for foe in now.weighed[:2]:
            squares = now.line_to(foe, here).squares
            best = now.arms.best_range(foe.target, squares, math.floor(self.pace))
            if best != squares:
                yield self.among(self.ring(foe, best)), 1
                if in_danger:
                    ring = self.ring(foe, best)
                    yield self.among(at for at in ring if now.line_from(foe, at).covered), 1
        if now.is_screened(first, here):
            aside = now.ground.reach(now.frame, here, min(self.pace, _A_SIDESTEP))
            yield self.among(at for at in aside if not now.shot_at(first, at).covered), 1
        if now.line_to(first, here).blocked:
            exposed, covered, _ = self._shelters(first, self.pace)
            yield from ((self.among(exposed), 1), (self.among(covered), _COVERS))
        if in_danger:
            covered = self._shelters(first, self.pace)[1]
            yield self.among(at for at in covered if not now.shot_at(first, at).covered), 2

    def _to_shelter_in(self, first: Opponent) -> Iterator[_Row]:
        """Yields squares out of reach and in cover. The `wary` also hide and fall back."""
        now, (_, covered, hidden) = self._now, self._shelters(first, self.pace)
        yield self.out_of_reach(), 2
        yield self.among(covered), _COVERS
        for foe in now.weighed[1:]:
            yield self.among(self._shelters(foe, self.pace)[1]), 1
        if now.wary:
            yield self.among(hidden), _HIDING_PLACES
            line = now.line_from(first, now.here.at)
            if not (covered or line.covered):
                yield self._toward_cover(first), 2
            farther = line._replace(squares=line.squares + math.floor(self.pace))
            near, far = (first.arms.threat(now.itself, one) for one in (line, farther))
            if far < _FAR_OFF * near or first.arms.reach(now.itself):
                yield self.farthest_from(first), 1

    def _toward_cover(self, foe: Opponent) -> Iterator[Square]:
        """Yields the first leg of the way to each of the nearest covers within two walks."""
        limit = min(2 * self.pace, _FARTHEST)
        return self._first_legs(self._shelters(foe, limit)[1], limit)

    def toward_hiding(self) -> Iterator[Square]:
        """Yields the first leg of the way to each place that its foes have no line to."""
        now = self._now
        walled = now.ground.beside_walls(now.frame, now.here.at, _FARTHEST) if self.walks else ()
        free = (at for at, _ in walled if self.is_free(at))
        unseen = (at for at in free if all(now.line_from(f, at).blocked for f in now.weighed))
        return self._first_legs(unseen, _FARTHEST)

    def _first_legs(self, covers: Iterable[Point], limit: float) -> Iterator[Square]:
        now = self._now
        for cover in covers:
            reached = now.ground.reach(now.frame, now.here.at, limit)
            way = reversed(path_to(reached, cover))
            leg = self.among(at for at in way if reached[at][0] <= self.pace)
            yield from (square._replace(toward=cover) for square in islice(leg, 1))

    def _shelters(self, foe: Opponent, limit: float) -> tuple[list[Point], ...]:
        now = self._now
        return now.ground.shelters(now.frame, now.here.at, limit, foe.frame, foe.at)
