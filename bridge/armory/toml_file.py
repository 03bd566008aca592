"""Finds the entries in a TOML armory, and the line of each."""

import tomllib
from collections.abc import Iterator
from typing import Any

from bridge.armory import cells
from bridge.armory.problems import Problems, at, quoted
from bridge.armory.shape import Cell, Entry, check_version
from bridge.errors import ArmoryError
from bridge.files import syntax
from rules.core.errors import RulesError, unknown
from rules.core.text import Text, text

TOP_KEYS = ("version", "ruleset", "weapons", "ammo")
MAX_DOTS = 50


class Document:
    """Reads the entries. Faults go into `problems`."""

    def __init__(self, source: str, ruleset: str) -> None:
        self._ruleset = ruleset
        self._source = source.replace("\xa0", " ")
        self._lines = dict(reversed(list(_key_lines(self._source))))
        self.notes: list[Text] = []
        self.problems = Problems()

    def entries(self) -> Iterator[Entry]:
        for title, value in self._parse().items():
            key, place = cells.fold(title), self._place(title)
            if key == "version":
                check_version(Cell(value, place))
            elif key == "ruleset":
                if cells.fold(str(value)) != cells.fold(self._ruleset):
                    cause = text("armory.other_ruleset", value=quoted(value), known=self._ruleset)
                    raise RulesError(at(place, cause))
            elif key in TOP_KEYS:
                yield from self._section(key, title, value)
            else:
                cause = unknown(text("core.what.key"), title, TOP_KEYS).text
                self.problems.add(at(place, cause))

    def _parse(self) -> dict[str, Any]:
        lines = self._source.rstrip().split("\n")
        huge = ArmoryError([text("armory.toml_huge")])
        # tomllib takes quadratic time over a key with very many dots.
        if any(line.count(".") > MAX_DOTS for line in lines if not line.lstrip().startswith("#")):
            raise huge
        try:
            tables = tomllib.loads(self._source)
            repr(tables)  # Fails for a number too long to be put in a message.
        except tomllib.TOMLDecodeError as error:
            line, column, detail = syntax.explain(error, self._source)
            place = text("armory.line_column", line=line, column=column)
            shown = quoted(lines[min(line, len(lines)) - 1].strip())
            cause = text("armory.toml", value=shown, detail=detail)
            raise ArmoryError([at(place, cause)]) from None
        except (ValueError, RecursionError):
            raise huge from None
        return tables

    def _section(self, section: str, title: str, tables: object) -> Iterator[Entry]:
        if not isinstance(tables, dict):
            self.problems.add(at(self._place(title), text("armory.not_table", section=section)))
            return
        for gear, table in tables.items():
            place = self._place(title, gear)
            if not isinstance(table, dict):
                self.problems.add(at(place, text("armory.not_table", section=section)))
                continue
            found = {"id": Cell(gear, place)}
            for key, value in table.items():
                cell = Cell(value, self._place(title, gear, key))
                if cells.fold(key) in found:
                    self.problems.add(at(cell.place, text("armory.column_twice")))
                elif not cells.is_blank(value):
                    found[cells.fold(key)] = cell
            yield Entry(section, place, found)

    def _place(self, *path: str) -> Text:
        """The key, and its line or else that of the nearest table around it."""
        key = quoted(".".join(path))
        for size in range(len(path), 0, -1):
            if line := self._lines.get(path[:size]):
                return text("armory.line_key", line=line, key=key)
        return text("armory.key", key=key)


def _key_lines(source: str) -> Iterator[tuple[tuple[str, ...], int]]:
    """`tomllib` keeps no positions. This finds those of keys written the usual way."""
    table: tuple[str, ...] = ()
    for number, line in enumerate(source.split("\n"), 1):
        heading = line.lstrip().startswith("[")
        dotted = line.strip(" \t[").partition("]" if heading else "=")[0]
        path = tuple(part.strip(" \t\"'") for part in dotted.split(".")[:3])
        table = path if heading else table
        whole = path if heading else table + path
        yield from ((whole[:size], number) for size in range(1, len(whole) + 1))
