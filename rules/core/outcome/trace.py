"""The trace: every modifier and die of an outcome, with the rule that caused it."""

from typing import Literal

from pydantic import Field

from rules.core.model import Model
from rules.core.text import Text


class Roll(Model):
    label: str = Field(description="The path that fixes its faces.")
    sides: int
    faces: tuple[int, ...]
    counted: tuple[bool, ...] = Field(description="False for a die that was dropped or failed.")
    tally: Literal["sum", "count"] = Field(description="Add the counted faces, or count them.")
    bonus: int
    total: int

    @property
    def kept(self) -> int:
        """The first face that counts: the natural roll of a check."""
        return self.faces[self.counted.index(True)]


#: A compact card shows the `result` and `roll` lines; the rest appear when it is expanded.
LineKind = Literal["result", "roll", "modifier", "note", "ruling"]


Tone = Literal["hit", "miss", "alert"] | None
#: The rule of a line that names a house rule.
HOUSE_RULE = "HR"


class Line(Model):
    kind: LineKind
    rule: str
    text: Text
    value: int | None = Field(default=None, description="Of a modifier.")
    on_damage: bool = Field(default=False, description="A modifier that is not on the attack.")
    roll: Roll | None = None
    tone: Tone = None
    about: tuple[str, ...] = Field(
        default=(), description="If any of these tokens is hidden, players do not see it."
    )
    secret: tuple[str, ...] = Field(default=(), description="Whose numbers it gives away.")
    bonus_secret: tuple[str, ...] = Field(
        default=(), description="Whose numbers the roll's bonus and total give away."
    )
    gm_only: bool = False
    attack: int | None = Field(default=None, description="An index into the outcome's attacks.")
