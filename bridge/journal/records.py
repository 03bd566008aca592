"""An action as the journal keeps it: enough to go on with it, undo it or resolve it again."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from bridge.protocol.plans import Step
from bridge.protocol.replies import Consequences, Revised, RevisedState
from bridge.protocol.requests import Policy
from rules import Action, Outcome, Questions, Refusal, Rulings, Settings, Snapshot, Token
from rules.core.geometry.shapes import Shape
from rules.core.model import Model, Scalar
from rules.core.scene.effects import Effect
from rules.engine.replay import Revision

#: `open` waits for answers or a review, and `offered` for its acknowledgement. `failed` ended in
#: an error after dice were rolled, and is kept for its seed.
State = Literal["open", "offered", "applied", "cancelled", "nothing", "failed"]


class Inputs(Model):
    kind: Literal["act", "undo", "amend"]
    #: For a correction, the action that it corrects.
    action: Action
    settings: Settings
    rulings: Rulings
    policy: Policy
    context: dict[str, Scalar]
    #: The ruleset's version when it was last resolved.
    version: int = 0
    #: The area that each answer was given about, if it had one.
    areas: dict[str, Shape] = Field(default_factory=dict)
    #: The scene's outcomes that had not been acknowledged when the snapshot was taken.
    unacknowledged: tuple[str, ...] = ()
    #: The scene when it was fired, if the scene has moved on since.
    then: Snapshot | None = None
    #: What undos and corrections have changed in `then` while the action waited.
    then_revised: tuple[Effect, ...] = ()
    #: The entry's number when it was fired. It gets a new one each time that it is resolved.
    fired_at: int | None = None
    #: A world that has the outcome has its receipt on the scene. Earlier releases left some out.
    receipted: bool = False
    #: The GM has seen it, so it lands only when the GM accepts it.
    reviewed: bool = False
    #: Set if it is part of a turn that was played for the GM.
    played: Step | None = None

    #: What an undo or a correction decides.
    revision: Revision | None = None
    #: The outcomes that it takes back or replaces.
    undoes: tuple[str, ...] = ()


class LatestResult(Model):
    """The latest result. A refusal that arose later is kept beside what had been rolled."""

    result: Outcome | Questions = Field(discriminator="kind")
    refusal: Refusal | None = None

    # The rest is for an undo or a correction.
    consequences: Consequences | None = None
    #: How many of the trace's last lines repeat `consequences`. A review leaves them out.
    closing_lines: int = 0
    revised: tuple[Revised, ...] = ()
    #: The `then_revised` of each action that waits, if the replay reached back to its firing.
    waiting: dict[str, tuple[Effect, ...]] = Field(default_factory=dict)
    #: Tokens as its card must treat them: hidden or concealed back then, or deleted since.
    earlier_tokens: tuple[Token, ...] = ()
    #: The context of the earlier action that asks these questions.
    context: dict[str, Scalar] | None = None


class RevisedResult(Model):
    """An action's result after an undo or a correction."""

    #: None if only its details changed, such as the hit points left.
    state: RevisedState | None
    #: A refusal if it is void, and None if it was undone.
    result: Outcome | Refusal | None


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
    #: Its walls' digest is their hash in the journal. As it is read, they have no segments.
    snapshot: Snapshot
    #: Rises in the order in which actions were last resolved.
    number: int = 0
    #: The undo that took it back, or the correction that replaced it.
    undone_by: str | None = None
    #: Nothing came of it and nobody was asked, so it is left out of listings.
    quiet: bool = False
    #: It was written in format 1, which kept no quiet actions.
    old_format: bool = False

    @property
    def result(self) -> Outcome | Questions:
        return self.latest.result

    @property
    def decision(self) -> Revision:
        """What this undo or correction decided. An ordinary action has none."""
        assert self.inputs.revision
        return self.inputs.revision

    @property
    def scene(self) -> str:
        return self.snapshot.scene

    @property
    def fired_on(self) -> Snapshot:
        """The scene when the action was fired."""
        return self.inputs.then or self.snapshot
