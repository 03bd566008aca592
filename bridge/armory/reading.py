"""Reads an armory file whole: every entry is good, or none is taken."""

import hashlib
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from pydantic import ValidationError

from bridge.armory import cells
from bridge.armory.grids import is_workbook, text_grid, workbook_grids
from bridge.armory.headings import headings_of
from bridge.armory.problems import Problems, at, quoted
from bridge.armory.shape import Entry, GearSchema, gear_schemas
from bridge.armory.table_file import TableFile
from bridge.armory.toml_file import Document
from bridge.errors import ArmoryError
from bridge.files.encoding import decode
from rules.core.armory import Armory
from rules.core.errors import RulesError, unknown
from rules.core.text import Text, text
from rules.engine.registry import AnyRuleset

MAX_BYTES = 1_000_000
MAX_LINES = 50_000
MAX_ENTRIES = 2000
MAX_ID = 64
_BOUNDS = ("ge", "gt", "le", "lt", "max_length")


@dataclass(frozen=True)
class Reading:
    armory: Armory
    #: What the reader passed over, for the GM to see beside the preview.
    notes: list[Text]


def read_armory(ruleset: AnyRuleset, data: bytes, name: str) -> Armory:
    return read_file(ruleset, data, name).armory


def read_file(ruleset: AnyRuleset, data: bytes, name: str) -> Reading:
    """`name` is the file's, whose ending may tell TOML from a table. Raises `ArmoryError`."""
    try:
        file = _open(ruleset, data, name)
    except RulesError as error:
        raise ArmoryError([error.text]) from None
    try:
        return Reading(_read(ruleset, file), file.notes)
    except RulesError as error:
        problems = (
            error.problems if isinstance(error, ArmoryError) else [*file.problems, error.text]
        )
        # A column that was passed over is often why a value is missing.
        unread = [note for note in file.notes if note.key.endswith("_ignored")]
        raise ArmoryError(unread[:5] + problems) from None


def _open(ruleset: AnyRuleset, data: bytes, name: str) -> TableFile | Document:
    if len(data) > MAX_BYTES:
        raise RulesError(text("armory.too_large", limit=MAX_BYTES // 1_000_000))
    headings = headings_of(ruleset)
    if is_workbook(data):
        return TableFile(workbook_grids(data), headings)
    # Text pasted from a chat keeps its code fence.
    source = re.sub(r"(?m)^```\w* *$", "", decode(data))
    if not source.strip():
        raise RulesError(text("armory.empty"))
    if source.count("\n") > MAX_LINES:
        raise RulesError(text("armory.too_long", limit=MAX_LINES))
    ending = PurePath(name).suffix.lower()
    looks_toml = re.search(r"(?mi)^ {0,20}(\[(weapons|ammo)\b|version *=)", source)
    if ending == ".toml" or (looks_toml and ending != ".csv"):
        return Document(source, ruleset.id)
    return TableFile([text_grid(source, headings.header_size)], headings)


def _read(ruleset: AnyRuleset, file: TableFile | Document) -> Armory:
    sections: dict[str, dict[str, dict[str, Any]]] = {"weapons": {}, "ammo": {}}
    places: dict[tuple[str, str], Text] = {}
    for count, entry in enumerate(file.entries(), 1):
        if count > MAX_ENTRIES:
            raise RulesError(text("armory.too_many", limit=MAX_ENTRIES))
        try:
            gear = _id_of(entry)
            if first := places.get((entry.section, gear)):
                raise ArmoryError([at(entry.place, text("armory.id_twice", id=gear, first=first))])
            places[entry.section, gear] = entry.place
            sections[entry.section][gear] = _figures(entry, gear_schemas(ruleset)[entry.section])
        except ArmoryError as error:
            file.problems.add(*error.problems)
    if file.problems or not places:
        raise ArmoryError(file.problems or [text("armory.empty")])
    return Armory.model_validate(sections)


def _id_of(entry: Entry) -> str:
    """Its `id` in lower case, or else one made from its name."""
    if cell := entry.cells.get("id"):
        gear = unicodedata.normalize("NFC", str(cell.value)).strip().lower()
        allowed = all(cells.is_letter(c) or c in "_ +-" for c in gear)
        if not (allowed and gear[:1].isalnum() and len(gear) <= MAX_ID):
            cause = text("armory.bad_id", value=quoted(cell.value), limit=MAX_ID)
            raise ArmoryError([at(cell.place, cause)])
        return gear
    if cell := entry.cells.get("name"):
        name = str(cell.value).strip()
        gear = cells.fold(name)[:MAX_ID]
        return gear if gear[:1].isalnum() else hashlib.sha256(name.encode()).hexdigest()[:8]
    raise ArmoryError([at(entry.place, text("armory.no_id"))])


def _figures(entry: Entry, schema: GearSchema) -> dict[str, Any]:
    """The entry's values in the ruleset's own spelling, once its model has accepted them."""
    figures: dict[str, Any] = {}
    problems = Problems()
    for key, cell in entry.cells.items():
        try:
            if key == "name":
                figures[key] = cells.words(cell.value)
            elif key == "id" or cells.is_dash(cell.value):
                continue
            elif key in schema.keys:
                figures[key] = schema.keys[key].read(cell)
            else:
                raise unknown(text("core.what.key"), key, ["name", *schema.keys])
        except RulesError as error:
            problems.add(at(cell.place, error.text))
    if problems:
        raise ArmoryError(problems)
    try:
        return schema.model.model_validate(figures).model_dump(mode="json", exclude_unset=True)
    except RulesError as error:
        raise ArmoryError([at(_culprit(entry, schema, figures, error), error.text)]) from None
    except ValidationError as error:
        raise ArmoryError([_explain(entry, detail) for detail in error.errors()]) from None


def _culprit(entry: Entry, schema: GearSchema, figures: dict[str, Any], error: RulesError) -> Text:
    """A `RulesError` names no key, so this finds the cell that causes it alone, or else the row."""
    for key, value in figures.items():
        try:
            schema.model.model_validate({key: value})
        except (RulesError, ValidationError) as alone:
            if alone.args == error.args:
                return entry.cells[key].place
    return entry.place


def _explain(entry: Entry, detail: Mapping[str, Any]) -> Text:
    """One of pydantic's objections, at its cell and in words that can be translated."""
    key = str(detail["loc"][0]) if detail["loc"] else ""
    if detail["type"] == "missing":
        return at(entry.place, text("armory.missing", key=key))
    cell = entry.cells.get(key)
    place, value = (cell.place, quoted(cell.value)) if cell else (entry.place, "")
    for bound in _BOUNDS:
        if bound in detail.get("ctx", {}):
            return at(place, text(f"armory.bound.{bound}", value=value, limit=detail["ctx"][bound]))
    return at(place, text("armory.refused", cause=detail["msg"].removeprefix("Value error, ")))
