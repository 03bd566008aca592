"""Text as a message key with values, put into words later, in each reader's language."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any

from pydantic import Field, SerializeAsAny, StrictInt, StrictStr

from rules.core.model import Model

#: The key of a token's name. The bridge swaps it for what each reader may know.
TOKEN = "core.token"


class Text(Model):
    """A message key, and the values for its placeholders. A list is joined with commas."""

    key: str
    values: dict[
        str,
        SerializeAsAny[
            Annotated[
                StrictStr | StrictInt | Text | list[Text] | float, Field(union_mode="left_to_right")
            ]
        ],
    ] = Field(default_factory=dict)

    def __hash__(self) -> int:
        return hash((self.key, *self.values.values()))

    def tokens(self) -> list[str]:
        """Lists the ids of the tokens that this text names."""
        if self.key == TOKEN:
            return [str(self.values["id"])]
        named = []
        for value in self.values.values():
            if type(value) is Text:
                named += value.tokens()
            elif type(value) is list:
                named += [token for part in value for token in part.tokens()]
        return named


def text(key: str, /, **values: float | str | Text | Sequence[Text]) -> Text:
    try:
        return _remembered(key, **values)
    except TypeError:  # A list among the values cannot be hashed.
        return Text(key=key, values=values)


@lru_cache(maxsize=4096, typed=True)
def _remembered(key: str, /, **values: Any) -> Text:
    """Makes each text once. A rehearsed attack has about thirty, nearly all of them repeats."""
    return Text(key=key, values=values)


def literal(words: str) -> Text:
    """Wraps words that a user typed, to be shown as typed."""
    return text("core.literal", words=words)


def token_name(token: str) -> Text:
    return text(TOKEN, id=token)


def wall_name(token: str) -> Text | None:
    """Names a wall's stand-in, whose id begins with `door:` or `wall:`. Gives None for a token."""
    kind, colon, _ = token.partition(":")
    return text(f"core.wall.name.{kind}") if colon else None


def dice(count: int, sides: int) -> Text:
    """Words dice as 4d6, or as 4k6 in Polish."""
    return text("core.dice", count=count, sides=sides)


def meters(length: float) -> Text:
    return text("core.meters", length=round(length, 1))
