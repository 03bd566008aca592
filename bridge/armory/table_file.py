"""Finds the entries in a table: a CSV file, pasted cells, Markdown or a workbook."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, time, timedelta
from itertools import pairwise, zip_longest

from bridge.armory import cells
from bridge.armory.grids import Grid, Row
from bridge.armory.headings import Column, Headings
from bridge.armory.problems import Problems, at, quoted
from bridge.armory.shape import Cell, Entry, check_version
from bridge.errors import ArmoryError
from bridge.files.csv_escape import unguard
from rules.core.errors import RulesError
from rules.core.text import Text, text
from rules.core.weapon_table import listed

SECTIONS = {"weapon": "weapons", "weapons": "weapons", "ammo": "ammo", "ammunition": "ammo"}
MAX_TITLES = 1000
MAX_NOTES = 50


@dataclass(frozen=True)
class _Header:
    number: int
    columns: list[Column]
    #: The section of any row that does not name its own.
    section: str
    keys: set[str]


class TableFile:
    """Reads the entries. What it passes over goes into `notes`, and faults into `problems`."""

    def __init__(self, grids: Sequence[Grid], headings: Headings) -> None:
        self._grids, self._headings, self._titles = grids, headings, 0
        self.notes: list[Text] = []
        self.problems = Problems()

    def entries(self) -> Iterator[Entry]:
        for grid in self._grids:
            header, wide = None, False
            for number, row in grid.rows:
                filled = [value for value in row if not cells.is_blank(value)]
                wide = wide or len(filled) > 1
                if grid.hidden or not filled:
                    continue
                if self._headings.header_size(filled):
                    header = self._header(grid, number, row)
                elif header and _is_caption(row, filled, header):
                    place, value = grid.place(number), quoted(filled[0])
                    self._note(at(place, text("armory.caption", value=value)))
                elif header:
                    try:
                        yield self._entry(grid, number, row, header)
                    except RulesError as error:
                        self.problems.add(error.text)
            if grid.sheet and wide and not header:
                self._note(text("armory.sheet_ignored", sheet=quoted(grid.sheet)))
        if not self._titles:
            known = ", ".join(self._headings.schemas["weapons"].keys)
            raise ArmoryError([text("armory.no_header", known=known)])

    def _note(self, note: Text) -> None:
        if note not in self.notes and len(self.notes) < MAX_NOTES:
            self.notes.append(note)

    def _header(self, grid: Grid, number: int, row: Row) -> _Header:
        titles = [" ".join(str(title).split()) for title in row]
        self._titles += sum(map(bool, titles))
        if self._titles > MAX_TITLES:
            raise ArmoryError([text("armory.too_wide", limit=MAX_TITLES)])
        columns: list[Column] = []
        for index, column in enumerate(self._headings.columns(titles)):
            if isinstance(column, Text):
                self.problems.add(at(grid.place(number, index, titles[index]), column))
                continue
            columns.append(column)
            if column.title and not (column.key or column.refusal):
                self._note(text("armory.column_ignored", column=quoted(column.title)))
        if len(columns) < len(row):
            raise ArmoryError(self.problems)
        keys = {column.key for column in columns if column.key}
        own = keys - {"id", "name", "version"}
        fits = [name for name, schema in self._headings.schemas.items() if own <= set(schema.keys)]
        section = next(iter(fits), "weapons")
        leaning = "ammo" in fits and keys & set(listed(self._headings.table.ammo_keys))
        if self._headings.is_ammunition(titles) or (
            leaning and not self._headings.is_weapons(titles)
        ):
            section = "ammo"
        return _Header(number, columns, section, keys)

    def _entry(self, grid: Grid, number: int, row: Row, header: _Header) -> Entry:
        found: dict[str, Cell] = {}
        for index, (value, column) in enumerate(zip_longest(row, header.columns)):
            if value is None or cells.is_blank(value):
                continue
            if column is None or not column.title:
                cause = text("armory.under_no_heading", value=quoted(value))
                if grid.separator:
                    cause = text("armory.no_heading", value=quoted(value), separator=grid.separator)
                raise RulesError(at(grid.place(number, index), cause))
            if column.refusal and not cells.is_dash(value):
                self.problems.add(
                    at(grid.place(header.number, index, column.title), column.refusal)
                )
                header.columns[index] = replace(column, refusal=None)
            if column.key:
                place = grid.place(number, index, column.title)
                if isinstance(value, date | time | timedelta):
                    raise RulesError(at(place, text("armory.date")))
                value = unguard(value) if isinstance(value, str) and not grid.sheet else value
                found[column.key] = Cell(value, place, column.unit)
        if grid.separator == "," and len(row) > len(header.columns) and _has_split_number(row):
            raise RulesError(at(grid.place(number), text("armory.long_row")))
        if version := found.pop("version", None):
            check_version(version)
        entry = Entry(_section(found.pop("section", None), header), grid.place(number), found)
        return self._in_armory_keys(entry, header) if entry.section == "weapons" else entry

    def _in_armory_keys(self, entry: Entry, header: _Header) -> Entry:
        """Reads the books' own notations, where one cell may set several keys."""
        table, known = self._headings.table, self._headings.schemas["weapons"].keys
        found: dict[str, Cell] = {}
        for column, cell in entry.cells.items():
            figures: Mapping[str, object] | None = None
            try:
                if cells.is_dash(cell.value) and column != "name":
                    figures = {}
                elif reader := table.readers.get(column):
                    figures = reader(cells.simplified(cell.value), header.keys)
                for key, value in ({column: cell.value} if figures is None else figures).items():
                    new = replace(cell, value=value)
                    if key in found and known[key].read(found[key]) != known[key].read(new):
                        raise RulesError(text("armory.disagrees", key=key, other=found[key].place))
                    found[key] = new
            except RulesError as error:
                raise RulesError(at(cell.place, error.text)) from None
        kind_left_blank = "kind" in header.keys and "kind" not in entry.cells
        if "kind" in found or kind_left_blank:
            return replace(entry, cells=found)
        if kind := self._kind_by_name(entry) or table.usual_kind(found):
            found["kind"] = Cell(kind, entry.place)
        return replace(entry, cells=found)

    def _kind_by_name(self, entry: Entry) -> str | None:
        table, cell = self._headings.table, entry.cells.get("name") or entry.cells.get("id")
        name = str(cell.value) if cell else ""
        words = f"_{cells.fold(name)}_"
        for kind, signs in table.kinds.items():
            if any(f"_{cells.fold(sign)}_" in words for sign in listed(signs)):
                self._note(text("armory.kind_guessed", name=quoted(name), kind=kind))
                return kind
        return None


def _is_caption(row: Row, filled: Row, header: _Header) -> bool:
    """A lone first cell in a wide table, such as `Handguns` or a footnote, is no entry."""
    first = next(index for index, column in enumerate(header.columns) if column.title)
    lone = len(filled) == 1 and len(row) > first and not cells.is_blank(row[first])
    return lone and len(header.keys) > 3


def _section(cell: Cell | None, header: _Header) -> str:
    if cell is None:
        return header.section
    if section := SECTIONS.get(cells.fold(str(cell.value))):
        return section
    cause = text("armory.not_choice", value=quoted(cell.value), known="weapons, ammo")
    raise RulesError(at(cell.place, cause))


def _has_split_number(row: Row) -> bool:
    return any(front.isdigit() and back[:1].isdigit() for front, back in pairwise(map(str, row)))
