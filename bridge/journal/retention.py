"""Trims old entries from the journal."""

import time
from sqlite3 import Connection

from bridge import limits
from bridge.journal.access import PRACTICE
from bridge.journal.writer import Journal
from bridge.logs import log

_DAY = 24 * 3600
#: Entries go a few at a time, so that no shot waits long for its commit.
_BATCH = 200


async def trim(journal: Journal, days: int) -> int:
    """Deletes what is older than `days`, and says how many entries that was. 0 keeps all."""
    if not days:
        return 0
    before = time.time() - days * _DAY
    old = await journal.in_thread(lambda: _old_entries(journal.reader, before), slow=True)
    for start in range(0, len(old), _BATCH):
        await journal.write(_forget, old[start : start + _BATCH])
    if old:
        log.info("old entries trimmed from the journal", count=len(old), keep_days=days)
    return len(old)


def _old_entries(database: Connection, before: float) -> list[int]:
    """Finds what to trim. A table's newest entries stay, in case the clock has jumped ahead."""
    query = """SELECT number FROM (
            SELECT number, table_id, time, state,
                row_number() OVER (PARTITION BY table_id ORDER BY number DESC) AS place
            FROM actions)
        WHERE time < ? AND (table_id GLOB ? OR (place > ? AND state NOT IN ('open', 'offered')))"""
    values = (before, f"{PRACTICE}/*", limits.NEWEST_ENTRIES)
    return [number for (number,) in database.execute(query, values)]


def _forget(database: Connection, numbers: list[int]) -> None:
    """Deletes entries, and notes how far each scene was trimmed so that no replay crosses a gap."""
    chosen = f"FROM actions WHERE number IN ({', '.join('?' * len(numbers))})"
    database.execute(
        f"""INSERT INTO trimmed SELECT table_id, scene, max(number) {chosen}
            AND table_id NOT GLOB ? GROUP BY table_id, scene
        ON CONFLICT (table_id, scene) DO UPDATE SET through = max(through, excluded.through)""",
        (*numbers, f"{PRACTICE}/*"),
    )
    database.execute(
        f"DELETE FROM revised WHERE (table_id, action) IN (SELECT table_id, id {chosen})", numbers
    )
    database.execute(f"DELETE {chosen}", numbers)


def trimmed_through(database: Connection, table: str, scene: str) -> int:
    """Returns the highest number among the scene's entries that were trimmed, or 0."""
    query = "SELECT through FROM trimmed WHERE table_id = ? AND scene = ?"
    (through,) = database.execute(query, (table, scene)).fetchone() or (0,)
    return int(through)


def forget_unused(database: Connection) -> None:
    """Deletes the walls and bases that no entry refers to.

    Call it only while no table is playing: a record that is being saved may need them.
    """
    database.execute(
        """DELETE FROM walls WHERE hash NOT IN (
            SELECT walls FROM actions WHERE walls IS NOT NULL
            UNION SELECT then_walls FROM actions WHERE then_walls IS NOT NULL)"""
    )
    database.execute(
        "DELETE FROM bases WHERE hash NOT IN (SELECT base FROM actions WHERE base IS NOT NULL)"
    )
