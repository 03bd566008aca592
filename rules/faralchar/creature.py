"""A creature's gun sheet. A number with no default is asked for when a rule first needs it."""

from typing import Literal, get_args

from rules.core import conditions
from rules.core.fighter import Fighter
from rules.core.scene.snapshot import SHELTERS
from rules.core.sheet import (
    Flag,
    FreeText,
    Length,
    Number,
    OneOf,
    OptionalLength,
    OptionalNumber,
    Resource,
    SheetOwner,
)

Size = Literal[
    "fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"
]
SIZES: tuple[str, ...] = get_args(Size)
#: More than any attack deals.
_IMMUNITY = 10**12


class _OrMachine(Flag):
    """V1: a flag that every machine has, whatever its sheet says."""

    def read(self, who: SheetOwner) -> bool:
        return who.token.is_machine or super().read(who)


class Creature(Fighter):
    temp_hp = Resource(0)
    #: Whole, as the character sheet has it: with armor, shield and size.
    ac = Number(blank=10)
    flat_footed_ac = OptionalNumber()
    armor_bonus = Number(0)
    shield_bonus = Number(0)
    bab = Number()
    dex = Number()
    strength = Number(seldom=True)
    attack_bonus = Number(0)
    #: In a full attack, at the best bonus: Haste, or a second pistol.
    extra_attacks = Number(0, minimum=0, maximum=8)
    #: Stands in for `attack_bonus` in melee.
    melee_bonus = OptionalNumber()
    reflex = Number()
    fortitude = Number()
    concentration = Number()
    size = OneOf(*SIZES, default="medium")
    speed = Length(None, blank=9)
    #: Left empty, it follows from the size.
    reach = OptionalLength()
    #: It reaches as a tall creature of one size less, as a horse does.
    long = Flag()
    #: M1: its melee attacks as a book prints them. They take the place of its actor's.
    stat_line = FreeText()
    dr = Number(0, minimum=0)
    fire_resistance = Number(0, minimum=0)
    fire_immune = Flag()
    crit_immune = _OrMachine()
    evasion = Flag()
    improved_evasion = Flag()
    #: Undead and constructs.
    destroyed_at_zero = _OrMachine()
    #: It has no hands or no mind, so tactics have it open no door.
    no_doors = Flag()
    machine = Flag()
    shelter = OneOf("no_seats", *SHELTERS, default="no_seats")
    proficient = Flag(True)
    rapid_shot = Flag()
    precise_shot = Flag()
    combat_reflexes = Flag()

    def dr_against(self, fire: bool, pierced: int) -> int:
        """F6: gives the DR that counts. Fire ignores it, and homebrew may ignore some (X2)."""
        if self.wall:  # W4: nothing ignores hardness.
            return self.dr
        return 0 if fire else max(self.dr - pierced, 0)

    def reduction(self, fire: bool, pierced: int = 0, spell: bool = False) -> int:
        """Gives what comes off the damage: DR, which a spell ignores (M3), or resistance (M4)."""
        if self.wall:  # W4: its hardness comes off everything.
            return self.dr
        if self.token.is_machine and not (fire and self.fire_immune):  # V1: hardness always counts.
            return self.dr_against(False, pierced) + (self.fire_resistance if fire else 0)
        if fire:
            return _IMMUNITY if self.fire_immune else self.fire_resistance
        return 0 if spell else self.dr_against(fire, pierced)

    @property
    def helpless(self) -> bool:
        return conditions.is_helpless(self)

    @property
    def is_visible_and_active(self) -> bool:
        """Whether it counts as cover or as a friend in a melee. A hidden one would be revealed."""
        return not (self.token.hidden or self.token.scenery or self.helpless)
