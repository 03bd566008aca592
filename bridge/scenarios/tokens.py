"""Reads one token of a scenario."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from bridge.scenarios.format import Piece, Table, split
from bridge.scenarios.guns import read_guns
from rules.core.armory import GearIndex
from rules.core.errors import RulesError, unknown, validated
from rules.core.model import Scalar
from rules.core.scene.snapshot import Token, plain_gun
from rules.core.sheet import SheetField
from rules.core.text import text
from rules.engine.registry import AnyRuleset


def read_token(
    ruleset: AnyRuleset, token: str, table: Table, weapons: GearIndex[Any], ammo: GearIndex[Any]
) -> Token:
    fields = ruleset.fighter.sheet()
    piece, given = split(Piece, {**table, "weapons": ()}, fields)
    guns, stock = read_guns(table, weapons)
    for gear in piece.ammo or ():
        ammo[gear]  # An unknown one raises, and suggests the nearest.
    values = {key: _sheet_value(fields[key], value) for key, value in given.items()}
    check_statuses(ruleset, piece.statuses)
    for key in piece.missing:
        if key not in fields:
            raise unknown(text("scenario.value_of", name="missing"), key, fields)
    blanks = {k: f.blank for k, f in fields.items() if not (f.blank is None or k in piece.missing)}
    width, height = piece.span if isinstance(piece.span, tuple) else (piece.span, piece.span)
    placed = {
        "id": token,
        "name": token if piece.name is None else piece.name,
        "x": piece.at[0],
        "y": piece.at[1],
        "width": width,
        "height": height,
        "flat_footed": None if piece.flat_footed == "auto" else piece.flat_footed,
        "sheet": {**blanks, **values, **stock},
        "weapons": tuple(guns),
        "guns": {key: gun for key, gun in guns.items() if gun != plain_gun(key)} or None,
    }
    return validated(Token, piece.model_dump(exclude={"at", "span", "name", "missing"}) | placed)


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
    wanted = text(
        f"scenario.wanted.{'whole' if form.kind == 'number' and form.whole else form.kind}"
    )
    if form.minimum is not None and form.maximum is not None:
        wanted = text("scenario.wanted.between", what=wanted, low=form.minimum, high=form.maximum)
    raise RulesError(text("core.error.invalid", name=field.key, cause=wanted))


def check_statuses(ruleset: AnyRuleset, statuses: Iterable[str]) -> None:
    """Raises for a likely misspelling. Other unknown statuses pass, as games have their own."""
    known = [status.id for status in ruleset.statuses]
    for status in statuses:
        if status not in known and get_close_matches(status[:80].lower(), known, cutoff=0.85):
            raise unknown(text("scenario.what.status"), status, known)
