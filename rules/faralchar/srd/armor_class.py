"""F1: a creature's AC against guns, with what its conditions do to it."""

from rules.core import conditions
from rules.core.text import text
from rules.faralchar.settings import Creature, Fight

PRONE = 4
#: For being stunned, and for being blind.
OFF_GUARD = -2
DEX_OF_ZERO = -5
_BY_CONDITION = {"prone": PRONE, "stunned": OFF_GUARD, "blind": OFF_GUARD}
_DEX_IS_ZERO = frozenset(conditions.HELPLESS) - {"dead"}
#: A game system that has counted one of these has taken the Dex bonus off the sheet's AC.
_TAKE_DEX = (*_DEX_IS_ZERO, "stunned", "blind", "pinned", "flatFooted")


def of(fight: Fight, shooter: Creature, who: Creature, cover_bonus: int) -> int:
    """Gives the AC without armor and shield. Natural armor stays, so it is not touch AC."""
    whole, ignored = _with_dex(fight, shooter, who), who.armor_bonus + who.shield_bonus
    ac = whole - ignored + cover_bonus
    for condition, change in _BY_CONDITION.items():
        if uncounted(who, condition):
            fight.note("F1", text(f"faralchar.{condition}", who=who.name, bonus=change))
            ac += change
    if cover_bonus:
        fight.note("F3", text("faralchar.cover", who=who.name, bonus=cover_bonus))
    words = text("faralchar.ac", who=who.name, ac=ac, whole=whole, ignored=ignored)
    fight.note("F1", words, secret=who)
    return ac


def uncounted(who: Creature, condition: str) -> bool:
    """Whether `who` has the condition, and the game system has left it out of the numbers."""
    return conditions.has(who, condition) and not conditions.is_counted(who, condition)


def _with_dex(fight: Fight, shooter: Creature, who: Creature) -> int:
    """Gives the sheet's AC, less whatever it loses of its Dex."""
    helpless = conditions.of(who) & _DEX_IS_ZERO
    if helpless and not any(conditions.is_counted(who, status) for status in helpless):
        fight.note("F1", text("faralchar.helpless", who=who.name, bonus=DEX_OF_ZERO))
        return _without_dex_bonus(who) - min(who.dex, 0) + DEX_OF_ZERO
    if who.token.flat_footed:
        fight.note("F1", text("faralchar.flat_footed", who=who.name))
    elif conditions.has(shooter, "invisible"):
        fight.note("F1", text("faralchar.unseen_attacker", who=who.name))
    elif not (uncounted(who, "stunned") or uncounted(who, "blind")):
        return who.ac
    return _without_dex_bonus(who)


def _without_dex_bonus(who: Creature) -> int:
    if who.flat_footed_ac is not None:
        return who.flat_footed_ac
    if any(conditions.is_counted(who, status) for status in _TAKE_DEX):
        return who.ac
    return who.ac - max(who.dex, 0)
