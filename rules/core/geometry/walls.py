"""G3: walls as a table describes them."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field

from rules.core.geometry.rooms import Rooms
from rules.core.geometry.sight import SightLines
from rules.core.geometry.wall_index import Wall, WallIndex, WallKind
from rules.core.model import Coordinate, Id, Model


def _number_or_none(value: Any) -> Any:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return value if is_number and abs(value) <= 1e9 else None


def _as_typed(value: Any) -> str | None:
    return None if value is None else str(value).strip()[:80] or None


def _figure(value: Any) -> float | str | None:
    """Keeps what is no number as text, so that the GM can be told of it."""
    typed = _as_typed(value)
    try:
        return float(typed) if typed and abs(float(typed)) <= 1e9 else typed
    except ValueError:
        return typed


Height = Annotated[float | None, BeforeValidator(_number_or_none)]
Name = Annotated[str | None, BeforeValidator(_as_typed)]
MaterialId = Annotated[
    str | None, BeforeValidator(lambda value: _as_typed(value and str(value).lower()))
]
Figure = Annotated[float | str | None, BeforeValidator(_figure)]


class WallTraits(Model):
    """A height that is no number, or a top that is not above the bottom, is passed over."""

    bottom: Height = Field(default=None, description="In the grid's unit. Null for no limit.")
    top: Height = None
    open_side: Literal["left", "right"] | None = Field(
        default=None,
        description="A one-way wall does not block from this side, as seen on the map by someone"
        " who walks from its first end to its second.",
    )
    levels: tuple[str, ...] = Field(default=(), max_length=200, description="Empty for all.")
    id: Id | None = Field(default=None, description="Its key in the snapshot's `doors` and `wear`.")
    door: bool = Field(default=False, description="It is sent whether it is open or not.")
    secret: bool = Field(default=False, description="A door that players take for a wall.")
    material: MaterialId = Field(default=None, description="Only a wall with one can be harmed.")
    hardness: Figure = Field(default=None, description="Null for its material's.")
    hp: Figure = Field(default=None, description="The same. A wall's are for each 3 m.")
    name: Name = Field(default=None, description="What cards call it when it gives cover.")

    @property
    def is_plain_door(self) -> bool:
        """Whether it is a door to everyone. A secret one is named, and breaks, as a wall."""
        return self.door and not self.secret

    def span(self) -> tuple[float, float]:
        """Its bottom and top, infinite where it has none."""
        bottom = -math.inf if self.bottom is None else self.bottom
        top = math.inf if self.top is None else self.top
        return (bottom, top) if bottom < top else (-math.inf, math.inf)


Segment = Annotated[
    tuple[Coordinate, Coordinate, Coordinate, Coordinate, WallKind]
    | tuple[Coordinate, Coordinate, Coordinate, Coordinate, WallKind, WallTraits],
    Field(union_mode="left_to_right"),
]
DoorState = Literal["open", "closed", "locked"]
#: W4: all that the map shows of a wall's damage. A `battered` one has half or less left.
Wear = Literal["whole", "damaged", "battered", "broken"]
_SIDES = {None: 0, "left": -1, "right": 1}


def _wall(segment: Segment) -> Wall:
    if len(segment) == 5:
        return Wall(*segment)
    traits = segment[5]
    side, levels = _SIDES[traits.open_side], frozenset(traits.levels)
    glass = traits.material == "glass"
    return Wall(*segment[:5], *traits.span(), side, levels, traits.id, glass, traits.name)


class NamedWall(NamedTuple):
    wall: Wall
    traits: WallTraits


class Walls(Model):
    """A scene's walls. Keep one instance per digest: it holds the search tree and sight lines."""

    digest: str = Field(
        default="", max_length=128, description="Changes when any wall does, but not as doors open."
    )
    segments: tuple[Segment, ...] | None = Field(
        default=None,
        description="x1, y1, x2, y2 in squares, the kind, and any traits. Null if sent before.",
    )

    @cached_property
    def lines(self) -> SightLines:
        """The finder of sight lines, built on first use from each distinct wall with a length."""
        distinct = dict.fromkeys(self.segments or ())
        return SightLines(WallIndex([_wall(s) for s in distinct if s[:2] != s[2:4]]))

    @cached_property
    def rooms(self) -> Rooms:
        return Rooms(self.lines.index.walls)

    @cached_property
    def named(self) -> dict[str, NamedWall]:
        """Each wall that has an id and a length, by that id."""
        return {
            segment[5].id: NamedWall(_wall(segment), segment[5])
            for segment in self.segments or ()
            if len(segment) == 6 and segment[5].id and segment[:2] != segment[2:4]
        }

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """Makes a copy without the search tree, which would not fit other segments."""
        copy = super().model_copy(update=update, deep=deep)
        for cached in ("lines", "rooms", "named"):
            vars(copy).pop(cached, None)
        return copy

    def __getstate__(self) -> dict[Any, Any]:
        """Leaves out the search tree, which another process builds for itself."""
        fields = {"digest": self.digest, "segments": self.segments}
        return super().__getstate__() | {"__dict__": fields}
