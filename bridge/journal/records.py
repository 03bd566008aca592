"""An action as the journal keeps it: enough to go on with it, undo it or resolve it again."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from bridge.protocol.requests import Policy
from rules import Action, Outcome, Questions, Refusal, Rulings, Settings, Snapshot
from rules.core.effects import Effect
from rules.core.model import Model, Scalar
from rules.core.text import Text

#: `open` waits for answers or a review, and `offered` for its acknowledgement.
State = Literal["open", "offered", "applied", "cancelled", "nothing"]


class Reversed(Model):
    """An outcome that an undo or a correction takes back."""

    id: str
    title: Text
    effects: tuple[Effect, ...]

    @property
    def outcome(self) -> Outcome:
        return Outcome(title=self.title, trace=(), effects=self.effects)


class Inputs(Model):
    kind: Literal["act", "undo", "amend"]
    #: A correction keeps the action that it corrects, and so the ids of its areas.
    action: Action
    settings: Settings
    rulings: Rulings
    policy: Policy
    context: dict[str, Scalar]
    #: The ruleset's version when it was last resolved.
    version: int = 0
    #: Oldest first.
    reverses: tuple[Reversed, ...] = ()
    #: For a correction: the scene when the action was first resolved, and its walls' hash.
    then: Snapshot | None = None
    then_walls: str | None = None
    #: The GM has seen it, so only the GM's word lets it land.
    reviewed: bool = False


class LatestResult(Model):
    """The latest result. A refusal that arose later is kept beside what had been rolled."""

    result: Outcome | Questions = Field(discriminator="kind")
    refusal: Refusal | None = None


@dataclass(frozen=True)
class SnapshotWithWalls:
    """A snapshot, and the hash under which the journal has its walls."""

    snapshot: Snapshot
    walls: str | None


@dataclass(frozen=True)
class Record:
    table: str
    id: str
    state: State
    #: When it began, or when the GM last accepted it.
    time: float
    seed: bytes
    inputs: Inputs
    latest: LatestResult
    #: As read from the journal, its walls have no segments.
    scene: SnapshotWithWalls
    #: Rises in the order in which actions were last resolved.
    number: int = 0
    undone_by: str | None = None

    @property
    def result(self) -> Outcome | Questions:
        return self.latest.result

    @property
    def reversal(self) -> Reversed:
        """To take back a correction is to take back what it replaced, too."""
        own = self.result.effects if isinstance(self.result, Outcome) else ()
        earlier = [effect for replaced in self.inputs.reverses for effect in replaced.effects]
        return Reversed(id=self.id, title=self.result.title, effects=(*earlier, *own))
