"""The table's settings, and the fight that every Faralchar rule is given."""

from typing import Literal, TypeAlias

from pydantic import Field

from rules.core import fight
from rules.core.model import Model
from rules.faralchar.creature import Creature
from rules.faralchar.gear import Ammo, Weapon

#: In meters.
SQUARE = 1.5


class Settings(Model):
    massive_damage: bool = True  # F6
    area_must_exceed: bool = False  # F10
    scatter_per_increment: int = Field(default=2, ge=0, le=10)  # F19
    fuse: Literal["same_turn", "next_turn"] = "same_turn"  # F20


Fight: TypeAlias = fight.Fight[Creature, Settings, Weapon, Ammo]
