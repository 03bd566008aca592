"""Finds the entries in a table: a CSV file, pasted cells, Markdown or a workbook."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, time, timedelta
from itertools import pairwise

from bridge.armory.cells import FOOTNOTE_MARKS, fold, is_dash, quoted, simplified
from bridge.armory.entry import ArmoryEntry, at
from bridge.armory.grids import CellGrid, Row
from bridge.armory.headings import Headings, begins_price_list
from bridge.armory.schema import check_version
from bridge.files.csv_escape import unguard
from rules.core.errors import RulesError
from rules.core.text import Text, text
from rules.core.weapon_table import TableRow, listed

SECTIONS = {"weapon": "weapons", "weapons": "weapons", "ammo": "ammo", "ammunition": "ammo"}
MAX_TITLES = 1000
_FORMULA_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/[AD]|Err:\d+")


def table_entries(
    grids: Sequence[CellGrid], headings: Headings, notes: list[Text]
) -> Iterator[ArmoryEntry]:
    """Reads every row that is under a header. What it guesses or passes over goes into `notes`."""
    titles = 0
    for grid in grids:
        table, wide, titles_before = None, False, titles
        for number, row in grid.rows:
            filled = [value for value in row if str(value).strip()]
            wide = wide or len(filled) > 1
            if grid.hidden or not filled:
                continue
            place, first = grid.place(number), quoted(filled[0])
            if headings.header_size(filled):
                if (titles := titles + len(filled)) > MAX_TITLES:
                    raise RulesError(text("armory.too_wide", limit=MAX_TITLES))
                table = _Table(grid, number, row, headings, notes)
            elif number in grid.starts or (table and begins_price_list(filled)):
                table = None
                notes.append(at(place, text("armory.table_ignored", value=first)))
            elif table and len(filled) == 1 and table.is_caption(row):
                table.caption = first
                notes.append(at(place, text("armory.caption", value=first)))
            elif table and (entry := table.entry(number, row)):
                yield entry
        if grid.sheet and wide and titles == titles_before:
            notes.append(text("armory.sheet_ignored", sheet=quoted(grid.sheet)))
    if not titles:
        known = ", ".join(headings.schemas["weapons"].keys)
        raise RulesError(text("armory.no_header", known=known))


class _Table:
    """Reads the rows under one header."""

    def __init__(self, grid: CellGrid, top: int, row: Row, headings: Headings, notes: list[Text]):
        self.grid, self.headings, self.notes = grid, headings, notes
        self.titles = [" ".join(str(title).split()) for title in row]
        self.columns, self.section = headings.columns(self.titles), headings.section(self.titles)
        self.keys = {key for key, _ in self.columns if key}
        #: The latest one, such as `Light Melee Weapons`.
        self.caption = ""
        #: By column: the problem that a value in it causes.
        self.refusals: dict[int, Text] = {}
        for index, title in enumerate(self.titles):
            if not title or self.columns[index][0]:
                continue
            if refusal := headings.refusal(title, self.keys):
                self.refusals[index] = at(grid.place(top, index, title), refusal)
            elif (note := text("armory.column_ignored", column=quoted(title))) not in notes:
                notes.append(note)

    def is_caption(self, row: Row) -> bool:
        """Whether a lone cell, such as `Handguns` or a footnote, is first or among the names."""
        first = self.titles.index(next(filter(None, self.titles)))
        place = next(index for index, value in enumerate(row) if str(value).strip())
        is_name = place < len(self.columns) and self.columns[place][0] == "name"
        return len(self.keys) > 3 and (place == first or is_name)

    def entry(self, number: int, row: Row) -> ArmoryEntry | None:
        """Reads a row, unless the ruleset passes it over."""
        grid, schemas = self.grid, self.headings.schemas
        by_key = {key: value for (key, _), value in zip(self.columns, row, strict=False)}
        section = SECTIONS.get(fold(by_key.get("section", "")), self.section)
        entry = ArmoryEntry(schemas[section], grid.place(number))
        for index, value in enumerate(row):
            if str(value).strip():
                title = self.titles[index] if index < len(self.titles) else ""
                with entry.checking(place := grid.place(number, index, title)):
                    if not title:
                        entry.problems.append(at(place, self._under_no_heading(value)))
                        break
                    self._read_cell(entry, index, value, place)
        split = any(a.isdigit() and b[:1].isdigit() for a, b in pairwise(map(str, row)))
        if grid.separator == "," and len(row) > len(self.titles) and split:
            entry.problems = [at(entry.place, text("armory.long_row"))]
        kind_left_blank = not str(by_key.get("kind", "absent")).strip()
        return entry if section == "ammo" or self._complete(entry, kind_left_blank) else None

    def _under_no_heading(self, value: object) -> Text:
        if separator := self.grid.separator:
            return text("armory.no_heading", value=quoted(value), separator=separator)
        return text("armory.under_no_heading", value=quoted(value))

    def _read_cell(self, entry: ArmoryEntry, index: int, value: object, place: Text) -> None:
        key, unit = self.columns[index]
        if index in self.refusals and not is_dash(value):
            entry.problems.append(self.refusals[index])
        if not key:
            return
        if isinstance(value, date | time | timedelta):
            raise RulesError(text("armory.date"))
        if isinstance(value, str):
            if _FORMULA_ERROR.fullmatch(value.strip()):
                raise RulesError(text("armory.formula_error", value=quoted(value)))
            value = value if self.grid.sheet else unguard(value)
            value = value if key == "name" else value.rstrip(FOOTNOTE_MARKS) or value
        if key == "version":
            check_version(value)
        elif key != "section":
            self._add(entry, key, value, place, unit)
        elif fold(value) not in SECTIONS:
            raise RulesError(text("armory.not_choice", value=quoted(value), known="weapons, ammo"))

    def _add(self, entry: ArmoryEntry, key: str, value: object, place: Text, unit: str) -> None:
        """Reads a cell in the books' own notations, where one cell may set several keys."""
        reader = self.headings.table.readers.get(key) if entry.schema.section == "weapons" else None
        cell = simplified(value)[:200].replace("×", "x")
        figures = reader(cell, self.keys) if reader and cell != "-" else None
        for name, figure in ({key: value} if figures is None else figures).items():
            if isinstance(figure, Text):
                self.notes.append(at(place, figure))
            else:
                entry.add(name, figure, place, unit)

    def _complete(self, entry: ArmoryEntry, kind_left_blank: bool) -> bool:
        """Fills in what the table has no column for, and says whether the weapon is kept."""
        book, name = self.headings.table, entry.figures.get("name") or entry.figures.get("id", "")
        kinds = {} if kind_left_blank else book.kinds
        guesses = [("kind", kind, signs) for kind, signs in kinds.items()]
        guesses += [(key, "yes", book.flags[key]) for key in book.flags if key not in self.keys]
        words = f"_{fold(name)}_"
        for key, value, signs in guesses:
            if key not in entry.figures and any(f"_{fold(one)}_" in words for one in listed(signs)):
                entry.add(key, value, entry.place)
                self.notes.append(text("armory.guessed", name=quoted(name), key=key, value=value))
        name_words, caption = (fold(one).replace("_", " ") for one in (name, self.caption))
        row = TableRow(quoted(name), name_words, caption, self.keys, entry.figures, self.notes)
        if not book.finish(row):
            return False
        if "kind" not in entry.figures and not kind_left_blank:
            entry.add("kind", book.usual_kind(entry.figures) or "", entry.place)
        return True
