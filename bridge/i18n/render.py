"""Puts a `Text` into words, for the command line and logs. The module does the same for cards."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from babel import Locale

from rules.core.ruleset import read_words
from rules.core.text import TOKEN, Text
from rules.engine.registry import core_words, rulesets

_PLACEHOLDER = re.compile(r"\{(\w+)(:\+)?\}")
_PLURAL = re.compile(r"\.(one|few|many)$")


@cache
def templates(language: str) -> dict[str, str]:
    """Every message of the bridge and the rules. English stands in for a missing one."""
    areas = sorted((Path(__file__).parent.parent / "lang").glob("*"))
    merged: dict[str, str] = {}
    for words in (core_words(), *(r.words for r in rulesets().values()), *map(read_words, areas)):
        own = words.get(language, {})
        # A translated message keeps none of the English plural forms.
        english = words.get("en", {}).items()
        merged |= {key: line for key, line in english if _PLURAL.sub("", key) not in own} | own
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

    return _PLACEHOLDER.sub(fill, _template(message, language))


def _template(message: Text, language: str) -> str:
    """The value `count` chooses `key.one`, `key.few` or `key.many`, where the language has one."""
    known, count = templates(language), message.values.get("count")
    plain = known.get(message.key, message.key)
    if not isinstance(count, int | float):
        return plain
    return known.get(f"{message.key}.{_locale(language).plural_form(count)}", plain)


@cache
def _locale(language: str) -> Locale:
    return Locale.parse(language, sep="-")
