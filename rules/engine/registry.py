"""Finds rulesets: the packages beside `core`, and any installed as `sidearm.rulesets` entries."""

from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from rules.core.errors import unknown
from rules.core.ruleset import Ruleset, Words, read_words
from rules.core.text import text

AnyRuleset = Ruleset[Any, Any, Any, Any]
_RULES = Path(__file__).parent.parent


@cache
def rulesets() -> dict[str, AnyRuleset]:
    """Loads every ruleset, by id."""
    packages = sorted(file.parent.name for file in _RULES.glob("*/armory.toml"))
    found = [import_module(f"rules.{package}").RULESET for package in packages]
    found += [entry.load() for entry in entry_points(group="sidearm.rulesets")]
    return {ruleset.id: ruleset for ruleset in found}


def find_ruleset(name: str) -> AnyRuleset:
    if name not in rulesets():
        raise unknown(text("core.what.ruleset"), name, rulesets())
    return rulesets()[name]


@cache
def core_words() -> Words:
    return read_words(_RULES / "core" / "lang")
