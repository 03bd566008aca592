"""What the rules are told: the scene as it stands, the action, and the table's settings."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from rules.core.armory import Armory, GearId
from rules.core.dice import Pool
from rules.core.errors import RulesError
from rules.core.geometry.grid import Grid
from rules.core.geometry.wall_index import Passable
from rules.core.geometry.walls import DoorState, Walls, Wear
from rules.core.model import Coordinate, Id, Model, Point, Scalar
from rules.core.scene.clock import Clock
from rules.core.text import text

Span = Annotated[float, Field(gt=0, le=50)]
#: A map's length along one side, in squares.
Extent = Annotated[float, Field(gt=0, le=1e6)]
#: For a model that travels both ways, so that the schema describes it once, under one name.
_BOTH_WAYS = ConfigDict(json_schema_serialization_defaults_required=False)


class Modifier(Model):
    """A labelled bonus or penalty in the ruleset's own measure: points, or dice."""

    model_config = _BOTH_WAYS

    label: str = Field(max_length=80)
    value: int | None = Field(default=None, ge=-50, le=50, description="Needed without `dice`.")
    applies: Literal["attack", "damage"] = "attack"
    within: float | None = Field(
        default=None, gt=0, le=10_000, description="It holds only up to so many meters."
    )
    dice: str | None = Field(
        default=None, max_length=20, description="Extra damage, where the catalog allows it."
    )

    @model_validator(mode="after")
    def _has_a_value_or_dice(self) -> Self:
        if self.dice is None:
            if self.value is None:
                raise RulesError(text("core.error.missing", name="value"))
            return self
        if self.applies != "damage":
            raise RulesError(text("core.error.attack_dice", name=self.label))
        try:
            Pool.parse(self.dice)
        except RulesError as error:
            raise RulesError(text("core.error.invalid", name="dice", cause=error.text)) from None
        return self


class Gun(Model):
    """One carried weapon. Its rounds and jam are facts, stored under its id."""

    model_config = _BOTH_WAYS

    type: GearId = Field(description="Its id in the armory.")
    name: str | None = Field(default=None, max_length=200, description="Null for its type's.")
    modifiers: tuple[Modifier, ...] = Field(default=(), max_length=50)
    item: str | None = Field(
        default=None, max_length=500, description="The client's own note of a linked item."
    )
    supply: str | None = Field(
        default=None,
        max_length=128,
        description="Names the item that it uses up, which the sheet counts as `stock:<supply>`.",
    )
    count: int = Field(
        default=1, ge=1, le=1000, description="How many its item holds. Only one is in use."
    )


#: Begins the name of each resource that counts an item.
STOCK = "stock:"


def stock_key(gun_id: str, gun: Gun | None) -> str:
    """Names the resource that a gun uses up: after its item or, if it names none, after itself."""
    return STOCK + (gun.supply if gun and gun.supply else gun_id)


HostItem = Annotated[dict[str, Scalar], Field(max_length=40)]
HostItems = dict[str, Annotated[tuple[HostItem, ...], Field(max_length=100)]]


#: V2: what a vehicle's sheet may have as its `shelter`.
SHELTERS = ("none", "cover", "sealed")
#: How a token plays its turn when Sidearm chooses for it.
Tactics = Literal["careful", "odds", "stand"]


