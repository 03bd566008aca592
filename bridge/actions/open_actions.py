"""What a table's unfinished actions keep others from doing. The journal has the same facts."""

from collections.abc import Iterable
from dataclasses import dataclass

from bridge import limits
from bridge.actions import policy
from bridge.errors import failure
from bridge.journal.records import Record, State
from rules import Action


@dataclass(frozen=True)
class _Reservation:
    state: State
    scene: str
    shooters: set[str]
    settling: tuple[str, ...]
    reverses: set[str]


class OpenActions:
    def __init__(self, records: Iterable[Record]) -> None:
        self._reservations: dict[str, _Reservation] = {}
        for record in records:
            self.note(record)

    def note(self, record: Record) -> None:
        if record.state not in ("open", "offered"):
            self.drop(record.id)
            return
        self._reservations[record.id] = _Reservation(
            state=record.state,
            scene=record.scene.snapshot.scene,
            shooters=policy.shooters(record.inputs.action) if record.state == "open" else set(),
            settling=record.result.settling,
            reverses={earlier.id for earlier in record.inputs.reverses},
        )

    def drop(self, action: str) -> None:
        self._reservations.pop(action, None)

    def state(self, action: str) -> State | None:
        return self._reservations[action].state if action in self._reservations else None

    def held(self, scene: str, besides: str) -> tuple[str, ...]:
        """The deadlines that other actions are settling. Settled again, they would roll twice."""
        others = (
            reservation for name, reservation in self._reservations.items() if name != besides
        )
        return tuple(
            scope
            for reservation in others
            if reservation.scene == scene
            for scope in reservation.settling
        )

    def check_free(self, action: Action, scene: str) -> None:
        shooters = policy.shooters(action)
        if any(c.scene == scene and c.shooters & shooters for c in self._reservations.values()):
            raise failure("busy", "busy")

    def check_untouched(self, outcome: str) -> None:
        if any(outcome in reservation.reverses for reservation in self._reservations.values()):
            raise failure("busy", "correcting")

    def check_room(self, state: State) -> None:
        if (
            sum(reservation.state == state for reservation in self._reservations.values())
            >= limits.OPEN_PROMPTS
        ):
            name = "prompts" if state == "open" else "outcomes"
            raise limits.exceeded(name, limits.OPEN_PROMPTS)
