"""C7, C9, C10 and C12: the pool of damage dice, and the hit points that it takes."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rules.core import conditions
from rules.core.common import vehicles
from rules.core.common.afflictions import afflict
from rules.core.text import dice, text
from rules.cyberdark.attack import PlannedAttack
from rules.cyberdark.checks import heavy_armor_dice, roll_check
from rules.cyberdark.gear import dice_in
from rules.cyberdark.settings import Ammo, Character, Gunfight, Weapon
from rules.cyberdark.wounds import fall, lose_hit_points

#: C9: the lowest face that takes a hit point.
WOUNDS_FROM = 4


class Payload(NamedTuple):
    """What an attack brings to each victim, before that victim's armor."""

    dice: int
    armor_ignored: int
    doubled: bool
    #: False for a flashbang or a smoke grenade that has no dice of its own.
    hurts: bool = True
    #: X2: the weapon or ammunition that sets a status.
    afflicts: Weapon | Ammo | None = None


def does_damage(attack: PlannedAttack) -> bool:
    """Whether it has dice. X3: a smoke round does only the damage that it states itself."""
    weapon, ammo = attack.weapon, attack.ammo
    if ammo and weapon.explodes and (ammo.damage or ammo.smoke):
        return bool(ammo.damage)
    return bool(weapon.damage)


def weapon_payload(attack: PlannedAttack, band: int, hit: bool = True) -> Payload:
    """Takes the weapon's dice: a shotgun's by range or load (C4), a blast's by ammunition (C12)."""
    fight, weapon, ammo = attack.fight, attack.weapon, attack.ammo
    if not does_damage(attack):
        return payload(attack, 0)
    rule, label, figures = "C4", weapon.label, dice_in(weapon.damage)
    if ammo and ammo.damage and weapon.explodes:
        rule, label, figures = "C12", ammo.label, dice_in(ammo.damage)
    index = band
    if fight.settings.shotgun_split == "ammo" and not weapon.explodes:
        index = 1 if ammo and ammo.load == "shot" else 0
    count = figures[min(index, len(figures) - 1)]
    fight.modifier(rule, text("cyberdark.pool.weapon", gear=label), count)
    return payload(attack, count, hit)


def payload(attack: PlannedAttack, base: int, hit: bool = True) -> Payload:
    """C9: adds the modifiers to `base` dice."""
    fight, weapon, ammo, options = attack.fight, attack.weapon, attack.ammo, attack.options
    afflicts = ammo if ammo and ammo.status else weapon if weapon.status else None
    if not does_damage(attack):
        return Payload(0, 0, doubled=False, hurts=False, afflicts=afflicts)
    if ammo:
        base += fight.modifier("C12", text("cyberdark.pool.ammo", gear=ammo.label), ammo.dice_added)
    base += fight.modifier("C9", text("cyberdark.pool.modifier"), options.damage_dice)
    base += attack.own_dice("damage")
    ignored = (weapon.armor_ignored or 0) + (ammo.armor_ignored if ammo else 0)
    return Payload(base, ignored, doubled=options.aim and hit, afflicts=afflicts)


def pool_against(fight: Gunfight, load: Payload, victim: Character) -> int:
    """C9: takes the armor off the pool. C7: aiming doubles what is left."""
    if not load.hurts:
        return 0
    armor, ignored = victim.armor, min(load.armor_ignored, victim.armor)
    words = text("cyberdark.pool.armor", who=victim.name)
    pool = load.dice + fight.modifier("C9", words, -armor, secret=victim)
    pool += fight.modifier("C12", text("cyberdark.pool.pierced"), ignored, secret=victim)
    pool = max(pool, 0)
    return pool + fight.modifier("C7", text("cyberdark.pool.aiming"), pool if load.doubled else 0)


def criticals_against(fight: Gunfight, victim: Character) -> str | None:
    """Gives the table's way to count criticals. V1: a machine takes none."""
    return None if victim.token.is_machine else fight.settings.criticals


def critical_points(sixes: int, criticals: str | None) -> int:
    """C10: gives one point for two sixes or, by the table's setting, for every two."""
    if criticals is None:
        return 0
    return sixes // 2 if criticals == "per_pair" else min(sixes // 2, 1)


def _roll_damage(fight: Gunfight, pool: int, victim: Character) -> int:
    if not pool:
        fight.note("C9", text("cyberdark.note.no_dice"))
        fight.victim(victim).reason = text("cyberdark.reason.armor")
        return 0
    words = text("cyberdark.roll.damage", dice=dice(pool, 6), who=victim.name)
    roll = fight.roll("damage", "C9", words, pool, 6, count_from=WOUNDS_FROM)
    if critical := critical_points(roll.faces.count(6), criticals_against(fight, victim)):
        fight.victim(victim).result = "critical"
        fight.result("C10", text("cyberdark.result.critical", points=critical), "hit")
    return roll.total + critical


def _wound(fight: Gunfight, load: Payload, victim: Character) -> bool:
    rolled = _roll_damage(fight, pool_against(fight, load, victim), victim)
    damage = fight.gm.number("damage", text("cyberdark.lever.damage", who=victim.name), rolled)
    row = fight.victim(victim)
    row.damage = damage
    if not damage:
        if not rolled:
            row.reason = row.reason or text("cyberdark.reason.no_wounds")
        fight.result("C9", text("cyberdark.result.unhurt", who=victim.name))
        return False
    fight.result("C9", text("cyberdark.result.damage", who=victim.name, damage=damage), "hit")
    lose_hit_points(fight, victim, damage)
    return True


def _afflict(fight: Gunfight, gear: Weapon | Ammo, victim: Character) -> None:
    """X2: sets the status, unless a plain check escapes it. The helpless do not roll."""
    if vehicles.shrugs_off(fight, victim, gear.status or ""):
        return
    skill, saved = gear.save or "concentration", False
    if not (conditions.is_helpless(victim) or victim.token.is_vehicle):
        check = roll_check(fight, "save", victim, skill, heavy_armor_dice(fight, victim, skill))
        lever = text("cyberdark.lever.passes", who=victim.name)
        saved = fight.gm.flag("saves", lever, check.passed)
        fight.victim(victim).roll = check.shown(skill)
    if not saved:
        afflict(fight, victim, gear.status or "", gear.status_rounds or 1)
        return
    fight.result("X2", text("cyberdark.result.saved", who=victim.name), "miss")
    if not fight.victim(victim).damage:
        fight.victim(victim).result = "saved"


def strike(
    fight: Gunfight,
    load: Payload,
    victims: Iterable[Character],
    escapes: Callable[[Character], bool] = lambda victim: False,
) -> None:
    """Rolls a pool against each victim that does not escape. Then all at 0 go down together."""
    hurt = []
    for victim in victims:
        with fight.scope("victim", about=victim):
            fight.victim(victim)
            if escapes(victim):
                continue
            if load.hurts and _wound(fight, load, victim):
                hurt.append(victim)
            if load.afflicts and not victim.wall:
                _afflict(fight, load.afflicts, victim)
    fall(fight, hurt)
