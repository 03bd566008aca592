"""Reads and writes records. Only the command line's queries reach beyond one table."""

import sqlite3
import zlib
from collections.abc import Callable, Iterator, Mapping
from sqlite3 import Connection
from typing import Any

from bridge.journal import packing
from bridge.journal.database import is_damage
from bridge.journal.records import Inputs, LatestResult, Record, RevisedResult, State
from bridge.journal.writer import Journal
from rules import Snapshot, Walls, apply

#: Parts are cast to bytes, since a damaged one may be text that is not UTF-8.
_BY_NUMBER = """SELECT table_id, id, state, time, seed, walls, undone_by, quiet, old_format,
    CAST(inputs AS BLOB), CAST(result AS BLOB), CAST(actions.snapshot AS BLOB), base, bases.snapshot
    FROM actions LEFT JOIN bases ON base = hash WHERE number = ?"""
#: Matches every entry if ?1 is null. The range's pages, `practice/<page>`, count as `practice`.
OF_TABLE = "(?1 IS NULL OR table_id = ?1 OR table_id GLOB ?1 || '/*')"
WAS_REVISED = "EXISTS (SELECT 1 FROM revised WHERE table_id = actions.table_id AND action = id)"
#: Levers are stored only while a review is open. Reopening an outcome resolves it again.
_LEVERS: Any = {"result": {"levers"}}


class DamagedEntry(sqlite3.DatabaseError):
    """One entry cannot be read. The rest of the journal may be sound."""

    sqlite_errorname = "SQLITE_CORRUPT"

    def __init__(self, number: int) -> None:
        super().__init__(f"entry {number} cannot be read")
        self.number = number


#: Called with the number of each damaged entry, which is then left out.
OnDamage = Callable[[int], object]


def skip(number: int) -> None:
    """Leaves a damaged entry out without a word."""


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
        scene = packing.unpack_snapshot(snapshot, stored_base)
        return Record(
            table=table,
            id=action,
            state=state,
            time=time,
            seed=seed,
            inputs=packing.unpack(Inputs, inputs),
            latest=packing.unpack(LatestResult, result),
            snapshot=scene.but(walls=Walls(digest=walls or "")),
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
    database: Connection, where: str, *values: object, on_damage: OnDamage | None = None
) -> Iterator[Record]:
    """Reads the entries that match, oldest first. A damaged one raises, if not for `on_damage`."""
    for number in sorted(numbers(database, where, *values)):
        try:
            if record := by_number(database, number):
                yield record
        except DamagedEntry:
            if on_damage is None:
                raise
            on_damage(number)


def find(database: Connection, table: str, action: str) -> Record | None:
    return next(read_all(database, "table_id = ? AND id = ?", table, action), None)


def waiting(database: Connection, table: str, on_damage: OnDamage = skip) -> list[Record]:
    """Reads the table's open and offered entries."""
    where = "table_id = ? AND state IN ('open', 'offered')"
    return list(read_all(database, where, table, on_damage=on_damage))


def applied_since(database: Connection, table: str, scene: str, number: int) -> list[Record]:
    """Reads the entries that a scene took after entry `number`, except the damaged ones."""
    where = "table_id = ? AND scene = ? AND number > ? AND state = 'applied'"
    return list(read_all(database, where, table, scene, number, on_damage=skip))


def settled_at(database: Connection, table: str, scene: str) -> int | None:
    """Gives the number of a scene's latest entry, or None while any is open or offered."""
    where = "table_id = ? AND scene = ?"
    if numbers(database, f"{where} AND state IN ('open', 'offered')", table, scene):
        return None
    return max(numbers(database, f"{where} ORDER BY number DESC LIMIT 1", table, scene), default=0)


def listed(
    database: Connection,
    table: str | None,
    last: int | None = None,
    on_damage: OnDamage | None = None,
) -> Iterator[Record]:
    """Reads entries for a listing. A quiet one is listed only if it was revised."""
    where = f"{OF_TABLE} AND (NOT quiet OR {WAS_REVISED}) ORDER BY number DESC LIMIT ?2"
    return read_all(database, where, table, min(last or -1, 2**62), on_damage=on_damage)


