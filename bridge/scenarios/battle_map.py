"""Reads the walls of a Universal VTT map, as Dungeondraft, DungeonFog and others export it."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from bridge import limits
from bridge.files.encoding import decode
from bridge.scenarios.format import Table
from bridge.scenarios.reading import read_bytes
from bridge.scenarios.squares import plain
from bridge.scenarios.walls import read_walls
from rules.core.errors import RulesError, errors_in
from rules.core.geometry.walls import DoorState, Walls
from rules.core.scene.snapshot import Snapshot
from rules.core.text import text

#: A map holds its picture.
_MAX_MEGABYTES = 100

_Squares = Annotated[float, Field(ge=-10_000, le=10_000)]


class _Point(BaseModel):
    x: _Squares
    y: _Squares


class _Size(BaseModel):
    x: Annotated[_Squares, Field(gt=0)]
    y: Annotated[_Squares, Field(gt=0)]


class _Resolution(BaseModel):
    map_origin: _Point = _Point(x=0, y=0)
    map_size: _Size


class _Portal(BaseModel):
    bounds: list[_Point]
    closed: bool = False


class _File(BaseModel):
    """The parts of the format that matter here. The others, such as lights, are passed over."""

    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None


class BattleMap(NamedTuple):
    """A map whose picture has its top-left corner at [0, 0]."""

    bounds: tuple[float, float]
    walls: Walls
    doors: dict[str, DoorState]


def read_battle_map(name: str, content: str | bytes) -> BattleMap:
    """Reads the JSON in `content`. The file's `name` tells which program wrote it."""
    try:
        file = _File.model_validate_json(content)
    except ValidationError as error:
        place = error.errors()[0]["loc"] or ("JSON",)
        raise RulesError(text("scenario.error.damaged_map", part=str(place[0]))) from None
    walls = list(_walls(file, from_dungeondraft=name.lower().endswith(".dd2vtt")))
    if len(walls) > limits.WALLS:
        raise limits.exceeded("walls", limits.WALLS)
    size = file.resolution.map_size
    layout = read_walls(walls)
    return BattleMap((size.x, size.y), layout.walls, layout.doors)


def on_battle_map(scene: Snapshot, path: Path) -> Snapshot:
    """Gives the scene with a map file's walls and bounds. Raises for a token off the map."""
    with errors_in(path.name):
        found = read_battle_map(path.name, decode(read_bytes(path, _MAX_MEGABYTES)))
        columns, rows = found.bounds
        for t in scene.tokens:
            if not (0 <= t.x + t.width / 2 <= columns and 0 <= t.y + t.height / 2 <= rows):
                size = {"columns": plain(columns), "rows": plain(rows)}
                raise RulesError(text("scenario.error.off_the_map", name=t.id, **size))
    return scene.but(**found._asdict(), wear={})


def _walls(file: _File, from_dungeondraft: bool) -> Iterator[list[float] | Table]:
    """Yields each wall as a scenario would list it."""
    left, top = file.resolution.map_origin.x, file.resolution.map_origin.y

    def lines(points: list[_Point]) -> list[list[float]]:
        return [
            [a.x - left, a.y - top, b.x - left, b.y - top] for a, b in pairwise(points) if a != b
        ]

    for outline in (*(file.line_of_sight or ()), *(file.objects_line_of_sight or ())):
        yield from lines(outline)
    # Dungeondraft writes a window as a portal that is not closed. Others mean an open door by it.
    not_closed = {"kind": "window"} if from_dungeondraft else {"door": "open"}
    for portal in file.portals or ():
        keys = {"door": "closed"} if portal.closed else not_closed
        yield from ({"line": line, **keys} for line in lines(portal.bounds))
