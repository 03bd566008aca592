"""What a token knows as it chooses: its weapons, its foes, and the risk on each square."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import islice, product
from typing import Any, NamedTuple

from rules.core import Point, Ruleset, Shape, conditions
from rules.core.board.shelter import sealing, sheltering
from rules.core.common.overwatch import Overwatch
from rules.core.common.smoke import Smoke
from rules.core.fight import AnyFight
from rules.core.fighter import IN_COVER, Fighter
from rules.core.geometry.grid import EPSILON
from rules.core.ruleset import Aim
from rules.core.scene.snapshot import Tactics
from rules.engine.tactics.arms import Arms, Loadout
from rules.engine.tactics.choice import SoFar
from rules.engine.tactics.forecasts import Forecasts, Target
from rules.engine.tactics.terrain import FireLine, Frame, Terrain

#: A token weighs this many foes: those in view first, and of them the nearest.
_FOES_WEIGHED = 3
#: It looks for a line to this many of the nearest.
_FOES_LOOKED_FOR = 10
#: After this many rounds in which nobody was hurt, everyone presses the attack.
_PATIENCE = 2
#: What harm to a careful token counts for, and what it still does once it presses the attack.
_CARE, _CARE_WHEN_PRESSING = 1.0, 0.2
#: The risk of ending the turn where a grenade lies.
_IN_A_BLAST = 1.0
#: In squares. A foe this near may get an attack of opportunity at a walker.
_PASSES_BY = 9
#: In squares. A friend whose center is this near to a foe may be in a melee with it.
_BESIDE = 2
#: What cover that is one more walk away is worth, as a share of having it now.
_NEXT_TURN = 0.7
#: Nobody walks for next to nothing: a walk adds this share to the risk, and each square this much.
_A_WALK, _A_STEP = 0.03, 0.00003


class Knowledge(NamedTuple):
    """What has been worked out about a scene, for every turn that is chosen on it."""

    terrain: Terrain
    #: By token.
    kinds: Mapping[str, str]
    forecasts: Forecasts
    #: Takes a kind, its loadout or None for all that it carries, and its statuses.
    arms: Callable[[str, Loadout | None, frozenset[str]], Arms]


class Opponent(NamedTuple):
    who: Fighter
    frame: Frame
    at: Point
    target: Target
    #: It has cover that no wall gives: the table's mark, or a vehicle.
    sheltered: bool
    #: What it can do in its next turn. Nobody can see that its gun is empty.
    arms: Arms


class Square(NamedTuple):
    """A place to stand."""

    at: Point
    #: Empty for where the token is.
    path: tuple[Point, ...] = ()
    #: The most attacks that the walk there leaves. None if it costs nothing.
    attacks: int | None = None
    #: The cover that it is on the way to, which another walk will reach.
    toward: Point | None = None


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
        self.terrain, self._kinds, self.forecasts, self._arms = known
        self.fight, self.who, self.standing, self.so_far = fight, who, standing, so_far
        self.ground, self.frame = self.terrain.ground(fight), self.terrain.frame(who)
        self.kind, self.here = self._kinds[who.id], Square(who.position)
        self.pressing = so_far.quiet_rounds >= _PATIENCE
        #: It takes cover. Only the `wary` also hide, fall back, suppress and wait.
        self.careful = tactics == "careful"
        self.wary = self.careful and not self.pressing
        self.carried = fight.carried(who)
        self.ready = [w for w in self.carried if fight.ruleset.weapon_ready(fight, who, w)]
        self._risks: dict[Square, float] = {}

    # Weapons

    def attacks_with(self, weapon: Any) -> int:
        """Counts the attacks left. Where they are not counted, a turn has one."""
        fight, ruleset = self.fight, self.fight.ruleset
        counted = type(ruleset).attacks_left is not Ruleset.attacks_left
        if self.so_far.attacked and not (counted and fight.in_combat(self.who)):
            return 0
        return len(ruleset.routine(fight, self.who, weapon))

    @cached_property
    def arms(self) -> Arms:
        """What it can still do in this turn."""
        loadout = tuple((weapon.id, self.attacks_with(weapon)) for weapon in self.ready)
        return self._arms(self.kind, loadout, frozenset(self.who.holdings.statuses))

    @cached_property
    def later(self) -> Arms:
        """What it could do in a later turn with the weapons that are ready."""
        return self.rested(self.ready)

    def rested(self, weapons: Iterable[Any]) -> Arms:
        """Gives what it could do with these weapons in a later turn."""
        attacks = self.forecasts.attacks(self.kind)
        return self._arms(self.kind, tuple((w.id, attacks[w.id]) for w in weapons), frozenset())

    @cached_property
    def aims(self) -> dict[str, Aim]:
        """By weapon: what a round of aiming would add, or has."""
        fight = self.fight
        return {w.id: aim for w in self.ready if (aim := fight.ruleset.aiming(fight, self.who, w))}

    @cached_property
    def bonuses(self) -> dict[tuple[str, str], int]:
        """By weapon and foe: what its aim adds to an attack, and a friend in the melee takes."""
        fight, side = self.fight, self.who.token.side
        found = {(gun, aim.target): aim.bonus for gun, aim in self.aims.items() if aim.target}
        if type(fight.ruleset).into_melee is not Ruleset.into_melee:
            friends = [w.center for w in self.standing.values() if w.token.side == side]
            for foe, weapon in product((foe.who for foe in self.weighed), self.ready):
                if min(map(partial(math.dist, foe.center), friends)) < _BESIDE + foe.token.width:
                    added = fight.ruleset.into_melee(fight, self.who, weapon, foe)
                    found[weapon.id, foe.id] = found.get((weapon.id, foe.id), 0) + added
        return found

    # Foes

    @cached_property
    def friends(self) -> int:
        """How many of its side are up, itself too."""
        side = self.who.token.side
        return [other.token.side for other in self.standing.values()].count(side)

    @cached_property
    def foes(self) -> list[Fighter]:
        """The foes that are up and behind no hull, the nearest first."""
        who, side, center = self.who, self.who.token.side, self.who.center
        others = (other for other in self.standing.values() if other.token.side != side)
        exposed = (foe for foe in others if not (foe.vehicle and sealing(foe, who)))
        return sorted(exposed, key=lambda foe: math.dist(center, foe.center))

    def as_target(self, who: Fighter) -> Target:
        return Target(self._kinds[who.id], who.hp, frozenset(conditions.of(who)))

    def foe(self, who: Fighter) -> Opponent:
        target = self.as_target(who)
        arms = self._arms(target.kind, None, target.statuses)
        return Opponent(who, self.terrain.frame(who), who.position, target, _has_shelter(who), arms)

    def in_view(self) -> Iterator[Fighter]:
        line, frame, here = self.ground.line, self.terrain.frame, self.here.at
        nearest = self.foes[:_FOES_LOOKED_FOR]
        return (o for o in nearest if not line(self.frame, here, frame(o), o.position).blocked)

    @cached_property
    def weighed(self) -> list[Opponent]:
        """The few foes by which squares are judged."""
        firsts = dict.fromkeys([*islice(self.in_view(), _FOES_WEIGHED), *self.foes[:_FOES_WEIGHED]])
        return [self.foe(who) for who in islice(firsts, _FOES_WEIGHED)]

    def line_to(self, foe: Opponent, at: Point) -> FireLine:
        return self.ground.line(self.frame, at, foe.frame, foe.at)

    def shot_at(self, foe: Opponent, at: Point) -> FireLine:
        """Gives the line to a foe, with the cover that no wall gives."""
        line = self.ground.line(self.frame, at, foe.frame, foe.at)
        if line.covered or not (foe.sheltered or self.is_screened(foe, at)):
            return line
        return FireLine(line.squares, True, False)

    @cached_property
    def _screens(self) -> list[tuple[float, float, float, float]]:
        """The center, half width and half height of each other creature that gives cover."""
        others = self.standing.values() if self.fight.ruleset.creatures_give_cover else ()
        level = self.frame.level
        upright = (w for w in others if w is not self.who and not w.has("prone"))
        return [
            (*w.center, w.token.width / 2, w.token.height / 2)
            for w in upright
            if w.token.level == level and not w.token.hidden
        ]

    def is_screened(self, foe: Opponent, at: Point) -> bool:
        """Whether a creature stands in the line from a square to a foe."""
        ax, ay = at[0] + self.frame.width / 2, at[1] + self.frame.height / 2
        dx, dy = foe.at[0] + foe.frame.width / 2 - ax, foe.at[1] + foe.frame.height / 2 - ay
        across, along, end = abs(dy), abs(dx), dx * dx + dy * dy - EPSILON
        for x, y, wide, high in self._screens:
            met = abs(dx * (y - ay) - dy * (x - ax)) < wide * across + high * along
            if met and 0 < dx * (x - ax) + dy * (y - ay) < end:
                return True
        return False

    def line_from(self, foe: Opponent, at: Point) -> FireLine:
        return self.ground.line(foe.frame, foe.at, self.frame, at)

    def harm_from(self, square: Square) -> float:
        """Gives the most that it could do to one foe from a square, in this turn."""
        best, harm = 0.0, self.arms.harm
        for foe in self.weighed:
            # The line back is needed for the risk anyway, and often saves drawing this one.
            if self.careful:
                back = self.line_from(foe, square.at)
                if back.blocked or harm(foe.target, back.squares, False, square.attacks) <= best:
                    continue
            squares, covered, blocked = self.shot_at(foe, square.at)
            if not blocked:
                best = max(best, harm(foe.target, squares, covered, square.attacks))
        return best

    # Risk

    @cached_property
    def itself(self) -> Target:
        return Target(self.kind, self.who.hp)

    @cached_property
    def stakes(self) -> float:
        """What harm to it counts for against harm to a foe. The few can spare less."""
        outnumbered = min(max(len(self.foes) / self.friends, 0.5), 4)
        return outnumbered * (_CARE if self.wary else _CARE_WHEN_PRESSING)

    def threat(self, at: Point) -> float:
        """Gives the harm that it expects on a square before its next turn."""
        if self.who.token.hidden:
            return 0
        harm, sheltered = 0.0, at == self.here.at and _has_shelter(self.who)
        for foe in self.weighed:
            line = self.ground.line(foe.frame, foe.at, self.frame, at)
            line = line._replace(covered=True) if sheltered else line
            if (reach := foe.arms.reach(self.itself)) and (line.blocked or line.squares > reach):
                harm += self._charge(foe, at, line.squares, reach)
            else:
                harm += foe.arms.threat(self.itself, line)
        # The foes that are weighed stand for all, and share their fire among its side.
        return harm and harm / len(self.weighed) * self.stakes

    def _charge(self, foe: Opponent, at: Point, squares: int, reach: int) -> float:
        """Gives the harm from a foe that has to walk up to a square, if the walls let it."""
        stride, attacks = self.forecasts.stride(foe.target.kind)
        if squares > stride + reach:
            return 0
        comes = self.ground.gets_at(foe.frame, foe.at, stride, self.frame, at, reach)
        return foe.arms.harm(self.itself, 1, False, attacks) if comes else 0

    @cached_property
    def blasts(self) -> list[Shape]:
        """The areas on which something is yet to go off."""
        memory, kinds = self.fight.memory, self.fight.ruleset.timed_facts
        timed = memory.every(*(kind for kind in kinds if kind not in (Smoke, Overwatch)))
        areas = filter(None, (memory.area(fact.area) for *_, fact in timed))
        return [area.shape for area in areas if area.shape.kind in ("circle", "square")]

    def in_a_blast(self, at: Point) -> bool:
        cells = self.frame.cells
        return any(b.contains((at[0] + x, at[1] + y)) for b in self.blasts for x, y in cells)

    @cached_property
    def _threatening(self) -> list[tuple[Opponent, int]]:
        """The foes within a walk that could take an opportunity, each with its reach in squares."""
        fight, found = self.fight, []
        if type(fight.ruleset).threatens is not Ruleset.threatens and not self.who.token.hidden:
            for who in self.foes:
                if math.dist(who.center, self.who.center) > _PASSES_BY:
                    break
                if meters := fight.ruleset.threatens(fight, who):
                    found.append(
                        (self.foe(who), max(int(meters / fight.board.square + EPSILON), 1))
                    )
        return found

    def provoked(self, left: Sequence[Point]) -> float:
        """Gives the harm of the attacks of opportunity that it draws by leaving these squares."""
        harm = 0.0
        for foe, reach in self._threatening:
            far = 1.5 * (reach + max(foe.frame.span, self.frame.span))
            lines = (self.line_from(foe, at) for at in left if math.dist(at, foe.at) < far)
            if line := next((n for n in lines if n.squares <= reach and not n.covered), None):
                harm += foe.arms.harm(self.itself, line.squares, False, 1)
        return harm and harm * self.stakes

    def cost(self, square: Square) -> float:
        """Gives what ending the turn on a square takes off a score."""
        if (risk := self._risks.get(square)) is None:
            risk = _A_STEP * len(square.path)
            if self.careful:
                threat = self.threat(square.at)
                if square.toward:
                    threat -= _NEXT_TURN * (threat - self.threat(square.toward))
                risk += threat * (1 + _A_WALK if square.path else 1)
                risk += 0 if square.attacks is None else self.provoked(square.path[:-1])
                risk += _IN_A_BLAST if self.blasts and self.in_a_blast(square.at) else 0
            self._risks[square] = risk
        return risk
