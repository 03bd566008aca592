"""Weapons and ammunition, as armory files give them."""

from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, Field, field_validator, model_validator

from rules.core.armory import Gear
from rules.core.common.afflictions import StatusId
from rules.core.common.lasting import Duration
from rules.core.dice import MAX_DICE, Notation, Pool
from rules.core.errors import RulesError
from rules.core.outcome.fields import ForKinds, kinds_using
from rules.core.text import Text, text
from rules.faralchar.creature import Size

Ranged = Literal["firearm", "shotgun", "flamethrower", "grenade", "launcher", "rocket"]
Kind = Literal[Ranged, "melee", "power"]
ReloadTime = Literal["move", "standard", "full_round", "two_rounds"]
Save = Literal["fortitude", "reflex"]
EXPLOSIVES = ("grenade", "launcher", "rocket")
#: The most that a short burst fires (F9).
BURST_BULLETS = 3
NO_DICE = Pool(0, 6)
_GUNS = ForKinds(["firearm", "shotgun"])
_LOADED = ForKinds([*_GUNS, "flamethrower", "launcher", "rocket"])
_RANGED = ForKinds(get_args(Ranged))
_MELEE, _POWERS = ForKinds(["melee"]), ForKinds(["power"])
_AREAS = ForKinds([*EXPLOSIVES, "power"])
_CRITICALS = ForKinds([*_GUNS, "melee"])
#: The kinds that make an attack roll.
_ROLLED = ForKinds([*_RANGED, "melee"])


def _any_case(value: object) -> object:
    return value.strip().casefold() if isinstance(value, str) else value


def _label(key: str) -> Text:
    return text(f"faralchar.gear.{key}")


def _plain_dice(figures: str) -> str:
    return "/".join(str(Pool.parse(figure)) for figure in figures.split("/"))


DamageFigures = Annotated[str, Field(max_length=100), AfterValidator(_plain_dice)]


def _check_extras(gear: "Weapon | Ammo", kind: Kind) -> None:
    if gear.status and gear.save_dc is None:
        raise RulesError(text("faralchar.error.status_dc"))
    if not gear.status and (gear.status_rounds or gear.save):
        raise RulesError(text("core.error.missing", name="status"))
    if gear.smoke and kind not in _AREAS:
        raise RulesError(text("faralchar.error.explosives_only", name="smoke"))


#: The keys that cannot go together, in a weapon that has both.
_CLASHES = (
    ("to_hit", "attack_bonus"),
    ("fire", "fire_dice"),
    ("cone", "range"),
    ("cone", "radius"),
    *(("heals", key) for key in ("fire", "status", "save_dc", "smoke")),
)


