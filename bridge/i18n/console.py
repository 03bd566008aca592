"""The command line's own sentences.

Help texts are needed at every start and the launcher runs before anything is installed, so this
imports neither the rules nor any library. `bridge.i18n.render` handles the other messages.
"""

import codecs
import io
import json
import os
import sys
import unicodedata
from functools import cache
from pathlib import Path

from bridge.i18n.locale import language

__all__ = ["cli_text", "language", "prepare_console"]

_LOOKALIKES = str.maketrans({"ł": "l", "Ł": "L", "−": "-", "–": "-", "—": "-", "×": "x", "✗": "x",
    "✓": "+", "→": ">", "≤": "<=", "≥": ">=", "“": '"', "”": '"', "„": '"', "█": "#"})  # fmt: skip


def cli_text(key: str, /, **values: object) -> str:
    """Gives a sentence from `bridge/lang/`, in the user's language."""
    return _templates(language())[key].format(**values)


@cache
def _templates(lang: str) -> dict[str, str]:
    file = Path(__file__).parent.parent / "lang" / f"{lang}.json"
    templates: dict[str, str] = json.loads(file.read_bytes())
    return templates


def prepare_console() -> None:
    """Makes files and pipes UTF-8. A console that lacks a letter shows the nearest that it has."""
    codecs.register_error("sidearm.lookalike", _lookalike)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            keep = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if keep else "utf-8", errors="sidearm.lookalike")


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    plain = unicodedata.normalize("NFKD", error.object[error.start].translate(_LOOKALIKES))
    return plain.encode("ascii", "ignore").decode() or "?", error.start + 1
