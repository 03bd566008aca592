"""A token's `weapons` in a scenario: each a plain armory id, or a table for a gun of its own."""

from collections.abc import Mapping
from typing import Any

from pydantic import ConfigDict, Field

from bridge.scenarios.format import Table
from rules import Action, Gun, Questions, Refusal, Settings, Snapshot, Token, apply, resolve
from rules.core.armory import GearId, GearIndex
from rules.core.dice import NoDice
from rules.core.errors import RulesError, errors_in, validated
from rules.core.model import Model
from rules.core.scene.snapshot import Modifier, plain_gun, stock_key
from rules.core.text import text


class _Entry(Model):
    """One gun. Its other keys, such as `rounds`, are options of the ruleset's `correct`."""

    model_config = ConfigDict(extra="allow")

    id: GearId | None = None
    type: GearId | None = None
    name: str | None = Field(default=None, max_length=200)
    modifiers: tuple[Modifier, ...] = Field(default=(), max_length=50)
    #: The quantity of a linked item.
    stock: int | None = Field(default=None, ge=0, le=1_000_000)


class _Listed(Model):
    weapons: tuple[str | Table, ...] = ()


def _entries(token: Table) -> dict[str, _Entry]:
    entries: dict[str, _Entry] = {}
    for listed in validated(_Listed, {"weapons": token.get("weapons", ())}).weapons:
        if isinstance(listed, str):
            entries.setdefault(listed, _Entry.model_construct(type=listed))
            continue
        entry = validated(_Entry, listed)
        if not (gun := entry.id or entry.type):
            raise RulesError(text("core.error.missing", name="weapons.type"))
        if gun in entries:
            raise RulesError(text("scenario.error.gun_twice", name=gun))
        entries[gun] = entry
    return entries


def read_guns(token: Table, armory: GearIndex[Any]) -> tuple[dict[str, Gun], dict[str, int]]:
    """Reads a token's guns, by id, and the sheet's entries for their stock."""
    guns, stock = {}, {}
    for key, entry in _entries(token).items():
        gear = entry.type or key
        armory[gear]  # An unknown one raises, and suggests the nearest.
        guns[key] = Gun(type=gear, name=entry.name, modifiers=entry.modifiers)
        if entry.stock is not None:
            stock[stock_key(key, None)] = entry.stock
    return guns, stock


def with_gun_states(
    snapshot: Snapshot, settings: Settings, tokens: Mapping[str, Table]
) -> Snapshot:
    """Loads or jams each gun as its table says, the way a GM's correction would."""
    for token, table in tokens.items():
        for gun, entry in _entries(table).items():
            if not entry.model_extra:
                continue
            options = {**entry.model_extra, "weapon": gun}
            action = Action(id="setup", do="correct", by=token, options=options)
            # With no clock and no facts, nothing comes due before the first step.
            quiet = snapshot.but(clock=None, facts={})
            with errors_in(text("scenario.token", name=token[:80])), errors_in(gun):
                result = resolve(quiet, action, settings, NoDice())
                if isinstance(result, Refusal):
                    raise RulesError(result.text)
                if isinstance(result, Questions):
                    raise RulesError(result.questions[0].text)
            snapshot = apply(snapshot, result.effects)
    return snapshot


def write_guns(token: Token, armory: GearIndex[Any]) -> list[str | Table]:
    """Lists a token's guns. Their rounds and jams are written among the token's facts."""
    written: list[str | Table] = []
    for key, gun in token.carried().items():
        if gun.type in armory:
            own = gun.model_dump(mode="json", exclude_defaults=True, exclude={"item", "supply"})
            stock = token.sheet.get(stock_key(key, gun))
            is_plain = gun == plain_gun(key) and stock is None
            written.append(key if is_plain else {"id": key, **own, "stock": stock})
    return written
