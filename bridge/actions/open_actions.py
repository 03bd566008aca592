"""Tracks a table's unfinished actions, and which new requests each of them blocks."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bridge import limits
from bridge.actions import policy
from bridge.errors import failure
from bridge.journal.records import Record, State
from rules import Action
from rules.engine.deadlines import holder_of
from rules.engine.open_action import acting


class _Reservation(NamedTuple):
    id: str
    state: State
    scene: str
    verb: str
    #: The tokens whose action it is, while it is open.
    acting: set[str]
    settling: tuple[str, ...]
    is_revision: bool


class OpenActions:
    def __init__(self, records: Iterable[Record]) -> None:
        self._reservations: dict[str, _Reservation] = {}
        for record in records:
            self.note(record)

    def note(self, record: Record) -> None:
        """Takes in a record that was just committed."""
        self.drop(record.id)
        if record.state not in ("open", "offered"):
            return
        ordinary = record.inputs.kind == "act"
        action, waits = record.inputs.action, ordinary and record.state == "open"
        self._reservations[record.id] = _Reservation(
            id=record.id,
            state=record.state,
            scene=record.scene,
            verb=action.do,
            acting=acting(action) if waits else set(),
            settling=record.result.settling if ordinary else (),
            is_revision=not ordinary,
        )

    def drop(self, action: str) -> None:
        self._reservations.pop(action, None)

    def ids(self, *states: State) -> set[str]:
        return {each.id for each in self._reservations.values() if each.state in states}

    def is_revision(self, action: str) -> bool:
        return action in self._reservations and self._reservations[action].is_revision

    def held(self, scene: str, besides: str) -> tuple[str, ...]:
        """Lists the deadlines that other open actions are settling. Each must roll only once."""
        return tuple(scope for other in self._on(scene, besides) for scope in other.settling)

    def unacknowledged(self, scene: str, besides: str) -> tuple[str, ...]:
        return tuple(other.id for other in self._on(scene, besides) if other.state == "offered")

    def check_free(self, action: Action, scene: str) -> None:
        """Raises if an open action may yet spend the turn of a token that acts, or drop it.

        That is the token's own action or move, or whatever is settling one of its deadlines.
        """
        tokens = set() if action.do in policy.REPORTS else acting(action)
        for other in self._on(scene, action.id):
            if other.acting & tokens and other.verb not in policy.REPORTS:
                raise failure("busy", "busy")
            if other.state == "open" and tokens & {*other.acting, *map(holder_of, other.settling)}:
                raise failure("busy", "busy_report")

    def walks(self, action: Action, scene: str) -> list[str]:
        """Lists the open moves that `action` may continue, if it is a move too."""
        others = self._on(scene, action.id) if action.do == "move" else ()
        return [other.id for other in others if other.verb == "move" and action.by in other.acting]

    def check_settled(self, scene: str, besides: str) -> None:
        """Raises if the scene has an unacknowledged outcome, or another open revision."""
        if self.unacknowledged(scene, besides):
            raise failure("busy", "replay.unacknowledged")
        if any(other.is_revision for other in self._on(scene, besides)):
            raise failure("busy", "replay.another")

    def check_room(self, state: State) -> None:
        if len(self.ids(state)) >= limits.OPEN_PROMPTS:
            name = "prompts" if state == "open" else "outcomes"
            raise limits.exceeded(name, limits.OPEN_PROMPTS)

    def _on(self, scene: str, besides: str) -> Iterator[_Reservation]:
        every = self._reservations.values()
        return (each for each in every if each.scene == scene and each.id != besides)
