"""Turns the bytes of a file that a person saved into text."""

import re

import chardet

from rules.core.errors import RulesError
from rules.core.text import text

#: Those that the manual names.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250", "cp1252")


def decode(data: bytes) -> str:
    """Lines come to end in `\\n`."""
    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)
    try:
        return re.sub(r"\r\n?", "\n", data.decode(found["encoding"] or "utf-8"))
    except UnicodeDecodeError:
        raise RulesError(text("cli.file.not_text")) from None
