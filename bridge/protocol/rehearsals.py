"""The parts of a rehearsal's requests and replies."""

from typing import Any, Literal

from pydantic import Field

from bridge.protocol.cards import Card
from rules.core.model import Model
from rules.core.scene.effects import Effect
from rules.core.text import Text
from rules.engine.rehearsal import Advice, Changes, Difficulty, Figures, WhatIf

MOST_WHAT_IFS = 3

#: `missing`: it needs numbers that no sheet has. `timed_out`: the figures are of fewer fights.
State = Literal["running", "done", "stopped", "timed_out", "missing"]


class Column(Model):
    """One version of the scene. Every column is fought on the same seeds."""

    what_if: WhatIf
    changes: Changes
    figures: Figures


class Tuning(Model):
    """The search for the number of a kind that brings the fight into `band`."""

    band: Difficulty
    tried: dict[str, Column] = Field(description="By count. Each has the fights that it needed.")
    advice: Advice | None = Field(description="Null until the search has ended.")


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
