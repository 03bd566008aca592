"""What resolving an action gives: a refusal, questions or an outcome."""

from typing import Literal

from pydantic import Field

from rules.core.attacks import Attack
from rules.core.errors import Interruption
from rules.core.model import Model
from rules.core.outcome.questions import Lever, Question
from rules.core.outcome.trace import Line
from rules.core.scene.effects import Effect
from rules.core.text import Text


class Refusal(Model):
    """The rules say no. Nothing was rolled or changed."""

    kind: Literal["refusal"] = "refusal"
    rule: str
    text: Text
    waiver: str | None = Field(description="The key of the call that waives it. Null if none can.")


class Questions(Model):
    kind: Literal["questions"] = "questions"
    title: Text
    questions: tuple[Question, ...]
    trace: tuple[Line, ...] = Field(description="What has happened so far.")
    settling: tuple[str, ...] = Field(default=(), description="The overdue facts that it took up.")


class Outcome(Model):
    kind: Literal["outcome"] = "outcome"
    title: Text
    trace: tuple[Line, ...]
    effects: tuple[Effect, ...]
    attacks: tuple[Attack, ...] = Field(default=(), description="In the order they began.")
    levers: tuple[Lever, ...] = ()
    concerns: tuple[Text, ...] = Field(default=(), description="Why the GM might look first.")
    stopped: Refusal | None = Field(
        default=None, description="The action was refused after other dice had been rolled."
    )
    settling: tuple[str, ...] = Field(default=(), description="The overdue facts that it took up.")
    used: tuple[str, ...] | None = Field(
        default=None, description="A token of each actor that it read or changed. Null if unknown."
    )
    belated: dict[str, str | None] = Field(
        default_factory=dict,
        description="What it would have written to facts that had ended while it waited.",
    )

    @property
    def empty(self) -> bool:
        return not self.trace and not self.effects

    @property
    def ruled(self) -> bool:
        return any(line.kind == "ruling" for line in self.trace)


Result = Outcome | Questions | Refusal


class Refused(Interruption):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal
