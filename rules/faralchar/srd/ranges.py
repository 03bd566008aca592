"""F2: range increments."""

import math

from rules.core.text import meters, text
from rules.faralchar.settings import Fight, Weapon

PER_INCREMENT = -2


def increment_of(weapon: Weapon) -> float:
    assert weapon.increment, "only a ranged weapon has one"
    return weapon.increment


def increments(weapon: Weapon, distance: float) -> int:
    """F2: counts range increments. A target exactly on a limit is in the nearer one."""
    return max(math.ceil(round(distance / increment_of(weapon), 6)), 1)


def most_increments(weapon: Weapon) -> int:
    return 5 if weapon.kind in ("grenade", "flamethrower") else 10


def longest(weapon: Weapon) -> float:
    return round(most_increments(weapon) * increment_of(weapon), 6)


def require_in_range(fight: Fight, weapon: Weapon, distance: float) -> None:
    if increments(weapon, distance) > most_increments(weapon):
        limit = meters(longest(weapon))
        far = text("faralchar.refuse.range", distance=meters(distance), limit=limit)
        fight.require(False, "F2", far)


def penalty(fight: Fight, weapon: Weapon, distance: float) -> int:
    """F2: gives -2 for each increment after the first."""
    increment = increments(weapon, distance)
    words = text("faralchar.range", distance=meters(distance), increment=increment)
    if increment == 1:
        fight.note("F2", words)
    return fight.modifier("F2", words, PER_INCREMENT * (increment - 1))
