"""The keys that a ruleset's weapons or ammunition have, and how to read each one's value."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from bridge.armory import cells
from bridge.armory.problems import at, quoted
from rules.core.armory import Gear
from rules.core.errors import RulesError
from rules.core.text import Text, text
from rules.engine.registry import AnyRuleset

VERSION = 1


@dataclass(frozen=True)
class Cell:
    """A value as the file has it."""

    value: object
    place: Text
    unit: str = "m"


@dataclass(frozen=True)
class Entry:
    """One weapon or kind of ammunition as the file has it."""

    section: str
    place: Text
    cells: dict[str, Cell] = field(default_factory=dict)


@dataclass(frozen=True)
class Key:
    #: A JSON Schema type, or `integer or word`. A `number` is a length; counts are `integer`.
    type: str
    #: Its choices, by each folded spelling.
    choices: Mapping[str, object]

    def read(self, cell: Cell) -> object:
        value = cell.value
        if not isinstance(value, str | int | float):
            if self.type in ("array", "object"):
                return value
            raise RulesError(text("armory.not_single", value=quoted(value)))
        if self.type == "boolean":
            return cells.flag(value)
        if self.type == "integer":
            return cells.whole(value)
        if self.type == "number":
            return cells.length(value, cell.unit)
        if self.type == "integer or word":
            with suppress(RulesError):
                return cells.whole(value)
        if not self.choices:
            return cells.notation(value)
        if cells.fold(str(value)) not in self.choices:
            known = ", ".join(map(str, dict.fromkeys(self.choices.values())))
            raise RulesError(text("armory.not_choice", value=quoted(value), known=known))
        return self.choices[cells.fold(str(value))]


@dataclass(frozen=True)
class GearSchema:
    model: type[Gear]
    #: Without `id` and `name`, which every ruleset has.
    keys: Mapping[str, Key]


@cache
def gear_schemas(ruleset: AnyRuleset) -> dict[str, GearSchema]:
    """By the section of an armory: `weapons` and `ammo`."""
    return {
        section: GearSchema(
            model,
            {
                name: _key(ruleset, name, schema)
                for name, schema in model.model_json_schema()["properties"].items()
                if name not in Gear.model_fields
            },
        )
        for section, model in (("weapons", ruleset.weapon), ("ammo", ruleset.ammo))
    }


def _key(ruleset: AnyRuleset, name: str, schema: Mapping[str, Any]) -> Key:
    options = [option for option in schema.get("anyOf", [schema]) if option.get("type") != "null"]
    if len(options) > 1:
        counts = any(option.get("type") == "integer" for option in options)
        return Key("integer or word" if counts else "string", {})
    first = options[0]
    values = first.get("enum", [first["const"]] if "const" in first else [])
    translated = {
        cells.fold(label): value
        for value in values
        for words in ruleset.words.values()
        for key, label in words.items()
        if key.endswith(f".{name}.{value}")
    }
    own = {cells.fold(str(value)): value for value in values}
    return Key(first.get("type", "string"), own | translated | own)


def check_version(cell: Cell) -> None:
    if not re.fullmatch(rf"{VERSION}([.,]0+)?", str(cell.value).strip()):
        cause = text("armory.version", value=quoted(cell.value), known=VERSION)
        raise RulesError(at(cell.place, cause))
