"""Opens the journal's file. A lost or damaged one is an error, never a reason to start afresh."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bridge.errors import BridgeError, failure

FILE = "journal.sqlite3"
#: Written once the journal exists. If it is there alone, the journal was lost.
MARKER = "bridge-id"
_LOCK = "serve.lock"

#: A journal's format is the number of migrations applied to it. Add to the end; never edit one.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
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
    # The entries of format 1 stay as they are, in plain JSON. New ones are compressed.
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
)


def is_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def explain(error: sqlite3.Error, folder: Path) -> BridgeError:
    """What went wrong, and what to do about it."""
    name = getattr(error, "sqlite_errorname", "")
    if is_damage(error) or "no such" in str(error):
        return failure("journal", "journal.damaged", path=str(folder), cause=str(error))
    if name.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_PERM")):
        return failure("journal", "journal.unwritable", path=str(folder), cause=str(error))
    return failure("journal", "journal.full", path=str(folder), cause=str(error))


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise explain(error, folder) from None
    except OSError as error:
        cause = error.strerror or str(error)
        raise failure("journal", "journal.unwritable", path=str(folder), cause=cause) from None


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    database.execute("BEGIN IMMEDIATE")
    try:
        yield
        database.commit()
    finally:
        if database.in_transaction:
            database.rollback()


def connect(folder: Path) -> sqlite3.Connection:
    database = sqlite3.connect(folder / FILE, isolation_level=None, check_same_thread=False)
    try:
        database.execute("PRAGMA synchronous = FULL")
    except sqlite3.Error:
        database.close()
        raise
    return database


def prepare(folder: Path, *, verify: bool = False) -> None:
    """Makes the journal, or brings it up to this version's format. `verify` reads all of it."""
    with explained(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        file, marker = folder / FILE, folder / MARKER
        if marker.exists() and not (file.exists() and file.stat().st_size):
            raise failure("journal", "journal.lost", path=str(folder))
        with closing(connect(folder)) as database:
            if verify and (cause := damage(database)):
                raise failure("journal", "journal.damaged", path=str(folder), cause=cause)
            if marker.exists() and not format_of(database):
                raise failure("journal", "journal.lost", path=str(folder))
            _migrate(database, folder)
            if not marker.exists():
                marker.write_text(bridge_id(database) + "\n", encoding="utf-8")


def damage(database: sqlite3.Connection) -> str | None:
    """The first fault in the file's structure, in SQLite's words. It reads the whole file."""
    try:
        found: str = database.execute("PRAGMA quick_check(1)").fetchone()[0]
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        return str(error)
    return None if found == "ok" else found.splitlines()[-1]


def format_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _migrate(database: sqlite3.Connection, folder: Path) -> None:
    if format_of(database) > len(MIGRATIONS):
        raise failure("journal", "journal.newer", path=str(folder), format=format_of(database))
    database.execute("PRAGMA journal_mode = WAL")
    if format_of(database) == len(MIGRATIONS):
        return
    with transaction(database):
        done = format_of(database)
        for statement in (line for migration in MIGRATIONS[done:] for line in migration):
            database.execute(statement)
        if not done:
            database.execute("INSERT INTO bridge VALUES (?)", (secrets.token_hex(8),))
        database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def bridge_id(database: sqlite3.Connection) -> str:
    return str(database.execute("SELECT id FROM bridge").fetchone()[0])


@contextmanager
def visit(folder: Path, *, verify: bool = False) -> Iterator[sqlite3.Connection]:
    """Opens an existing journal for a command, whether or not a bridge is running."""
    with explained(folder):
        if not ((folder / FILE).exists() or (folder / MARKER).exists()):
            raise failure("journal", "journal.none", path=str(folder))
        prepare(folder, verify=verify)
    try:
        with closing(connect(folder)) as database:
            yield database
    except sqlite3.Error as error:
        raise explain(error, folder) from None


def claim(folder: Path) -> sqlite3.Connection:
    """Keeps a second bridge out of `folder` until this is closed, or its process dies."""
    with explained(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = sqlite3.connect(folder / _LOCK, isolation_level=None, timeout=1)
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            lock.close()
            if error.sqlite_errorname == "SQLITE_BUSY":
                raise failure("journal", "journal.in_use", path=str(folder)) from None
            raise
        return lock
