"""The GM's rulings. Each method lists a lever, and returns the GM's value or else the proposal."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Generic

from pydantic import TypeAdapter, ValidationError

from rules.core.errors import RulesError
from rules.core.fighter import F
from rules.core.geometry.grid import Grid
from rules.core.model import Point
from rules.core.outcome.fields import Choice
from rules.core.outcome.questions import Given, Lever
from rules.core.resolution.trace_writer import TraceWriter
from rules.core.text import Text, text

_POINT = TypeAdapter(Point)


def is_point(reply: object) -> bool:
    try:
        _POINT.validate_python(reply)
    except ValidationError:
        return False
    return True


def _is_whole(low: int, high: int, value: object) -> bool:
    return type(value) is int and low <= value <= high


def for_any_victim(key: str) -> str:
    """Gives a lever's key without its victim: `hit` for `target/guard/hit`.

    A call under this key holds for every victim that has no call of its own.
    """
    return re.sub(r"(?<![^/])(target|victim)/[^/]+/", "", key)


def is_waiver(key: str) -> bool:
    return "waive:" in key


def unused_calls(calls: Iterable[str], levers: Iterable[Lever]) -> list[str]:
    """Lists the keys of the GM's calls that waive nothing, and hold for none of `levers`."""
    used = {key for lever in levers for key in (lever.key, for_any_victim(lever.key))}
    return [key for key in calls if key not in used and not is_waiver(key)]


class Overrides(Generic[F]):
    def __init__(
        self,
        writer: TraceWriter,
        calls: Mapping[str, Given],
        fighters: Mapping[str, F],
        grid: Grid,
        listed: bool = True,
    ) -> None:
        self._writer, self._calls, self._fighters, self._grid = writer, calls, fighters, grid
        self.levers: dict[str, Lever] = {}
        #: False where nobody has ruled and nobody will, as in a rehearsal. Proposals then stand.
        self._listening = listed or bool(calls)

    def _override(
        self, name: str, label: Text, proposed: Any, valid: Callable[[Any], bool], **lever: Any
    ) -> Any:
        if not self._listening:
            return proposed
        key = self._writer.label(name)
        calls = self._calls
        call: Any = calls.get(key, calls.get(for_any_victim(key))) if calls else None
        if call is not None and not valid(call):
            raise RulesError(text("core.error.ruling", what=label))
        value = proposed if call is None else call
        if value != proposed and key not in self.levers:
            # Adding or dropping a hidden token must not show on the players' card.
            about = sorted(set(value) ^ set(proposed)) if lever["kind"] == "tokens" else []
            self._writer.write("ruling", "GM", text("core.ruled", what=label), about)
        self.levers[key] = Lever(key=key, label=label, proposed=proposed, value=value, **lever)
        return value

    def flag(self, name: str, label: Text, proposed: bool) -> bool:
        return bool(self._override(name, label, proposed, lambda v: type(v) is bool, kind="flag"))

    def number(self, name: str, label: Text, proposed: int, low: int = 0, high: int = 9999) -> int:
        valid = partial(_is_whole, low, high)
        return int(self._override(name, label, proposed, valid, kind="number"))

    def choice(self, name: str, label: Text, proposed: str, among: Sequence[Choice]) -> str:
        def valid(value: Any) -> bool:
            return any(value == choice.value for choice in among)

        return str(self._override(name, label, proposed, valid, kind="choice", choices=among))

    def point(self, name: str, label: Text, proposed: Point) -> Point:
        x, y = self._override(name, label, list(proposed), is_point, kind="point")
        return self._grid.snap((x, y))

    def victims(self, name: str, label: Text, proposed: Sequence[F]) -> list[F]:
        """Lets the GM add victims, who come last, or drop some. A deleted token is left out.

        Walls are not offered, and stay, after the tokens.
        """

        def valid(value: Any) -> bool:
            return isinstance(value, list) and all(isinstance(token, str) for token in value)

        offered = [who.id for who in proposed if not who.wall]
        picked = self._override(name, label, offered, valid, kind="tokens")
        ordered = dict.fromkeys([token for token in offered if token in picked] + picked)
        tokens = [self._fighters[token] for token in ordered if token in self._fighters]
        return tokens + [who for who in proposed if who.wall]

    def faces(self, name: str, label: Text, rolled: list[int], sides: int) -> list[int]:
        """Lets the GM type faces. They replace the first dice, so a growing pool keeps them."""

        def valid(value: Any) -> bool:
            return isinstance(value, list) and all(_is_whole(1, sides, face) for face in value)

        typed = self._override(f"{name}:faces", label, rolled, valid, kind="faces", sides=sides)
        return [*typed, *rolled[len(typed) :]][: len(rolled)]

    def waives(self, key: str) -> bool:
        return self._calls.get(key) is True
