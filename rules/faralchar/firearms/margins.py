"""F4: margin dice."""

from rules.core import Pool
from rules.core.text import text
from rules.faralchar.settings import Creature
from rules.faralchar.srd import odds
from rules.faralchar.srd.attack import D20, PlannedAttack
from rules.faralchar.srd.damage import roll_damage


def margin(roll: D20, ac: int) -> int:
    return max(roll.total - ac, 0)


def listed(attack: PlannedAttack, roll: D20, target: Creature, ac: int) -> int:
    """Lists a hit's margin on the card, and returns it."""
    words = text("faralchar.margin", total=roll.total, ac=ac, margin=margin(roll, ac))
    attack.fight.note("F4", words, secret=(attack.shooter, target))
    return margin(roll, ac)


def margin_dice(points: int, cap: int | None) -> Pool:
    """F4: gives a d6 for every 2 points of margin, up to a house rule's `cap`."""
    return Pool(points // 2 if cap is None else min(points // 2, cap), 6)


def margin_dropped(target: Creature, weapon_damage: int, dr: int) -> str | None:
    """F4: says why margin dice do not count, if they do not."""
    if target.crit_immune:
        return "immune"
    return "absorbed" if weapon_damage <= dr else None


def roll_margin(attack: PlannedAttack, target: Creature, points: int, weapon_damage: int) -> int:
    """Rolls the margin dice after the weapon's own, if they still count."""
    fight, dice, dr = attack.fight, margin_dice(points, None), attack.dr_of(target)
    if not dice.count:
        return 0
    if why := margin_dropped(target, weapon_damage, dr):
        words = text(f"faralchar.margin_{why}", dice=dice.text)
        fight.note("F4", words, secret=(attack.shooter, target))  # Their number tells the total.
        return 0
    if (capped := margin_dice(points, fight.settings.margin_cap)) != dice:
        words = text("faralchar.house.margin_cap", cap=capped.count)
        fight.house_rule(words, secret=(attack.shooter, target))
    return roll_damage(fight, "margin", "F4", capped) if capped.count else 0


def with_margin(
    attack: PlannedAttack, dice: Pool, victim: Creature, points: int, *then: Pool
) -> odds.Ways:
    """Rolls `dice`, the margin dice where they count (F4), and `then` a blast or extra dice."""
    extra = odds.ways_of(margin_dice(points, attack.fight.settings.margin_cap))
    dr = attack.dr_of(victim)
    dropped = [(0, sum(count for _, count in extra))]
    ways = odds.added(
        (rolled, count, dropped if margin_dropped(victim, rolled, dr) else extra)
        for rolled, count in odds.ways_of(dice)
    )
    return odds.rolling(*then, on_top_of=ways)
