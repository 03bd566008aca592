"""F9: the short burst. The area burst is in area_burst.py."""

from rules.core import Pool
from rules.core.text import text
from rules.faralchar.firearms import magazine
from rules.faralchar.gear import BURST_BULLETS
from rules.faralchar.settings import Creature, Fight, Weapon
from rules.faralchar.srd import criticals
from rules.faralchar.srd.attack import PlannedAttack

FEWEST_BULLETS = 2
MARGIN_PER_BULLET = 5


def require_automatic(fight: Fight, weapon: Weapon, rule: str) -> None:
    """Refuses a burst from a weapon that is not automatic."""
    if weapon.action != "auto":
        fight.require(False, rule, text("faralchar.refuse.not_automatic", weapon=weapon.label))


def bullets_fired(fight: Fight, who: Creature, weapon: Weapon) -> int:
    """Counts the bullets spent: 3 or the weapon's own number, or all that are left, from 2."""
    require_automatic(fight, weapon, "F9")
    magazine.require(fight, who, weapon, FEWEST_BULLETS, "F9")
    most = weapon.burst or BURST_BULLETS
    return max(min(magazine.loaded(fight, who, weapon), most), FEWEST_BULLETS)


def bullets_landed(attack: PlannedAttack, margin: int) -> int:
    """Counts the bullets that land: one more for every 5 of margin, up to those fired.

    Any other shot lands one.
    """
    if attack.options.mode != "burst":
        return 1
    return min(1 + margin // MARGIN_PER_BULLET, attack.bullets)


def weapon_dice(fight: Fight, one_bullet: Pool, landed: int, critical: int) -> Pool:
    """Gives the weapon's dice for each bullet that lands. A critical multiplies the first's.

    The page's example: a 2d6 weapon at margin 10 lands 3 bullets, so 6d6, and with its 5d6 of
    margin dice (F4) does 11d6.
    """
    first, rest = criticals.dice(fight, one_bullet, critical), one_bullet.times(landed - 1)
    return Pool(first.count + rest.count, one_bullet.sides, first.bonus + rest.bonus)


def tell_fired(attack: PlannedAttack) -> None:
    """Names the house rule by which a burst has more bullets than the book's, or fewer."""
    own = attack.weapon.burst or BURST_BULLETS
    if attack.options.mode == "burst" and (attack.bullets > BURST_BULLETS or own < BURST_BULLETS):
        attack.fight.house_rule(text("faralchar.house.burst", bullets=own))


def tell_landed(attack: PlannedAttack, victim: Creature, one_bullet: Pool, landed: int) -> None:
    if attack.options.mode == "burst":
        fight, fired = attack.fight, attack.bullets
        words = text("faralchar.bullets_landed", count=landed, fired=fired, dice=one_bullet.text)
        fight.result("F9", words)
        fight.victim(victim).reason = text("faralchar.why.landed", landed=landed, fired=fired)
