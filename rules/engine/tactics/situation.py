"""What a token knows as it chooses: its foes, the squares worth weighing, and the risk on each."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from rules.core import Point, Ruleset, Shape, conditions
from rules.core.board.shelter import carriers, sealing, sheltering
from rules.core.common.overwatch import Overwatch
from rules.core.common.smoke import Smoke
from rules.core.fight import AnyFight
from rules.core.fighter import IN_COVER, Fighter
from rules.core.geometry.grid import EPSILON
from rules.core.scene.snapshot import Tactics
from rules.engine.tactics.arms import Arms, Loadout, Target
from rules.engine.tactics.choice import SoFar
from rules.engine.tactics.forecasts import Forecasts
from rules.engine.tactics.terrain import Frame, Line, Terrain, path_to

#: A token weighs this many foes: those in view first, and of them the nearest.
_FOES_WEIGHED = 3
#: It tries this many of the nearest squares beside a wall that are open, covered and hidden.
_SHELTERS = (1, 3, 2)
#: It looks for a square no farther off than this, whatever its speed.
_FARTHEST = 12
#: After this many rounds in which nobody was hurt, everyone presses the attack.
_PATIENCE = 2
#: The risk of ending the turn where a grenade lies.
_IN_A_BLAST = 1.0
#: A foe this near, in squares, may get an attack of opportunity at a walker.
_THREATENED = 2
#: What each square of a walk costs, so that nobody walks for nothing.
_A_STEP = 0.0005


class Knowledge(NamedTuple):
    """What has been worked out about a scene, for every turn that is chosen on it."""

    terrain: Terrain
    forecasts: Forecasts
    arms: Callable[[str, Loadout, frozenset[str]], Arms]


class Foe(NamedTuple):
    who: Fighter
    frame: Frame
    at: Point
    target: Target
    #: It has cover that no wall gives: the table's mark, or a vehicle.
    sheltered: bool


class Square(NamedTuple):
    """A place to stand."""

    at: Point
    #: Empty for where the token is.
    path: tuple[Point, ...] = ()
    #: The most attacks that the walk there leaves. None if it costs nothing.
    attacks: int | None = None


def is_there_for(who: Fighter, other: Fighter) -> bool:
    """Whether the side of `who` knows of `other`: not if that is a hidden or invisible stranger."""
    return other.allied_with(who) or not (other.token.hidden or conditions.has(other, "invisible"))


def _has_shelter(who: Fighter) -> bool:
    return who.has(IN_COVER) or bool(who.vehicle and sheltering(who))


class Situation:
    def __init__(
        self,
        known: Knowledge,
        fight: AnyFight,
        who: Fighter,
        standing: Mapping[str, Fighter],
        tactics: Tactics,
        so_far: SoFar,
    ) -> None:
        self.terrain, self.forecasts, self._arms = known
        self.fight, self.who, self.standing, self.so_far = fight, who, standing, so_far
        self.ground, self.frame = self.terrain.ground(fight), self.terrain.frame(who)
        self.kind, self.here = self.forecasts.kind[who.id], Square(who.position)
        self.pressing = so_far.quiet_rounds >= _PATIENCE
        self.careful = tactics == "careful" and not self.pressing
        side = who.token.side
        strangers = [other for other in standing.values() if other.token.side != side]
        #: How many of its side are up, itself too.
        self.friends = len(standing) - len(strangers)
        #: The foes that are up and known of, the nearest first.
        self.foes = [other for other in strangers if is_there_for(who, other)]
        center = who.center
        self.foes.sort(key=lambda foe: math.dist(center, foe.center))
        self.carried = fight.carried(who)
        self.ready = [w for w in self.carried if fight.ruleset.weapon_ready(fight, who, w)]
        self._risks: dict[Point, float] = {}

    # Weapons

    def attacks_with(self, weapon: Any) -> int:
        """Counts the attacks left. A ruleset that does not count them gets one a turn."""
        ruleset = self.fight.ruleset
        if self.so_far.attacked and type(ruleset).attacks_left is Ruleset.attacks_left:
            return 0
        return len(ruleset.routine(self.fight, self.who, weapon))

    @cached_property
    def arms(self) -> Arms:
        """What it can still do in this turn."""
        loadout = tuple((weapon.id, self.attacks_with(weapon)) for weapon in self.ready)
        return self._arms(self.kind, loadout, frozenset(self.who.holdings.statuses))

    def rested(self, weapons: Iterable[Any]) -> Arms:
        """Gives what it could do with these weapons in a later turn."""
        attacks = self.forecasts.attacks(self.kind)
        return self._arms(self.kind, tuple((w.id, attacks[w.id]) for w in weapons), frozenset())

    def arms_of(self, foe: Foe) -> Arms:
        """Gives what a foe can do in its next turn. Nobody can see that its gun is empty."""
        loadout = tuple(self.forecasts.attacks(foe.target.kind).items())
        return self._arms(foe.target.kind, loadout, frozenset(foe.who.holdings.statuses))

    # Foes

    def foe(self, who: Fighter) -> Foe:
        target = Target(self.forecasts.kind[who.id], who.hp)
        return Foe(who, self.terrain.frame(who), who.position, target, _has_shelter(who))

    @cached_property
    def exposed(self) -> list[Fighter]:
        """The foes that no hull keeps from harm."""
        return [foe for foe in self.foes if not (foe.vehicle and sealing(foe, self.who))]

    @cached_property
    def weighed(self) -> list[Foe]:
        """The few foes by which squares are judged."""
        line, frame, here = self.ground.line, self.terrain.frame, self.here.at
        in_view = (
            foe
            for foe in self.exposed
            if not line(self.frame, here, frame(foe), foe.position).blocked
        )
        firsts = dict.fromkeys([*islice(in_view, _FOES_WEIGHED), *self.exposed])
        return [self.foe(who) for who in islice(firsts, _FOES_WEIGHED)]

    def line_to(self, foe: Foe, at: Point) -> Line:
        line = self.ground.line(self.frame, at, foe.frame, foe.at)
        return line._replace(covered=True) if foe.sheltered else line

    def harm_from(self, square: Square) -> float:
        """Gives the most that it could do to one foe from a square, in this turn."""
        best, harm = 0.0, self.arms.harm
        for foe in self.weighed:
            # The line back is needed for the risk anyway, and saves drawing this one.
            if self.careful and self.ground.line(foe.frame, foe.at, self.frame, square.at).blocked:
                continue
            squares, covered, blocked = self.line_to(foe, square.at)
            if not blocked:
                best = max(best, harm(foe.target, squares, covered, square.attacks))
        return best

    # Risk

    @cached_property
    def as_target(self) -> Target:
        return Target(self.kind, self.who.hp)

    @cached_property
    def stakes(self) -> float:
        """What harm to it counts for against harm to a foe. The few can spare less."""
        return min(max(len(self.foes) / self.friends, 0.5), 4)

    @cached_property
    def _threats(self) -> list[tuple[Foe, Arms]]:
        return [(foe, self.arms_of(foe)) for foe in self.weighed]

    def threat(self, at: Point) -> float:
        """Gives the harm that it expects on a square before its next turn."""
        harm, sheltered = 0.0, at == self.here.at and _has_shelter(self.who)
        for foe, arms in self._threats:
            line = self.ground.line(foe.frame, foe.at, self.frame, at)
            harm += arms.threat(self.as_target, line._replace(covered=True) if sheltered else line)
        # The foes that are weighed stand for all, and share their fire among its side.
        return harm / max(len(self._threats), 1) * self.stakes

    @cached_property
    def _blasts(self) -> list[Shape]:
        """The areas on which something is yet to go off."""
        memory = self.fight.memory
        if not (areas := memory.areas()):
            return []
        harmless = {fact.area for *_, fact in memory.every(Smoke, Overwatch)}
        live = (area.shape for name, area in areas.items() if area.live and name not in harmless)
        return [shape for shape in live if shape.kind in ("circle", "square")]

    def _in_a_blast(self, at: Point) -> bool:
        cells = self.frame.cells
        return any(b.contains((at[0] + x, at[1] + y)) for b in self._blasts for x, y in cells)

    @cached_property
    def _opportunities(self) -> float:
        """The harm that it invites by walking away from the foes beside it."""
        if "opportunity" not in self.fight.ruleset.questions:
            return 0
        lines = ((arms, self.line_to(foe, self.here.at)) for foe, arms in self._threats)
        near = ((a, line) for a, line in lines if line.squares <= _THREATENED and not line.covered)
        return sum(arms.harm(self.as_target, line.squares, False, 1) for arms, line in near)

    def cost(self, square: Square) -> float:
        """Gives what ending the turn on a square takes off a score."""
        if (risk := self._risks.get(square.at)) is None:
            risk = _A_STEP * len(square.path)
            if self.careful:
                provoked = self._opportunities if square.attacks is not None else 0
                risk += self.threat(square.at) + provoked
                risk += _IN_A_BLAST if self._blasts and self._in_a_blast(square.at) else 0
            self._risks[square.at] = risk
        return risk

    # Squares

    @cached_property
    def walks(self) -> list[tuple[float, int | None]]:
        """The walks that are open to it, in squares, with the attacks that each leaves."""
        fight, who = self.fight, self.who
        crewing = who.vehicle and who.vehicle.id in self.standing
        if self.so_far.walked or crewing:
            return []
        square = fight.board.square
        return [(meters / square, attacks) for meters, attacks in fight.ruleset.walks(fight, who)]

    @cached_property
    def _in_the_way(self) -> tuple[set[Point], set[Point]]:
        """The squares on which it cannot stop, and those of foes, which it cannot pass either."""
        who, fight = self.who, self.fight
        taken: set[Point] = set()
        held: set[Point] = set()
        others = (o for o in fight.fighters.values() if o is not who and not o.token.scenery)
        for other in others:
            upright = (
                other.id in self.standing or other.token.is_vehicle or not fight.is_down(other)
            )
            if not upright or other.token.level != who.token.level or who in carriers(other):
                continue
            if is_there_for(who, other):
                squares = self.terrain.frame(other).squares(other.position)
                taken |= squares
                if other.id in self.standing and not other.allied_with(who):
                    held |= squares
        return taken, held - self.frame.squares(self.here.at)

    def is_free(self, at: Point) -> bool:
        return self._in_the_way[0].isdisjoint(self.frame.squares(at))

    def can_pass(self, at: Point) -> bool:
        return self._in_the_way[1].isdisjoint(self.frame.squares(at))

    def square(self, path: tuple[Point, ...], length: float) -> Square | None:
        """Gives the square at the end of a path, unless that is too long or ends on somebody."""
        for squares, attacks in self.walks:
            if length <= squares + EPSILON:
                return Square(path[-1], path, attacks) if self.is_free(path[-1]) else None
        return None

    @cached_property
    def squares(self) -> list[Square]:
        """The squares worth weighing, its own first."""
        if not (self.walks and self.weighed):
            return [self.here]
        pace = self.fight.ruleset.pace(self.who) / self.fight.board.square
        limit = round(min(self.walks[-1][0], pace, _FARTHEST), 6)
        reached = self.ground.reach(self.frame, self.here.at, limit)
        found = {self.here.at: self.here}

        def open_to_it(places: Iterable[Point]) -> Iterator[Square]:
            for at in places:
                if at not in found and self.is_free(at):
                    path = path_to(reached, at)
                    if all(map(self.can_pass, path)) and (to := self.square(path, reached[at][0])):
                        yield to

        for places, most in self._promising(limit):
            found |= {square.at: square for square in islice(open_to_it(places), most)}
        return list(found.values())

    def _promising(self, limit: float) -> Iterator[tuple[Iterable[Point], int]]:
        """Yields rows of positions, each with how many of its first free ones to weigh."""
        ground, start, first = self.ground, (self.frame, self.here.at, limit), self.weighed[0]
        for foe in self.weighed[:2] if self.arms.ways else ():
            now = self.line_to(foe, self.here.at).squares
            if (best := self.arms.best_range(foe.target, now, math.floor(limit))) != now:
                ring = ground.ring(*start, foe.frame, foe.at, best)
                yield (at for at in ring if not self.line_to(foe, at).blocked), 1
        unseen = self.line_to(first, self.here.at).blocked
        if self.careful or (unseen and self.arms.ways):
            opened, covered, hidden = ground.shelters(*start, first.frame, first.at)
            yield opened, _SHELTERS[0] * unseen
            yield covered, _SHELTERS[1]
            yield hidden, _SHELTERS[2] * self.careful
        if self.careful:
            back = self.line_to(first, self.here.at).squares + math.floor(limit) - 1
            yield ground.ring(*start, first.frame, first.at, back), 1
            if self._blasts and self._in_a_blast(self.here.at):
                yield (at for at in ground.reach(*start) if not self._in_a_blast(at)), 3
