"""Rebuilds a journal that has a damaged page from the rows that can still be read.

An action on that page is known from the indexes. It is kept as an empty entry, which reads as
damaged, so that its id never rolls again and no replay passes over it.
"""

import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from bridge.journal import database, migrations
from bridge.logs import log

#: What the damaged file is copied to, before it is rebuilt.
COPY = "journal.damaged.sqlite3"
#: Each table, with a column that one of its indexes starts with.
_INDEXED = {
    "bridge": "rowid",
    "tables": "id",
    "trimmed": "table_id",
    "tokens": "hash",
    "codes": "hash",
    "walls": "hash",
    "bases": "hash",
    "actions": "table_id",
    "revised": "table_id",
}
#: Format 1 had no index that names a lost action's scene.
_FORMATS = range(2, len(migrations.MIGRATIONS) + 1)
#: Nothing can stand in for a lost row of these.
_ESSENTIAL = ("bridge", "tables", "trimmed")


def repair(folder: Path) -> None:
    """Rebuilds a damaged journal. Does nothing if it is sound, or what was lost cannot be named."""
    file = folder / database.FILE
    if not file.exists():
        return
    # An empty name is a temporary database.
    with closing(sqlite3.connect("")) as rebuilt:
        try:
            with closing(database.connect(folder)) as old:
                if database.format_of(old) not in _FORMATS or not database.damage(old):
                    return
                lost = _rebuild(old, rebuilt)
        except sqlite3.DatabaseError:
            return
        shutil.copyfile(file, folder / COPY)
        with closing(database.connect(folder)) as journal:
            rebuilt.backup(journal)
    log.warning("the damaged journal was repaired", copy=str(folder / COPY), lost=lost)


def _rebuild(old: sqlite3.Connection, new: sqlite3.Connection) -> dict[str, list[int]]:
    """Copies `old` in its own format, and gives the numbers of the lost rows by table."""
    old.text_factory = lambda stored: stored.decode(errors="replace")
    migrations.migrate(new, 0, database.format_of(old))
    lost = {table: rows for table in _INDEXED if (rows := _copy(old, new, table))}
    if "actions" in lost:
        _stand_in_for_actions(old, new, lost["actions"])
    if "revised" in lost:
        _stand_in_for_revised(old, new, lost["revised"])
    new.commit()
    return lost


def _copy(old: sqlite3.Connection, new: sqlite3.Connection, table: str) -> list[int]:
    try:
        numbers = old.execute(f"SELECT rowid FROM {table} NOT INDEXED").fetchall()
    except sqlite3.DatabaseError:
        numbers = old.execute(f"SELECT rowid FROM {table} ORDER BY {_INDEXED[table]}").fetchall()
    lost = []
    for (number,) in sorted(numbers):
        try:
            (row,) = old.execute(f"SELECT * FROM {table} WHERE rowid = ?", (number,))
            new.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
        except (sqlite3.DatabaseError, ValueError) as error:
            if table in _ESSENTIAL:
                raise sqlite3.DatabaseError from error
            lost.append(number)
    return lost


def _stand_in_for_actions(
    old: sqlite3.Connection, new: sqlite3.Connection, lost: list[int]
) -> None:
    ids = _from_index(old, "table_id, id FROM actions INDEXED BY sqlite_autoindex_actions_1", lost)
    scenes = _from_index(old, "scene FROM actions INDEXED BY by_scene", lost)
    query = "SELECT rowid FROM actions INDEXED BY waiting WHERE state IN ('open', 'offered')"
    waiting = {number for (number,) in old.execute(query)}
    new.executemany(
        """INSERT INTO actions (number, table_id, id, scene, state, time, seed, inputs, result,
            snapshot) VALUES (?, ?, ?, ?, ?, ?, x'', x'', x'', x'')""",
        [
            (n, *ids[n], *scenes[n], "offered" if n in waiting else "applied", time.time())
            for n in lost
        ],
    )


def _stand_in_for_revised(
    old: sqlite3.Connection, new: sqlite3.Connection, lost: list[int]
) -> None:
    actions = _from_index(old, "table_id, action FROM revised INDEXED BY revised_action", lost)
    revisions = _from_index(old, "revision FROM revised INDEXED BY revised_by", lost)
    rows = [(n, *actions[n], *revisions[n]) for n in lost]
    new.executemany("INSERT INTO revised VALUES (?, ?, ?, ?, x'')", rows)


def _from_index(old: sqlite3.Connection, columns: str, wanted: list[int]) -> dict[int, list[Any]]:
    found = {number: row for number, *row in old.execute(f"SELECT rowid, {columns}")}
    if not found.keys() >= set(wanted):
        raise sqlite3.DatabaseError
    return found
