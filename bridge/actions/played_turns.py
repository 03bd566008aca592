"""Names the actions of a turn that is played for the GM, and finds them in the journal.

The ids follow from the turn. So whoever sends a step, and however often, it is one action.
"""

import hashlib
from sqlite3 import Connection

from bridge.errors import failure
from bridge.journal import history, revisions
from bridge.journal.records import Record
from bridge.protocol.requests import Act
from rules import Snapshot


def turn_of(snapshot: Snapshot) -> str:
    """Names the current turn. Cards show ids to players, so it says nothing of the token."""
    clock = snapshot.clock
    when = clock and (
        clock.combat,
        clock.round,
        clock.active,
        clock.turns_begun(clock.active or ""),
    )
    return "played-" + hashlib.sha256(repr((snapshot.scene, when)).encode()).hexdigest()[:20]


def steps(database: Connection, table: str, turn: str) -> list[Record]:
    """Reads a turn's actions, oldest first. A failed one's id is used again, for its dice."""
    where = "table_id = ?1 AND id > ?2 || '-' AND id < ?2 || '.' AND state != 'failed'"
    return list(history.read_all(database, where, table, turn))


def stands(database: Connection, record: Record) -> bool:
    """Whether an action has been played, and not undone."""
    played = record.state in ("applied", "nothing")
    return played and revisions.current(database, record).result is not None


def check(request: Act) -> None:
    """Raises unless a step is the GM's, and belongs to the turn that is running."""
    if not request.played:
        return
    action, turn = request.action, turn_of(request.snapshot)
    if action.from_player:
        raise failure("bad_request", "player_rulings")
    if not (request.played.turn == turn and action.id.startswith(f"{turn}-")):
        raise failure("bad_request", "plan.stale")


def undone_with(database: Connection, action: Record) -> list[Record]:
    """Lists what an undo of `action` takes back, oldest first: itself, or its whole turn."""
    if not action.inputs.played:
        return [action]
    turn = steps(database, action.table, action.inputs.played.turn)
    if any(step.state in ("open", "offered") for step in turn):
        raise failure("busy", "plan.unfinished")
    return [step for step in turn if stands(database, step)]
