"""Keeps a spreadsheet from running a name such as `=1+1` as a formula, and gets the name back."""

import re

_RISKY = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")


def guard(cell: str) -> str:
    """Puts an apostrophe, a spreadsheet's mark for text, before what would start a formula."""
    return f"'{cell}" if _RISKY.match(cell) else cell


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _RISKY.match(cell) else cell
