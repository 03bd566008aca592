"""The parts of a rehearsal's requests and replies."""

from typing import Any, Literal

from pydantic import Field

from bridge.protocol.cards import Card
from rules.core.model import Id, Model
from rules.core.scene.effects import Effect
from rules.core.text import Text
from rules.engine.rehearsal import Figures, WhatIf

#: `missing`: it needs numbers that no sheet has. `timed_out`: the figures are of fewer fights.
State = Literal["running", "done", "stopped", "timed_out", "missing"]


class Fair(Model):
    """Find how many of a kind bring a side's chance to win nearest to `chance`."""

    kind: Id = Field(description="Any token of that kind.")
    side: str = Field(max_length=100)
    chance: float = Field(ge=0, le=1)


class Column(Model):
    """One version of the scene. Every column is fought on the same seeds."""

    what_if: WhatIf
    figures: Figures


class WatchedStep(Model):
    """One step of a scenario, to apply after those before it to the scene that it opens with."""

    round: int | None = Field(description="Null with no combat.")
    active: str | None = Field(description="Who acts, or else whose turn it is.")
    effects: tuple[Effect, ...] = Field(description="A walk is among them, as a move.")
    arrived: tuple[dict[str, Any], ...] = Field(description="`Token`s to add before `effects`.")
    left: tuple[str, ...] = Field(description="The tokens to remove after `effects`.")
    map: dict[str, Any] = Field(
        description="A `Snapshot`'s `doors`, `wear` and `walls`, if they change."
    )
    card: Card | None
    refusal: Text | None = Field(description="Why the rules refused the step, if they did.")
