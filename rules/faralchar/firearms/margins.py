"""F4: margin dice."""

from rules.core import Pool
from rules.core.text import text
from rules.faralchar.settings import Creature, Fight
from rules.faralchar.srd import odds
from rules.faralchar.srd.attack import D20
from rules.faralchar.srd.damage import roll_damage


def margin(roll: D20, ac: int) -> int:
    return max(roll.total - ac, 0)


def margin_dice(points: int) -> Pool:
    """F4: gives a d6 for every 2 points of margin."""
    return Pool(points // 2, 6)


def margin_dropped(target: Creature, weapon_damage: int, dr: int) -> str | None:
    """F4: says why margin dice do not count, if they do not."""
    if target.crit_immune:
        return "immune"
    return "absorbed" if weapon_damage <= dr else None


def roll_margin(fight: Fight, target: Creature, points: int, weapon_damage: int, dr: int) -> int:
    """Rolls the margin dice after the weapon's own, if they still count."""
    dice = margin_dice(points)
    if not dice.count:
        return 0
    if why := margin_dropped(target, weapon_damage, dr):
        fight.note("F4", text(f"faralchar.margin_{why}", dice=dice.text), secret=target)
        return 0
    return roll_damage(fight, "margin", "F4", dice)


def with_margin(dice: Pool, victim: Creature, points: int, dr: int, *then: Pool) -> odds.Ways:
    """Rolls `dice`, the margin dice where they count (F4), and `then` a blast or extra dice."""
    extra = odds.ways_of(margin_dice(points))
    dropped = [(0, sum(count for _, count in extra))]
    ways = odds.added(
        (rolled, count, dropped if margin_dropped(victim, rolled, dr) else extra)
        for rolled, count in odds.ways_of(dice)
    )
    return odds.rolling(*then, on_top_of=ways)
