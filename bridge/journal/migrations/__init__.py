"""Brings a journal of an earlier format up to today's, with SQL and functions on plain data.

Nothing here imports a model: the models describe today's format, and will change.
"""

from collections.abc import Callable
from functools import partial
from sqlite3 import Connection

from bridge.journal.migrations import format_3, old_entries

#: A journal's format is the number of migrations applied to it. Never edit a released one.
MIGRATIONS: tuple[tuple[str | Callable[[Connection], None], ...], ...] = (
    (
        "CREATE TABLE bridge (id TEXT NOT NULL)",
        """CREATE TABLE tables (
            id TEXT PRIMARY KEY, world TEXT, title TEXT NOT NULL, created REAL NOT NULL)""",
        """CREATE TABLE tokens (
            hash TEXT PRIMARY KEY, table_id TEXT NOT NULL, created REAL NOT NULL)""",
        "CREATE TABLE codes (hash TEXT PRIMARY KEY, table_id TEXT, expires REAL NOT NULL)",
        "CREATE TABLE walls (hash TEXT PRIMARY KEY, segments TEXT NOT NULL)",
        """CREATE TABLE actions (
            number INTEGER PRIMARY KEY, table_id TEXT NOT NULL, id TEXT NOT NULL,
            state TEXT NOT NULL, undone_by TEXT, scene TEXT NOT NULL, time REAL NOT NULL,
            seed BLOB NOT NULL, walls TEXT, inputs TEXT NOT NULL, result TEXT NOT NULL,
            snapshot TEXT NOT NULL, UNIQUE (table_id, id))""",
        "CREATE INDEX waiting ON actions (table_id) WHERE state IN ('open', 'offered')",
    ),
    (
        "ALTER TABLE actions ADD COLUMN quiet INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE actions ADD COLUMN combat TEXT",
        "ALTER TABLE actions ADD COLUMN base TEXT",
        "ALTER TABLE actions ADD COLUMN then_walls TEXT",
        """UPDATE actions SET combat = json_extract(snapshot, '$.clock.combat')
            WHERE json_valid(snapshot)""",
        """UPDATE actions SET then_walls = json_extract(inputs, '$.then_walls')
            WHERE json_valid(inputs)""",
        "CREATE INDEX by_scene ON actions (table_id, scene)",
        "CREATE TABLE bases (hash TEXT PRIMARY KEY, snapshot BLOB NOT NULL)",
        """CREATE TABLE revised (
            number INTEGER PRIMARY KEY, table_id TEXT NOT NULL, action TEXT NOT NULL,
            revision TEXT NOT NULL, result BLOB NOT NULL)""",
        "CREATE INDEX revised_action ON revised (table_id, action)",
        "CREATE INDEX revised_by ON revised (table_id, revision)",
        """CREATE TABLE trimmed (
            table_id TEXT NOT NULL, scene TEXT NOT NULL, through INTEGER NOT NULL,
            PRIMARY KEY (table_id, scene))""",
    ),
    (
        "ALTER TABLE actions ADD COLUMN old_format INTEGER NOT NULL DEFAULT 0",
        "UPDATE actions SET old_format = 1 WHERE typeof(inputs) = 'text'",
        old_entries.complete_revisions,
        partial(format_3.step.rewrite, read=old_entries.read),
    ),
)


def migrate(database: Connection, start: int, end: int) -> None:
    """Takes the journal from format `start` to format `end`, in the caller's transaction."""
    for migration in MIGRATIONS[start:end]:
        for change in migration:
            if isinstance(change, str):
                database.execute(change)
            else:
                change(database)
    database.execute(f"PRAGMA user_version = {end}")
