"""What is wrong with an armory file."""

from collections.abc import Sequence

from rules.core.errors import RulesError
from rules.core.text import Text, text

SHOWN = 20


class ArmoryError(RulesError):
    """Its `text` has a line for each of its `problems`, so that one pass can mend them all."""

    def __init__(self, problems: Sequence[Text]) -> None:
        self.problems = list(problems)
        whole = self.problems[-1]
        for line in reversed(self.problems[:-1]):
            whole = text("armory.lines", first=line, rest=whole)
        super().__init__(whole)


class Problems(list[Text]):
    """Gathers problems, and ends the reading at a screenful."""

    def add(self, *problems: Text) -> None:
        self.extend(problems)
        if len(self) > SHOWN:
            raise ArmoryError([*self[:SHOWN], text("armory.more_problems")])


def at(place: Text, cause: Text) -> Text:
    return text("armory.at", place=place, cause=cause)


def quoted(value: object) -> str:
    """Enough of a value to find it by, on one line."""
    shown = "".join(c if c.isprintable() else " " for c in str(value)[:61])
    return shown if len(shown) <= 60 else f"{shown[:60]}…"
