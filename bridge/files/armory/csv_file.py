"""Finds the table in a CSV file, as spreadsheets in any of the three languages save it."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice, pairwise, zip_longest

from bridge.files.armory import cells
from bridge.files.armory.problems import ArmoryError, Problems, at, quoted
from bridge.files.armory.shape import NAME_WORDS, Cell, Entry, GearSchema, check_version
from bridge.files.csv_escape import unguard
from rules.core.errors import RulesError
from rules.core.text import Text, text

SEPARATORS = ",;\t|"
#: Columns that belong to the file, not to a ruleset.
OWN_COLUMNS = ("id", "name", "section", "version")
SECTIONS = {"weapon": "weapons", "weapons": "weapons", "ammo": "ammo", "ammunition": "ammo"}
TITLE_ROWS = 100
MAX_TITLES = 1000
_WITH_UNIT = re.compile(r"([^(\[]*)[(\[]([^)\]]*)[)\]]\s*")


@dataclass(frozen=True)
class Column:
    title: str
    #: None for a column that is passed over.
    key: str | None
    unit: str = "m"


class CsvFile:
    """Reads the entries. What it passes over goes into `notes`, and faults into `problems`."""

    def __init__(self, source: str, gear_schemas: Mapping[str, GearSchema]) -> None:
        self._lines, self._schemas = list(io.StringIO(source)), gear_schemas
        self._known = {
            *OWN_COLUMNS,
            *(key for schema in gear_schemas.values() for key in schema.keys),
        }
        self._separator = max(SEPARATORS, key=self._best_header)
        self._titles = 0
        self.notes: list[Text] = []
        self.problems = Problems()

    def entries(self) -> Iterator[Entry]:
        columns: list[Column] = []
        for number, row in self._rows():
            if self._header_size(row):
                columns = self._columns(number, row)
            elif not all(map(cells.is_blank, row)):
                try:
                    yield self._entry(number, row, columns)
                except RulesError as error:
                    self.problems.add(error.text)
        if not columns:
            known = ", ".join(self._schemas["weapons"].keys)
            raise ArmoryError([text("armory.no_header", known=known)])

    def _best_header(self, separator: str) -> int:
        try:
            top = islice(
                csv.reader(self._lines, delimiter=separator, skipinitialspace=True), TITLE_ROWS
            )
            return max(map(self._header_size, top), default=0)
        except csv.Error:
            return 0

    def _rows(self) -> Iterator[tuple[int, list[str]]]:
        """From the first header on, numbered as the spreadsheet numbers them."""
        reader = csv.reader(self._lines, delimiter=self._separator, skipinitialspace=True)
        number, start, in_table = 1, 0, False
        try:
            for row in reader:
                if in_table := in_table or bool(self._header_size(row)):
                    self._check_quotes(self._lines[start : reader.line_num])
                    yield number, row
                number, start = number + 1, reader.line_num
        except csv.Error:
            place = text("armory.row", row=number)
            raise ArmoryError([*self.problems, at(place, text("armory.quotes"))]) from None

    def _check_quotes(self, record: list[str]) -> None:
        """A stray quote would swallow the rows below it. Spaces after a closing one do no harm."""
        tight = [re.sub('" +', '"', line) for line in record]
        list(csv.reader(tight, delimiter=self._separator, strict=True, skipinitialspace=True))

    def _header_size(self, row: list[str]) -> int:
        """How many columns the row names, if it is a header."""
        keys = {_heading(title)[0] for title in set(row) if 0 < len(title) < 100} & self._known
        return len(keys) if len(keys) > 1 and keys & {"id", "name"} else 0

    def _columns(self, number: int, row: list[str]) -> list[Column]:
        self._titles += sum(not cells.is_blank(title) for title in row)
        if self._titles > MAX_TITLES:
            raise ArmoryError([text("armory.too_wide", limit=MAX_TITLES)])
        absent = self._known - {_heading(title)[0] for title in row if title}
        columns: list[Column] = []
        for index, title in enumerate(row):
            try:
                columns.append(self._column(title.strip(), columns, absent))
            except RulesError as error:
                self.problems.add(at(_place(number, index, title), error.text))
        if len(columns) < len(row):
            raise ArmoryError(self.problems)
        return columns

    def _column(self, title: str, earlier: list[Column], absent: Collection[str]) -> Column:
        if not title:
            return Column("", None)
        key, unit = _heading(title)
        if key in self._known:
            if any(column.key == key for column in earlier):
                raise RulesError(text("armory.column_twice"))
            own = (schema.keys[key] for schema in self._schemas.values() if key in schema.keys)
            is_length = any(known.type == "number" for known in own)
            return Column(title, key, cells.unit_named(unit) if unit and is_length else "m")
        # Passing over a misspelled column would give every weapon its default.
        for nearest in get_close_matches(key[:100], sorted(absent), n=1, cutoff=0.8):
            raise RulesError(text("armory.column_near", nearest=nearest))
        self.notes.append(text("armory.column_ignored", column=quoted(title)))
        return Column(title, None)

    def _entry(self, number: int, row: list[str], columns: list[Column]) -> Entry:
        found: dict[str, Cell] = {}
        for index, (value, column) in enumerate(zip_longest(row, columns)):
            if value is None or cells.is_blank(value):
                continue
            if column is None or not column.title:
                cause = text("armory.no_heading", value=quoted(value), separator=self._separator)
                raise RulesError(at(_place(number, index, ""), cause))
            if column.key:
                place = _place(number, index, column.title)
                found[column.key] = Cell(unguard(value), place, column.unit)
        if self._separator == "," and len(row) > len(columns) and _split_number(row):
            raise RulesError(at(text("armory.row", row=number), text("armory.long_row")))
        if version := found.pop("version", None):
            check_version(version)
        section = self._section(found.pop("section", None), columns)
        return Entry(section, text("armory.row", row=number), found)

    def _section(self, cell: Cell | None, columns: list[Column]) -> str:
        """What the row says, or else ammunition if only that has all of these columns."""
        if cell is not None:
            if section := SECTIONS.get(cells.fold(str(cell.value))):
                return section
            cause = text("armory.not_choice", value=quoted(cell.value), known="weapons, ammo")
            raise RulesError(at(cell.place, cause))
        keys = {column.key for column in columns if column.key} - {"id", "name", "version"}
        fits = [section for section, schema in self._schemas.items() if keys <= set(schema.keys)]
        return fits[0] if fits else "weapons"


def _split_number(row: list[str]) -> bool:
    return any(front.isdigit() and back[:1].isdigit() for front, back in pairwise(row))


def _heading(title: str) -> tuple[str, str]:
    """The key and unit in a title such as `Increment (ft)`."""
    match = _WITH_UNIT.fullmatch(title)
    key = cells.fold(match[1] if match else title)
    return NAME_WORDS.get(key, key), match[2].strip() if match else ""


def _place(row: int, index: int, title: str) -> Text:
    letters = ""
    while index >= 0:
        letters, index = chr(ord("A") + index % 26) + letters, index // 26 - 1
    column = f"{letters} ({quoted(title.strip())})" if title.strip() else letters
    return text("armory.cell", row=row, column=column)
