"""The bridge's own errors. `rules/core/errors.py` shows the whole hierarchy."""

from collections.abc import Sequence
from typing import Literal, Self

from bridge.i18n.render import render
from rules.core.errors import RulesError, SidearmError
from rules.core.text import Text, text

# The readers of users' files raise `RulesError` with messages that only the bridge has.
SidearmError.wording = staticmethod(render)

Code = Literal[
    "bad_request",
    "bad_code",
    "unpaired",
    "version",
    "no_lease",
    "need_walls",
    "busy",
    "unknown",
    "limit",
    "rules",
    "journal",
    "internal",
]


class BridgeError(SidearmError):
    """A client gets it as an `error` reply with this `code`; the command line, as one line."""

    def __init__(self, cause: Text, code: Code = "bad_request") -> None:
        super().__init__(cause)
        self.text, self.code = cause, code

    def __str__(self) -> str:
        return render(self.text)


class WorkerDied(BridgeError):
    """A worker process ended in the middle of its work, as when memory runs out."""


class ArmoryError(RulesError):
    """Its `text` has a line for each of its `problems`, so that one pass can mend them all."""

    def __init__(self, problems: Sequence[Text]) -> None:
        self.problems = list(problems)
        whole = self.problems[-1]
        for line in reversed(self.problems[:-1]):
            whole = text("armory.lines", first=line, rest=whole)
        super().__init__(whole)

    def __reduce__(self) -> tuple[type[Self], tuple[list[Text]]]:
        """Lets the error be pickled, on its way back from a worker process."""
        return type(self), (self.problems,)


def failure(code: Code, name: str, /, **values: float | str | Text) -> BridgeError:
    """Makes the error whose sentence is `bridge.<name>`."""
    return BridgeError(text(f"bridge.{name}", **values), code)
