"""The closed set of changes that an outcome can make. `rules.core.slots` applies them."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core.geometry.shapes import Shape
from rules.core.geometry.walls import DoorState, Wear
from rules.core.model import Model, Point
from rules.core.scene.snapshot import Gun
from rules.core.text import Text


class ChangeResource(Model):
    """Adds `delta` to the value as it stands, so that an edit made meanwhile is kept."""

    kind: Literal["resource"] = "resource"
    token: str
    resource: str
    delta: int
    before: int


class SetStatus(Model):
    kind: Literal["status"] = "status"
    token: str
    status: str
    active: bool


class StoreFact(Model):
    kind: Literal["fact"] = "fact"
    token: str | None = Field(description="Whose actor stores it; null for the scene.")
    key: str
    value: str | None = Field(description="Null removes it.")
    before: str | None
    label: Text | None = Field(default=None, description="An actor's fact in words, for its sheet.")


class PlaceArea(Model):
    """Places an area, moves it, or removes it."""

    kind: Literal["area"] = "area"
    area: str
    shape: Shape | None = Field(description="Null removes it.")
    live: bool = Field(description="It can still hurt someone.")


class MoveToken(Model):
    kind: Literal["move"] = "move"
    token: str
    to: Point = Field(description="Its top-left corner.")
    before: Point
    via: tuple[Point, ...] | None = Field(
        default=None, description="If it walks there: the corners on its way."
    )


class SetGun(Model):
    """Puts a gun on a token's sheet, or takes it off. Its facts come as effects of their own."""

    kind: Literal["gun"] = "gun"
    token: str
    gun: str
    value: Gun | None = Field(description="Null takes it off.")
    before: Gun | None
    ahead_of: str | None = Field(
        default=None, description="List it just before this gun. Otherwise a new one comes last."
    )


class SetWall(Model):
    """Sets either a door's state or a wall's wear. A broken wall stops nothing, but stays."""

    kind: Literal["wall"] = "wall"
    wall: str
    door: DoorState | None = None
    wear: Wear | None = None
    before: DoorState | Wear


Effect = Annotated[
    ChangeResource | SetStatus | StoreFact | MoveToken | SetGun | SetWall | PlaceArea,
    Field(discriminator="kind"),
]
