"""F5: what a confirmed critical does to damage. `times` is its multiplier, or 1 for a plain hit."""

from rules.core import Pool
from rules.core.text import text
from rules.faralchar.settings import Fight


def _does_its_most(fight: Fight, times: int) -> bool:
    return times > 1 and fight.settings.criticals == "maximum"


def dice(fight: Fight, one_hit: Pool, times: int) -> Pool:
    """Multiplies the weapon's dice. By a house rule they do their most instead, unrolled."""
    if _does_its_most(fight, times):
        return Pool(0, one_hit.sides, max(one_hit.count * one_hit.sides + one_hit.bonus, 1))
    return one_hit.times(times)


def total(fight: Fight, rolled: int, flat: int, times: int) -> int:
    """Adds the flat modifiers, which a critical multiplies. A hit does at least 1."""
    return max(rolled + flat * (1 if _does_its_most(fight, times) else times), 1)


def tell(fight: Fight, one_hit: Pool, times: int) -> None:
    if _does_its_most(fight, times):
        fight.result("F5", text("faralchar.critical_hit"), "hit")
        fight.house_rule(
            text("faralchar.house.criticals", damage=dice(fight, one_hit, times).bonus)
        )
    else:
        fight.result("F5", text("faralchar.critical", times=times), "hit")
