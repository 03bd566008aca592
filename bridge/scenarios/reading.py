"""Reads a scenario file, TOML or JSON, whatever its name and encoding."""

import json
from functools import partial
from pathlib import Path
from typing import Any

from bridge.files.encoding import decode
from bridge.files.syntax import load, unpasted
from bridge.scenarios.staging import Scenario, build_scenario
from rules.core.errors import RulesError
from rules.core.text import text

MAX_MEGABYTES = 16


def read_scenario(path: Path) -> Scenario:
    """Reads a scenario file, or raises a `RulesError` that names what is wrong with it."""
    return build_scenario(parse(read_bytes(path, MAX_MEGABYTES)))


def read_bytes(path: Path, megabytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            return _at_most(file.read(megabytes * 2**20 + 1), megabytes)
    except OSError as error:
        raise RulesError(text("scenario.error.unreadable", cause=error.strerror or "")) from None


def _at_most(data: bytes, megabytes: int) -> bytes:
    if len(data) > megabytes * 2**20:
        raise RulesError(text("scenario.error.too_big", limit=megabytes))
    return data


def parse(data: bytes) -> dict[str, Any]:
    source = unpasted(decode(_at_most(data, MAX_MEGABYTES)))
    if not source.strip():
        raise RulesError(text("scenario.error.empty"))
    if source.lstrip().startswith(("{", "//", "/*")):
        return load(source, "JSON", partial(json.loads, object_pairs_hook=_without_repeats))
    return load(source)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Raises for a repeated key. JSON would silently lose one of two tokens with one id."""
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise RulesError(text("scenario.error.repeated", name=key[:80]))
        table[key] = value
    return table
