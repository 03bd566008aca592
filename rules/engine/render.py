"""Puts a `Text` into words. The module does the same for cards, in `ui/i18n.ts`."""

import re
from collections.abc import Iterable, Mapping
from functools import cache

from babel import Locale

from rules.core.errors import SidearmError
from rules.core.ruleset import Words
from rules.core.text import TOKEN, Text, wall_name
from rules.engine.registry import core_words, rulesets

_PLACEHOLDER = re.compile(r"\{(\w+)(:\+)?\}")
_PLURAL = re.compile(r"\.(one|few|many)$")


def render(message: Text, language: str = "en", names: Mapping[str, str] | None = None) -> str:
    """Words a message in `en`, `pl` or `pt-BR`. `names` are token names by id."""
    return fill(message, templates(language), language, names)


@cache
def templates(language: str) -> dict[str, str]:
    """Gives every message of the rules, by key."""
    return merge([core_words(), *(ruleset.words for ruleset in rulesets().values())], language)


def merge(sources: Iterable[Words], language: str) -> dict[str, str]:
    """Merges one language's templates. English stands in for a message that is not translated."""
    merged: dict[str, str] = {}
    for words in sources:
        own, english = words.get(language, {}), words.get("en", {}).items()
        merged |= {key: line for key, line in english if _PLURAL.sub("", key) not in own} | own
    return merged


def fill(
    message: Text, known: Mapping[str, str], language: str, names: Mapping[str, str] | None
) -> str:
    """Fills in a message's template from `known`. A value is never read as a template."""
    if message.key == TOKEN and (wall := wall_name(str(message.values["id"]))):
        message = wall
    if message.key == TOKEN and names:
        token = str(message.values["id"])
        return names.get(token) or token

    def value_of(placeholder: re.Match[str]) -> str:
        value = message.values.get(placeholder[1], placeholder[0])
        if isinstance(value, str):
            return value
        if isinstance(value, Text):
            return fill(value, known, language, names)
        if isinstance(value, list):
            return ", ".join(fill(part, known, language, names) for part in value)
        number = f"{value:+.10g}" if placeholder[2] else f"{value:.10g}"
        return number if language == "en" else number.replace(".", ",")

    return _PLACEHOLDER.sub(value_of, _template(message, known, language))


def _template(message: Text, known: Mapping[str, str], language: str) -> str:
    """Picks `key.one`, `key.few` or `key.many` by the value `count`, or else the plain `key`."""
    plain, count = known.get(message.key, message.key), message.values.get("count")
    if not isinstance(count, int | float):
        return plain
    form = Locale.parse(language, sep="-").plural_form(count)
    return known.get(f"{message.key}.{form}", plain)


SidearmError.wording = staticmethod(render)
