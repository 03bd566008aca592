"""The complaints of Python's TOML and JSON parsers, in words that can be translated."""

import json
import re
import tomllib

from rules.core.text import Text, text

_CAUSES = {
    "value": "Invalid value|Expecting value",
    "twice": "Cannot (overwrite|declare|mutate|redefine)|Duplicate",
    "equals": "Expected '='",
    "bracket": r"Expected '\]|Unclosed",
    "escape": r"Unescaped|Invalid (hex|\\)|Escaped",
    "string": "Illegal character|Unterminated|Found invalid character|Invalid control|Expected \"'",
    "extra": "Expected newline|Extra data",
    "comma": "Expecting '[,:]'|Illegal trailing comma",
    "key": "Invalid statement|Invalid initial character|Expecting property name",
}


def explain(
    error: tomllib.TOMLDecodeError | json.JSONDecodeError, source: str
) -> tuple[int, int, Text]:
    """The line, the column and the cause."""
    message = str(error)
    cause = next((name for name, start in _CAUSES.items() if re.match(start, message)), "other")
    if places := re.findall(r"line (\d+),? column (\d+)", message):
        line, column = map(int, places[-1])
    else:
        lines = source.rstrip().split("\n")
        line, column = len(lines), len(lines[-1])
    return line, column, text(f"armory.syntax.{cause}")
