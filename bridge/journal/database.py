"""Opens the journal's file. A lost or damaged one is an error, never a reason to start afresh."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path

from bridge.errors import BridgeError, failure
from bridge.journal import migrations
from bridge.logs import log

FILE = "journal.sqlite3"
#: Written once the journal exists. If it is there alone, the journal was lost.
MARKER = "bridge-id"
_LOCK = "serve.lock"


def is_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def explain(error: sqlite3.Error, folder: Path) -> BridgeError:
    """Turns SQLite's error into one that says what to do about it."""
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
        # On macOS, an ordinary sync leaves the data in the drive's cache.
        database.execute("PRAGMA fullfsync = ON")
    except sqlite3.Error:
        database.close()
        raise
    return database


def prepare(folder: Path, *, verify: bool = False, claimed: bool = False) -> None:
    """Makes the journal, or brings it up to this version's format.

    `verify` reads all of it. `claimed` says that the caller has the folder's `claim`.
    """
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
            _migrate(database, folder, claimed)
            if not marker.exists():
                marker.write_text(bridge_id(database) + "\n", encoding="utf-8")


def damage(database: sqlite3.Connection) -> str | None:
    """Reads the whole file, and returns the first fault in its structure, in SQLite's words."""
    try:
        found: str = database.execute("PRAGMA quick_check(1)").fetchone()[0]
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        return str(error)
    return None if found == "ok" else found.splitlines()[-1]


def format_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _migrate(database: sqlite3.Connection, folder: Path, claimed: bool) -> None:
    """Upgrades in one transaction, so an upgrade that is cut short starts again next time."""
    latest = len(migrations.MIGRATIONS)
    if format_of(database) > latest:
        raise failure("journal", "journal.newer", path=str(folder), format=format_of(database))
    database.execute("PRAGMA journal_mode = WAL")
    if format_of(database) == latest:
        return
    # An older bridge that is still running would go on writing entries in its own format.
    with nullcontext() if claimed else closing(claim(folder)), transaction(database):
        if done := format_of(database):
            log.info("upgrading the journal", format=done, to=latest)
        migrations.migrate(database, done, latest)
        if not done:
            database.execute("INSERT INTO bridge VALUES (?)", (secrets.token_hex(8),))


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
