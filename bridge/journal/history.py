"""Reads and writes records. Only the command line's queries reach beyond one table."""

import sqlite3
import zlib
from collections.abc import Callable, Iterator, Mapping
from sqlite3 import Connection
from typing import Any

from bridge.journal.database import is_damage
from bridge.journal.packing import (
    WITHOUT_SEGMENTS,
    SnapshotPacker,
    packed,
    segments_json,
    unpacked,
    unpacked_snapshot,
)
from bridge.journal.records import (
    Inputs,
    LatestResult,
    Record,
    RevisedResult,
    SnapshotWithWalls,
    State,
)
from bridge.journal.writer import Work
from rules import Snapshot
from rules.core.geometry.walls import Walls

#: Parts are cast to bytes, since a damaged one may be text that is not UTF-8.
_BY_NUMBER = """SELECT table_id, id, state, time, seed, walls, undone_by, quiet, old_format,
    CAST(inputs AS BLOB), CAST(result AS BLOB), CAST(actions.snapshot AS BLOB), base, bases.snapshot
    FROM actions LEFT JOIN bases ON base = hash WHERE number = ?"""
#: Levers are stored only while a review is open. Reopening an outcome resolves it again.
_LEVERS: Any = {"result": {"levers"}}


class DamagedEntry(sqlite3.DatabaseError):
    """One entry cannot be read. The rest of the journal may be sound."""

    sqlite_errorname = "SQLITE_CORRUPT"

    def __init__(self, number: int) -> None:
        super().__init__(f"entry {number} cannot be read")
        self.number = number


#: Called with each damaged entry, which is then skipped.
OnDamage = Callable[[DamagedEntry], object]


def by_number(database: Connection, number: int) -> Record | None:
    try:
        row = database.execute(_BY_NUMBER, (number,)).fetchone() if 0 < number < 2**63 else None
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        raise DamagedEntry(number) from None
    if row is None:
        return None
    table, action, state, time, seed, walls, undone_by, quiet, old_format = row[:9]
    inputs, result, snapshot, base, stored_base = row[9:]
    if state == "damaged" or (base and not stored_base):
        raise DamagedEntry(number)
    try:
        return Record(
            table=table,
            id=action,
            state=state,
            time=time,
            seed=seed,
            inputs=unpacked(Inputs, inputs),
            latest=unpacked(LatestResult, result),
            scene=SnapshotWithWalls(unpacked_snapshot(snapshot, stored_base), walls),
            number=number,
            undone_by=undone_by,
            quiet=bool(quiet),
            old_format=bool(old_format),
        )
    except (ValueError, zlib.error):
        raise DamagedEntry(number) from None


def numbers(database: Connection, where: str, *values: object) -> list[int]:
    return [n for (n,) in database.execute(f"SELECT number FROM actions WHERE {where}", values)]


def read_all(
    database: Connection, wanted: list[int], on_damage: OnDamage | None = None
) -> Iterator[Record]:
    """Reads the entries of those numbers. A damaged one raises, unless there is `on_damage`."""
    for number in wanted:
        try:
            if record := by_number(database, number):
                yield record
        except DamagedEntry as damage:
            if on_damage is None:
                raise
            on_damage(damage)


def find(database: Connection, table: str, action: str) -> Record | None:
    found = numbers(database, "table_id = ? AND id = ?", table, action)
    return by_number(database, found[0]) if found else None


def waiting(database: Connection, table: str, on_damage: OnDamage | None = None) -> list[Record]:
    """Reads the table's open and offered entries, oldest first."""
    found = numbers(database, "table_id = ? AND state IN ('open', 'offered')", table)
    return list(read_all(database, sorted(found), on_damage))


def applied_since(database: Connection, table: str, scene: str, number: int) -> list[Record]:
    """Reads the entries that a scene took after entry `number`, except the damaged ones."""
    where = "table_id = ? AND scene = ? AND number > ? AND state = 'applied' ORDER BY number"
    found = numbers(database, where, table, scene, number)
    return list(read_all(database, found, on_damage=lambda damage: None))


def listed(
    database: Connection,
    table: str | None,
    last: int | None = None,
    on_damage: OnDamage | None = None,
) -> Iterator[Record]:
    """Reads entries for a listing, oldest first. A quiet one is listed only if it was revised.

    The range's pages, which are stored as `practice/<page>`, count as the table `practice`.
    """
    where = """(?1 IS NULL OR table_id = ?1 OR table_id GLOB ?1 || '/*') AND (NOT quiet OR EXISTS (
            SELECT 1 FROM revised WHERE revised.table_id = actions.table_id AND action = id))
        ORDER BY number DESC LIMIT ?2"""
    found = numbers(database, where, table, min(last or -1, 2**62))
    return read_all(database, found[::-1], on_damage)


