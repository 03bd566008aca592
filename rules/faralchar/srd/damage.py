"""Damage dice: criticals (F5), extra dice (X2), and damage that is rolled once for many."""

from rules.core import Pool
from rules.core.dice import MAX_DICE
from rules.core.resolution.shared_roll import SharedRoll
from rules.core.text import text
from rules.faralchar.settings import Creature, Fight, Weapon
from rules.faralchar.srd import criticals
from rules.faralchar.srd.attack import D20, PlannedAttack
from rules.faralchar.srd.extras import Extras


def roll_damage(fight: Fight, name: str, rule: str, dice: Pool) -> int:
    """Rolls damage, which penalties cannot take below 1.

    The attack roll has been made by now and must stand, so more dice than one roll may hold are
    rolled in parts.
    """
    words, total = text(f"faralchar.roll.{name}", dice=dice.text), 0 if dice.count else dice.bonus
    for done in range(0, dice.count, MAX_DICE):
        label, bonus = (f"{name}/{done}", 0) if done else (name, dice.bonus)
        count = min(dice.count - done, MAX_DICE)
        total += fight.roll(label, rule, words, count, dice.sides, bonus=bonus).total
    return max(total, 1)


def threatens(weapon: Weapon, roll: D20, target: Creature) -> bool:
    """F5: whether a hit is in the threat range. Nothing threatens an immune target."""
    return roll.natural >= weapon.threat and weapon.crit > 1 and not target.crit_immune


def critical(
    attack: PlannedAttack, roll: D20, modifier: int, target: Creature, ac: int, dice: Pool
) -> int:
    """F5: confirms a threat. Returns how many times `dice`, which are one hit's, count."""
    fight, weapon = attack.fight, attack.weapon
    confirmed = False
    if threatens(weapon, roll, target):
        confirmed = attack.roll("F5", modifier, "confirm").meets(ac)
        if not confirmed:
            fight.note("F5", text("faralchar.not_confirmed"))
    elif roll.natural >= weapon.threat and target.crit_immune:
        fight.note("F5", text("faralchar.crit_immune", who=target.name), secret=target)
    if not fight.gm.flag("critical", text("faralchar.lever.critical", who=target.name), confirmed):
        return 1
    criticals.tell(fight, dice, weapon.crit)
    fight.victim(target).result = "critical"
    return weapon.crit


def roll_extras(fight: Fight, extras: Extras) -> int:
    """X2: rolls a homebrew weapon's and its ammunition's extra dice."""
    total = 0
    for number, dice in enumerate(extras.pools):
        with fight.scope(f"extra/{number}"):
            total += roll_damage(fight, "extra", "X2", dice)
    return total


def shared(fight: Fight, name: str, rule: str, dice: Pool, extras: Extras) -> SharedRoll:
    """Declares damage that is rolled once for everyone in an area."""
    return fight.shared_roll(
        lambda: roll_damage(fight, name, rule, dice) + roll_extras(fight, extras)
    )
