"""M1: how many blows a turn holds. A natural weapon has its own, whatever the base attack."""

from rules.core.text import text
from rules.faralchar.gear import OwnWeapon
from rules.faralchar.options import MOST_SHOTS
from rules.faralchar.settings import Creature, Fight, Shoot, Weapon
from rules.faralchar.srd import turn
from rules.faralchar.srd.turn import Turn


def a_turn(who: Creature, weapon: Weapon) -> int:
    """Counts a held weapon's attacks. A stat line needs no base attack on the sheet."""
    if weapon.strikes or (weapon.to_hit is not None and "bab" not in who.token.sheet):
        return weapon.strikes or 1
    return turn.attacks_a_turn(who)


def _strikes_left(spent: Turn, natural: Weapon) -> int:
    return max((natural.strikes or 1) - spent.natural.count(natural.id), 0)


def _extra_strikes(fight: Fight, who: Creature) -> int:
    """M5: counts the sheet's extra attacks that are left. A held weapon makes them first."""
    spent = turn.current(fight, who)
    made = max(spent.held_attacks - 1 - spent.rapid_shot, 0)
    return max(turn.extra_attacks(fight, who) - made, 0)


def with_blow(fight: Fight, who: Creature, weapon: Weapon, options: Shoot) -> tuple[Turn, int]:
    """Adds a blow. Also returns its penalty, for its place among the turn's attacks (F7)."""
    if not weapon.natural:
        spent = turn.with_attack(fight, who, options.shots, blows=a_turn(who, weapon))
        return spent, turn.sequence_penalty(fight, who, spent)
    has_one = _strikes_left(turn.current(fight, who), weapon) + _extra_strikes(fight, who) > 0
    fight.require(has_one, "M1", text("faralchar.refuse.struck", weapon=weapon.label))
    spent = turn.with_attack(fight, who, options.shots, blows=MOST_SHOTS)
    return spent.but(natural=(*spent.natural, weapon.id)), 0


def _beside(weapon: Weapon, naturals: list[Weapon], spent: Turn) -> list[Weapon]:
    """Keeps the natural weapons that are on the same side of a stat line's "or" as `weapon`."""
    if not isinstance(weapon, OwnWeapon):
        return naturals
    own = [one for one in naturals if isinstance(one, OwnWeapon)]
    shared = weapon.routines.intersection(*(one.routines for one in own if one.id in spent.natural))
    return [one for one in own if shared and min(shared) in one.routines]


def routine(fight: Fight, who: Creature, weapon: Weapon) -> list[Weapon]:
    """Lists the blows left of a full attack: those of `weapon`, then of its natural weapons.

    A primary natural weapon is not offered beside a held one, as in "greatclub or 2 slams".
    """
    spent = turn.current(fight, who)
    naturals = _beside(weapon, [one for one in fight.carried(who) if one.natural], spent)
    if weapon.natural:
        blows = [weapon] * _extra_strikes(fight, who)
    else:
        clawed = any(one.natural == "primary" and one.id in spent.natural for one in naturals)
        allowed = a_turn(who, weapon) + turn.extra_attacks(fight, who)
        blows = [] if clawed else [weapon] * (allowed - spent.held_attacks)
    if not weapon.natural or spent.held_attacks:
        naturals = [one for one in naturals if one.natural == "secondary"]
    naturals.sort(key=lambda one: one.id != weapon.id)
    blows += (one for one in naturals for _ in range(_strikes_left(spent, one)))
    return blows[: turn.room_for_attacks(who, spent)] if blows and blows[0].id == weapon.id else []


def left(fight: Fight, who: Creature, weapon: Weapon) -> int:
    return sum(one.id == weapon.id for one in routine(fight, who, weapon))