class Token(Model):
    id: Id
    name: str = Field(default="", max_length=500)
    x: Coordinate = Field(description="Left edge, in squares.")
    y: Coordinate = Field(description="Top edge, in squares.")
    width: Span = 1
    height: Span = 1
    cells: tuple[Point, ...] = Field(
        default=(), max_length=2500, description="On hexes: the centers it fills, from (x, y)."
    )
    elevation: Coordinate = Field(default=0, description="In the grid's unit.")
    level: str | None = Field(default=None, max_length=128, description="The floor it is on.")
    actor: str | None = Field(default=None, description="Equal for tokens that share one actor.")
    side: str = "foes"
    player: bool = Field(default=False, description="A player owns it.")
    hidden: bool = False
    concealed_name: bool = False
    number: int | None = Field(
        default=None,
        ge=1,
        le=1_000_000,
        description='The 2 of "Rat #2", if players have seen it.',
    )
    riding: Id | None = Field(
        default=None, description="Its vehicle, if the table itself keeps rides and moves riders."
    )
    scenery: bool = Field(default=False, description="It has no hit points and no gun sheet.")
    flat_footed: bool | None = Field(
        default=False, description="Null for as the tracker has it: until its first turn begins."
    )
    tactics: Tactics | None = Field(default=None, description="Null for those of the rehearsal.")
    flees: bool = Field(default=False, description="It runs once half of its side is down.")
    sheet: dict[str, Scalar] = Field(description="A number that is not known is left out.")
    floors: dict[str, int] | None = Field(
        default=None, description="The least that the host can store, by resource."
    )
    ceilings: dict[str, int] | None = Field(
        default=None, description="The most that a resource can be, where the host knows."
    )
    weapons: tuple[str, ...] = Field(default=(), description="The ids of the guns it carries.")
    guns: dict[GearId, Gun] | None = Field(
        default=None, description="By id. A gun that is not listed has its id as its type."
    )
    host_items: HostItems | None = Field(
        default=None,
        max_length=10,
        description="What the ruleset's host map asks for, such as the actor's own attacks.",
    )
    ammo: tuple[str, ...] | None = Field(default=None, description="Kinds carried; null for all.")
    modifiers: tuple[Modifier, ...] = Field(default=(), max_length=50, description="Standing.")
    statuses: tuple[str, ...] = ()
    counted: tuple[str, ...] = Field(
        default=(), description="The statuses that the host has already put into `sheet`."
    )
    implied: dict[str, str] | None = Field(
        default=None,
        max_length=50,
        description="Each status that the host added with another, and its cause. Causes first.",
    )
    facts: dict[str, str] | None = Field(default=None, description="Stored on its actor.")

    @property
    def shelter(self) -> Scalar | None:
        return self.sheet.get("shelter")

    @property
    def is_vehicle(self) -> bool:
        return self.shelter in SHELTERS

    @property
    def is_machine(self) -> bool:
        """V1: whether it is marked as a machine, or is a vehicle."""
        return bool(self.sheet.get("machine")) or self.is_vehicle

    def carried(self) -> dict[str, Gun]:
        """Gives every gun that it carries, by id."""
        listed = self.guns or {}
        return {gun: listed.get(gun) or plain_gun(gun) for gun in self.weapons}


@lru_cache(maxsize=1024)
def plain_gun(gun: str) -> Gun:
    # Not validated: an id that no armory could have is refused by name when it is fired.
    return Gun.model_construct(type=gun)


class Snapshot(Model):
    scene: str = ""
    grid: Grid
    tokens: tuple[Token, ...]
    bounds: tuple[Extent, Extent] | None = Field(
        default=None, description="The map's columns and rows, from [0, 0]. Null for no edge."
    )
    walls: Walls = Walls()
    doors: dict[Id, DoorState] = Field(
        default_factory=dict, max_length=50_000, description="By wall id. Any other is closed."
    )
    wear: dict[Id, Wear] = Field(
        default_factory=dict, max_length=50_000, description="By wall id. Any other is whole."
    )
    clock: Clock | None = Field(default=None, description="Null when no combat is running.")
    facts: dict[str, str] = Field(default_factory=dict, description="Stored on the scene.")

    def passable(self) -> Passable:
        return passable(self.doors, self.wear)


def passable(doors: Mapping[str, DoorState], wear: Mapping[str, Wear]) -> Passable:
    """Gives the ids of the walls that stop nothing for now: the open and the broken."""
    states = (*doors.items(), *wear.items())
    return frozenset(wall for wall, state in states if state in ("open", "broken"))


class Action(Model):
    model_config = _BOTH_WAYS

    id: Id = Field(description="Unique. The ids of the areas that it places derive from it.")
    do: str = Field(max_length=64)
    by: Id | None = None
    options: dict[str, Any] = Field(default_factory=dict)
    from_player: bool = Field(default=False, description="Refuses what only the GM may do.")
    held: tuple[str, ...] = Field(
        default=(), description="What other open actions are `settling`. The bridge fills it in."
    )


class Settings(Model):
    ruleset: str
    options: dict[str, Scalar] = Field(default_factory=dict)
    armory: Armory = Field(default_factory=Armory, description="The table's homebrew.")
