"""What the rules ask, what the GM may overrule, and the replies to both."""

from typing import Any, Literal, Self

from pydantic import Field, SerializeAsAny, SkipValidation

from rules.core.errors import Interruption
from rules.core.geometry.shapes import Shape
from rules.core.model import Model, Point, Scalar
from rules.core.outcome.fields import Choice
from rules.core.text import Text

Given = bool | int | float | str | list[int] | list[float] | list[str] | None


class Question(Model):
    """Something that the rules must ask. They stop, and run again with the answer."""

    key: str = Field(description="Where the answer goes in `Rulings.answers`.")
    kind: str = Field(description="`chance`, `dive`...; `sheet` and `unit` are missing facts.")
    rule: str
    text: Text
    token: str | None = Field(description="Whose owner is asked.")
    wall: str | None = Field(default=None, description="The wall to save the answer on.")
    reply: Literal["flag", "point", "number", "choice"] = Field(
        default="flag", description="A `point` question is declined with false."
    )
    default: Scalar | None = Field(default=False, description="Null if it must be answered.")
    choices: tuple[Choice, ...] = ()
    field: str | None = Field(default=None, description="The sheet field to save the answer in.")
    suggestion: Point | None = None
    area: Shape | None = Field(default=None, description="To show on the map while it is asked.")
    gm_only: bool = False

    @classmethod
    def for_missing(
        cls, key: str, rule: str, words: Text, choices: tuple[Choice, ...], **rest: Any
    ) -> Self:
        """Asks the GM for what the scene does not say. The `key` begins with its kind."""
        usual = {"kind": key.partition(":")[0], "token": None, "reply": "choice", "default": None}
        return cls(key=key, rule=rule, text=words, choices=choices, gm_only=True, **usual | rest)


class Lever(Model):
    """One thing that the rules decided and the GM may decide otherwise."""

    key: str = Field(description="Where the ruling goes in `Rulings.calls`.")
    kind: Literal["flag", "number", "choice", "point", "tokens", "faces"]
    label: Text
    proposed: SkipValidation[SerializeAsAny[Given]]
    value: SkipValidation[SerializeAsAny[Given]]
    choices: tuple[Choice, ...] = ()
    sides: int | None = Field(default=None, description="Of typed-in dice.")


class Rulings(Model):
    answers: dict[str, Given] = Field(default_factory=dict, max_length=2000)
    calls: dict[str, Given] = Field(
        default_factory=dict, max_length=2000, description="The GM's: levers and waivers, by key."
    )


class NeedsAnswers(Interruption):
    def __init__(self, *questions: Question) -> None:
        super().__init__(*questions)
        self.questions = questions
