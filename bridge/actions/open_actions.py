"""Tracks a table's unfinished actions, and which new requests each of them blocks."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bridge import limits
from bridge.actions import policy
from bridge.errors import failure
from bridge.journal.records import Record, State
from rules import Action


class _Reservation(NamedTuple):
    id: str
    state: State
    scene: str
    shooters: set[str]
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
        blocks_shooters = ordinary and record.state == "open"
        self._reservations[record.id] = _Reservation(
            id=record.id,
            state=record.state,
            scene=record.scene,
            shooters=policy.shooters(record.inputs.action) if blocks_shooters else set(),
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
        """Raises if one of the action's shooters already has an open action."""
        shooters = policy.shooters(action)
        if any(other.shooters & shooters for other in self._on(scene, action.id)):
            raise failure("busy", "busy")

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
