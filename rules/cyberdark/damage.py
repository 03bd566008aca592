"""C7, C9, C10 and C12: the pool of damage dice, and the hit points that it takes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rules.core.text import dice, text
from rules.cyberdark.attack import Attack
from rules.cyberdark.character import Character
from rules.cyberdark.gear import dice_in
from rules.cyberdark.settings import Gunfight
from rules.cyberdark.wounds import fall, lose_hit_points

#: C9: the lowest face that takes a hit point.
WOUNDS_FROM = 4


@dataclass(frozen=True)
class Payload:
    """What an attack brings to each victim, before that victim's armor."""

    dice: int
    armor_ignored: int
    doubled: bool


def weapon_dice(attack: Attack, band: int) -> int:
    """C4: a shotgun's figure goes by range, or by load. C12: an explosive's, by ammunition."""
    fight, weapon, ammo = attack.fight, attack.weapon, attack.ammo
    rule, label, figures = "C4", weapon.label, dice_in(weapon.damage)
    if ammo and ammo.damage and weapon.explodes:
        rule, label, figures = "C12", ammo.label, dice_in(ammo.damage)
    index = band
    if fight.settings.shotgun_split == "ammo" and not weapon.explodes:
        index = 1 if ammo and ammo.load == "shot" else 0
    count = figures[min(index, len(figures) - 1)]
    return fight.modifier(rule, text("cyberdark.pool.weapon", gear=label), count)


def payload(attack: Attack, base: int, hit: bool = True) -> Payload:
    """C9: `base` dice and their modifiers."""
    fight, ammo, options = attack.fight, attack.ammo, attack.options
    if ammo:
        base += fight.modifier("C12", text("cyberdark.pool.ammo", gear=ammo.label), ammo.dice_added)
    base += fight.modifier("C9", text("cyberdark.pool.modifier"), options.damage_dice)
    base += fight.extra_modifiers(attack.shooter, "damage", options.modifiers)
    return Payload(base, ammo.armor_ignored if ammo else 0, doubled=options.aim and hit)


def pool_against(fight: Gunfight, load: Payload, victim: Character) -> int:
    """C9: less armor. C7: aiming doubles what is left."""
    armor, ignored = victim.armor, min(load.armor_ignored, victim.armor)
    pool = load.dice
    pool += fight.modifier(
        "C9", text("cyberdark.pool.armor", who=victim.name), -armor, secret=victim
    )
    pool += fight.modifier("C12", text("cyberdark.pool.pierced"), ignored, secret=victim)
    pool = max(pool, 0)
    return pool + fight.modifier("C7", text("cyberdark.pool.aiming"), pool if load.doubled else 0)


def critical_points(sixes: int, criticals: str) -> int:
    """C10: two sixes add one point."""
    return sixes // 2 if criticals == "per_pair" else min(sixes // 2, 1)


def _roll_damage(fight: Gunfight, pool: int, victim: Character) -> int:
    if not pool:
        fight.note("C9", text("cyberdark.note.no_dice"))
        return 0
    words = text("cyberdark.roll.damage", dice=dice(pool, 6), who=victim.name)
    roll = fight.roll("damage", "C9", words, pool, 6, count_from=WOUNDS_FROM)
    if critical := critical_points(roll.faces.count(6), fight.settings.criticals):
        fight.result("C10", text("cyberdark.result.critical", points=critical), "hit")
    return roll.total + critical


def _wound(fight: Gunfight, load: Payload, victim: Character) -> bool:
    rolled = _roll_damage(fight, pool_against(fight, load, victim), victim)
    damage = fight.gm.number("damage", text("cyberdark.lever.damage", who=victim.name), rolled)
    if not damage:
        fight.result("C9", text("cyberdark.result.unhurt", who=victim.name))
        return False
    fight.result("C9", text("cyberdark.result.damage", who=victim.name, damage=damage), "hit")
    lose_hit_points(fight, victim, damage)
    return True


def strike(
    fight: Gunfight,
    load: Payload,
    victims: Iterable[Character],
    escapes: Callable[[Character], bool] = lambda victim: False,
) -> None:
    """Each victim that does not escape rolls its own pool. Then those at 0 go down together."""
    hurt = []
    for victim in victims:
        with fight.scope("victim", about=victim):
            if not escapes(victim) and _wound(fight, load, victim):
                hurt.append(victim)
    fall(fight, hurt)
