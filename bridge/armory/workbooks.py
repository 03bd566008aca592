"""Gets rows of cells out of a workbook: `.xlsx`, `.ods` or `.xls`."""

import io
import re
import zlib
from itertools import accumulate
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

from bridge.armory.grids import CellGrid
from rules.core.errors import RulesError
from rules.core.text import text

MAX_CELLS = 1_000_000
MAX_UNPACKED_MEGABYTES = 20
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_DAMAGE = (CalamineError, BadZipFile, zlib.error, ElementTree.ParseError, ValueError, OSError)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def workbook_grids(data: bytes) -> list[CellGrid]:
    """Gives a grid for each sheet. A formula has the value that it had when the file was saved."""
    try:
        file = _repacked(ZipFile(io.BytesIO(data))) if data.startswith(_ZIP) else io.BytesIO(data)
        workbook, sheets, cells = CalamineWorkbook.from_filelike(file), {}, 0
        for about in workbook.sheets_metadata:
            sheet = workbook.get_sheet_by_name(about.name)
            _check_size(cells := cells + (sheet.total_height + 1) * (sheet.total_width + 1))
            rows = [list(map(_as_shown, row)) for row in sheet.to_python(skip_empty_area=False)]
            hidden = about.visible != SheetVisibleEnum.Visible
            sheets[about.name] = rows, hidden
        if data.startswith(_OLD_EXCEL):
            for name, row, column, error in _xls_errors(data):
                sheets[name][0][row][column] = error
        return [
            CellGrid(enumerate(rows, 1), name, hidden) for name, (rows, hidden) in sheets.items()
        ]
    except PasswordError:
        raise RulesError(text("armory.password")) from None
    except (*_DAMAGE, RuntimeError, LookupError):
        raise RulesError(text("armory.not_workbook")) from None


def _repacked(archive: ZipFile) -> io.BytesIO:
    """Checks a workbook's size before calamine fills memory with it, and makes its errors text."""
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 1_000_000:
        raise RulesError(text("armory.too_large", limit=MAX_UNPACKED_MEGABYTES))
    with ZipFile(file := io.BytesIO(), "w") as repacked:
        for name in archive.namelist():
            part = archive.read(name)
            is_ods = name == "content.xml" and part.lstrip().startswith(b"<")
            _check_size(_ods_span(part) if is_ods else _xlsx_span(part))
            # calamine reads an error such as #REF! as a blank, which would take the default.
            part = part.replace(b' t="e"', b' t="str"').replace(b' office:string-value=""', b"")
            repacked.writestr(name, part)
    return io.BytesIO(file.getvalue())


def _xls_errors(data: bytes) -> list[tuple[str, int, int, str]]:
    """Lists the errors of an `.xls`, which calamine reads as blanks, by sheet, row and column."""
    import xlrd

    try:
        book = xlrd.open_workbook(file_contents=data, ragged_rows=True, logfile=io.StringIO())
        return [
            (sheet.name, row, column, xlrd.error_text_from_code[cell.value])
            for sheet in book
            for row, cells in enumerate(sheet)
            for column, cell in enumerate(cells)
            if cell.ctype == xlrd.XL_CELL_ERROR
        ]
    except Exception as damage:  # xlrd raises whatever its parser runs into.
        raise ValueError from damage


def _xlsx_span(xml: bytes) -> int:
    """Counts the cells from A1 to the last filled row and column."""
    filled = re.findall(rb' r="([A-Z]{1,3})(\d+)"[^<>/]{0,200}>', xml)
    last = max((column for column, _ in filled), key=lambda name: (len(name), name), default=b"")
    width = sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(last[::-1]))
    return width * max((int(row) for _, row in filled), default=0)


def _ods_span(xml: bytes) -> int:
    """Counts the same over all sheets. In this format one element may stand for many cells."""
    span = 0
    for table in ElementTree.fromstring(xml).iter(f"{_ODS}table"):
        bottom = height = width = 0
        for row in table.iter(f"{_ODS}table-row"):
            bottom += int(row.get(f"{_ODS}number-rows-repeated", 1))
            rights = accumulate(int(cell.get(f"{_ODS}number-columns-repeated", 1)) for cell in row)
            for cell, right in zip(row, rights, strict=True):
                if any("value" in attribute for attribute in cell.attrib):
                    height, width = bottom, max(width, right)
        span += height * width
    return span


def _check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise RulesError(text("armory.too_many_cells", limit=MAX_CELLS))


def _as_shown(value: object) -> object:
    """Drops the fraction that a workbook stores with every number, even a gun named 1911."""
    return int(value) if isinstance(value, float) and value.is_integer() else value
