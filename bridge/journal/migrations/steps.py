"""Rewrites all that the journal stores, a row at a time, through functions on plain data."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from sqlite3 import Connection
from typing import Any, Literal

from pydantic_core import from_json, to_json

from bridge.logs import log

Data = dict[str, Any]
Rewrite = Callable[[Any], None]
#: What a step is given, wherever the journal stores one. Inner parts go first.
Part = Literal[
    "entry",  # {"inputs": ..., "latest": ...}, for a step that needs both.
    "inputs",  # An `Inputs`.
    "latest",  # A `LatestResult`.
    "revised",  # A `RevisedResult`.
    "result",  # An `Outcome`, `Questions` or a `Refusal`, told apart by "kind".
    "effect",  # One of an outcome's effects.
    "snapshot",  # A whole `Snapshot`. Change its tokens, clock and facts through their own parts.
    "token",
    "clock",
    "facts",  # A scene's or a token's. In a large scene's changes, None is a fact that is gone.
    "walls",  # A list of segments, which many entries share.
]


def packed(data: Data) -> bytes:
    return zlib.compress(to_json(data), 3)


@contextmanager
def skipping_damage(table: str, number: int) -> Iterator[None]:
    """Leaves a row as it is if it cannot be read, so that it is still reported as damaged.

    Format 1 had no checksum, so its damage can be valid JSON in any shape.
    """
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, zlib.error) as error:
        log.warning("a damaged row was not upgraded", part=table, row=number, cause=repr(error))


class Steps:
    """One migration's steps. An instance is the decorator that adds one."""

    def __init__(self) -> None:
        self._steps: dict[Part, list[Rewrite]] = defaultdict(list)

    def __call__(self, part: Part) -> Callable[[Rewrite], None]:
        return self._steps[part].append

    def rewrite(self, database: Connection, read: Callable[[bytes], Data]) -> None:
        """Stores every part again as compressed JSON. `read` unpacks one as it was stored."""

        def entry(inputs: bytes, latest: bytes, scene: bytes, base: bytes | None) -> list[bytes]:
            both, snapshot = {"inputs": read(inputs), "latest": read(latest)}, read(scene)
            self._run("changes" if base else "snapshot", snapshot)
            self._run("entry", both)
            return [packed(both["inputs"]), packed(both["latest"]), packed(snapshot)]

        def single(part: Part) -> Callable[[bytes], list[bytes]]:
            return lambda stored: [packed(self._run(part, read(stored)))]

        def walls(stored: bytes) -> list[str]:
            return [to_json(self._run("walls", from_json(stored))).decode()]

        _update(database, "actions", ["inputs", "result", "snapshot"], entry, also="base")
        _update(database, "revised", ["result"], single("revised"))
        _update(database, "bases", ["snapshot"], single("snapshot"))
        _update(database, "walls", ["segments"], walls)

    def _run(self, part: Part | Literal["changes"], data: Any) -> Any:
        for inner, values in _inner_parts(part, data):
            for value in values:
                if value is not None:
                    self._run(inner, value)
        for step in () if part == "changes" else self._steps[part]:
            step(data)
        return data


def _inner_parts(part: str, data: Any) -> list[tuple[Part, Any]]:
    match part:
        case "entry":
            return [("inputs", [data["inputs"]]), ("latest", [data["latest"]])]
        case "inputs":
            return [("snapshot", [data.get("then")])]
        case "latest" | "revised":
            results = [data["result"], data.get("refusal")]
            return [("result", results), ("token", data.get("earlier_tokens", ()))]
        case "result":
            return [("effect", data.get("effects", ())), ("result", [data.get("stopped")])]
        case "snapshot" | "changes":
            tokens = data["tokens"] if part == "snapshot" else data["tokens"].values()
            clock, facts = data.get("clock"), data.get("facts")
            return [("token", tokens), ("clock", [clock]), ("facts", [facts])]
        case "token":
            return [("facts", [data.get("facts")])]
    return []


def _update(
    database: Connection,
    table: str,
    columns: list[str],
    convert: Callable[..., list[Any]],
    also: str | None = None,
) -> None:
    """Gives `convert` each row's `columns` and `also` as bytes, and stores its new `columns`."""
    wanted = ", ".join(f"CAST({column} AS BLOB)" for column in (*columns, also) if column)
    query = f"SELECT {wanted} FROM {table} WHERE rowid = ?"
    change = f"UPDATE {table} SET {' = ?, '.join(columns)} = ? WHERE rowid = ?"
    for (number,) in database.execute(f"SELECT rowid FROM {table} ORDER BY rowid").fetchall():
        with skipping_damage(table, number):
            new = convert(*database.execute(query, (number,)).fetchone())
            database.execute(change, (*new, number))
