"""The keys that a ruleset's weapons or ammunition have, and how to read each one's value."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache

from pydantic import ValidationError

from bridge.armory import cells
from bridge.armory.cells import fold, quoted
from rules.core.armory import Gear
from rules.core.errors import RulesError, unknown
from rules.core.text import text
from rules.engine.registry import AnyRuleset

VERSION = 1


class GearSchema:
    def __init__(self, ruleset: AnyRuleset, section: str) -> None:
        self.ruleset, self.section = ruleset, section
        noun = "weapon" if section == "weapons" else "ammo"
        self.model: type[Gear] = getattr(ruleset, noun)
        #: The ids of the ruleset's own entries, by their folded names in every language.
        self.shipped: dict[str, str] = {
            name: gear
            for gear in getattr(ruleset.armory, section)
            for name in (gear, *self.labels(f"{noun}.{gear}"))
        }
        #: The JSON types of each key but `id` and `name`. A `number` is a length.
        self.keys: dict[str, set[str]] = {}
        self._choices: dict[str, dict[str, object]] = {}
        for key, schema in self.model.model_json_schema()["properties"].items():
            options = [one for one in schema.get("anyOf", [schema]) if one.get("type") != "null"]
            if key not in Gear.model_fields:
                self.keys[key] = {one.get("type") for one in options}
            values = options[0].get("enum", []) if len(options) == 1 else []
            labelled = {name: one for one in values for name in self.labels(f"{key}.{one}")}
            own = {fold(value): value for value in values}
            self._choices[key] = own | labelled | own

    def labels(self, ending: str) -> list[str]:
        """Lists the ruleset's words whose key ends so, folded and in every language."""
        languages = self.ruleset.words.values()
        return [fold(one[key]) for one in languages for key in one if key.endswith(f".{ending}")]

    def read(self, key: str, value: object, unit: str = "") -> object:
        """Gives a typed value in the ruleset's own spelling. `unit` is that of a bare length."""
        if key in ("id", "name"):
            return cells.gear_id(value) if key == "id" else cells.words(value)
        if key not in self.keys:
            raise unknown(text("core.what.key"), key, ["name", *self.keys])
        types, choices = self.keys[key], self._choices[key]
        if not isinstance(value, str | int | float):
            if types & {"array", "object"}:
                return value
            raise RulesError(text("armory.not_single", value=quoted(value)))
        if types == {"boolean"}:
            return cells.flag(value)
        if types == {"number"}:
            return cells.length(value, unit)
        if types == {"integer"}:
            return cells.whole(value)
        if "integer" in types:
            with suppress(RulesError):  # It may be a word instead, such as `x` for out of range.
                return cells.whole(value)
        if choices and fold(value) not in choices:
            known = ", ".join(map(str, dict.fromkeys(choices.values())))
            raise RulesError(text("armory.not_choice", value=quoted(value), known=known))
        return choices[fold(value)] if choices else cells.notation(value)

    def at_fault(self, figures: Mapping[str, object], error: RulesError) -> str:
        """Finds the key that alone raises `error`. Some errors, such as bad dice, name none."""
        for key, figure in figures.items():
            try:
                with suppress(ValidationError):
                    self.model.model_validate({key: figure})
            except RulesError as alone:
                if alone.text == error.text:
                    return key
        return ""


@cache
def gear_schemas(ruleset: AnyRuleset) -> dict[str, GearSchema]:
    return {section: GearSchema(ruleset, section) for section in ("weapons", "ammo")}


def check_version(value: object) -> None:
    if not re.fullmatch(rf"{VERSION}([.,]0+)?", str(value).strip()):
        raise RulesError(text("armory.version", value=quoted(value), known=VERSION))
