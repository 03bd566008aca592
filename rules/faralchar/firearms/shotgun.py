"""F14-F16: shotguns. A slug's -2 to attack is in armory.toml."""

from rules.core.dice import Pool
from rules.core.text import text
from rules.faralchar.creature import Creature
from rules.faralchar.firearms import magazine
from rules.faralchar.gear import Weapon
from rules.faralchar.settings import Fight
from rules.faralchar.srd.attack import PlannedAttack, increments

BOTH_BARRELS = 2


def dice_at(attack: PlannedAttack, distance: float) -> Pool:
    """F14: first increment / second / third and beyond. F15: a slug keeps the first figure."""
    fight, figures = attack.fight, attack.weapon.figures
    if len(figures) == 1:
        return figures[0]
    if attack.ammo and attack.ammo.no_falloff:
        fight.note("F15", text("faralchar.slug", dice=figures[0].text))
        return figures[0]
    increment = increments(attack.weapon, distance)
    dice = figures[min(increment, 3) - 1]
    fight.note("F14", text("faralchar.shot_spread", increment=increment, dice=dice.text))
    return dice


def shells_fired(fight: Fight, who: Creature, weapon: Weapon) -> int:
    """F16: both barrels spend two shells."""
    one_barrel = text("faralchar.refuse.one_barrel", weapon=weapon.label)
    fight.require(weapon.barrels >= BOTH_BARRELS, "F16", one_barrel)
    magazine.require(fight, who, weapon, BOTH_BARRELS, "F16")
    return BOTH_BARRELS


def damage_factor(attack: PlannedAttack) -> int:
    """F16: one roll, and a hit doubles what one shell would do, with margin dice and after DR."""
    return BOTH_BARRELS if attack.options.mode == "both_barrels" else 1
