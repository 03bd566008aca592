"""The table's settings, and the fight that every Faralchar rule is given, with what it holds."""

from typing import Literal, TypeAlias

from pydantic import Field

from rules.core import Model, fight
from rules.faralchar.creature import Creature
from rules.faralchar.gear import Ammo, Weapon
from rules.faralchar.options import Shoot

__all__ = ["SQUARE", "Ammo", "Creature", "Fight", "Shoot", "TableSettings", "Weapon"]

#: The side of a square, in meters.
SQUARE = 1.5


class TableSettings(Model):
    massive_damage: bool = True  # F6
    area_must_exceed: bool = False  # F10
    scatter_per_increment: int = Field(default=2, ge=0, le=10)  # F19
    fuse: Literal["same_turn", "next_turn"] = "same_turn"  # F20
    # House rules. Their defaults are the book's. Strict, or `false` would pass for 0.
    margin_cap: int | None = Field(default=None, ge=0, le=100, strict=True)  # F4
    criticals: Literal["multiply", "maximum"] = "multiply"  # F5
    misfire: int = Field(default=0, ge=0, le=19, strict=True)


Fight: TypeAlias = fight.Fight[Creature, TableSettings, Weapon, Ammo]
