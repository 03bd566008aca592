"""Gives a creature's own weapons, and writes them as a stat line for the GM to check."""

from rules.core import Pool, conditions
from rules.core.armory import StatLine
from rules.core.errors import RulesError, errors_in
from rules.core.text import text
from rules.faralchar.creature import Creature
from rules.faralchar.gear import OwnWeapon, Weapon
from rules.faralchar.monsters import actors, stat_line
from rules.faralchar.monsters.routines import OwnWeapons
from rules.faralchar.srd import blows, melee, reach
from rules.faralchar.srd.attack import SECONDARY, SIZE_MODIFIER
from rules.faralchar.srd.penalties import PENALTY


def of(who: Creature) -> tuple[OwnWeapon, ...]:
    """Lists its own weapons. A sheet that cannot be read has none, and so holds up no action."""
    try:
        return _read(who).weapons
    except RulesError:
        return ()


def _read(who: Creature) -> OwnWeapons:
    """Reads the typed stat line, or else the actor's attacks. It asks for no missing number."""
    if who.stat_line:
        return stat_line.read(who.stat_line)
    if not who.token.host_items:
        return OwnWeapons()
    strength, dex = (
        getattr(who, key) if key in who.token.sheet else 0 for key in ("strength", "dex")
    )
    counted = PENALTY * conditions.is_counted(who, "sickened")
    numbers = actors.SheetNumbers(who.size, strength, dex, reach.natural(who), counted)
    return actors.read(who.token.host_items, numbers)


def written(who: Creature) -> StatLine:
    with errors_in(text("faralchar.sheet.stat_line")):
        weapons, notes = _read(who)
    ordered = sorted(weapons, key=lambda weapon: weapon.natural == "secondary")
    routines = (
        ", ".join(_written(who, weapon) for weapon in ordered if number in weapon.routines)
        for number in sorted({number for weapon in weapons for number in weapon.routines})
    )
    return StatLine(routines=tuple(dict.fromkeys(routines)), notes=notes)


def _written(who: Creature, weapon: Weapon) -> str:
    """Writes one attack so that `stat_line.read` gives it back. A missing number makes it "?"."""
    times = f"{weapon.strikes} " if weapon.natural and weapon.strikes != 1 else ""
    if weapon.to_hit is None and not {"bab", "strength"} <= who.token.sheet.keys():
        return f"{times}{weapon.name} +? ({weapon.damage}+?)"
    first, dice = _whole_bonus(who, weapon), weapon.figures[0]
    places = range(1 if weapon.natural else blows.a_turn(who, weapon))
    bonuses = "/".join(f"{first - stat_line.STEP * place:+}" for place in places)
    parts = (
        Pool(dice.count, dice.sides, dice.bonus + melee.strength_damage(who, weapon)),
        weapon.fire and " fire",
        weapon.threat < 20 and f"/{weapon.threat}-20",
        weapon.crit != 2 and f"/x{weapon.crit}",
        weapon.extra_dice and f" plus {weapon.extra_dice}",
        weapon.fire_dice and f" plus {weapon.fire_dice} fire",
        weapon.reach is not None and f", {weapon.reach:g} m",
    )
    return f"{times}{weapon.name} {bonuses} ({''.join(str(part) for part in parts if part)})"


def _whole_bonus(who: Creature, weapon: Weapon) -> int:
    if weapon.to_hit is not None:
        return weapon.to_hit
    other = who.attack_bonus if who.melee_bonus is None else who.melee_bonus
    own = weapon.attack_bonus + SECONDARY * (weapon.natural == "secondary")
    return who.bab + who.strength + SIZE_MODIFIER[who.size] + other + own
