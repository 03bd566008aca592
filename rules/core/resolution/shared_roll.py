"""A roll that is made once for everyone in an area."""

from collections.abc import Callable

from rules.core.fighter import Fighter
from rules.core.outcome.trace import Line


class SharedRoll:
    """A roll that is made when it first reaches someone, but is listed above all the victims."""

    def __init__(self, trace: list[Line], roll: Callable[[], int]) -> None:
        self._trace, self._roll, self._place = trace, roll, len(trace)
        self._total: int | None = None
        self._lines: list[Line] = []

    def reaching(self, victim: Fighter) -> int:
        """Gives the total. Call it outside the victim's scope, so the dice keep one label."""
        trace, place = self._trace, self._place
        if self._total is None:
            end = len(trace)
            self._total = self._roll()
            self._lines = trace[end:]
            del trace[end:]
            # Dice that only a hidden token takes would tell the players that it is there.
            trace[place:place] = [line.but(about=(*line.about, victim.id)) for line in self._lines]
        if not victim.token.hidden:
            trace[place : place + len(self._lines)] = self._lines
        return self._total
