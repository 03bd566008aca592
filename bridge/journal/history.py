"""Reads and writes records. Every query is held to one table, but those of the operator."""

import sqlite3
from collections.abc import Iterator
from sqlite3 import Connection
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json

from bridge.journal.access import PRACTICE
from bridge.journal.records import Inputs, LatestResult, Record, SnapshotWithWalls, State
from bridge.journal.writer import Work
from rules import Snapshot
from rules.core.walls import Walls

_COLUMNS = "table_id, id, state, time, seed, inputs, result, snapshot, walls, number, undone_by"
_SEGMENTS: Any = {"walls": {"segments"}}
#: Only a review needs them, and reopening an outcome resolves it again.
_LEVERS: Any = {"result": {"levers"}}


def _read(row: Any) -> Record:
    table, action, state, time, seed, inputs, result, snapshot, walls, number, undone_by = row
    try:
        return Record(
            table=table,
            id=action,
            state=state,
            time=time,
            seed=seed,
            inputs=Inputs.model_validate_json(inputs),
            latest=LatestResult.model_validate_json(result),
            scene=SnapshotWithWalls(Snapshot.model_validate_json(snapshot), walls),
            number=number,
            undone_by=undone_by,
        )
    except ValidationError:
        raise _damage(f"entry {number} cannot be read") from None


def _damage(cause: str) -> sqlite3.Error:
    error = sqlite3.DatabaseError(cause)
    error.sqlite_errorname = "SQLITE_CORRUPT"
    return error


def _select(database: Connection, where: str, *values: object) -> Iterator[Record]:
    return map(_read, database.execute(f"SELECT {_COLUMNS} FROM actions WHERE {where}", values))


def find(database: Connection, table: str, action: str) -> Record | None:
    return next(_select(database, "table_id = ? AND id = ?", table, action), None)


def waiting(database: Connection, table: str) -> list[Record]:
    """What is open or offered, oldest first."""
    where = "table_id = ? AND state IN ('open', 'offered') ORDER BY number"
    return list(_select(database, where, table))


def later_writers_of(database: Connection, after: Record, key: str) -> list[Record]:
    """Outcomes on the same scene, since `after`, that still stand and may have written `key`."""
    where = """number > ? AND table_id = ? AND scene = ? AND state = 'applied'
        AND undone_by IS NULL AND (instr(result, ?4) OR instr(inputs, ?4))"""
    scene, quoted = after.scene.snapshot.scene, to_json(key).decode()
    return list(_select(database, where, after.number, after.table, scene, quoted))


def by_number(database: Connection, number: int) -> Record | None:
    return next(_select(database, "number = ?", number), None) if 0 < number < 2**63 else None


def listed(database: Connection, table: str | None, last: int | None = None) -> Iterator[Record]:
    """Oldest first. A table's own practice pages, `<table>/<page>`, count as that table."""
    where = """number IN (SELECT number FROM actions
        WHERE ?1 IS NULL OR table_id = ?1 OR table_id GLOB ?1 || '/*'
        ORDER BY number DESC LIMIT ?2) ORDER BY number"""
    return _select(database, where, table, min(last or -1, 2**62))


def with_walls(database: Connection, snapshot: Snapshot, hashed: str | None) -> Snapshot:
    if hashed is None:
        return snapshot
    row = database.execute("SELECT segments FROM walls WHERE hash = ?", (hashed,)).fetchone()
    try:
        walls = Walls.model_validate_json(f'{{"segments":{row[0] if row else 0}}}')
    except ValidationError:
        raise _damage("a scene's walls cannot be read") from None
    return snapshot.model_copy(update={"walls": walls})


def whole_inputs(database: Connection, inputs: Inputs) -> Inputs:
    """With the walls of the scene that a correction goes back to."""
    if inputs.then is None:
        return inputs
    return inputs.model_copy(update={"then": with_walls(database, inputs.then, inputs.then_walls)})


def save_job(database: Connection, record: Record) -> Work:
    """The work that stores `record`. It is put into words here, to keep the commit short."""
    snapshot, hashed = record.scene.snapshot, record.scene.walls
    row = (
        record.table,
        record.id,
        record.state,
        record.time,
        record.seed,
        record.inputs.model_dump_json(exclude={"then": _SEGMENTS} if record.inputs.then else None),
        record.latest.model_dump_json(exclude=None if record.state == "open" else _LEVERS),
        snapshot.model_dump_json(exclude_unset=True, exclude=_SEGMENTS),
        hashed,
        snapshot.scene,
    )
    query = "SELECT 1 FROM walls WHERE hash = ?"
    new_walls = hashed and not database.execute(query, (hashed,)).fetchone()
    segments = to_json(snapshot.walls.segments).decode() if new_walls else None
    undoer = record.id if record.state == "offered" else None

    def save(database: Connection) -> None:
        if segments:
            database.execute("INSERT OR IGNORE INTO walls VALUES (?, ?)", (hashed, segments))
        database.execute(
            """INSERT OR REPLACE INTO actions
            (table_id, id, state, time, seed, inputs, result, snapshot, walls, scene)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            row,
        )
        for earlier in record.inputs.reverses:
            change = "UPDATE actions SET undone_by = ? WHERE table_id = ? AND id = ?"
            database.execute(change, (undoer, record.table, earlier.id))

    return save


def close(database: Connection, table: str, action: str, state: State) -> None:
    change = "UPDATE actions SET state = ? WHERE table_id = ? AND id = ?"
    database.execute(change, (state, table, action))
    if state == "cancelled":
        change = "UPDATE actions SET undone_by = NULL WHERE table_id = ? AND undone_by = ?"
        database.execute(change, (table, action))


def forget_some(database: Connection, before: float) -> int:
    """Deletes a few finished or practice records, so that no shot waits long. Says how many."""
    return database.execute(
        """DELETE FROM actions WHERE number IN (SELECT number FROM actions
        WHERE time < ? AND (state NOT IN ('open', 'offered') OR table_id GLOB ?) LIMIT 200)""",
        (before, f"{PRACTICE}/*"),
    ).rowcount


def forget_unused_walls(database: Connection) -> None:
    """Only while no table is playing: a record on its way may count on them."""
    database.execute(
        """DELETE FROM walls WHERE hash NOT IN (
            SELECT walls FROM actions WHERE walls IS NOT NULL
            UNION SELECT coalesce(json_extract(inputs, '$.then_walls'), '') FROM actions
                WHERE json_valid(inputs))"""
    )
