"""Brings the journal into line with a world that was restored from a backup."""

from collections.abc import Mapping
from sqlite3 import Connection

from bridge.journal import history
from bridge.logs import log


def cancel_lost(database: Connection, table: str, receipts: Mapping[str, str]) -> None:
    """Cancels what was played after each scene's last receipt, since the world does not have it.

    A cancelled action is not replayed, and a cancelled undo can be made again.
    """
    for scene, receipt in receipts.items():
        where = "table_id = ? AND scene = ? AND id = ?"
        last = history.numbers(database, where, table, scene, receipt) if receipt else [0]
        # A receipt that the journal does not have was trimmed, or came with a copy of a scene.
        later = history.applied_since(database, table, scene, last[0]) if last else []
        if first := next((record for record in later if record.inputs.receipted), None):
            query = """SELECT id FROM actions WHERE table_id = ? AND scene = ? AND number >= ?
                AND state IN ('applied', 'nothing')"""
            for (action,) in database.execute(query, (table, scene, first.number)).fetchall():
                history.close(database, table, action, "cancelled")
            log.warning("a scene went back to a backup", table=table, entry=first.number)
