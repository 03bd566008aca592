"""What a move sets off, square by square: opportunity (F13), cones (F10) and aim (F12)."""

from collections.abc import Sequence

from rules.core.facts import Fact
from rules.core.model import Point
from rules.faralchar import aim, area_burst, opportunity, targeting
from rules.faralchar.creature import Creature
from rules.faralchar.settings import SQUARE, Fight


class Walked(Fact):
    """It has moved near a gun in this turn, so a further square is no 5-foot step."""

    kind = "walked"

    stamp: str
    #: However many squares it leaves, a turn's movement gives each enemy one opportunity.
    shot_by: tuple[str, ...] = ()


def moved(fight: Fight, who: Creature, path: Sequence[Point]) -> None:
    if who.has("dead") or all(point == path[0] for point in path):
        return
    aim.follow(fight, who, path)
    enemies = opportunity.armed_enemies(fight, who)
    if fight.is_down(who) or not (enemies or area_burst.awaiting(fight, who)):
        return
    arrived = who.position
    _walk(fight, who, path, enemies)
    if fight.is_down(who):
        who.move_to(who.position)
    else:
        who.position = arrived


def _walk(fight: Fight, who: Creature, path: Sequence[Point], enemies: list[Creature]) -> None:
    """Leaves `who` at the end of the path, or where it dropped."""
    squares, stamp = fight.board.walk(path), fight.memory.turn
    earlier = fight.memory.recall(Walked, who)
    earlier = earlier if earlier and earlier.stamp == stamp else None
    short = len(squares) == 2 or fight.board.path_length(path) <= SQUARE
    five_foot_step = short and not earlier
    shot_by, threatened = list(earlier.shot_by if earlier else ()), False
    margin = opportunity.THREAT / fight.board.square + max(who.token.width, who.token.height) + 1
    enemies = [enemy for enemy in targeting.near(enemies, path, margin) if enemy.id not in shot_by]
    for number, square in enumerate(squares):
        who.position = square
        if number:
            area_burst.enter(fight, who)
        near = [] if fight.is_down(who) else _threatening(fight, who, enemies)
        threatened = threatened or bool(near)
        if near and not five_foot_step and number < len(squares) - 1:
            shot_by += [enemy.id for enemy in opportunity.provoke(fight, who, near)]
            enemies = [enemy for enemy in enemies if enemy not in near]
        if fight.is_down(who):
            return
    if threatened and fight.clock:
        fight.memory.remember(Walked(stamp=stamp, shot_by=tuple(shot_by)), who)


def _threatening(fight: Fight, who: Creature, enemies: list[Creature]) -> list[Creature]:
    return [enemy for enemy in enemies if opportunity.threatens(fight, enemy, who)]
