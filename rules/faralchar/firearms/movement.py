"""What a move sets off, square by square: cones (F10), aim (F12), opportunity (F13), overwatch."""

from collections.abc import Sequence

from rules.core import conditions
from rules.core.common import overwatch
from rules.core.errors import RulesError
from rules.core.facts import Fact
from rules.core.geometry.shapes import Shape
from rules.core.model import Point
from rules.core.text import text
from rules.faralchar.creature import Creature
from rules.faralchar.firearms import aim, area_burst, opportunity, reactions, readied
from rules.faralchar.settings import SQUARE, Fight

#: How many squares of a walk share one first cut of the enemies.
_STRETCH = 4
#: The most that one move may check: its squares, times all who might react on each.
MOST_CHECKS = 5000
#: Looking for a readied shot takes about as long as this many other checks.
_CHECKS_A_WATCHER = 5


class Walked(Fact):
    """It has moved near a gun in this turn, so a further square is no 5-foot step."""

    kind = "walked"

    stamp: str
    #: However many squares it leaves, a turn's movement gives each enemy one opportunity.
    shot_by: tuple[str, ...] = ()


def moved(fight: Fight, who: Creature, path: Sequence[Point]) -> None:
    if who.has("dead") or who.token.scenery or all(point == path[0] for point in path):
        return
    walk = _Walk(fight, who, path)
    aim.follow(fight, who, path)
    if fight.is_down(who) or not walk.squares:
        return
    arrived = who.position
    walk.play()
    if walk.is_halted():
        who.move_to(who.position)
    else:
        who.position = arrived


class _Walk:
    """Creating one rolls nothing, and raises if the move is too much work to follow."""

    def __init__(self, fight: Fight, who: Creature, path: Sequence[Point]) -> None:
        self._fight, self._who, self._path = fight, who, path
        self._hindrance = conditions.hindrance(who)
        self._cones: dict[Creature, Shape] = area_burst.awaiting(fight, who)
        self._watchers = len(overwatch.watchers(fight, who))
        aimers = sum(fact.target == who.id for *_, fact in fight.memory.every(aim.Aiming))
        each_square = len(self._cones) + aimers + _CHECKS_A_WATCHER * self._watchers
        enemies = opportunity.armed_enemies(fight, who)
        #: Empty if nobody cares where it goes.
        self.squares = fight.board.walk(path) if enemies or each_square else []
        self._nearby = self._enemies_by_stretch(enemies, len(self.squares) * each_square)

    def _enemies_by_stretch(self, enemies: list[Creature], checks: int) -> list[list[Creature]]:
        fight, squares, found = self._fight, self.squares, []
        if enemies:
            enemies = [
                enemy
                for enemy in self._near(squares, enemies)
                if reactions.can_react(fight, enemy) and opportunity.ready_gun(fight, enemy)
            ]
        for start in range(0, len(squares), _STRETCH):
            found.append(self._near(squares[start : start + _STRETCH], enemies) if enemies else [])
            checks += _STRETCH * len(found[-1])
            if checks > MOST_CHECKS:
                raise RulesError(text("faralchar.error.busy_walk"))
        return found

    def _near(self, squares: Sequence[Point], enemies: list[Creature]) -> list[Creature]:
        """By boxes alone, which rules out most of a crowd before any distance is measured."""
        xs, ys = zip(*squares, strict=True)
        reach, token = opportunity.THREAT / self._fight.board.square + 1, self._who.token
        left, right = min(xs) - reach, max(xs) + token.width + reach
        top, bottom = min(ys) - reach, max(ys) + token.height + reach
        return [
            enemy
            for enemy in enemies
            if left - enemy.token.width <= enemy.position[0] <= right
            and top - enemy.token.height <= enemy.position[1] <= bottom
        ]

    def is_halted(self) -> bool:
        """A shot on the way has dropped or stunned the mover."""
        return conditions.hindrance(self._who) != self._hindrance

    def play(self) -> None:
        """Leaves the mover at the end of the path, or where it was halted."""
        fight, who, squares = self._fight, self._who, self.squares
        stamp, earlier = fight.memory.turn, fight.memory.recall(Walked, who)
        earlier = earlier if earlier and earlier.stamp == stamp else None
        short = len(squares) == 2 or fight.board.path_length(self._path) <= SQUARE
        five_foot_step = short and not earlier
        shot_by, threatened = list(earlier.shot_by if earlier else ()), False
        asked = set(shot_by)
        for number, who.position in enumerate(squares):
            if number:
                self._enter_cones()
            if self._watchers and not self.is_halted():
                readied.trigger(fight, who)
            if self.is_halted():
                return
            waiting = (e for e in self._nearby[number // _STRETCH] if e.id not in asked)
            near = [enemy for enemy in waiting if opportunity.threatens(fight, enemy, who)]
            threatened = threatened or bool(near)
            if near and not five_foot_step and number < len(squares) - 1:
                shot_by += [enemy.id for enemy in opportunity.provoke(fight, who, near)]
                asked.update(enemy.id for enemy in near)
                if self.is_halted():
                    return
        if threatened and fight.clock:
            fight.memory.remember(Walked(stamp=stamp, shot_by=tuple(shot_by)), who)

    def _enter_cones(self) -> None:
        for shooter, shape in list(self._cones.items()):
            if self._fight.board.inside(shape, [self._who]) and not self.is_halted():
                del self._cones[shooter]
                area_burst.enter(self._fight, shooter, shape, self._who)
