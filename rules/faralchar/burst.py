"""F9: the short burst. The area burst is in area_burst.py."""

from rules.core.text import text
from rules.faralchar import magazine
from rules.faralchar.creature import Creature
from rules.faralchar.gear import Weapon
from rules.faralchar.settings import Fight

MOST_BULLETS = 3
FEWEST_BULLETS = 2
MARGIN_PER_BULLET = 5


def require_automatic(fight: Fight, weapon: Weapon, rule: str) -> None:
    """Automatic weapons only."""
    refusal = text("faralchar.refuse.not_automatic", weapon=weapon.label)
    fight.require(weapon.action == "auto", rule, refusal)


def bullets_fired(fight: Fight, who: Creature, weapon: Weapon) -> int:
    """It spends 3 bullets, or the 2 that are left, and is refused with fewer."""
    require_automatic(fight, weapon, "F9")
    magazine.require(fight, who, weapon, FEWEST_BULLETS, "F9")
    return max(min(magazine.loaded(fight, who, weapon), MOST_BULLETS), FEWEST_BULLETS)


def bullets_landed(margin: int, fired: int) -> int:
    """Every 5 points of margin add the weapon's dice again, for no more bullets than were fired."""
    return min(1 + margin // MARGIN_PER_BULLET, fired)


def times_rolled(landed: int, critical: int) -> int:
    """A critical multiplies only the first bullet's dice.

    The page's example: a 2d6 weapon at margin 10 lands 3 bullets, so 6d6, and with its 5d6 of
    margin dice (F4) does 11d6.
    """
    return critical + (landed - 1)
