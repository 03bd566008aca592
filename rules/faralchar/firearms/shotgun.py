"""F14-F16: shotguns. A slug's -2 to attack is in armory.toml."""

from rules.core import Pool
from rules.core.text import text
from rules.faralchar.firearms import magazine
from rules.faralchar.settings import Creature, Fight, Weapon
from rules.faralchar.srd import ranges
from rules.faralchar.srd.attack import PlannedAttack

BOTH_BARRELS = 2


def dice_at(attack: PlannedAttack, distance: float) -> Pool:
    """F14: picks the figure for the increment, up to the third. F15: a slug keeps the first."""
    fight, figures = attack.fight, attack.weapon.figures
    if len(figures) == 1:
        return figures[0]
    if attack.ammo and attack.ammo.no_falloff:
        fight.note("F15", text("faralchar.slug", dice=figures[0].text))
        return figures[0]
    increment = ranges.increments(attack.weapon, distance)
    dice = figures[min(increment, 3) - 1]
    fight.note("F14", text("faralchar.shot_spread", increment=increment, dice=dice.text))
    return dice


def shells_fired(fight: Fight, who: Creature, weapon: Weapon) -> int:
    """F16: counts the two shells that both barrels spend."""
    one_barrel = text("faralchar.refuse.one_barrel", weapon=weapon.label)
    fight.require(weapon.barrels >= BOTH_BARRELS, "F16", one_barrel)
    magazine.require(fight, who, weapon, BOTH_BARRELS, "F16")
    return BOTH_BARRELS


def damage_factor(attack: PlannedAttack) -> int:
    """F16: gives 2 for both barrels, which double a shell's damage with margin dice, after DR."""
    return BOTH_BARRELS if attack.options.mode == "both_barrels" else 1
