"""M1: how far a melee weapon reaches, and who flanks."""

import math
from itertools import product

from rules.core import Point, conditions
from rules.core.geometry.grid import EPSILON
from rules.faralchar.creature import SIZES
from rules.faralchar.settings import Creature, Fight, Weapon
from rules.faralchar.srd.opportunity import Threats

#: In meters, for a tall creature.
BY_SIZE = dict(zip(SIZES, (0, 0, 0, 1.5, 1.5, 3, 4.5, 6, 9), strict=True))
#: Of a flanker's squares, only this many of the nearest are tried. A colossal creature has 36.
_MOST_SQUARES = 36


def natural(who: Creature) -> float:
    """Gives the sheet's reach, or else that of the size. A big, long creature's is a size less."""
    if who.reach is not None:
        return who.reach
    place = SIZES.index(who.size)
    big_and_long = who.long and place > SIZES.index("medium")
    return BY_SIZE[SIZES[place - 1] if big_and_long else who.size]


def of(who: Creature, weapon: Weapon) -> float:
    return natural(who) if weapon.reach is None else weapon.reach


def flanks(fight: Fight, who: Creature, weapon: Weapon, target: Creature, threats: Threats) -> bool:
    """Whether an ally threatens the target from its other side. A reach of 0 never flanks."""
    return of(who, weapon) > 0 and any(
        ally not in (who, target)
        and ally.allied_with(who)
        and ally.is_visible_and_active
        and conditions.can_act(ally)
        and any(one.reach and one.reaches(fight, ally, target) for one in threats(fight, ally))
        and _are_opposite(who, ally, target)
        for ally in fight.fighters.values()
    )


def _are_opposite(one: Creature, other: Creature, target: Creature) -> bool:
    """Whether a line between a square of each crosses opposite sides or corners of the target."""
    columns, rows = ((min(axis) - 0.5, max(axis) + 0.5) for axis in zip(*target.cells, strict=True))

    def nearest(who: Creature) -> list[Point]:
        return sorted(who.cells, key=lambda cell: math.dist(cell, target.center))[:_MOST_SQUARES]

    return any(
        _spans(a, b, columns, rows) or _spans((a[1], a[0]), (b[1], b[0]), rows, columns)
        for a, b in product(nearest(one), nearest(other))
    )


def _spans(a: Point, b: Point, sides: tuple[float, float], ends: tuple[float, float]) -> bool:
    """Whether the line from `a` to `b` crosses x at both `sides`, with y between the `ends`."""
    if min(a[0], b[0]) > sides[0] + EPSILON or max(a[0], b[0]) < sides[1] - EPSILON:
        return False
    slope = (b[1] - a[1]) / (b[0] - a[0])
    return all(ends[0] - EPSILON <= a[1] + slope * (x - a[0]) <= ends[1] + EPSILON for x in sides)
