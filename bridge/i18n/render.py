"""Puts a `Text` into words, for the command line and logs. The module does the same for cards."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from rules.core.ruleset import read_words
from rules.core.text import TOKEN, Text
from rules.engine.registry import core_words, rulesets

_PLACEHOLDER = re.compile(r"\{(\w+)(:\+)?\}")


@cache
def templates(language: str) -> dict[str, str]:
    """Every message of the bridge and the rules. English stands in for a missing one."""
    areas = sorted((Path(__file__).parent.parent / "lang").glob("*"))
    merged: dict[str, str] = {}
    for words in (core_words(), *(r.words for r in rulesets().values()), *map(read_words, areas)):
        merged |= words.get("en", {}) | words.get(language, {})
    return merged


def render(message: Text, language: str = "en", names: Mapping[str, str] | None = None) -> str:
    """`names` are token names by id. Values are never read as templates."""
    if message.key == TOKEN and names:
        token = str(message.values["id"])
        return names.get(token) or token

    def fill(placeholder: re.Match[str]) -> str:
        value = message.values.get(placeholder[1], placeholder[0])
        if isinstance(value, str):
            return value
        if isinstance(value, Text):
            return render(value, language, names)
        if isinstance(value, list):
            return ", ".join(render(part, language, names) for part in value)
        number = f"{value:+.10g}" if placeholder[2] else f"{value:.10g}"
        return number if language == "en" else number.replace(".", ",")

    return _PLACEHOLDER.sub(fill, templates(language).get(message.key, message.key))
