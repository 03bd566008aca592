"""Stores tables, and the hashes of the codes and tokens that open them."""

import hashlib
import re
import secrets
import time
from dataclasses import dataclass
from sqlite3 import Connection

from bridge import limits
from bridge.errors import failure

#: The firing range's table.
PRACTICE = "practice"
#: Without the signs that are misread for one another: 0 and O, 1, I and L.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
#: A range left open in a browser reconnects after up to this many restarts.
_PRACTICE_LINKS = 10


@dataclass(frozen=True)
class TableEntry:
    id: str
    world: str | None
    title: str
    created: float
    #: How many tokens open it.
    browsers: int


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _code_digest(code: str) -> str:
    """Hashes a code however it was typed: in any case, with or without its dash."""
    return digest(re.sub(r"[\W_]", "", code).upper())


def new_table_id() -> str:
    return secrets.token_hex(4)


def issue_code(database: Connection, table: str | None = None) -> str:
    """Makes a pairing code. With no `table`, it opens the table of whichever world uses it."""
    signs = "".join(secrets.choice(_ALPHABET) for _ in range(8))
    now = time.time()
    database.execute("DELETE FROM codes WHERE expires <= ?", (now,))
    row = (_code_digest(signs), table, now + limits.CODE_SECONDS)
    database.execute("INSERT INTO codes VALUES (?, ?, ?)", row)
    return f"{signs[:4]}-{signs[4:]}"


def code_works(database: Connection, code: str) -> bool:
    query = "SELECT 1 FROM codes WHERE hash = ? AND expires > ?"
    return bool(database.execute(query, (_code_digest(code), time.time())).fetchone())


def redeem(database: Connection, code: str, world: str, title: str) -> str | None:
    """Uses up `code` and gives a token, or None if it does not work."""
    if not code_works(database, code):
        return None
    query = "SELECT table_id FROM codes WHERE hash = ?"
    (table,) = database.execute(query, (_code_digest(code),)).fetchone()
    database.execute("DELETE FROM codes WHERE hash = ?", (_code_digest(code),))
    if table is None:
        query = "SELECT id FROM tables WHERE world = ? ORDER BY rowid"
        (table,) = database.execute(query, (world,)).fetchone() or (new_table_id(),)
    return _admit(database, table, world, title)


def practice_token(database: Connection) -> str:
    """Makes a token for the range's link, and deletes all but the latest few."""
    token = _admit(database, PRACTICE, None, "")
    database.execute(
        """DELETE FROM tokens WHERE rowid IN (
            SELECT rowid FROM tokens WHERE table_id = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)""",
        (PRACTICE, _PRACTICE_LINKS),
    )
    return token


def _admit(database: Connection, table: str, world: str | None, title: str) -> str:
    token, now = secrets.token_urlsafe(32), time.time()
    database.execute(
        """INSERT INTO tables VALUES (?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET world = excluded.world, title = excluded.title""",
        (table, world, title, now),
    )
    database.execute("INSERT INTO tokens VALUES (?, ?, ?)", (digest(token), table, now))
    return token


def holder(database: Connection, hashed: str) -> tuple[str, str | None] | None:
    """Finds the table that a token opens, and that table's world."""
    query = "SELECT id, world FROM tokens JOIN tables ON id = table_id WHERE hash = ?"
    found: tuple[str, str | None] | None = database.execute(query, (hashed,)).fetchone()
    return found


def valid_tokens(database: Connection) -> set[str]:
    return {hashed for (hashed,) in database.execute("SELECT hash FROM tokens")}


def revoke(database: Connection, table: str) -> int:
    """Unpairs every browser of `table`, and says how many. Its history stays."""
    database.execute("DELETE FROM codes WHERE table_id = ?", (table,))
    return database.execute("DELETE FROM tokens WHERE table_id = ?", (table,)).rowcount


def tables(database: Connection) -> list[TableEntry]:
    query = """SELECT id, world, title, tables.created, count(hash)
        FROM tables LEFT JOIN tokens ON id = table_id GROUP BY id ORDER BY tables.rowid"""
    return [TableEntry(*row) for row in database.execute(query)]


def find_table(database: Connection, name: str) -> TableEntry:
    """Finds a table by its id, or by a world or title that no other table has."""
    every, wanted = tables(database), name.casefold()
    found = [table for table in every if table.id == wanted] or [
        table
        for table in every
        if wanted in (table.title.casefold(), (table.world or "").casefold())
    ]
    if len(found) != 1:
        raise failure("unknown", "table.several" if found else "table.unknown", name=name)
    return found[0]
