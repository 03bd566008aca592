"""The smallest workbooks that a spreadsheet would open, from rows of cells by sheet."""

import io
import struct
import zipfile
from datetime import date
from itertools import accumulate
from xml.sax.saxutils import escape

_OFFICE = "urn:oasis:names:tc:opendocument:xmlns"
_OOXML = "http://schemas.openxmlformats.org"


def _zipped(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def xlsx(sheets, hidden=(), first_row=1, stray=None):
    """A value that begins with # is a formula's error. `stray` is a further cell that holds 1."""

    def cell(place, value):
        if str(value).startswith("#"):
            return f'<c r="{place}" t="e"><f>Z9</f><v>{value}</v></c>'
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    def sheet(rows):
        lines = (
            f'<row r="{n}">'
            + "".join(cell(f"{chr(65 + i)}{n}", v) for i, v in enumerate(row))
            + "</row>"
            for n, row in enumerate(rows, first_row)
        )
        last = f"<row>{cell(stray, 1)}</row>" if stray else ""
        return f"<worksheet><sheetData>{''.join(lines)}{last}</sheetData></worksheet>"

    relation = f"{_OOXML}/officeDocument/2006/relationships"
    states = {name: "hidden" if name in hidden else "visible" for name in sheets}
    listed = "".join(
        f'<sheet name="{name}" state="{state}" sheetId="{n}" r:id="r{n}"/>'
        for n, (name, state) in enumerate(states.items())
    )
    links = "".join(
        f'<Relationship Id="r{n}" Type="{relation}/worksheet" Target="worksheets/{n}.xml"/>'
        for n in range(len(sheets))
    )
    workbook = f'<workbook xmlns:r="{relation}"><sheets>{listed}</sheets></workbook>'
    main = f'<Relationship Id="w" Type="{relation}/officeDocument" Target="xl/workbook.xml"/>'
    return _zipped(
        {
            "_rels/.rels": f"<Relationships>{main}</Relationships>",
            "xl/workbook.xml": workbook,
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        }
        | {f"xl/worksheets/{n}.xml": sheet(rows) for n, rows in enumerate(sheets.values())}
    )


def ods(sheets, repeats=(1, 1)):
    """Each row, and each cell of it, stands as often as `repeats` says."""

    def cell(value):
        kind = 'office:value-type="string"'
        if str(value).startswith("#"):
            kind += ' office:string-value=""'
        elif isinstance(value, date):
            kind = f'office:value-type="date" office:date-value="{value}"'
        elif not isinstance(value, str):
            kind = f'office:value-type="float" office:value="{value}"'
        kind += f' table:number-columns-repeated="{repeats[1]}"'
        return f"<table:table-cell {kind}><text:p>{escape(str(value))}</text:p></table:table-cell>"

    def table(name, rows):
        start = f'<table:table-row table:number-rows-repeated="{repeats[0]}">'
        lines = (f"{start}{''.join(map(cell, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}">{"".join(lines)}</table:table>'

    spaces = " ".join(
        f'xmlns:{name}="{_OFFICE}:{name}:1.0"' for name in ("office", "table", "text")
    )
    tables = "".join(table(name, rows) for name, rows in sheets.items())
    return _zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f"{tables}</office:spreadsheet></office:body></office:document-content>",
        }
    )


def xls(sheets):
    """In Excel 97's format. A value that begins with # is a formula that gives #REF!."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def part(kind, records):
        return record(0x809, struct.pack("<HH12x", 0x600, kind)) + b"".join(records) + record(0x0A)

    def string(length, words):
        return struct.pack(f"<{length}B", len(words), 1) + words.encode("utf-16-le")

    def cell(row, column, value):
        place = struct.pack("<HHH", row, column, 0)
        if str(value).startswith("#"):
            return record(0x06, place + b"\2\0\x17\0\0\0\xff\xff" + bytes(6) + b"\2\0\x1c\x17")
        if isinstance(value, str):
            return record(0x204, place + string("H", value))
        return record(0x203, place + struct.pack("<d", value))

    def sheet(rows):
        return part(0x10, (cell(n, *one) for n, row in enumerate(rows) for one in enumerate(row)))

    def index(starts):
        listed = zip(starts, sheets, strict=False)
        return part(5, (record(0x85, struct.pack("<I2x", at) + string("B", n)) for at, n in listed))

    bodies = [sheet(rows) for rows in sheets.values()]
    starts = accumulate(map(len, bodies), initial=len(index([0] * len(sheets))))
    return _compound(index(starts) + b"".join(bodies))


def _compound(stream):
    """Wraps a workbook in the container of that time: a header, a table of sectors, a directory."""
    free, end, sectors = -1, -2, max(len(stream) // 512 + 1, 8)

    def entry(name, kind, child, start, size):
        name = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sHBB3i36xiQ", name, len(name), kind, 1, -1, -1, child, start, size)

    header = struct.pack("<16x5H10x9i", 62, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, end, 0, end, 0, 0)
    chain = [-3, end, *range(3, sectors + 2), end]
    directory = entry("Root Entry", 5, 1, end, 0) + entry("Workbook", 2, free, 2, sectors * 512)
    return (
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + header).ljust(512, b"\xff")
        + struct.pack(f"<{len(chain)}i", *chain).ljust(512, b"\xff")
        + directory.ljust(512, b"\0")
        + stream.ljust(sectors * 512, b"\0")
    )
