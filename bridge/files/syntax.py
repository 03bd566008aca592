"""Parses TOML or JSON that a person typed, or says on which line it is wrong."""

import json
import re
import tomllib
from collections.abc import Callable
from typing import Any

from rules.core.errors import RulesError
from rules.core.text import text

#: Text pasted from a chat keeps its code fence, and has no-break spaces outside its strings.
_PASTED = re.compile(r"""("(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?)|\xa0|^```\w* *$""", re.MULTILINE)
#: tomllib takes quadratic time over a key with very many dots.
_LONG_KEY = re.compile(r"""\.(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){30}""")

Tables = dict[str, Any]


def unpasted(source: str) -> str:
    return _PASTED.sub(lambda found: found[1] or " ", source)


def load(
    source: str, syntax: str = "TOML", loads: Callable[[str], Tables] = tomllib.loads
) -> Tables:
    if syntax == "TOML" and _LONG_KEY.search(source):
        raise RulesError(text("scenario.error.too_deep"))
    try:
        tables = loads(source)
        # Fails for a number too long to print, and for half of a surrogate pair.
        json.dumps(tables, default=str, ensure_ascii=False).encode()
        return tables
    except (tomllib.TOMLDecodeError, json.JSONDecodeError) as error:
        # tomllib gives the line only within its message, and not at all at the end of the file.
        lines, named = source.rstrip().split("\n"), re.findall(r"line (\d+),? column", str(error))
        line = min([len(lines), *map(int, named[-1:])])
        value, detail = lines[line - 1].strip()[:60], str(error)[:200]
        cause = text("cli.file.syntax", line=line, value=value, syntax=syntax, detail=detail)
    except ValueError:
        cause = text(
            "scenario.error.syntax", syntax=syntax, cause=text("armory.syntax.unprintable")
        )
    except RecursionError:
        cause = text("scenario.error.too_deep")
    raise RulesError(cause)