def damaged(database: Connection) -> list[int]:
    """Reads every entry, and gives the numbers of those that cannot be read."""
    found: list[DamagedEntry] = []
    for _ in read_all(database, numbers(database, "true ORDER BY number"), found.append):
        pass
    return [damage.number for damage in found]


class StoredWalls:
    """Gives snapshots their walls back. Each set of walls is read, and so indexed, once."""

    def __init__(self, database: Connection) -> None:
        self._database = database
        self._read: dict[str, Walls] = {}

    def complete(self, scene: SnapshotWithWalls, number: int) -> Snapshot:
        """Adds its walls' segments to the scene of entry `number`."""
        if (hashed := scene.walls) is None:
            return scene.snapshot
        if hashed not in self._read:
            query = "SELECT CAST(segments AS BLOB) FROM walls WHERE hash = ?"
            (segments,) = self._database.execute(query, (hashed,)).fetchone() or (b"",)
            try:
                self._read[hashed] = Walls.model_validate_json(b'{"segments":%b}' % segments)
            except ValueError:
                raise DamagedEntry(number) from None
        return scene.snapshot.model_copy(update={"walls": self._read[hashed]})


def save_job(
    database: Connection,
    record: Record,
    packer: SnapshotPacker,
    revised: Mapping[str, RevisedResult] | None = None,
) -> Work:
    """Packs `record`, and returns the work that stores it. Packing first keeps the commit short.

    `revised` has the new results that an offered undo or correction gives earlier actions.
    """
    snapshot, hashed, inputs = record.scene.snapshot, record.scene.walls, record.inputs
    stored, base = packer.pack(snapshot)
    clock = record.fired_on.snapshot.clock
    row = {
        "table_id": record.table,
        "id": record.id,
        "state": record.state,
        "time": record.time,
        "seed": record.seed,
        "scene": snapshot.scene,
        "combat": clock and clock.combat,
        "quiet": record.quiet,
        "inputs": packed(inputs, exclude={"then": WITHOUT_SEGMENTS}),
        "result": packed(record.latest, exclude=None if record.state == "open" else _LEVERS),
        "snapshot": stored,
        "base": base and base.hash,
        "walls": hashed,
        "then_walls": inputs.then_walls,
    }
    insert = (
        f"INSERT OR REPLACE INTO actions ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    )
    query = "SELECT 1 FROM walls WHERE hash = ?"
    new_walls = hashed and not database.execute(query, (hashed,)).fetchone()
    segments = segments_json(snapshot.walls).decode() if new_walls else None
    results = [
        (record.table, action, record.id, packed(new, exclude=_LEVERS))
        for action, new in (revised or {}).items()
    ]

    def save(database: Connection) -> None:
        if segments:
            database.execute("INSERT OR IGNORE INTO walls VALUES (?, ?)", (hashed, segments))
        if base:
            database.execute("INSERT OR IGNORE INTO bases VALUES (?, ?)", base[:2])
        database.execute(insert, tuple(row.values()))
        if inputs.kind == "act":
            return
        _withdraw(database, record.table, record.id)
        if record.state == "offered":
            database.executemany("INSERT INTO revised VALUES (NULL, ?, ?, ?, ?)", results)
            change = "UPDATE actions SET undone_by = ? WHERE table_id = ? AND id = ?"
            database.executemany(
                change, [(record.id, record.table, each) for each in inputs.undoes]
            )

    return save


def close(database: Connection, table: str, action: str, state: State) -> None:
    """Marks an action as applied or cancelled."""
    change = "UPDATE actions SET state = ? WHERE table_id = ? AND id = ?"
    database.execute(change, (state, table, action))
    if state == "cancelled":
        _withdraw(database, table, action)


def set_aside(database: Connection, number: int) -> None:
    """Stops waiting for a damaged entry. The entry is kept, so that its id never rolls again."""
    database.execute("UPDATE actions SET state = 'damaged' WHERE number = ?", (number,))
    query = "SELECT table_id, id FROM actions WHERE number = ?"
    _withdraw(database, *database.execute(query, (number,)).fetchone())


def _withdraw(database: Connection, table: str, revision: str) -> None:
    """Removes the revised results of an undo or a correction that will not be applied."""
    database.execute("DELETE FROM revised WHERE table_id = ? AND revision = ?", (table, revision))
    change = "UPDATE actions SET undone_by = NULL WHERE table_id = ? AND undone_by = ?"
    database.execute(change, (table, revision))
