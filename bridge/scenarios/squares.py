"""A scenario names a square by its column and row. The rules name it by its center."""

import math
from collections.abc import Mapping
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
    shifted = dict(options)
    if "at" in shifted:
        shifted["at"] = _shifted(shifted["at"], shift)
    if isinstance(shots := shifted.get("shots"), list | tuple):  # Of a volley or a full attack.
        shifted["shots"] = [_shift_shot(shot, shift) for shot in shots]
    return shifted


def _shift_shot(shot: Any, shift: float) -> Any:
    if isinstance(shot, dict) and "at" in shot:
        return {**shot, "at": _shifted(shot["at"], shift)}
    options = shot.get("options") if isinstance(shot, dict) else None
    if not isinstance(options, dict) or "at" not in options:
        return shot
    return {**shot, "options": {**options, "at": _shifted(options["at"], shift)}}


def shift_replies(replies: Mapping[str, Any], shift: float) -> dict[str, Any]:
    """Shifts the points among answers or GM calls.

    A pair of dice faces or of token ids is not a point.
    """

    def is_square(key: str, reply: Any) -> bool:
        numbers = isinstance(reply, list) and not any(isinstance(part, str) for part in reply)
        return numbers and not key.endswith(":faces")

    return {
        key: _shifted(reply, shift) if is_square(key, reply) else reply
        for key, reply in replies.items()
    }
