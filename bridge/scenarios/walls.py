"""The walls of a scenario file: each a list of its ends, or a table."""

import hashlib
import math
from collections.abc import Iterable, Sequence
from typing import Any

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from bridge.scenarios.format import Table, inside, split
from bridge.scenarios.squares import TO_CENTER
from rules.core.errors import RulesError
from rules.core.geometry.wall_index import Wall, WallKind
from rules.core.geometry.walls import Segment, Walls, WallTraits
from rules.core.model import Coordinate, Model, Point
from rules.core.text import text

_LISTED: TypeAdapter[Segment] = TypeAdapter(
    tuple[Coordinate, Coordinate, Coordinate, Coordinate, WallKind]
)


class WallTable(Model):
    model_config = ConfigDict(allow_inf_nan=True, coerce_numbers_to_str=True)

    line: tuple[Coordinate, Coordinate, Coordinate, Coordinate]
    kind: WallKind = "solid"
    bottom: float | None = None
    top: float | None = None
    #: A square on the side from which it does not block.
    open_from: Point | None = None
    levels: tuple[str, ...] = Field(default=(), max_length=200)


def read_walls(walls: Iterable[Any]) -> Walls:
    segments = tuple(_segment(number, wall) for number, wall in enumerate(walls, 1))
    digest = hashlib.sha256(repr(segments).encode()).hexdigest() if segments else ""
    return Walls(digest=digest, segments=segments)


def _segment(number: int, wall: Any) -> Segment:
    if isinstance(wall, dict):
        with inside(text("scenario.wall", number=number)):
            return _from_table(split(WallTable, wall, ())[0])
    plain = isinstance(wall, list | tuple) and len(wall) == 4
    try:
        return _LISTED.validate_python([*wall, "solid"] if plain else wall)
    except ValidationError:
        raise RulesError(text("scenario.error.walls", number=number)) from None


def _from_table(wall: WallTable) -> Segment:
    open_side = None
    if wall.open_from and wall.line[:2] != wall.line[2:]:
        center = wall.open_from[0] + TO_CENTER, wall.open_from[1] + TO_CENTER
        if not (side := Wall(*wall.line, wall.kind).side(center)):
            raise RulesError(text("scenario.error.open_from"))
        open_side = "right" if side > 0 else "left"
    traits = WallTraits(bottom=wall.bottom, top=wall.top, open_side=open_side, levels=wall.levels)
    return (*wall.line, wall.kind) if traits == WallTraits() else (*wall.line, wall.kind, traits)


def write_walls(walls: Walls, meters: float) -> list[Sequence[Any] | Table]:
    """`meters` is the length of the grid's unit."""
    return [
        segment if len(segment) == 5 else _as_table(Wall(*segment[:5]), segment[5], meters)
        for segment in walls.segments or ()
    ]


def _as_table(wall: Wall, traits: WallTraits, meters: float) -> Table:
    heights = {"bottom": traits.bottom, "top": traits.top}
    table: Table = {"line": wall[:4], "kind": wall.kind, "levels": traits.levels or None}
    table |= {key: value * meters for key, value in heights.items() if value is not None}
    dx, dy = wall.x2 - wall.x1, wall.y2 - wall.y1
    if traits.open_side and (length := math.hypot(dx, dy)):
        # Two squares from the wall, so that the center of that square is on the same side.
        away = (2 if traits.open_side == "right" else -2) / length
        table["open_from"] = math.floor(wall.x1 - dy * away), math.floor(wall.y1 + dx * away)
    return table