def damaged(database: Connection) -> list[int]:
    """Reads every entry, and gives the numbers of those that cannot be read."""
    found: list[int] = []
    for _ in read_all(database, "true", on_damage=found.append):
        pass
    return found


class StoredWalls:
    """Gives snapshots their walls back. Each set of walls is read, and so indexed, once."""

    def __init__(self, database: Connection) -> None:
        self._database = database
        self._known: dict[str, Walls] = {}

    def complete(self, snapshot: Snapshot, number: int) -> Snapshot:
        """Adds its walls' segments to a scene of entry `number`."""
        walls, digest = snapshot.walls, snapshot.walls.digest
        if digest and digest not in self._known:
            self._known[digest] = walls if walls.segments else self._read(digest, number)
        return snapshot.but(walls=self._known.get(digest, walls))

    def scenes(self, record: Record) -> tuple[Snapshot, Snapshot | None]:
        """Gives an action's latest scene, and the one that its shot is judged on, if another."""
        inputs, number = record.inputs, record.number
        fired = inputs.then and apply(self.complete(inputs.then, number), inputs.then_revised)
        return self.complete(record.snapshot, number), fired

    def _read(self, digest: str, number: int) -> Walls:
        query = "SELECT CAST(segments AS BLOB) FROM walls WHERE hash = ?"
        (segments,) = self._database.execute(query, (digest,)).fetchone() or (b"",)
        try:
            walls = Walls.model_validate_json(b'{"segments":%b}' % segments)
        except ValueError:
            raise DamagedEntry(number) from None
        return walls.but(digest=digest)


def save(
    journal: Journal,
    record: Record,
    packer: packing.SnapshotPacker,
    revised: Mapping[str, RevisedResult],
) -> None:
    """Commits `record`. It packs everything first, since other tables wait for a transaction.

    `revised` has the new results that an offered undo or correction gives earlier actions.
    """
    inputs, walls, clock = record.inputs, record.snapshot.walls, record.fired_on.clock
    snapshot, base = packer.pack(record.snapshot)
    row = {
        "table_id": record.table,
        "id": record.id,
        "state": record.state,
        "time": record.time,
        "seed": record.seed,
        "scene": record.scene,
        "combat": clock and clock.combat,
        "quiet": record.quiet,
        "inputs": packing.pack(inputs, exclude={"then": packing.WITHOUT_SEGMENTS}),
        "result": packing.pack(record.latest, exclude=None if record.state == "open" else _LEVERS),
        "snapshot": snapshot,
        "base": base and base.hash,
        "walls": walls.digest or None,
        "then_walls": (inputs.then and inputs.then.walls.digest) or None,
    }
    columns = f"({', '.join(row)}) VALUES (:{', :'.join(row)})"
    query = "SELECT 1 FROM walls WHERE hash = ?"
    new_walls = walls.digest and not journal.reader.execute(query, (walls.digest,)).fetchone()
    segments = packing.segments_json(walls).decode() if new_walls else None
    results = [
        (record.table, action, record.id, packing.pack(new, exclude=_LEVERS))
        for action, new in revised.items()
    ]
    with journal.transaction() as database:
        if segments:
            database.execute("INSERT OR IGNORE INTO walls VALUES (?, ?)", (walls.digest, segments))
        if base:
            database.execute("INSERT OR IGNORE INTO bases VALUES (?, ?)", (base.hash, base.stored))
        database.execute(f"INSERT OR REPLACE INTO actions {columns}", row)
        if inputs.kind != "act":
            _withdraw(database, record.table, record.id)
        if inputs.kind != "act" and record.state == "offered":
            database.executemany("INSERT INTO revised VALUES (NULL, ?, ?, ?, ?)", results)
            change = "UPDATE actions SET undone_by = ? WHERE table_id = ? AND id = ?"
            database.executemany(change, [(record.id, record.table, old) for old in inputs.undoes])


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
