"""Describes the map for a preview: the lines that decide cover, an area's height, and walls."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, Literal

from pydantic import Field

from rules.core import Aims, Model, Point
from rules.core.errors import RulesError
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.geometry.sight import Stopped
from rules.core.geometry.walls import Wear
from rules.core.text import Text, literal, text

Obstacle = Literal["none", "wall", "cover", "concealment"]
#: How many walls are offered as targets, how many of the nearest are tried, and within how many
#: squares.
_MOST_WALLS, _MOST_TRIED, _FARTHEST = 12, 100, 60


class SightLine(Model):
    """One of the four lines of G4."""

    start: Point
    end: Point
    obstacle: Obstacle


class AimedHeight(Model):
    """G1. Send another as the option `height`."""

    value: float
    own: float = Field(description="The thrower's elevation.")
    unit: str = Field(description="The grid's, which both are in.")


class WallPreview(Model):
    """A wall or a shut door that can be attacked. Send its id as the option `wall`."""

    id: str
    label: Text
    at: Point = Field(description="Where it would be struck.")
    distance: float = Field(description="In meters.")
    wear: Wear


def wall_targets(fight: AnyFight, who: Fighter) -> tuple[WallPreview, ...]:
    """Lists the nearest walls that `who` has a line of fire to, and could harm (W4)."""
    board, walls, found = fight.board, fight.walls, list[WallPreview]()
    around = board.walls_around(who, _FARTHEST) if fight.ruleset.materials else ()
    standing = ((wall.id or "", wall) for wall in around if wall.id not in board.passable)
    targets = ((n, w) for n, w in standing if walls.material(n) or walls.traits(n).is_plain_door)
    for name, wall in islice(targets, _MOST_TRIED):
        if len(found) < _MOST_WALLS and (at := board.face(wall, who)):
            label = text(f"core.wall.name.{'door' if walls.traits(name).is_plain_door else 'wall'}")
            if material := walls.material(name):
                known = material in fight.ruleset.materials
                made_of = text(f"core.material.{material}") if known else literal(material)
                label = text("core.wall.listed", what=label, material=made_of)
            distance, wear = board.distance(who, at), walls.wear(name)
            found.append(WallPreview(id=name, label=label, at=at, distance=distance, wear=wear))
    return tuple(found)


def sight_lines(fight: AnyFight, options: Mapping[str, Any]) -> tuple[SightLine, ...]:
    """Gives the lines to the token that `options` aim at, if a wall stops any of them."""
    who = fight.fighters.get(fight.action.by or "")
    target = fight.fighters.get(str(options.get("target")))
    if who is None or target is None or who is target:
        return ()
    with suppress(RulesError):  # The prospect's refusal already says what is wrong.
        view = fight.board.view(who, target)
        if any(map(any, view.stopped)):
            return tuple(
                SightLine(start=view.start, end=end, obstacle=_obstacle(stopped))
                for end, stopped in zip(view.ends, view.stopped, strict=True)
            )
    return ()


def _obstacle(stopped: Stopped) -> Obstacle:
    if stopped.blocked:
        return "wall"
    return "cover" if stopped.covered else "concealment" if stopped.veiled else "none"


def aimed_height(fight: AnyFight, aims: Aims) -> AimedHeight | None:
    """Gives the height of the area that was just planned, unless every token is level with it."""
    who, height = fight.fighters.get(fight.action.by or ""), fight.board.aimed_height
    if who is None or height is None or aims != "point":
        return None
    if all(other.token.elevation == height for other in fight.fighters.values()):
        return None
    return AimedHeight(value=height, own=who.token.elevation, unit=fight.board.grid.unit)
