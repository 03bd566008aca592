"""What is wrong with an armory file."""

from bridge.errors import ArmoryError
from rules.core.text import Text, text

SHOWN = 20


class Problems(list[Text]):
    """Collects problems, and stops the reading once they would fill a screen."""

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
