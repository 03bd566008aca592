"""Finds how each action stands after the undos and corrections since."""

import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from sqlite3 import Connection

from bridge.errors import failure
from bridge.journal import history
from bridge.journal.history import DamagedEntry
from bridge.journal.packing import unpack
from bridge.journal.records import LatestResult, Record, RevisedResult
from bridge.protocol.replies import RevisedState
from rules import Outcome
from rules.engine.replay import Settled


@dataclass(frozen=True)
class CurrentResult:
    """One action's result, as the revisions since have left it."""

    #: None if it stands as it was first played.
    state: RevisedState | None
    result: Settled
    #: The outcomes whose cards tell of it: its own, then each correction of it.
    cards: tuple[str, ...]


def original(database: Connection, record: Record) -> Record:
    """Finds the action that `record` is, or corrects."""
    if record.inputs.kind != "amend":
        return record
    return required(database, record.table, record.inputs.action.id)


def current(database: Connection, record: Record, besides: str = "") -> CurrentResult:
    """Finds how an ordinary action stands, ignoring the revision named `besides`."""
    cards, latest = [record.id], record
    state: RevisedState | None = None
    while latest.undone_by not in (None, besides):
        later = history.find(database, record.table, latest.undone_by or "")
        if not later or later.inputs.kind != "amend" or later.inputs.action.id != record.id:
            return CurrentResult("undone", None, tuple(cards))
        cards.append(later.id)
        latest, state = later, "corrected"
    query = """SELECT result FROM revised WHERE table_id = ? AND action = ? AND revision != ?
        ORDER BY number DESC LIMIT 1"""
    if row := database.execute(query, (record.table, record.id, besides)).fetchone():
        revised = _revised(record, row[0])
        return CurrentResult(revised.state, revised.result, tuple(cards))
    result = latest.result if isinstance(latest.result, Outcome) else None
    return CurrentResult(state, result, tuple(cards))


def last_outcome(database: Connection, record: Record) -> Outcome | None:
    """Finds the latest outcome that a revision gave an action, even if it was undone since."""
    query = "SELECT result FROM revised WHERE table_id = ? AND action = ? ORDER BY number DESC"
    rows = database.execute(query, (record.table, record.id)).fetchall()
    results = (_revised(record, packed).result for (packed,) in rows)
    return next((result for result in results if isinstance(result, Outcome)), None)


def _revised(record: Record, packed: bytes) -> RevisedResult:
    try:
        return unpack(RevisedResult, packed)
    except (ValueError, zlib.error):
        raise DamagedEntry(record.number) from None


def effective(
    database: Connection, table: str, scene: str, combat: str | None
) -> list[tuple[Record, Outcome]]:
    """Lists the actions of one combat, oldest first, each with its outcome as it now stands.

    Undone, void and damaged ones are left out, and so are the undos and corrections themselves.
    With no `combat`, they are the actions taken outside any.
    """
    where = f"""table_id = ? AND scene = ? AND combat IS ?
        AND (state = 'applied' OR {history.WAS_REVISED})"""
    records = history.read_all(database, where, table, scene, combat, on_damage=history.skip)
    standing = []
    for record in (each for each in records if each.inputs.kind == "act"):
        with suppress(DamagedEntry):
            if isinstance(result := current(database, record).result, Outcome):
                standing.append((record, result))
    return standing


def as_it_stands(database: Connection, record: Record) -> tuple[Record, RevisedState | None]:
    """Gives an entry its latest result, for a listing.

    An action that was itself undone or corrected is left as it was, since that has its own entry.
    """
    if record.inputs.kind != "act" or record.undone_by:
        return record, None
    now = current(database, record)
    if isinstance(now.result, Outcome):
        record = replace(record, latest=LatestResult(result=now.result))
    return record, now.state


def required(database: Connection, table: str, action: str) -> Record:
    """Finds an entry that a later one refers to, or raises if it was trimmed."""
    if record := history.find(database, table, action):
        return record
    raise failure("limit", "replay.trimmed")
