"""Describes the map for a preview: the lines that decide cover, and how high an area lies."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal

from pydantic import Field

from rules.core import Aims, Model, Point
from rules.core.errors import RulesError
from rules.core.fight import AnyFight
from rules.core.geometry.sight import Stopped

Obstacle = Literal["none", "wall", "cover", "concealment"]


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
