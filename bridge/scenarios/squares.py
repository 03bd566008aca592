"""A scenario names a square by its column and row. The rules name it by its center."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from rules.core.resolution.overrides import is_point

TO_CENTER, TO_SQUARE = 0.5, -0.5


def plain(number: float) -> float:
    """Turns 3.0 into 3, so that files and results read as people write them."""
    return int(number) if math.isfinite(number) and number == int(number) else number


def _shifted(value: Any, shift: float) -> Any:
    """Shifts a point. Any other value is left as it is, for the rules to reject."""
    return [plain(float(axis) + shift) for axis in value] if is_point(value) else value


def shift_options(options: Mapping[str, Any], shift: float) -> dict[str, Any]:
    return converted(options, "at", lambda at: _shifted(at, shift))


def converted(
    options: Mapping[str, Any], key: str, convert: Callable[[Any], Any]
) -> dict[str, Any]:
    """Converts one option of an action, and of each shot if it is a volley or a full attack."""

    def in_table(table: Any) -> Any:
        has_it = type(table) is dict and key in table
        return table | {key: convert(table[key])} if has_it else table

    def in_shot(shot: Any) -> Any:
        of_a_volley = type(shot) is dict and "options" in shot
        return in_table(shot | {"options": in_table(shot["options"])} if of_a_volley else shot)

    whole: dict[str, Any] = in_table(dict(options))
    if isinstance(shots := whole.get("shots"), list | tuple):
        whole["shots"] = list(map(in_shot, shots))
    return whole


def _shift_replies(replies: Mapping[str, Any], shift: float) -> dict[str, Any]:
    """Shifts the points among answers or GM calls. A pair of faces or of token ids is no point."""

    def is_square(key: str, reply: Any) -> bool:
        numbers = isinstance(reply, list) and not any(isinstance(part, str) for part in reply)
        return numbers and not key.endswith(":faces")

    return {k: _shifted(r, shift) if is_square(k, r) else r for k, r in replies.items()}


def replies_to_centers(replies: Mapping[str, Any]) -> dict[str, Any]:
    return _shift_replies(replies, TO_CENTER)


def replies_to_squares(replies: Mapping[str, Any]) -> dict[str, Any] | None:
    """Writes answers or calls for a file. Gives None, which is left out, if there are none."""
    return _shift_replies({k: r for k, r in replies.items() if r is not None}, TO_SQUARE) or None
