"""The walls of a scenario file: each a list of its ends, or a table."""

import hashlib
import math
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from bridge.scenarios.format import Table, split
from bridge.scenarios.squares import TO_CENTER
from rules import RulesError, Snapshot
from rules.core.errors import errors_in
from rules.core.geometry.wall_index import Wall, WallKind
from rules.core.geometry.walls import (
    DoorState,
    Figure,
    MaterialId,
    Name,
    Segment,
    Walls,
    WallTraits,
    Wear,
)
from rules.core.model import Coordinate, Id, Model, Point
from rules.core.text import text

_LISTED: TypeAdapter[Segment] = TypeAdapter(
    tuple[Coordinate, Coordinate, Coordinate, Coordinate, WallKind]
)


class WallTable(Model):
    model_config = ConfigDict(allow_inf_nan=True, coerce_numbers_to_str=True)

    line: tuple[Coordinate, Coordinate, Coordinate, Coordinate]
    kind: WallKind = "solid"
    id: Id | None = None
    door: DoorState | None = None
    secret: bool = False
    material: MaterialId = None
    hardness: Figure = None
    hp: Figure = None
    wear: Wear = "whole"
    name: Name = None
    bottom: float | None = None
    top: float | None = None
    #: A square on the side from which it does not block.
    open_from: Point | None = None
    levels: tuple[str, ...] = Field(default=(), max_length=200)


#: The keys that a wall's table and its traits have alike, and that are left out if null.
_MAKE = {"material", "hardness", "hp", "name"}


class Layout(NamedTuple):
    """The fields of a snapshot that a list of walls gives."""

    walls: Walls
    doors: dict[str, DoorState]
    wear: dict[str, Wear]


def read_walls(listed: Iterable[Any]) -> Layout:
    segments: list[Segment] = []
    names: set[str] = set()
    doors: dict[str, DoorState] = {}
    wear: dict[str, Wear] = {}
    for number, wall in enumerate(listed, 1):
        if not isinstance(wall, dict):
            segments.append(_from_list(number, wall))
            continue
        with errors_in(text("scenario.wall", number=number)):
            table, _ = split(WallTable, wall, ())
            named = table.door or table.material or table.wear != "whole"
            name = table.id or (f"{'door' if table.door else 'wall'}-{number}" if named else None)
            segments.append(_from_table(table, name))
            if name in names:
                raise RulesError(text("scenario.error.wall_twice", name=name))
        if name:
            names.add(name)
            if table.door and table.door != "closed":
                doors[name] = table.door
            if table.wear != "whole":
                wear[name] = table.wear
    return Layout(_walls(segments), doors, wear)


def _walls(segments: list[Segment]) -> Walls:
    digest = hashlib.sha256(repr(segments).encode()).hexdigest() if segments else ""
    return Walls(digest=digest, segments=tuple(segments))


def with_material(walls: Walls, door: str, material: str) -> Walls:
    """Saves the answer to the question about a door's material, as a table does."""
    return _walls(
        [
            (*s[:5], s[5].but(material=material)) if len(s) == 6 and s[5].id == door else s
            for s in walls.segments or ()
        ]
    )


def _from_list(number: int, wall: Any) -> Segment:
    plain = isinstance(wall, list | tuple) and len(wall) == 4
    try:
        return _LISTED.validate_python([*wall, "solid"] if plain else wall)
    except ValidationError:
        raise RulesError(text("scenario.error.walls", number=number)) from None


def _from_table(wall: WallTable, name: str | None) -> Segment:
    if wall.secret and not wall.door:
        raise RulesError(text("scenario.error.secret_wall"))
    open_side = None
    if wall.open_from and wall.line[:2] != wall.line[2:]:
        center = wall.open_from[0] + TO_CENTER, wall.open_from[1] + TO_CENTER
        if not (side := Wall(*wall.line, wall.kind).side(center)):
            raise RulesError(text("scenario.error.open_from"))
        open_side = "right" if side > 0 else "left"
    alike = wall.model_dump(include={"bottom", "top", "levels", "secret", *_MAKE})
    traits = WallTraits(**alike, open_side=open_side, id=name, door=bool(wall.door))
    return (*wall.line, wall.kind) if traits == WallTraits() else (*wall.line, wall.kind, traits)


def write_walls(snapshot: Snapshot, meters: float) -> list[Sequence[Any] | Table]:
    """Lists the walls as a file has them. `meters` is the length of the grid's unit."""
    return [
        wall if len(wall) == 5 else _as_table(Wall(*wall[:5]), wall[5], snapshot, meters)
        for wall in snapshot.walls.segments or ()
    ]


def _as_table(wall: Wall, traits: WallTraits, snapshot: Snapshot, meters: float) -> Table:
    heights = {"bottom": traits.bottom, "top": traits.top}
    table: Table = {
        "id": traits.id,
        "line": wall[:4],
        "kind": wall.kind,
        "door": snapshot.doors.get(traits.id or "", "closed" if traits.door else None),
        "secret": (traits.door and traits.secret) or None,
        **traits.model_dump(include=_MAKE),
        "wear": snapshot.wear.get(traits.id or ""),
        "levels": traits.levels or None,
    }
    table |= {key: value * meters for key, value in heights.items() if value is not None}
    dx, dy = wall.x2 - wall.x1, wall.y2 - wall.y1
    if traits.open_side and (length := math.hypot(dx, dy)):
        # Two squares from the wall, so that the center of that square is on the same side.
        away = (2 if traits.open_side == "right" else -2) / length
        table["open_from"] = math.floor(wall.x1 - dy * away), math.floor(wall.y1 + dx * away)
    return table


def changed_doors(old: Sequence[Any], new: Sequence[Any]) -> dict[str, DoorState]:
    """Compares two written lists of walls. It gives no door if anything else has changed too."""
    doors = {}
    for was, now in zip_longest(old, new):
        if was == now:
            continue
        tables = isinstance(was, dict) and isinstance(now, dict)
        if not (tables and "door" in was and was | {"door": now.get("door")} == now):
            return {}
        doors[now["id"]] = now["door"]
    return doors
