"""Reads a scenario file, TOML or JSON, whatever its name and encoding."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any

from bridge.files.encoding import decode
from bridge.files.syntax import explain
from bridge.scenarios.staging import Scenario, build_scenario
from rules.core.errors import RulesError
from rules.core.text import text

MAX_MEGABYTES = 16
#: Text pasted from a chat keeps its code fence, and has no-break spaces outside its strings.
_PASTED = re.compile(r"""("(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?)|\xa0|^```\w* *$""", re.MULTILINE)
#: tomllib takes quadratic time over a key with very many dots.
_LONG_KEY = re.compile(r"""\.(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){30}""")


def read_scenario(path: Path) -> Scenario:
    """Reads a scenario file, or raises a `RulesError` that names what is wrong with it."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise RulesError(text("scenario.error.unreadable", cause=error.strerror or "")) from None
    return build_scenario(parse(data))


def parse(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_MEGABYTES * 2**20:
        raise RulesError(text("scenario.error.too_big", limit=MAX_MEGABYTES))
    source = _PASTED.sub(lambda found: found[1] or " ", decode(data))
    if not source.strip():
        raise RulesError(text("scenario.error.empty"))
    syntax = "JSON" if source.lstrip().startswith(("{", "//", "/*")) else "TOML"
    if syntax == "TOML" and _LONG_KEY.search(source):
        raise RulesError(text("scenario.error.too_deep"))
    try:
        if syntax == "TOML":
            tables = tomllib.loads(source)
        else:
            tables = json.loads(source, object_pairs_hook=_without_repeats)
        # Fails for a number too long to print, and for half of a surrogate pair.
        json.dumps(tables, default=str, ensure_ascii=False).encode()
    except ValueError as error:
        cause = text("armory.syntax.unprintable")
        if isinstance(error, tomllib.TOMLDecodeError | json.JSONDecodeError):
            line, column, why = explain(error, source)
            place = text("armory.line_column", line=line, column=column)
            cause = text("armory.at", place=place, cause=why)
        raise RulesError(text("scenario.error.syntax", syntax=syntax, cause=cause)) from None
    except RecursionError:
        raise RulesError(text("scenario.error.too_deep")) from None
    return tables


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Raises for a repeated key. JSON would silently lose one of two tokens with one id."""
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise RulesError(text("scenario.error.repeated", name=key[:80]))
        table[key] = value
    return table
