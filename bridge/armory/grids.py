"""Gets rows of cells out of a CSV file or a Markdown page."""

import csv
import io
import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice

from markdown_it import MarkdownIt

from bridge.armory.cells import quoted
from bridge.armory.entry import at
from rules.core.errors import RulesError
from rules.core.text import Text, text

SEPARATORS = ",;\t|"
TITLE_ROWS = 100
_DASHES = re.compile(r"(?=.*\|)[\s|:]*+-[\s|:-]*")
_MARKDOWN = MarkdownIt(options_update={"html": False})
_csv_reader = partial(csv.reader, skipinitialspace=True)

Row = Sequence[object]
#: Tells how many columns a row names, if it is a header.
HeaderSize = Callable[[Row], int]


@dataclass(frozen=True)
class CellGrid:
    #: Numbered as the spreadsheet or the editor numbers them.
    rows: Iterable[tuple[int, Row]]
    sheet: str | None = None
    hidden: bool = False
    separator: str | None = None
    #: The rows that the file itself marks as beginning a table.
    starts: Container[int] = ()

    def place(self, row: int, index: int | None = None, title: str = "") -> Text:
        place = text("armory.row", row=row)
        if index is not None:
            letters = ""
            while index >= 0:
                letters, index = chr(ord("A") + index % 26) + letters, index // 26 - 1
            column = f"{letters} ({quoted(title)})" if title else letters
            place = text("armory.cell", row=row, column=column)
        return text("armory.sheet", sheet=quoted(self.sheet), place=place) if self.sheet else place


def text_grid(source: str, header_size: HeaderSize) -> CellGrid:
    lines = list(io.StringIO(source))
    if dashes := {number for number, line in enumerate(lines, 1) if _DASHES.fullmatch(line)}:
        # Headings and prose around the tables are left out.
        piped = {number: line for number, line in enumerate(lines, 1) if "|" in line}
        rows = ((n, _markdown_cells(line)) for n, line in piped.items() if n not in dashes)
        return CellGrid(rows, separator="|", starts={n - 1 for n in dashes if n - 2 not in piped})

    def best_header(separator: str) -> int:
        with suppress(csv.Error):
            rows = islice(_csv_reader(lines, delimiter=separator), TITLE_ROWS)
            return max(map(header_size, rows), default=0)
        return 0

    separator = max(SEPARATORS, key=best_header)
    return CellGrid(_csv_rows(lines, separator, header_size), separator=separator)


def _markdown_cells(line: str) -> Row:
    """Splits a line into cells as they are shown: without bold type, links or backslashes."""
    cells = [cell.strip() for cell in re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))]
    if len(line) > 5000 or not re.search(r"[*_`\[\\&]", line):
        return cells
    shown = (_MARKDOWN.parseInline(cell)[0].children or () for cell in cells)
    return ["".join(part.content for part in parts) for parts in shown]


def _csv_rows(lines: list[str], separator: str, is_header: HeaderSize) -> Iterator[tuple[int, Row]]:
    reader, number, start, in_table = _csv_reader(lines, delimiter=separator), 1, 0, False
    try:
        for row in reader:
            if in_table := in_table or bool(is_header(row)):
                # A stray quote would swallow the rows below. Spaces after a closing one do no harm.
                record = [re.sub('" +', '"', line) for line in lines[start : reader.line_num]]
                list(_csv_reader(record, delimiter=separator, strict=True))
                yield number, row
            number, start = number + 1, reader.line_num
    except csv.Error:
        raise RulesError(at(text("armory.row", row=number), text("armory.quotes"))) from None
