"""Saving throws, and how much of the damage a Reflex save for half lets through (F6)."""

from fractions import Fraction
from typing import Literal, NamedTuple

from rules.core import Versus, conditions
from rules.core.text import Text, text
from rules.faralchar.options import Cover
from rules.faralchar.settings import Creature, Fight
from rules.faralchar.srd.attack import D20
from rules.faralchar.srd.cover import REFLEX_BONUS, ruled_cover
from rules.faralchar.srd.extras import Affliction
from rules.faralchar.srd.penalties import PENALTY, listed, on_saves

ALL, HALF, NONE = Fraction(1), Fraction(1, 2), Fraction(0)
Occasion = Literal["half", "massive", "ignite", "burning", "throw_back", "dive"]
#: The saves that decide a victim's result on the card.
_DECIDING = ("half", "burning")


def saves(fight: Fight, who: Creature, save: Occasion, rule: str, dc: int, cover: int = 0) -> bool:
    """Rolls a saving throw, and returns whether it is made. The dead and vehicles make none."""
    if who.has("dead") or who.token.is_vehicle:
        return False
    throw = "fortitude" if save == "massive" else "reflex"
    words = text(f"faralchar.save.{save}", who=who.name, dc=dc)
    return _roll(fight, who, _SavingThrow(save, rule, words, throw, dc, cover), save in _DECIDING)


def resists(fight: Fight, who: Creature, affliction: Affliction) -> bool:
    """X2: rolls a save against a status. With no other roll, it decides the victim's row."""
    if who.token.is_vehicle:
        return False
    throw, dc, row = affliction.save, affliction.dc, fight.victim(who)
    label, status = text(f"faralchar.sheet.{throw}"), conditions.label(affliction.status)
    words = text("faralchar.save.status", who=who.name, save=label, status=status, dc=dc)
    decides = row.roll is None and not row.damage
    saved = _roll(fight, who, _SavingThrow("save", "X2", words, throw, dc), decides)
    if saved and decides:
        row.result = "resisted"
    return saved


class _SavingThrow(NamedTuple):
    name: str
    rule: str
    words: Text
    #: `fortitude` or `reflex`.
    bonus: str
    dc: int
    cover: int = 0


def bonus_of(who: Creature, save: str) -> int:
    """Gives the sheet's Fortitude or Reflex, less what its conditions take (M6)."""
    own = who.fortitude if save == "fortitude" else who.reflex
    return own + PENALTY * len(on_saves(who, save))


def _roll(fight: Fight, who: Creature, save: _SavingThrow, decides: bool) -> bool:
    bonus = bonus_of(who, save.bonus)
    listed(fight, on_saves(who, save.bonus))
    bonus += fight.modifier("F3", text("faralchar.cover_reflex", who=who.name), save.cover)
    roll = fight.roll(save.name, save.rule, save.words, 1, 20, bonus=bonus, bonus_secret=who)
    passed = D20(natural=roll.kept, total=roll.total).meets(save.dc)
    lever = text("faralchar.lever.saved", save=save.words)
    saved = fight.gm.flag(f"{save.name}:saved", lever, passed)
    if decides:
        row, label = fight.victim(who), text(f"faralchar.sheet.{save.bonus}")
        row.result = "saved" if saved else "hit"
        row.roll = Versus(label=label, total=roll.total, against=save.dc, total_secret=(who.id,))
        row.reason = None if saved == passed else text("faralchar.why.ruled")
    return saved


def share(who: Creature, saved: bool) -> Fraction:
    """Gives the share taken. Evasion spares a success all; improved, it spares a failure half."""
    if who.wall:  # W4: it makes no save, but takes half.
        return HALF
    if who.helpless or who.token.is_vehicle or not (who.evasion or who.improved_evasion):
        return HALF if saved else ALL
    if saved:
        return NONE
    return HALF if who.improved_evasion else ALL


def share_of_hit(who: Creature) -> Fraction:
    """W4: gives the share taken of any hit but a plain blow. A wall takes half."""
    return HALF if who.wall else ALL


def save_for_half(fight: Fight, who: Creature, rule: str, dc: int, cover: int) -> Fraction:
    taken = share(who, saves(fight, who, "half", rule, dc, cover))
    if taken == NONE:
        fight.result("F6", text("faralchar.evades", who=who.name), "miss")
        fight.victim(who).reason = text("faralchar.sheet.evasion")
    elif taken == HALF:
        fight.victim(who).reason = text("faralchar.why.half")
    return taken


def save_behind_cover(fight: Fight, who: Creature, rule: str, dc: int, proposed: Cover) -> Fraction:
    """F3: rolls a save for half with the bonus of its cover. Total cover lets nothing through."""
    if (cover := ruled_cover(fight, who, proposed)) == "total":
        fight.victim(who).result = "shielded"
        return NONE
    return save_for_half(fight, who, rule, dc, REFLEX_BONUS[cover])
