"""C4 and C12: what an armory says of a weapon, and of a kind of ammunition."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rules.core.armory import Gear
from rules.core.common.afflictions import StatusId
from rules.core.common.lasting import Duration
from rules.core.dice import Pool
from rules.core.errors import RulesError
from rules.core.outcome.fields import ForKinds, require_kind
from rules.core.text import text

MAX_WEAPON_DICE = 50
MAX_BAND_DICE = 9
_JAMMING = ForKinds(["gun", "automatic", "launcher"])


def _d6s(notation: str) -> str:
    """Reads `4d6`, `4K6` and `5k6/4k6`."""
    pools = [Pool.parse(figure) for figure in notation.split("/", 4)]
    if len(pools) > 4 or any(p.sides != 6 or p.bonus or p.count > MAX_WEAPON_DICE for p in pools):
        raise RulesError(text("cyberdark.error.damage", value=notation[:40], limit=MAX_WEAPON_DICE))
    return "/".join(map(str, pools))


def _band(cell: object) -> int | str:
    """Reads `+1`, `−2` and `x`, and the book's own `bonus`, `–`, `2 karne` and `✗`."""
    written = " ".join(str(cell).casefold().split())
    written = re.sub("[−–—]", "-", written)
    if written in ("x", "×", "✗", "✘"):
        return "x"
    written = {"bonus": "1", "-": "0"}.get(written, re.sub(r"^(\d) ?karn[ae]$", r"-\1", written))
    if number := re.fullmatch(r"([+-]?) ?([0-9])(?:[.,]0+)?", written):
        return int(number[1] + number[2])
    raise RulesError(text("cyberdark.error.band", value=written[:40], limit=MAX_BAND_DICE))


Damage = Annotated[str, AfterValidator(_d6s)]
#: Advantage dice, penalty dice if negative, or "x" for out of range.
Band = Annotated[int | Literal["x"], BeforeValidator(_band)]


#: X2: the skill with which a victim escapes a status.
Save = Literal["concentration", "athletics", "dodge"]


def dice_in(damage: str | None) -> list[int]:
    """Counts the dice of each figure: [5, 4] for `5d6/4d6`."""
    return [int(figure.removesuffix("d6")) for figure in damage.split("/")] if damage else [0]


class Weapon(Gear):
    kind: Literal["gun", "automatic", "launcher", "grenade", "melee"] = "gun"
    damage: Damage | None = None
    to_10m: Band = 0
    to_25m: Band = 0
    to_50m: Band = 0
    over_50m: Band = 0
    armor_ignored: int | None = Field(default=None, ge=0, le=999)
    status: StatusId | None = None
    status_rounds: Duration | None = None
    save: Save | None = None
    smoke: Duration | None = None
    #: W2: a launcher's round flies straight. Otherwise it is lobbed.
    rocket: Annotated[bool | None, ForKinds(["launcher"])] = None
    # House rules. Left out, each is as the table or the book has it.
    jam_on: Annotated[int | None, _JAMMING] = Field(default=None, ge=2, le=12)
    autofire_dice: Annotated[int | None, ForKinds(["automatic"])] = Field(
        default=None, ge=0, le=MAX_WEAPON_DICE
    )
    #: A blast's side, in meters.
    blast: Annotated[float | None, ForKinds(["launcher", "grenade"])] = Field(
        default=None, ge=1, le=100
    )

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.damage or self.status or self.smoke):
            raise RulesError(text("core.error.missing", name="damage"))
        if self.smoke and not self.explodes:
            raise RulesError(text("cyberdark.error.smoke"))
        require_kind(self, self.kind, "jam_on", "autofire_dice", "blast")
        return self

    @property
    def bands(self) -> list[int | None]:
        """Nearest first. None is out of range."""
        cells = (self.to_10m, self.to_25m, self.to_50m, self.over_50m)
        return [cell if isinstance(cell, int) else None for cell in cells]

    @property
    def explodes(self) -> bool:
        return self.kind in ("launcher", "grenade")

    @property
    def can_jam(self) -> bool:
        """C13: a thrown grenade never jams, and neither does a blade (X4)."""
        return self.kind in _JAMMING


class Ammo(Gear):
    dice_added: int = Field(default=0, ge=-MAX_WEAPON_DICE, le=MAX_WEAPON_DICE)
    armor_ignored: int = Field(default=0, ge=0, le=999)
    #: Replaces the dice of an explosive.
    damage: Damage | None = None
    #: Which of a shotgun's two figures it does, when `shotgun_split` is "ammo".
    load: Literal["slug", "shot"] | None = None
    status: StatusId | None = None
    status_rounds: Duration | None = None
    save: Save | None = None
    smoke: Duration | None = None

    def suits(self, weapon: Weapon) -> bool:
        """Whether it is worth offering for `weapon`."""
        if weapon.kind == "melee":
            return False
        if self.load:
            return "/" in (weapon.damage or "")
        return weapon.explodes or not (self.damage or self.smoke)
