"""Names the actions of a turn that is played for the GM, and finds them in the journal.

The ids follow from the turn. So whoever sends a step, and however often, it is one action.
"""

import hashlib
from sqlite3 import Connection

from bridge.errors import failure
from bridge.journal import history, revisions
from bridge.journal.records import Record
from bridge.protocol.requests import Act
from rules import Outcome, Snapshot


def moment_of(snapshot: Snapshot) -> str:
    """Names whose turn the clock shows. Cards show ids to players, so it is a hash."""
    clock = snapshot.clock
    token = (clock and clock.active) or ""
    when = clock and (clock.combat, clock.round, token, clock.turns_begun(token))
    return f"played-{_hashed((snapshot.scene, when))}"


def turn_name(snapshot: Snapshot, before: str) -> str:
    """Names the turn that began after the action `before`. If the tracker returns, it is new."""
    return moment_of(snapshot) + _hashed(before)


def _hashed(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


def standing(database: Connection, record: Record) -> Outcome | None:
    """Gives the outcome of an action that was played, unless it has since been undone or voided."""
    played = record.inputs.kind == "act" and record.state in ("applied", "nothing")
    result = played and revisions.current(database, record).result
    return result if isinstance(result, Outcome) else None


def check(request: Act) -> None:
    """Raises unless a step is the GM's, and belongs to the turn that is running."""
    if not request.played:
        return
    action, turn = request.action, request.played.turn
    if action.from_player:
        raise failure("bad_request", "player_rulings")
    if not (turn.startswith(moment_of(request.snapshot)) and action.id.startswith(f"{turn}-")):
        raise failure("bad_request", "plan.stale")


def undone_with(database: Connection, action: Record) -> list[Record]:
    """Lists what an undo of `action` takes back, oldest first: itself, or its whole turn."""
    if not action.inputs.played:
        return [action]
    where = "table_id = ?1 AND id > ?2 || '-' AND id < ?2 || '.'"
    steps = list(history.read_all(database, where, action.table, action.inputs.played.turn))
    if any(step.state in ("open", "offered") for step in steps):
        raise failure("busy", "plan.unfinished")
    applied = (step for step in steps if step.state == "applied")
    return [step for step in applied if revisions.current(database, step).result is not None]
