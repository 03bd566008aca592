"""Puts a `Text` into words for the command line and logs: the rules' messages and the bridge's."""

from functools import cache
from pathlib import Path

from bridge.i18n import locale
from rules.core.ruleset import read_words
from rules.core.text import Text
from rules.engine import render as rules


@cache
def templates(language: str) -> dict[str, str]:
    """Gives every message, by key."""
    own = read_words(Path(__file__).parent.parent / "lang")
    return rules.templates(language) | rules.merge([own], language)


def render(message: Text, language: str = "en") -> str:
    """Puts a message into words."""
    return rules.fill(message, templates(language), language, None)


def in_words(message: Text) -> str:
    """Puts a message into the language of the person at this computer."""
    return render(message, locale.language())
