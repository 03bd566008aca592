"""Weapons and ammunition, as armory files give them."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from rules.core.armory import Gear
from rules.core.common.afflictions import StatusId
from rules.core.common.lasting import Duration
from rules.core.dice import MAX_DICE, Pool
from rules.core.errors import RulesError
from rules.core.outcome.fields import ForKinds
from rules.core.text import text
from rules.faralchar.creature import Size

Kind = Literal["firearm", "shotgun", "flamethrower", "grenade", "launcher", "rocket"]
ReloadTime = Literal["move", "standard", "full_round", "two_rounds"]
Save = Literal["fortitude", "reflex"]
EXPLOSIVES = ("grenade", "launcher", "rocket")
#: The most that a short burst fires (F9).
BURST_BULLETS = 3
NO_DICE = Pool(0, 6)
_GUNS = ForKinds(["firearm", "shotgun"])
_LOADED = ForKinds([*_GUNS, "flamethrower", "launcher", "rocket"])
_BLASTS = ForKinds(EXPLOSIVES)


def _any_case(value: object) -> object:
    return value.strip().casefold() if isinstance(value, str) else value


def _plain_dice(figures: str) -> str:
    return "/".join(str(Pool.parse(figure)) for figure in figures.split("/"))


Figures = Annotated[str, Field(max_length=100), AfterValidator(_plain_dice)]
Dice = Annotated[str, Field(max_length=100), AfterValidator(lambda dice: str(Pool.parse(dice)))]


def _check_extras(gear: "Weapon | Ammo", kind: Kind) -> None:
    if gear.status and gear.save_dc is None:
        raise RulesError(text("faralchar.error.status_dc"))
    if not gear.status and (gear.status_rounds or gear.save):
        raise RulesError(text("core.error.missing", name="status"))
    if gear.smoke and kind not in EXPLOSIVES:
        raise RulesError(text("faralchar.error.explosives_only", name="smoke"))


class Weapon(Gear):
    kind: Kind
    #: A shotgun may list three figures (F14). An explosive with smoke or a status needs none.
    damage: Figures | None = None
    #: In meters, as is `radius`.
    increment: float = Field(ge=0.1, le=10_000)
    action: Annotated[Literal["single", "semi", "auto"], _LOADED] = "single"
    capacity: Annotated[int | None, _LOADED] = Field(default=None, ge=1, le=10_000)
    magazine: Annotated[bool, _LOADED] = True
    size: Size = "medium"
    crit: Annotated[int, _GUNS] = Field(default=2, ge=1, le=10)
    threat: Annotated[int, _GUNS] = Field(default=20, ge=2, le=20)
    #: A natural roll at or under it is a misfire.
    misfire: Annotated[int, _LOADED] = Field(default=0, ge=0, le=19)
    barrels: Annotated[int, ForKinds(["shotgun"])] = Field(default=1, ge=1, le=10)
    sniper: Annotated[bool, _GUNS] = False
    radius: Annotated[float | None, _BLASTS] = Field(default=None, gt=0, le=1000)
    save_dc: int | None = Field(default=None, ge=1, le=100)
    attack_bonus: int = Field(default=0, ge=-20, le=20)
    #: Its own reloading time (F11).
    reload: Annotated[ReloadTime | None, _LOADED] = None
    #: Its damage is fire, as a flamethrower's always is (F6).
    fire: bool = False
    # What homebrew may add (X2, X3). extras.py plays these.
    extra_dice: Dice | None = None
    dr_ignored: int | None = Field(default=None, ge=0, le=999)
    status: StatusId | None = None
    status_rounds: Duration | None = None
    save: Save | None = None
    smoke: Annotated[Duration | None, _BLASTS] = None

    _words = field_validator("kind", "action", "size", "reload", "save", mode="before")(_any_case)

    @model_validator(mode="after")
    def _has_what_its_kind_needs(self) -> Self:
        _check_extras(self, self.kind)
        may_be_harmless = self.explosive and (self.smoke or self.status) and not self.extra_dice
        if self.damage is None and not may_be_harmless:
            raise RulesError(text("faralchar.error.no_damage"))
        needs = ["radius"] if self.explosive else []
        needs += ["save_dc"] if self.explosive and self.damage else []
        for key in needs if self.thrown else ["capacity", *needs]:
            if getattr(self, key) is None:
                kind = text(f"faralchar.gear.kind.{self.kind}")
                raise RulesError(text("faralchar.error.needs", kind=kind, name=key))
        if len(self.figures) not in ((1, 3) if self.kind == "shotgun" else (1,)):
            raise RulesError(text("faralchar.error.figures", damage=self.damage or ""))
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
        if self.damage is None:
            return [NO_DICE]
        return list(map(Pool.parse, self.damage.split("/")))

    @property
    def gun(self) -> bool:
        return self.kind in ("firearm", "shotgun")

    @property
    def explosive(self) -> bool:
        return self.kind in EXPLOSIVES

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
    # What homebrew may add (X2, X3). extras.py plays these.
    damage_bonus: int | None = Field(default=None, ge=-50, le=50)
    extra_dice: Dice | None = None
    dr_ignored: int | None = Field(default=None, ge=0, le=999)
    status: StatusId | None = None
    status_rounds: Duration | None = None
    save: Save | None = None
    save_dc: int | None = Field(default=None, ge=1, le=100)
    smoke: Duration | None = None
    #: The explosive that fires it does no blast damage, as with a smoke round.
    harmless: bool | None = None

    _words = field_validator("fits", "save", mode="before")(_any_case)

    @model_validator(mode="after")
    def _suits_what_it_fits(self) -> Self:
        _check_extras(self, self.fits)
        if self.harmless and self.fits not in EXPLOSIVES:
            raise RulesError(text("faralchar.error.explosives_only", name="harmless"))
        return self
