"""Sidearm's exceptions, and the errors for input that fails validation.

SidearmError
    RulesError          Input that makes no sense. The rules saying no is a `Refusal` instead.
        LimitError      Input past a limit, such as a volley of too many shots.
        ArmoryError     An armory file with a list of problems (bridge/errors.py).
    BridgeError         What the bridge refuses or cannot do (bridge/errors.py).
        WorkerDied      A worker process ended in the middle of its work.
    Interruption        Stops an action part way. The engine catches it, so no caller sees one.
        Refused         The rules say no (outcome/results.py).
        NeedsAnswers    Somebody must be asked first (outcome/questions.py).
        NeedsDice       A preview has come to a roll (dice.py).
sqlite3.DatabaseError
    DamagedEntry        One journal entry cannot be read (bridge/journal/history.py).
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import ClassVar, TypeVar

from pydantic import BaseModel, ValidationError

from rules.core.text import Text, text

M = TypeVar("M", bound=BaseModel)
_ALTERNATIVE = re.compile(r"constrained-|[a-z-]+\[|(bool|int|float|str)$")
#: The mistakes that people make, by pydantic's names for them. Rarer ones keep its English.
_CAUSES = {
    "literal_error": "choice",
    "greater_than": "above",
    "greater_than_equal": "at_least",
    "less_than_equal": "at_most",
    "string_too_long": "too_long",
    "string_type": "text",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "whole"),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), "number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "flag"),
    **dict.fromkeys(("list_type", "tuple_type"), "list"),
    **dict.fromkeys(("dict_type", "model_type"), "table"),
}


class SidearmError(Exception):
    #: Puts a cause into English. The engine sets it, because only the engine knows every ruleset.
    wording: ClassVar[Callable[[Text], str]] = staticmethod(repr)


class Interruption(SidearmError):
    """A ruleset must let it pass."""


class RulesError(SidearmError):
    """`text` is its cause, for each reader's own language. `str` gives it in English."""

    def __init__(self, cause: Text) -> None:
        super().__init__(cause)
        self.text = cause

    def __str__(self) -> str:
        return SidearmError.wording(self.text)


class LimitError(RulesError):
    """The bridge gives it the code `limit`."""


@contextmanager
def errors_in(place: Text | str) -> Iterator[None]:
    """Says where an error in its block was found, as in "Step 2: ..."."""
    try:
        yield
    except RulesError as error:
        name = place[:80] if isinstance(place, str) else place
        raise RulesError(text("core.error.within", name=name, cause=error.text)) from None


def too_many(name: str, limit: int) -> LimitError:
    return LimitError(text("core.error.too_many", name=name, limit=limit))


def unknown(what: Text, name: str, known: Iterable[str]) -> RulesError:
    """Makes the error for a name that is not among `known`, and suggests the nearest that is."""
    name = name[:80]
    for nearest in get_close_matches(name.casefold(), list(known), n=1, cutoff=0.5):
        return RulesError(text("core.error.unknown_near", what=what, name=name, nearest=nearest))
    return RulesError(text("core.error.unknown", what=what, name=name))


def invalid(error: ValidationError, keys: Iterable[str] = ()) -> RulesError:
    """Names the first key that is wrong. An unknown one is matched against `keys`."""
    first = error.errors()[0]
    # Inside a union, pydantic adds the alternative that it tried, such as `constrained-float`.
    named = (str(part) for part in first["loc"] if not _ALTERNATIVE.match(str(part)))
    path = ".".join(named)
    if first["type"] == "extra_forbidden":
        return unknown(text("core.what.key"), path, keys)
    if first["type"] == "missing":
        return RulesError(text("core.error.missing", name=path))
    if first["type"] == "too_long":
        return too_many(path, first["ctx"]["max_length"])
    if first["type"] == "too_short":
        return RulesError(text("core.error.too_few", name=path, limit=first["ctx"]["min_length"]))
    if first["type"] in _CAUSES:
        # Each of these has at most one figure to tell: its limit, or its choices.
        figure = next(iter(first.get("ctx", {}).values()), "")
        figure = figure.replace("' or '", "', '") if isinstance(figure, str) else figure
        cause: Text | str = text(f"core.cause.{_CAUSES[first['type']]}", figure=figure)
    else:
        cause = first["msg"].removeprefix("Value error, ")
    return RulesError(text("core.error.invalid", name=path or "-", cause=cause))


def validated(model: type[M], data: Mapping[str, object]) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise invalid(error, model.model_fields) from None
