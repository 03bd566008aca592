"""Turns the bytes of a file that a person saved into text, whatever their program encoded it in."""

import codecs
import re

from rules.core.errors import RulesError
from rules.core.text import text

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

# Windows-1250 and 1252 give the same bytes to different letters (ę and ê, ń and ñ, ł and ³), so
# each reading is scored by how much of it is spelled like its languages.
_POLISH = re.compile(
    r"[ąćłśźż](?=[^\W\d])|(?<=[^\W\d])[ąćłśźż]|ń(?![aeiouáéíóú])|ę(?=[bcdgkptzw]|s[a-z])|(?<=[ijkrlzwn])ę",
    re.IGNORECASE,
)
_WESTERN = re.compile(
    r"[ãõçàáâéèíôúûºª]|ñ(?=[aeiouáéíóú])|ê(?=[mnrx]|s\b)|(?<=[bcuv])ê\b", re.IGNORECASE
)
_POLISH_WORDS = re.compile(r"\b(tak|nie|nazwa|prawda|\d+k\d+)\b", re.IGNORECASE)
_PORTUGUESE_WORDS = re.compile(r"\b(sim|nome|falso|verdadeiro|d[aeo]s?)\b", re.IGNORECASE)


def decode(data: bytes) -> str:
    """Reads UTF-8, UTF-16, UTF-32, Windows-1250 or Windows-1252. Lines come to end in `\\n`."""
    if data.startswith(_WORKBOOKS):
        raise RulesError(text("cli.file.workbook"))
    encoding = _encoding_of(data)
    try:
        decoded = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise RulesError(text("cli.file.damaged", line=line, encoding=encoding.upper())) from None
    return re.sub(r"\r\n?", "\n", decoded.lstrip("\ufeff"))


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    for encoding, high_bytes in (("utf-16-le", data[1::2]), ("utf-16-be", data[::2])):
        if high_bytes.count(0) > len(high_bytes) / 2:
            return encoding
    # Mostly UTF-8 is UTF-8 with a damaged byte. A code page would garble the rest unnoticed.
    loosely = data.decode("utf-8", "surrogateescape")
    bad = len(re.findall("[\udc80-\udcff]", loosely))
    if not bad or bad <= len(
        re.findall("[\xa0-\u017f\u2000-\u27ff\U0001f000-\U0001ffff]", loosely)
    ):
        return "utf-8"
    central, western = data.decode("cp1250", "replace"), data.decode("cp1252", "replace")
    polish = len(_POLISH.findall(central)), len(_POLISH_WORDS.findall(central))
    portuguese = len(_WESTERN.findall(western)), len(_PORTUGUESE_WORDS.findall(western))
    return "cp1250" if polish > portuguese else "cp1252"
