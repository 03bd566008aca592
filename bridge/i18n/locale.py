"""Which language the person at this computer reads. It needs only the standard library."""

import locale
import os
import subprocess
import sys
from collections.abc import Iterator
from functools import cache

LANGUAGES = ("en", "pl", "pt-BR")


def language_of(name: str | None) -> str:
    """Picks the nearest of `LANGUAGES` to a name such as `pl_PL.UTF-8` or `Portuguese_Brazil`."""
    name = (name or "").lower()
    if name.startswith(("pt", "portug")):
        return "pt-BR"
    return "pl" if name.startswith(("pl", "polish", "polski")) else "en"


def language() -> str:
    """Returns the command line's language: `--lang` or SIDEARM_LANG, or else the system's."""
    return language_of(next(locale_names()))


def locale_names() -> Iterator[str]:
    """Yields the locale that was chosen for Sidearm, if one was, and then the system's."""
    if chosen := os.environ.get("SIDEARM_LANG"):
        yield chosen
    names = map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))
    yield next(filter(None, names), None) or _desktop_locale() or ""


@cache
def _desktop_locale() -> str | None:
    name = None
    if sys.platform == "win32":
        import ctypes

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    elif sys.platform == "darwin":
        asked = ["/usr/bin/defaults", "read", "-g", "AppleLocale"]
        name = subprocess.run(asked, capture_output=True, text=True, check=False).stdout
    return name
