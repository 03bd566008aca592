"""Reads and writes one token of a scenario."""

from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from typing import Any, Literal

from pydantic import Field

from bridge.scenarios.format import Table, split
from bridge.scenarios.guns import read_guns, write_guns
from rules.core.armory import GearIndex
from rules.core.errors import RulesError, unknown, validated
from rules.core.model import Id, Model, Point, Scalar
from rules.core.scene.snapshot import Span, Token, plain_gun
from rules.core.sheet import SheetField
from rules.core.text import text
from rules.engine.registry import AnyRuleset


class _TokenTable(Model):
    """The keys of a token that are neither a sheet's fields nor written as a snapshot has them."""

    at: Point = (0, 0)
    span: Span | tuple[Span, Span] = 1
    level: str | None = Field(default=None, coerce_numbers_to_str=True)
    #: `auto` leaves it to the rules, which go by the clock.
    flat_footed: bool | Literal["auto"] = False
    #: The id of its vehicle. `riders.py` reads it, once every token has its place.
    inside: Id | None = None
    #: Sheet fields that are not known, so that the GM is asked for them.
    missing: tuple[str, ...] = ()


#: The fields of `Token` that a file gives under the same name.
_SAME = set(Token.model_fields) - {"id", "x", "y", "width", "height", "sheet", "guns"}


def read_token(
    ruleset: AnyRuleset, name: str, table: Table, weapons: GearIndex[Any], ammo: GearIndex[Any]
) -> Token:
    fields = ruleset.fighter.sheet()
    own, rest = split(_TokenTable, table, [*sorted(_SAME), *fields])
    for key in own.missing:
        if key not in fields:
            raise unknown(text("scenario.value_of", name="missing"), key, fields)
    guns, stock = read_guns(table, weapons)
    blanks = {k: f.blank for k, f in fields.items() if not (f.blank is None or k in own.missing)}
    values = {k: _sheet_value(fields[k], value) for k, value in rest.items() if k not in _SAME}
    width, height = own.span if isinstance(own.span, tuple) else (own.span, own.span)
    given = {key: value for key, value in rest.items() if key in _SAME and value is not None}
    derived = {
        "x": own.at[0],
        "y": own.at[1],
        "width": width,
        "height": height,
        "level": own.level,
        "flat_footed": None if own.flat_footed == "auto" else own.flat_footed,
        "sheet": blanks | values | stock,
        "weapons": tuple(guns),
        "guns": {key: gun for key, gun in guns.items() if gun != plain_gun(key)} or None,
    }
    token = validated(Token, {"id": name, "name": name} | given | derived)
    for gear in token.ammo or ():
        ammo[gear]  # An unknown one raises, and suggests the nearest.
    _check_statuses(ruleset, token.statuses)
    return token


def write_token(
    ruleset: AnyRuleset, token: Token, weapons: GearIndex[Any], ammo: GearIndex[Any]
) -> Table:
    """Writes a token's table, without defaults or gear that has left the armory."""
    span = token.width if token.width == token.height else (token.width, token.height)
    flat_footed = "auto" if token.flat_footed is None else token.flat_footed
    own = _TokenTable.model_validate(
        {"at": (token.x, token.y), "span": span, "flat_footed": flat_footed}
    )
    table = {
        "name": token.name,
        **token.model_dump(include=_SAME, exclude_defaults=True),
        **own.model_dump(exclude_defaults=True),
        "weapons": write_guns(token, weapons) or None,
        "ammo": token.ammo and [gear for gear in token.ammo if gear in ammo],
        "statuses": token.statuses,  # Even none: left out, they would follow from hit points.
    }
    for key, field in ruleset.fighter.sheet().items():
        # A shot that was resolved never read a value that is missing or wrong.
        with suppress(KeyError, TypeError, ValueError):
            table[key] = field.convert(token.sheet[key])
    return table


def _sheet_value(field: SheetField[Any], value: Any) -> Scalar:
    """Reads a value that the field can hold exactly: 7.5 is not quietly a skill of 7."""
    try:
        held: Scalar = field.convert(value)
        if held is not None and (isinstance(value, str) or held == value):
            return held
    except (TypeError, ValueError, OverflowError):
        pass
    form = field.describe("")
    if form.choices:
        values = [choice.value for choice in form.choices]
        raise unknown(text("scenario.value_of", name=field.key), str(value), values)
    kind = "whole" if form.kind == "number" and form.whole else form.kind
    wanted = text(f"scenario.wanted.{kind}")
    if form.minimum is not None and form.maximum is not None:
        wanted = text("scenario.wanted.between", what=wanted, low=form.minimum, high=form.maximum)
    raise RulesError(text("core.error.invalid", name=field.key, cause=wanted))


def _check_statuses(ruleset: AnyRuleset, statuses: Iterable[str]) -> None:
    """Raises for a likely misspelling. Other unknown statuses pass, as games have their own."""
    known = [status.id for status in ruleset.statuses]
    for status in statuses:
        if status not in known and get_close_matches(status[:80].lower(), known, cutoff=0.85):
            raise unknown(text("scenario.what.status"), status, known)
