"""How each action stands after the undos and corrections since."""

import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from sqlite3 import Connection

from bridge.errors import failure
from bridge.journal import history
from bridge.journal.history import DamagedEntry
from bridge.journal.packing import unpacked
from bridge.journal.records import LatestResult, Record, RevisedResult
from bridge.protocol.replies import Standing
from rules import Outcome
from rules.engine.replay import Settled


@dataclass(frozen=True)
class Status:
    """Where one action stands."""

    #: None if it stands as it was first played.
    state: Standing | None
    result: Settled
    #: The outcomes whose cards tell of it: its own, then each correction of it.
    cards: tuple[str, ...]


def original(database: Connection, record: Record) -> Record:
    """The action that `record` is, or corrects."""
    if record.inputs.kind != "amend":
        return record
    return required(database, record.table, record.inputs.action.id)


def status(database: Connection, record: Record, besides: str = "") -> Status:
    """The status of an ordinary action, ignoring the revision named `besides`."""
    cards, latest = [record.id], record
    state: Standing | None = None
    while latest.undone_by not in (None, besides):
        later = history.find(database, record.table, latest.undone_by or "")
        if not later or later.inputs.kind != "amend" or later.inputs.action.id != record.id:
            return Status("undone", None, tuple(cards))
        cards.append(later.id)
        latest, state = later, "corrected"
    query = """SELECT result FROM revised WHERE table_id = ? AND action = ? AND revision != ?
        ORDER BY number DESC LIMIT 1"""
    if row := database.execute(query, (record.table, record.id, besides)).fetchone():
        revised = _revised(record, row[0])
        return Status(revised.state, revised.result, tuple(cards))
    result = latest.result if isinstance(latest.result, Outcome) else None
    return Status(state, result, tuple(cards))


def last_outcome(database: Connection, record: Record) -> Outcome | None:
    """The latest outcome that a revision gave an ordinary action, even if it was undone since."""
    query = "SELECT result FROM revised WHERE table_id = ? AND action = ? ORDER BY number DESC"
    rows = database.execute(query, (record.table, record.id)).fetchall()
    results = (_revised(record, packed).result for (packed,) in rows)
    return next((result for result in results if isinstance(result, Outcome)), None)


def _revised(record: Record, packed: bytes) -> RevisedResult:
    try:
        return unpacked(RevisedResult, packed)
    except (ValueError, zlib.error):
        raise DamagedEntry(record.number) from None


def effective(
    database: Connection, table: str, scene: str, combat: str | None
) -> list[tuple[Record, Outcome]]:
    """The actions of one combat, oldest first, each with its outcome as it now stands.

    Undone, void and damaged ones are left out, and so are the undos and corrections themselves.
    With no `combat`, they are the actions taken outside any.
    """
    where = """table_id = ? AND scene = ? AND combat IS ? AND (state = 'applied' OR EXISTS (
            SELECT 1 FROM revised WHERE revised.table_id = actions.table_id AND action = id))
        ORDER BY number"""
    wanted = history.numbers(database, where, table, scene, combat)
    records = history.read_all(database, wanted, on_damage=lambda damage: None)
    standing = []
    for record in (each for each in records if each.inputs.kind == "act"):
        with suppress(DamagedEntry):
            if isinstance(result := status(database, record).result, Outcome):
                standing.append((record, result))
    return standing


def as_it_stands(database: Connection, record: Record) -> tuple[Record, Standing | None]:
    """For a listing. A correction has its own entry, so what it replaced is left as it was."""
    if record.inputs.kind != "act" or record.undone_by:
        return record, None
    now = status(database, record)
    if isinstance(now.result, Outcome):
        record = replace(record, latest=LatestResult(result=now.result))
    return record, now.state


def required(database: Connection, table: str, action: str) -> Record:
    """An entry that a later one refers to."""
    if record := history.find(database, table, action):
        return record
    raise failure("limit", "replay.trimmed")
