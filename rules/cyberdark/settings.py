"""The table's settings, and the fight that every CyberDark rule is given, with what it holds."""

from typing import Literal, TypeAlias

from pydantic import Field

from rules.core import Model
from rules.core.fight import Fight
from rules.cyberdark.character import Character, Skill
from rules.cyberdark.gear import Ammo, Weapon

__all__ = ["SQUARE", "Ammo", "Character", "Gunfight", "Skill", "TableSettings", "Weapon"]

#: The side of a square, in meters.
SQUARE = 2.0
#: C13: the kept die that jams, by the book.
JAM_ON = 12


class TableSettings(Model):
    tie: Literal["shooter", "defender"] = "shooter"  # C3
    shotgun_split: Literal["range", "ammo"] = "range"  # C4
    criticals: Literal["once", "per_pair"] = "once"  # C10
    chance_hp: int = Field(default=0, ge=0, le=999)  # C11
    friendly_fire: bool = False  # C16
    # House rules. Their defaults are the book's.
    check: Literal["at_or_under", "under"] = "at_or_under"  # C1
    opposed: Literal["margin", "lowest"] = "margin"  # C3
    jam_on: int = Field(default=JAM_ON, ge=2, le=12)  # C13


Gunfight: TypeAlias = Fight[Character, TableSettings, Weapon, Ammo]
