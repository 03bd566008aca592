"""A creature's AC against guns (F1) and in melee (M1), with what its conditions do to it."""

from rules.core import conditions
from rules.core.text import text
from rules.faralchar.settings import Creature, Fight
from rules.faralchar.srd.penalties import on_dex, uncounted

PRONE = 4
#: For being prone or helpless, or both.
DOWN_IN_MELEE = -4
#: For each of these conditions, which also take the Dex bonus.
OFF_GUARD = -2
DEX_OF_ZERO = -5
_OFF_GUARD = {"stunned": "F1", "blind": "F1", "cowering": "M6"}
_DEX_IS_ZERO = frozenset(conditions.HELPLESS) - {"dead"}
#: A game system that has counted one of these has taken the Dex bonus off the sheet's AC.
_TAKE_DEX = (*_DEX_IS_ZERO, *_OFF_GUARD, "pinned", "flatFooted")


def of(fight: Fight, shooter: Creature, who: Creature, cover_bonus: int, melee: bool) -> int:
    """Gives the whole AC in melee. Guns ignore armor and shield, but not natural armor."""
    whole = _with_dex(fight, shooter, who)
    ignored = 0 if melee else who.armor_bonus + who.shield_bonus
    ac = whole - ignored + _lying_down(fight, who, melee) + cover_bonus
    for condition, rule in _OFF_GUARD.items():
        if uncounted(who, condition):
            fight.note(rule, text(f"faralchar.{condition}", who=who.name, bonus=OFF_GUARD))
            ac += OFF_GUARD
    if cover_bonus:
        fight.note("F3", text("faralchar.cover", who=who.name, bonus=cover_bonus))
    if melee:
        fight.note("M1", text("faralchar.melee_ac", who=who.name, ac=ac), secret=who)
    else:
        words = text("faralchar.ac", who=who.name, ac=ac, whole=whole, ignored=ignored)
        fight.note("F1", words, secret=who)
    return ac


def _lying_down(fight: Fight, who: Creature, melee: bool) -> int:
    """Gives what lying down does to AC. That depends on the attack, so no sheet holds it."""
    if who.has("prone"):
        key, change = "prone", DOWN_IN_MELEE if melee else PRONE
    elif melee and not conditions.of(who).isdisjoint(_DEX_IS_ZERO):
        key, change = "helpless_in_melee", DOWN_IN_MELEE
    else:
        return 0
    fight.note("M1" if melee else "F1", text(f"faralchar.{key}", who=who.name, bonus=change))
    return change


def _with_dex(fight: Fight, shooter: Creature, who: Creature) -> int:
    """Gives the sheet's AC, less whatever it loses of its Dex."""
    helpless = conditions.of(who) & _DEX_IS_ZERO
    if helpless and not conditions.is_counted(who, *helpless):
        fight.note("F1", text("faralchar.helpless", who=who.name, bonus=DEX_OF_ZERO))
        return _without_dex_bonus(who) - min(who.dex, 0) + DEX_OF_ZERO
    if lost := 0 if helpless else on_dex(who):
        fight.note("M6", text("faralchar.entangled", who=who.name))
    if who.token.flat_footed:
        fight.note("F1", text("faralchar.flat_footed", who=who.name))
    elif conditions.has(shooter, "invisible"):
        fight.note("F1", text("faralchar.unseen_attacker", who=who.name))
    elif not any(uncounted(who, condition) for condition in _OFF_GUARD):
        return who.ac + lost
    # With no Dex bonus left to lose, only what falls below 0 counts.
    return _without_dex_bonus(who) + (lost and min(who.dex + lost, 0) - min(who.dex, 0))


def _without_dex_bonus(who: Creature) -> int:
    if who.flat_footed_ac is not None:
        return who.flat_footed_ac
    if conditions.is_counted(who, *_TAKE_DEX):
        return who.ac
    return who.ac - max(who.dex, 0)
