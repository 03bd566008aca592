"""Gets rows of cells out of a CSV file, a Markdown table or a workbook."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

from bridge.armory.problems import at, quoted
from rules.core.errors import RulesError
from rules.core.text import Text, text

if TYPE_CHECKING:
    from _csv import Reader

SEPARATORS = ",;\t|"
TITLE_ROWS = 100
MAX_CELLS = 1_000_000
MAX_UNPACKED_MEGABYTES = 20
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DASHES = re.compile(r"[ |:]*-[ |:-]*")
_EMPHASIS = re.compile(r"(\*\*|__|[*_`])(\S(?:.*\S)?)\1")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")

Row = Sequence[object]
#: How many columns a row names, if it is a header.
HeaderSize = Callable[[Row], int]


@dataclass(frozen=True)
class Grid:
    #: Numbered as the spreadsheet or the editor numbers them.
    rows: Iterable[tuple[int, Row]]
    sheet: str | None = None
    hidden: bool = False
    separator: str | None = None

    def place(self, row: int, index: int | None = None, title: str = "") -> Text:
        place = text("armory.row", row=row)
        if index is not None:
            letters = ""
            while index >= 0:
                letters, index = chr(ord("A") + index % 26) + letters, index // 26 - 1
            column = f"{letters} ({quoted(title)})" if title else letters
            place = text("armory.cell", row=row, column=column)
        return text("armory.sheet", sheet=quoted(self.sheet), place=place) if self.sheet else place


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def workbook_grids(data: bytes) -> list[Grid]:
    """One for each sheet. A formula gives the value that it had when the file was saved."""
    try:
        if data.startswith(_ZIP):
            unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
            if unpacked > MAX_UNPACKED_MEGABYTES * 1_000_000:
                raise RulesError(text("armory.too_large", limit=MAX_UNPACKED_MEGABYTES))
        workbook, grids, cells = CalamineWorkbook.from_filelike(io.BytesIO(data)), [], 0
        for about in workbook.sheets_metadata:
            sheet = workbook.get_sheet_by_name(about.name)
            cells += (sheet.total_height + 1) * (sheet.total_width + 1)
            if cells > MAX_CELLS:
                raise RulesError(text("armory.too_many_cells", limit=MAX_CELLS))
            rows = [list(map(_as_shown, row)) for row in sheet.to_python(skip_empty_area=False)]
            hidden = about.visible != SheetVisibleEnum.Visible
            grids.append(Grid(list(enumerate(rows, 1)), about.name, hidden))
    except PasswordError:
        raise RulesError(text("armory.password")) from None
    except (CalamineError, zipfile.BadZipFile, ValueError, OSError, NotImplementedError):
        raise RulesError(text("armory.not_workbook")) from None
    return grids


def _as_shown(value: object) -> object:
    """A workbook stores every number with a fraction, even that of a gun named 1911."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def text_grid(source: str, header_size: HeaderSize) -> Grid:
    lines = list(io.StringIO(source))
    if any("|" in line and _DASHES.fullmatch(line.strip()) for line in lines):
        return Grid(_markdown_rows(lines), separator="|")

    def best_header(separator: str) -> int:
        try:
            return max(map(header_size, islice(_reader(lines, separator), TITLE_ROWS)), default=0)
        except csv.Error:
            return 0

    separator = max(SEPARATORS, key=best_header)
    return Grid(_csv_rows(lines, separator, header_size), separator=separator)


def _markdown_rows(lines: list[str]) -> Iterator[tuple[int, Row]]:
    """Headings and prose around the tables are left out, and so are bold type and links."""
    for number, line in enumerate(map(str.strip, lines), 1):
        if "|" in line and not _DASHES.fullmatch(line):
            cells = re.split(r"(?<!\\)\|", line.removeprefix("|"))
            yield number, [_without_markup(cell.strip()) for cell in cells]


def _without_markup(cell: str) -> str:
    for markup in (_EMPHASIS, _LINK):
        if len(cell) < 1000 and (match := markup.fullmatch(cell)):
            cell = match.groups()[-1]
    return re.sub(r"\\([\\|*_<>\[\]+.-])", r"\1", cell)


def _reader(lines: list[str], separator: str, strict: bool = False) -> "Reader":
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _csv_rows(
    lines: list[str], separator: str, header_size: HeaderSize
) -> Iterator[tuple[int, Row]]:
    reader, number, start, in_table = _reader(lines, separator), 1, 0, False
    try:
        for row in reader:
            if in_table := in_table or bool(header_size(row)):
                # A stray quote would swallow the rows below. Spaces after a closing one do no harm.
                record = [re.sub('" +', '"', line) for line in lines[start : reader.line_num]]
                list(_reader(record, separator, strict=True))
                yield number, row
            number, start = number + 1, reader.line_num
    except csv.Error:
        raise RulesError(at(text("armory.row", row=number), text("armory.quotes"))) from None
