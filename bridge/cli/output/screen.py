"""A console that speaks the user's language, and never reads a name as markup."""

import re

from rich.console import Console
from rich.text import Text as Styled

from bridge.i18n.render import in_words
from rules.core.text import Text

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def open_console(stderr: bool = False) -> Console:
    return Console(markup=False, emoji=False, highlight=False, stderr=stderr)


def shown(words: Text | str, style: str = "") -> Styled:
    """Styles text for the terminal, replacing the control characters that could redraw it."""
    plain = words if isinstance(words, str) else in_words(words)
    return Styled(_CONTROLS.sub("\ufffd", plain), style=style)


def say(words: Text | str, style: str = "", width: int | None = None) -> None:
    open_console().print(shown(words, style), width=width)
