"""The fields of a gun sheet. Each is read only when a rule needs it, and asked for if missing."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Generic, Protocol, Self, TypeVar, overload

from rules.core.errors import RulesError
from rules.core.ledger import ActorState
from rules.core.model import Scalar
from rules.core.outcome.fields import FormField, choices
from rules.core.outcome.questions import Given, NeedsAnswers, Question
from rules.core.outcome.results import Refusal, Refused
from rules.core.scene.snapshot import Token
from rules.core.text import Text, text

T = TypeVar("T")
#: G8: the answer, in place of a missing number, that leaves its token out of the action.
LEAVE_OUT = "leave_out"
#: The key of the `FreeText` that holds a stat line, in a ruleset that reads one.
STAT_LINE = "stat_line"


class SheetOwner(Protocol):
    """What a field needs of the fighter that it is declared on."""

    token: Token
    id: str
    ruleset: str
    answers: Mapping[str, Given]

    @property
    def name(self) -> Text: ...
    @property
    def holdings(self) -> ActorState: ...


class SheetField(Generic[T]):
    """One value of a gun sheet, labelled `<ruleset>.sheet.<key>`."""

    #: The choices of a `OneOf`.
    values: tuple[str, ...] = ()

    def __init__(self, default: Scalar | None, blank: Scalar | None = None, **form: Any) -> None:
        self.default = default
        #: The value used when a scenario file leaves this field out.
        self.blank = default if blank is None else blank
        #: How its `FormField` differs from a plain number's.
        self.form = form

    def __set_name__(self, owner: type, key: str) -> None:
        self.key = key

    @overload
    def __get__(self, who: None, owner: type) -> Self: ...
    @overload
    def __get__(self, who: SheetOwner, owner: type) -> T: ...
    def __get__(self, who: SheetOwner | None, owner: type) -> Self | T:
        return self if who is None else self.read(who)

    def read(self, who: SheetOwner) -> T:
        """Reads the sheet. As with `cached_property`, the fighter then keeps the value."""
        known: dict[str, T] = vars(who)
        if self.key not in known:
            stored = who.token.sheet.get(self.key, self.default)
            try:
                known[self.key] = self.convert(self.missing(who) if stored is None else stored)
            except (TypeError, ValueError):
                wrong = text("core.error.sheet", who=who.name, field=self.label(who.ruleset))
                raise RulesError(wrong) from None
        return known[self.key]

    def missing(self, who: SheetOwner) -> Any:
        """Gives the GM's answer for a value that the sheet lacks, or asks for it."""
        if self.form.get("optional"):
            return None
        key = f"sheet:{who.id}:{self.key}"
        answer = who.answers.get(key)
        if answer == LEAVE_OUT:
            why = text("core.refuse.left_out", who=who.name)
            raise Refused(Refusal(rule="G8", text=why, waiver=None))
        if answer is not None:
            return answer
        asked = text("core.ask.sheet", who=who.name, field=self.label(who.ruleset))
        number = {"token": who.id, "reply": "number", "field": self.key}
        leave_out = choices("core.answer", LEAVE_OUT)
        raise NeedsAnswers(Question.for_missing(key, "", asked, leave_out, **number))

    def label(self, ruleset: str) -> Text:
        return text(f"{ruleset}.sheet.{self.key}")

    def convert(self, value: Any) -> T:
        """Raises `ValueError` or `TypeError` for a value that this field cannot hold."""
        raise NotImplementedError

    def describe(self, ruleset: str) -> FormField:
        label = self.label(ruleset)
        form = {"kind": "number", "choices": choices(label.key, *self.values), **self.form}
        return FormField(key=self.key, label=label, default=self.default, **form)


def _number(value: Any, minimum: float, maximum: float) -> float:
    if isinstance(value, bool) or not minimum <= float(value) <= maximum:
        raise ValueError(value)
    return float(value)


class Number(SheetField[int]):
    """A whole number. With no `default`, the GM is asked for it.

    The roster marks a missing one in red, unless it is `seldom` needed.
    """

    def __init__(
        self,
        default: int | None = None,
        *,
        blank: int = 0,
        minimum: int = -999,
        maximum: int = 999,
        seldom: bool = False,
    ) -> None:
        blank = blank if default is None else default
        super().__init__(default, blank, minimum=minimum, maximum=maximum, seldom=seldom)

    def convert(self, value: Any) -> int:
        return int(_number(value, self.form["minimum"], self.form["maximum"]))


class Resource(Number):
    """A number that rules change by assigning to it: `victim.hp -= 3`."""

    def __init__(self, default: int | None = None, *, minimum: int = -1_000_000) -> None:
        super().__init__(default, minimum=minimum, maximum=1_000_000)
        self.form["resource"] = True

    def read(self, who: SheetOwner) -> int:
        written = who.holdings.resources.get(self.key)
        return written[1] if written else super().read(who)

    def __set__(self, who: SheetOwner, value: int) -> None:
        who.holdings.resources[self.key] = (super().read(who), value)


class OptionalNumber(SheetField[int | None]):
    """A whole number that the rules can do without."""

    def __init__(self) -> None:
        super().__init__(None, optional=True)

    def convert(self, value: Any) -> int | None:
        return None if value is None else int(_number(value, -999, 999))


class Length(SheetField[float]):
    """A length in meters."""

    def __init__(self, default: Scalar | None, blank: Scalar | None = None) -> None:
        super().__init__(default, blank, minimum=0, whole=False)

    def convert(self, value: Any) -> float:
        return _number(value, 0, 10_000)


class OptionalLength(SheetField[float | None]):
    """A length in meters that the rules can do without."""

    def __init__(self) -> None:
        super().__init__(None, optional=True, minimum=0, whole=False)

    def convert(self, value: Any) -> float | None:
        return None if value is None else _number(value, 0, 10_000)


class FreeText(SheetField[str]):
    """A text that the GM may type."""

    def __init__(self) -> None:
        super().__init__(None, kind="text", optional=True, gm_only=True)

    def convert(self, value: Any) -> str:
        if not isinstance(value, str | None):
            raise TypeError(value)
        return (value or "").strip()


class Flag(SheetField[bool]):
    def __init__(self, default: bool = False) -> None:
        super().__init__(default, kind="flag")

    def convert(self, value: Any) -> bool:
        if value not in (True, False):
            raise ValueError(value)
        return bool(value)


class OneOf(SheetField[str]):
    """One of several words, each labelled `<ruleset>.sheet.<key>.<value>`."""

    def __init__(self, *values: str, default: str) -> None:
        super().__init__(default, kind="choice")
        self.values = values

    def convert(self, value: Any) -> str:
        return self.values[self.values.index(value)]
