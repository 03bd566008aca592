"""A CyberDark character's sheet."""

from typing import Literal

from rules.core.fighter import Fighter
from rules.core.scene.snapshot import SHELTERS
from rules.core.sheet import Flag, Number, OneOf, Resource

Skill = Literal["firearms", "dodge", "concentration", "athletics", "stealth", "melee"]


class Character(Fighter):
    firearms = Number()
    dodge = Number()
    concentration = Number()
    athletics = Number(seldom=True)
    stealth = Number(seldom=True)
    melee = Number(seldom=True)
    armor = Number(minimum=0)
    can_dodge = Flag()
    heavy_armor = OneOf("none", "flak", "metalgear", default="none")
    frame = OneOf("none", "flak", "metalgear", default="none")
    #: A boss's attacks beyond the two of C5.
    extra_attacks = Number(0, minimum=0, maximum=8)
    chances = Resource(0, minimum=0)
    #: It has no hands or no mind, so tactics have it open no door.
    no_doors = Flag()
    machine = Flag()
    shelter = OneOf("no_seats", *SHELTERS, default="no_seats")

    @property
    def conscious(self) -> bool:
        return not self.has("unconscious")

    def skill(self, skill: Skill) -> int:
        return int(getattr(self, skill))
