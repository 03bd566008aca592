"""The parts of the messages about a turn that is played for the GM. No player is sent any."""

from typing import Literal

from pydantic import ConfigDict, Field

from rules import Action, Text
from rules.core.geometry.shapes import Shape
from rules.core.model import Id, Model, Point

#: `done`: go on to the next turn. `waiting`: an action on the scene is unfinished. `by_hand`: the
#: turn is a person's to play. `missing`: the odds need numbers that no sheet has.
TurnState = Literal["planned", "done", "waiting", "by_hand", "missing", "over", "no_combat"]


class Step(Model):
    """Marks an action as part of a turn that is played for the GM."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=False)

    turn: Id = Field(description="The ids of the turn's actions begin with it.")
    purpose: str = Field(max_length=64, description="The plan's.")
    last: bool = Field(default=False, description="The turn ends with it, or with `then`.")
    then: Action | None = Field(default=None, description="What this walk is meant to lead to.")


class PlannedShot(Model):
    origin: Point = Field(description="The shooter's center when it fires.")
    at: Point = Field(description="The target's center, or the point aimed at.")
    target: str | None
    area: Shape | None


class Plan(Model):
    """One way to go on with a turn."""

    reason: Text
    purpose: str
    score: float = Field(description="Harm dealt less harm risked, in shares of hit points.")
    path: tuple[Point, ...] = Field(description="Top-left corners, the origin first. Or empty.")
    shot: PlannedShot | None
    actions: tuple[Action, ...] = Field(description="Send the first as it is, and ask again.")
    played: Step = Field(description="To send with that action.")
