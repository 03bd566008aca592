"""Saving throws, and how much of the damage a Reflex save for half lets through (F6)."""

from fractions import Fraction
from typing import Literal

from rules.core.attacks import Versus
from rules.core.text import text
from rules.faralchar.attack import D20
from rules.faralchar.creature import Creature
from rules.faralchar.settings import Fight

ALL, HALF, NONE = Fraction(1), Fraction(1, 2), Fraction(0)
Save = Literal["half", "massive", "ignite", "burning", "throw_back", "dive"]
#: The saves that decide a victim's result on the card.
_DECIDING = ("half", "burning")


def saves(fight: Fight, who: Creature, save: Save, rule: str, dc: int, cover: int = 0) -> bool:
    if who.has("dead"):
        return False
    bonus = who.fortitude if save == "massive" else who.reflex
    bonus += fight.modifier("F3", text("faralchar.cover_reflex", who=who.name), cover)
    words = text(f"faralchar.save.{save}", who=who.name, dc=dc)
    roll = fight.roll(save, rule, words, 1, 20, bonus=bonus, bonus_secret=who)
    passed = D20(natural=roll.kept, total=roll.total).meets(dc)
    saved = fight.gm.flag(f"{save}:saved", text("faralchar.lever.saved", save=words), passed)
    if save in _DECIDING:
        row, label = fight.victim(who), text("faralchar.sheet.reflex")
        row.result = "saved" if saved else "hit"
        row.roll = Versus(label=label, total=roll.total, against=dc, total_secret=(who.id,))
        row.reason = None if saved == passed else text("faralchar.why.ruled")
    return saved


def share(who: Creature, saved: bool) -> Fraction:
    """Evasion makes a success take nothing; improved, it makes a failure take half."""
    if who.helpless or not (who.evasion or who.improved_evasion):
        return HALF if saved else ALL
    if saved:
        return NONE
    return HALF if who.improved_evasion else ALL


def save_for_half(fight: Fight, who: Creature, rule: str, dc: int, cover: int) -> Fraction:
    taken = share(who, saves(fight, who, "half", rule, dc, cover))
    if taken == NONE:
        fight.result("F6", text("faralchar.evades", who=who.name), "miss")
        fight.victim(who).reason = text("faralchar.sheet.evasion")
    elif taken == HALF:
        fight.victim(who).reason = text("faralchar.why.half")
    return taken


def portion(damage: int, taken: Fraction) -> int:
    return damage * taken.numerator // taken.denominator
