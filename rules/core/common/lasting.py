"""Facts that last for a number of rounds."""

from typing import Annotated, Any, Self

from pydantic import Field

from rules.core.facts import Timed
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter

#: For an armory's keys.
Duration = Annotated[int, Field(ge=1, le=100)]


class Lasting(Timed):
    """A fact that lasts some rounds. In a combat it is due once; outside one, on every turn."""

    #: The turns that it lasts after `due`.
    turns_more: int = 0

    def for_rounds(self, fight: AnyFight, holder: Fighter, rounds: int) -> Self:
        """Gives a copy that lasts `rounds` from now."""
        ahead = rounds if fight.clock else 1
        due = fight.deadline(holder, self.due.edge, ahead)
        return self.but(due=due, turns_more=rounds - ahead)

    def expire(self, fight: Any, holder: Any, name: str) -> None:
        if self.turns_more:
            fight.memory.remember(self.for_rounds(fight, holder, self.turns_more), holder, name)
        else:
            self.end(fight, holder, name)

    def end(self, fight: Any, holder: Any, name: str) -> None:
        """Runs once, after its last turn."""
