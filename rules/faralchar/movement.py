"""What a move sets off, square by square: opportunity (F13), cones (F10) and aim (F12)."""

from collections.abc import Sequence

from rules.core.facts import Fact
from rules.core.model import Point
from rules.core.shapes import Shape
from rules.faralchar import aim, area_burst, opportunity, reactions
from rules.faralchar.creature import Creature
from rules.faralchar.settings import SQUARE, Fight

#: How many squares of a walk share one first cut of the enemies.
_STRETCH = 16


class Walked(Fact):
    """It has moved near a gun in this turn, so a further square is no 5-foot step."""

    kind = "walked"

    stamp: str
    #: However many squares it leaves, a turn's movement gives each enemy one opportunity.
    shot_by: tuple[str, ...] = ()


def moved(fight: Fight, who: Creature, path: Sequence[Point]) -> None:
    if who.has("dead") or who.token.scenery or all(point == path[0] for point in path):
        return
    aim.follow(fight, who, path)
    if fight.is_down(who):
        return
    enemies, cones = opportunity.armed_enemies(fight, who), area_burst.awaiting(fight, who)
    if not (enemies or cones):
        return
    arrived = who.position
    _walk(fight, who, path, enemies, cones)
    if fight.is_down(who):
        who.move_to(who.position)
    else:
        who.position = arrived


def _walk(
    fight: Fight,
    who: Creature,
    path: Sequence[Point],
    enemies: list[Creature],
    cones: dict[Creature, Shape],
) -> None:
    """Leaves `who` at the end of the path, or where it dropped."""
    squares, stamp = fight.board.walk(path), fight.memory.turn
    earlier = fight.memory.recall(Walked, who)
    earlier = earlier if earlier and earlier.stamp == stamp else None
    short = len(squares) == 2 or fight.board.path_length(path) <= SQUARE
    five_foot_step = short and not earlier
    shot_by, threatened = list(earlier.shot_by if earlier else ()), False
    asked, nearby = set(shot_by), enemies
    for number, who.position in enumerate(squares):
        if number % _STRETCH == 0:
            nearby = _could_threaten(fight, who, squares[number : number + _STRETCH], enemies)
        if number:
            _enter_cones(fight, who, cones)
        if fight.is_down(who):
            return
        near = [e for e in nearby if e.id not in asked and opportunity.threatens(fight, e, who)]
        threatened = threatened or bool(near)
        if near and not five_foot_step and number < len(squares) - 1:
            shot_by += [enemy.id for enemy in opportunity.provoke(fight, who, near)]
            asked.update(enemy.id for enemy in near)
        if fight.is_down(who):
            return
    if threatened and fight.clock:
        fight.memory.remember(Walked(stamp=stamp, shot_by=tuple(shot_by)), who)


def _enter_cones(fight: Fight, who: Creature, cones: dict[Creature, Shape]) -> None:
    """Takes each cone that it enters out of `cones`."""
    for shooter, shape in list(cones.items()):
        if not fight.is_down(who) and fight.board.inside(shape, [who]):
            del cones[shooter]
            area_burst.enter(fight, shooter, shape, who)


def _could_threaten(
    fight: Fight, who: Creature, stretch: Sequence[Point], enemies: list[Creature]
) -> list[Creature]:
    """A quick first cut of a crowd: those near this stretch of the walk who are able to fire."""
    xs, ys = zip(*stretch, strict=True)
    reach = opportunity.THREAT / fight.board.square + 1
    left, right = min(xs) - reach, max(xs) + who.token.width + reach
    top, bottom = min(ys) - reach, max(ys) + who.token.height + reach
    return [
        enemy
        for enemy in enemies
        if left - enemy.token.width <= enemy.position[0] <= right
        and top - enemy.token.height <= enemy.position[1] <= bottom
        and reactions.can_react(fight, enemy)
        and opportunity.ready_gun(fight, enemy)
    ]
