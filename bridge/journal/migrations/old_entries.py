"""Reads entries as formats 1 and 2 stored them, and completes format 1's undos and corrections."""

import zlib
from sqlite3 import Connection

import msgpack
from pydantic_core import from_json

from bridge.journal.migrations.steps import Data, packed, skipping_damage


def read(stored: bytes) -> Data:
    """Unpacks one stored part.

    Format 1 stored plain JSON. Format 2 compressed it, and stored a snapshot either with each
    token on a line of its own, or as the msgpack request that brought it.
    """
    content = stored if stored[:1] == b"{" else zlib.decompress(stored)
    if content[:1] != b"{":
        scene: Data = msgpack.unpackb(content, unicode_errors="replace")["snapshot"]
        return scene | {"walls": {"digest": scene.get("walls", {}).get("digest", "")}}
    first, *tokens = map(from_json, content.split(b"\n"))
    return dict(first, tokens=tokens) if tokens else dict(first)


def complete_revisions(database: Connection) -> None:
    """Stores what each undo and correction of format 1 decided, and each correction's result.

    Format 1 named only the outcomes that were taken back.
    """
    query = """SELECT table_id, CAST(inputs AS BLOB), CAST(result AS BLOB), state
        FROM actions WHERE number = ?"""
    for (number,) in database.execute("SELECT number FROM actions WHERE old_format").fetchall():
        with skipping_damage("actions", number):
            table, stored, latest, state = database.execute(query, (number,)).fetchone()
            if (inputs := read(stored))["kind"] == "act":
                continue
            inputs["revision"] = _revision(database, table, inputs)
            change = "UPDATE actions SET inputs = ? WHERE number = ?"
            database.execute(change, (packed(inputs), number))
            if inputs["kind"] == "amend" and state in ("offered", "applied"):
                _store_corrected(database, number, inputs, read(latest)["result"])


def _revision(database: Connection, table: str, inputs: Data) -> Data:
    earlier = [_taken_back(database, table, each["id"]) for each in inputs["reverses"]]
    actions = [action for action, _ in earlier]
    if inputs["kind"] == "undo":
        return {"target": actions[0], "undone": actions}
    target, rulings = inputs["action"]["id"], inputs["rulings"]
    # A null call lifts the ruling that the corrected outcome had.
    calls = dict.fromkeys(earlier[0][1]) | rulings["calls"]
    amendment = {"answers": rulings["answers"], "calls": calls}
    return {"target": target, "undone": actions[1:], "amendments": {target: amendment}}


def _taken_back(database: Connection, table: str, outcome: str) -> tuple[str, Data]:
    """Gives the id of the action that `outcome` is or corrects, and the GM's rulings on it.

    An entry that is trimmed or damaged stands for itself. No replay runs over it.
    """
    query = "SELECT number, CAST(inputs AS BLOB) FROM actions WHERE table_id = ? AND id = ?"
    for number, stored in database.execute(query, (table, outcome)).fetchall():
        with skipping_damage("actions", number):
            inputs = read(stored)
            return inputs["action"]["id"], inputs["rulings"]["calls"]
    return outcome, {}


def _store_corrected(database: Connection, number: int, inputs: Data, outcome: Data) -> None:
    """Stores the corrected action's whole result. A correction's own effects are only a change."""
    effects = inputs["reverses"][0]["effects"] + outcome["effects"]
    revised = packed({"state": "corrected", "result": outcome | {"effects": effects}})
    # A negative number puts it before the results that revisions of format 2 gave the action.
    database.execute(
        """INSERT INTO revised SELECT number - (1 << 62), table_id, ?, id, ?
            FROM actions WHERE number = ?""",
        (inputs["action"]["id"], revised, number),
    )
