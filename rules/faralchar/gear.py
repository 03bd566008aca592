"""Weapons and ammunition, as armory files give them."""

from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from rules.core.armory import Gear
from rules.core.dice import MAX_DICE, Pool
from rules.core.errors import RulesError
from rules.core.text import text
from rules.faralchar.creature import Size

Kind = Literal["firearm", "shotgun", "flamethrower", "grenade", "launcher", "rocket"]
ReloadTime = Literal["move", "standard", "full_round", "two_rounds"]
#: The most that a short burst fires (F9).
BURST_BULLETS = 3


def _any_case(value: object) -> object:
    return value.strip().casefold() if isinstance(value, str) else value


class Weapon(Gear):
    kind: Kind
    #: A shotgun may list three figures (F14).
    damage: str = Field(max_length=100)
    #: In meters, as is `radius`.
    increment: float = Field(ge=0.1, le=10_000)
    action: Literal["single", "semi", "auto"] = "single"
    capacity: int | None = Field(default=None, ge=1, le=10_000)
    magazine: bool = True
    size: Size = "medium"
    crit: int = Field(default=2, ge=1, le=10)
    threat: int = Field(default=20, ge=2, le=20)
    barrels: int = Field(default=1, ge=1, le=10)
    sniper: bool = False
    radius: float | None = Field(default=None, gt=0, le=1000)
    save_dc: int | None = Field(default=None, ge=1, le=100)
    attack_bonus: int = Field(default=0, ge=-20, le=20)
    #: Its own reloading time (F11).
    reload: ReloadTime | None = None
    #: Its damage is fire, as a flamethrower's always is (F6).
    fire: bool = False

    _words = field_validator("kind", "action", "size", "reload", mode="before")(_any_case)

    @field_validator("damage")
    @classmethod
    def _plain_dice(cls, damage: str) -> str:
        return "/".join(str(Pool.parse(figure)) for figure in damage.split("/"))

    @model_validator(mode="after")
    def _has_what_its_kind_needs(self) -> Self:
        needs = ["radius", "save_dc"] if self.explosive else []
        for key in needs if self.thrown else ["capacity", *needs]:
            if getattr(self, key) is None:
                kind = text(f"faralchar.gear.kind.{self.kind}")
                raise RulesError(text("faralchar.error.needs", kind=kind, name=key))
        if len(self.figures) not in ((1, 3) if self.kind == "shotgun" else (1,)):
            raise RulesError(text("faralchar.error.figures", damage=self.damage))
        return self

    @model_validator(mode="after")
    def _its_worst_critical_can_be_rolled(self) -> Self:
        """Checked on import only, when it has no id yet. An armory stored earlier must open."""
        further_bullets = BURST_BULLETS - 1 if self.action == "auto" else 0
        times = self.crit + further_bullets if self.gun else 1
        most = max(dice.count for dice in self.figures) * times
        if not self.id and most > MAX_DICE:
            raise RulesError(text("faralchar.error.critical", dice=most, limit=MAX_DICE))
        return self

    @property
    def figures(self) -> list[Pool]:
        return [Pool.parse(figure) for figure in self.damage.split("/")]

    @property
    def gun(self) -> bool:
        return self.kind in ("firearm", "shotgun")

    @property
    def explosive(self) -> bool:
        return self.kind in ("grenade", "launcher", "rocket")

    @property
    def thrown(self) -> bool:
        return self.kind == "grenade"

    @property
    def burns(self) -> bool:
        return self.fire or self.kind == "flamethrower"


class Ammo(Gear):
    fits: Kind = "shotgun"
    attack_bonus: int = Field(default=0, ge=-20, le=20)
    #: Damage does not fall with distance (F15).
    no_falloff: bool = False

    _words = field_validator("fits", mode="before")(_any_case)
