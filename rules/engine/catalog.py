"""A ruleset described for a client, which draws its forms from this and knows no rule."""

from typing import Any

from pydantic import Field

from rules.core.armory import Armory, GearIndex
from rules.core.fields import Choice, FormField, choices, fields_of
from rules.core.model import Model
from rules.core.text import Text, text
from rules.engine.registry import AnyRuleset, core_words


class StatusEntry(Model):
    id: str
    label: Text
    down: bool


class GearEntry(Model):
    id: str
    label: Text
    figures: dict[str, Any] = Field(description="As in an armory file.")


class Catalog(Model):
    id: str
    label: Text
    about: Text = Field(description="One sentence, with the game's credit.")
    square: float = Field(description="The game's own square, in meters.")
    sheet: tuple[FormField, ...]
    settings: tuple[FormField, ...]
    statuses: tuple[StatusEntry, ...]
    questions: tuple[Choice, ...] = Field(description="The kinds that players may be asked.")
    weapons: tuple[GearEntry, ...]
    ammo: tuple[GearEntry, ...]
    words: dict[str, dict[str, str]] = Field(description="Templates by language, then key.")


def gear_entries(index: GearIndex[Any]) -> tuple[GearEntry, ...]:
    return tuple(
        GearEntry(
            id=gear,
            label=index[gear].label,
            figures=index[gear].model_dump(mode="json", exclude_none=True),
        )
        for gear in index
    )


def describe(ruleset: AnyRuleset, homebrew: Armory | None = None) -> Catalog:
    name = ruleset.id
    weapons, ammo = ruleset.gear(homebrew or Armory())
    english = ruleset.words["en"]
    return Catalog(
        id=name,
        label=text(f"{name}.name"),
        about=text(f"{name}.about"),
        square=ruleset.square,
        sheet=tuple(field.describe(name) for field in ruleset.fighter.sheet().values()),
        settings=fields_of(ruleset.settings, f"{name}.setting"),
        statuses=tuple(
            StatusEntry(id=status.id, label=text(f"{name}.status.{status.id}"), down=status.down)
            for status in ruleset.statuses
        ),
        questions=choices(f"{name}.question", *ruleset.questions),
        weapons=gear_entries(weapons),
        ammo=gear_entries(ammo),
        words={
            language: core | ruleset.words.get(language, english)
            for language, core in core_words().items()
        },
    )
