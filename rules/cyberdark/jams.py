"""C13, C14 and C15: a weapon jams, is hacked, and is cleared."""

from rules.core import Plan, WeaponOptions
from rules.core.common import jams
from rules.core.text import text
from rules.cyberdark.attacks_per_round import count_clearing
from rules.cyberdark.checks import Check
from rules.cyberdark.settings import JAM_ON, Character, Gunfight, Weapon
from rules.cyberdark.wounds import require_conscious


def _lowest(fight: Gunfight, weapon: Weapon) -> int:
    return weapon.jam_on or fight.settings.jam_on


def jams_on(fight: Gunfight, weapon: Weapon, check: Check) -> bool:
    """C13: whether the kept die jams the weapon: a 12 does, or less by a house rule."""
    return weapon.can_jam and check.die >= _lowest(fight, weapon)


def roll_jam(fight: Gunfight, who: Character, weapon: Weapon, check: Check) -> bool:
    """Decides whether `check` jams the weapon. The GM may rule otherwise."""
    lever, rolled = text("cyberdark.lever.jam", who=who.name), jams_on(fight, weapon, check)
    jammed = weapon.can_jam and fight.gm.flag("jam", lever, rolled)
    if jammed and rolled and check.die < JAM_ON:
        with fight.concerning(who):
            fight.house_rule(text("cyberdark.house.jam_on", die=_lowest(fight, weapon)))
    return jammed


def require_jammable(fight: Gunfight, weapon: Weapon) -> None:
    if not weapon.can_jam:
        fight.forbid("C13", text("core.jam.refuse.never", weapon=weapon.label))


def plan_hack(fight: Gunfight, who: Character, options: WeaponOptions) -> Plan:
    """C14: jams a weapon of `who`, on the GM's word that a hack has worked."""
    fight.title = text("cyberdark.title.hack", who=who.name)
    weapon = fight.weapon(who, options.weapon)
    require_jammable(fight, weapon)
    return Plan(lambda: jams.jam(fight, who, weapon, "C14"))


def plan_clear(fight: Gunfight, who: Character, options: WeaponOptions) -> Plan:
    """C15: clears a jam, which is an action but not an attack."""
    require_conscious(fight, who)
    weapon = fight.weapon(who, options.weapon)
    clearing = jams.plan_clear(fight, who, weapon, "C15")
    return clearing.after(lambda: count_clearing(fight, who, weapon))
