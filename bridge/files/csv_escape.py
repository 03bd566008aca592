"""Keeps a spreadsheet from running a name such as `=1+1` as a formula, and gets the name back."""

import re

#: A spreadsheet in another language splits cells at another separator, so each may start a cell.
_START = r"(?:^|(?<=[,;\t\r\n]))"
_FORMULA = r"""(?=['"\s]{0,1000}[=+\-@])"""
_RISKY = re.compile(rf"{_START}{_FORMULA}|^(?='*[\t\r])")
_GUARDED = re.compile(rf"{_START}'{_FORMULA}|^'(?='*[\t\r])")


def guard(cell: str) -> str:
    """Puts an apostrophe, a spreadsheet's mark for text, before what would start a formula."""
    return _RISKY.sub("'", cell)


def unguard(cell: str) -> str:
    return _GUARDED.sub("", cell)
