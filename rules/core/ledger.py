"""The changes that one resolution has made so far, and the effects that they add up to."""

from collections.abc import Mapping

from rules.core.facts import Fact
from rules.core.model import Point
from rules.core.scene.effects import Effect
from rules.core.scene.snapshot import Snapshot, Token
from rules.core.slots import SCENE, Change, Changes, Slot, Slots, owner_of


class ActorState:
    """What one actor holds now. Tokens that share an actor share this."""

    def __init__(self, token: Token) -> None:
        self.token = token
        self.statuses = set(token.statuses)
        self.facts = dict(token.facts or {})
        self.guns = token.carried()
        #: Each resource that a rule has written: its first value, and its value now.
        self.resources: dict[str, tuple[int, int]] = {}


class Ledger:
    def __init__(self, snapshot: Snapshot, kinds: Mapping[str, type[Fact]]) -> None:
        self._snapshot, self._kinds = snapshot, kinds
        self._states: dict[str, ActorState] = {}
        self.grid = snapshot.grid
        self.facts = dict(snapshot.facts)
        self.doors, self.wear = dict(snapshot.doors), dict(snapshot.wear)
        self.moves: dict[str, Point] = {}

    def of(self, token: Token) -> ActorState:
        if (owner := owner_of(token)) not in self._states:
            self._states[owner] = ActorState(token)
        return self._states[owner]

    def used(self) -> tuple[str, ...]:
        """Names a token of each actor whose state a rule has read or written."""
        return tuple(held.token.id for held in self._states.values())

    def effects(self) -> tuple[Effect, ...]:
        table = Slots(self._snapshot, named=(held.token for held in self._states.values()))
        changes: Changes = {}
        for owner, held in self._states.items():
            for name, (before, after) in held.resources.items():
                floor = (held.token.floors or {}).get(name, after)
                changes[Slot("resource", owner, name)] = Change(before, max(after, floor))
            changes |= table.differences("fact", owner, held.facts)
            changes |= table.differences("gun", owner, held.guns)
            changes |= table.differences("status", owner, dict.fromkeys(held.statuses, True))
        changes |= table.differences("fact", SCENE, self.facts)
        changes |= table.differences("door", SCENE, self.doors)
        changes |= table.differences("wear", SCENE, self.wear)
        for token, position in self.moves.items():
            changes |= table.differences("position", token, {"": position})
        return table.effects(changes, self._kinds)