class Weapon(Gear):
    kind: Kind
    #: A shotgun may list three figures (F14). An explosive with smoke or a status needs none.
    damage: DamageFigures | None = None
    #: In meters, as is every length.
    increment: Annotated[float | None, _RANGED] = Field(default=None, ge=0.1, le=10_000)
    action: Annotated[Literal["single", "semi", "auto"], _LOADED] = "single"
    #: A power's are its uses between rests. With none, it is used at will.
    capacity: Annotated[int | None, ForKinds([*_LOADED, "power"])] = Field(
        default=None, ge=1, le=10_000
    )
    magazine: Annotated[bool, _LOADED] = True
    size: Annotated[Size, _ROLLED] = "medium"
    crit: Annotated[int, _CRITICALS] = Field(default=2, ge=1, le=10)
    threat: Annotated[int, _CRITICALS] = Field(default=20, ge=2, le=20)
    barrels: Annotated[int, ForKinds(["shotgun"])] = Field(default=1, ge=1, le=10)
    sniper: Annotated[bool, _GUNS] = False
    # House rules. Left out, each is as the table or the book has it.
    burst: Annotated[int | None, _GUNS] = Field(default=None, ge=2, le=20)
    misfire: Annotated[int | None, _LOADED] = Field(default=None, ge=0, le=19)
    # M1. With no reach of its own, a weapon has the creature's.
    reach: Annotated[float | None, _MELEE] = Field(default=None, ge=0, le=30)
    two_handed: Annotated[bool, _MELEE] = False
    natural: Annotated[Literal["primary", "secondary"] | None, _MELEE] = None
    #: A stat line's attack bonus. Both it and the damage are then whole.
    to_hit: Annotated[int | None, _MELEE] = Field(default=None, ge=-20, le=100)
    #: How often it strikes in a full attack: 2 for "2 claws" and for "+16/+11".
    strikes: Annotated[int | None, _MELEE] = Field(default=None, ge=1, le=20)
    #: M4: the dice of "plus 1d6 fire". They meet fire resistance instead of DR.
    fire_dice: Annotated[Notation | None, _MELEE] = None
    # M3
    range: Annotated[float | None, _POWERS] = Field(default=None, ge=0, le=10_000)
    radius: Annotated[float | None, _AREAS] = Field(default=None, gt=0, le=1000)
    cone: Annotated[float | None, _POWERS] = Field(default=None, gt=0, le=1000)
    heals: Annotated[bool, _POWERS] = False
    save_dc: int | None = Field(default=None, ge=1, le=100)
    attack_bonus: Annotated[int, _ROLLED] = Field(default=0, ge=-20, le=20)
    #: Its own reloading time (F11).
    reload: Annotated[ReloadTime | None, _LOADED] = None
    #: Its damage is fire, as a flamethrower's always is (F6).
    fire: bool = False
    # What homebrew may add (X2, X3). extras.py plays these.
    extra_dice: Notation | None = None
    dr_ignored: Annotated[int | None, _ROLLED] = Field(default=None, ge=0, le=999)
    status: StatusId | None = None
    status_rounds: Duration | None = None
    save: Save | None = None
    smoke: Annotated[Duration | None, _AREAS] = None

    _words = field_validator("kind", "action", "size", "natural", "reload", "save", mode="before")(
        _any_case
    )

    @model_validator(mode="after")
    def _has_nothing_of_other_kinds(self) -> Self:
        """Refuses other kinds' keys. Ranged kinds may share theirs, as stored armories do."""
        own = _RANGED if self.ranged else (self.kind,)
        for key, field in type(self).model_fields.items():
            if self._has(key) and set(own).isdisjoint(kinds_using(field) or own):
                raise RulesError(text("faralchar.error.unused", kind=self._kind_label, name=key))
        if self.misfire and not self.can_jam:
            raise RulesError(text("faralchar.error.unused", kind=self._kind_label, name="misfire"))
        if self.burst and not (self.gun and self.action == "auto"):
            raise RulesError(text("faralchar.error.burst"))
        for one, other in _CLASHES:
            if self._has(one) and self._has(other):
                raise RulesError(text("faralchar.error.clash", name=other, other=_label(one)))
        if self.two_handed and self.natural == "secondary":
            secondary = text("faralchar.secondary")
            raise RulesError(text("faralchar.error.clash", name="two_handed", other=secondary))
        return self

    @model_validator(mode="after")
    def _has_what_its_kind_needs(self) -> Self:
        if self.ranged and self.increment is None:
            raise RulesError(text("core.error.missing", name="increment"))
        _check_extras(self, self.kind)
        may_be_harmless = self.kind in _AREAS and (self.smoke or self.status)
        if self.damage is None and (self.extra_dice or not may_be_harmless):
            raise RulesError(text("faralchar.error.no_damage"))
        needs = {
            "capacity": self.kind in _LOADED,
            "range": self.power and not self.cone,
            "radius": self.explosive or (self.smoke and not self.cone),
            "save_dc": self.explosive and self.damage,
        }
        for key in (key for key, needed in needs.items() if needed and getattr(self, key) is None):
            raise RulesError(text("faralchar.error.needs", kind=self._kind_label, name=key))
        if len(self.figures) not in ((1, 3) if self.kind == "shotgun" else (1,)):
            raise RulesError(text("faralchar.error.figures", damage=self.damage or ""))
        return self

    @model_validator(mode="after")
    def _its_worst_critical_can_be_rolled(self) -> Self:
        """Checks only a weapon being imported, which has no id yet. A stored armory must open."""
        further_bullets = (self.burst or BURST_BULLETS) - 1 if self.action == "auto" else 0
        times = self.crit + further_bullets if self.kind in _CRITICALS else 1
        most = max(dice.count for dice in self.figures) * times
        if not self.id and most > MAX_DICE:
            raise RulesError(text("faralchar.error.critical", dice=most, limit=MAX_DICE))
        return self

    def _has(self, key: str) -> bool:
        given = key in self.model_fields_set
        return given and getattr(self, key) != type(self).model_fields[key].default

    @property
    def _kind_label(self) -> Text:
        return _label(f"kind.{self.kind}")

    @property
    def figures(self) -> list[Pool]:
        if self.damage is None:
            return [NO_DICE]
        return list(map(Pool.parse, self.damage.split("/")))

    @property
    def ranged(self) -> bool:
        return self.kind in _RANGED

    @property
    def melee(self) -> bool:
        return self.kind == "melee"

    @property
    def power(self) -> bool:
        return self.kind == "power"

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
    def can_jam(self) -> bool:
        return self.kind in _LOADED

    @property
    def burns(self) -> bool:
        return self.fire or self.kind == "flamethrower"


class OwnWeapon(Weapon):
    """A weapon from a stat line or an actor, which no armory lists."""

    #: The full attacks that it is part of, by number. A stat line has an "or" between two.
    routines: frozenset[int]


class Ammo(Gear):
    fits: Ranged = "shotgun"
    attack_bonus: int = Field(default=0, ge=-20, le=20)
    #: Damage does not fall with distance (F15).
    no_falloff: bool = False
    # What homebrew may add (X2, X3). extras.py plays these.
    damage_bonus: int | None = Field(default=None, ge=-50, le=50)
    extra_dice: Notation | None = None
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
