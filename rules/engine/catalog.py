"""Describes a ruleset for a client, which draws its forms from this and knows no rule."""

from typing import Any, Literal

from pydantic import Field

from rules.core import conditions
from rules.core.armory import Armory, Gear, GearIndex
from rules.core.fighter import IN_COVER
from rules.core.model import Model, Scalar
from rules.core.outcome.fields import (
    Choice,
    FormField,
    beside_the_book,
    choices,
    fields_of,
    gear_fields,
)
from rules.core.rides import Ride
from rules.core.scene.snapshot import SHELTERS, Tactics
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
    stock: Literal["self", "ammo"] | None = Field(
        default=None, description="What a linked item counts: the weapon itself, or spare rounds."
    )


class FoeEntry(Model):
    """A ready foe, with Sidearm's or the ruleset's starter figures."""

    id: str
    label: Text
    sheet: dict[str, Scalar]
    weapons: tuple[str, ...]
    span: int | tuple[int, int] = Field(default=1, description="Its token's, in squares.")
    tactics: Tactics | None = None
    flees: bool = False
    spare: dict[str, int] = Field(default_factory=dict, description="Its grenades, by weapon.")


class WallFigures(Model):
    hardness: int
    hp: int


class MaterialEntry(Model):
    id: str
    label: Text
    door: WallFigures
    wall: WallFigures = Field(description="Its hit points are for each 3 m, or part of that.")


class Catalog(Model):
    id: str
    label: Text
    about: Text = Field(description="One sentence, with the game's credit.")
    square: float = Field(description="The game's own square, in meters.")
    sheet: tuple[FormField, ...]
    settings: tuple[FormField, ...]
    statuses: tuple[StatusEntry, ...]
    fallen: tuple[str, ...] = Field(
        default=(), description="A token with any of these statuses is not standing."
    )
    shelters: tuple[str, ...] = Field(
        default=SHELTERS, description="A token whose `shelter` is one of these is a vehicle."
    )
    ride: str = Field(default=Ride.kind, description="The kind of fact that seats a rider.")
    questions: tuple[Choice, ...] = Field(description="The kinds that players may be asked.")
    weapons: tuple[GearEntry, ...]
    ammo: tuple[GearEntry, ...]
    weapon_fields: tuple[FormField, ...] = Field(default=(), description="Besides its name.")
    ammo_fields: tuple[FormField, ...] = ()
    foes: tuple[FoeEntry, ...] = ()
    materials: tuple[MaterialEntry, ...] = Field(default=(), description="Of walls that break.")
    token_flags: tuple[str, ...] = Field(default=(), description="Those that its rules read.")
    modifier_dice: bool = Field(default=False, description="A damage modifier may have `dice`.")
    hosts: dict[str, dict[str, Any]] = Field(
        default_factory=dict, description="Its own actor maps, by game system."
    )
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


def _gear_form(ruleset: AnyRuleset, model: type[Gear]) -> tuple[FormField, ...]:
    """Lists a weapon's or an ammunition's fields. A `status` suggests the known conditions."""
    known = {"choices": choices("core.condition", *conditions.KNOWN)}
    return tuple(
        field.but(**known) if (field.key, field.kind) == ("status", "text") else field
        for field in gear_fields(
            model, f"{ruleset.id}.gear", Gear.model_fields, ruleset.words["en"]
        )
    )


def describe(ruleset: AnyRuleset, homebrew: Armory | None = None) -> Catalog:
    name = ruleset.id
    weapons, ammo = ruleset.gear(homebrew or Armory())
    english = ruleset.words["en"]
    respelled = (word for word, ours in conditions.SPELLINGS.items() if ours in conditions.HELPLESS)
    return Catalog(
        id=name,
        label=text(f"{name}.name"),
        about=text(f"{name}.about"),
        square=ruleset.square,
        sheet=tuple(field.describe(name) for field in ruleset.fighter.sheet().values()),
        settings=tuple(
            beside_the_book(field, english)
            for field in fields_of(ruleset.settings, f"{name}.setting")
        ),
        statuses=tuple(
            StatusEntry(id=key, label=ruleset.status_label(key), down=key in ruleset.down_statuses)
            for key in (*(own.id for own in ruleset.statuses), IN_COVER, conditions.FLED)
        ),
        fallen=tuple(
            sorted({*ruleset.down_statuses, *conditions.HELPLESS, conditions.FLED, *respelled})
        ),
        questions=choices(f"{name}.question", *ruleset.questions),
        weapons=tuple(
            entry.but(stock=ruleset.stock_of(weapons[entry.id])) for entry in gear_entries(weapons)
        ),
        ammo=gear_entries(ammo),
        weapon_fields=_gear_form(ruleset, ruleset.weapon),
        ammo_fields=_gear_form(ruleset, ruleset.ammo),
        foes=tuple(
            FoeEntry(id=key, label=text(f"{name}.foe.{key}"), **dict(foe))
            for key, foe in ruleset.foes.items()
        ),
        materials=tuple(
            MaterialEntry(
                id=key,
                label=text(f"core.material.{key}"),
                door=WallFigures(**door._asdict()),
                wall=WallFigures(**wall._asdict()),
            )
            for key, (door, wall) in ruleset.materials.items()
        ),
        token_flags=tuple(ruleset.token_flags),
        modifier_dice=ruleset.modifier_dice,
        hosts=ruleset.hosts,
        words={
            language: core | ruleset.words.get(language, english)
            for language, core in core_words().items()
        },
    )
