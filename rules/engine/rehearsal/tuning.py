"""Finds how many of one kind of foe bring a fight into a band of difficulty.

It bisects the count, on the assumption that more foes never make a fight easier. A few fights
tell which way to go. More go only to a count that may be the answer, while its band is in doubt.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pydantic import Field

from rules.core.model import Id, Model
from rules.engine.rehearsal.difficulty import BANDS, Difficulty, difficulty_of, interval
from rules.engine.rehearsal.results import Figures

#: A count's fights double from the first of these to the second.
_FIRST_FIGHTS, _MOST_FIGHTS = 20, 320


class Goal(Model):
    kind: Id = Field(description="Any token of a kind that is not on the players' side.")
    band: Difficulty = "hard"


class Advice(Model):
    count: int
    fit: Literal["inside", "borderline", "easier", "harder", "early", "none"] = Field(
        description="`borderline`: in the band, within the margin of error of its edge. `easier`:"
        " no count is in it, and this is the most that stay below. `harder`: even the fewest are"
        " above it. `early`: there are too few fights to tell. `none`: the fight has no difficulty,"
        " or the kind takes no part."
    )


class Trial(NamedTuple):
    count_of_kind: int
    #: In all, with those that it has had.
    fights: int


@dataclass(frozen=True)
class Search:
    """Reads the figures of the counts that have been tried. The scene's own count comes first."""

    band: Difficulty
    #: The most of the kind that there is room for. It is 0 for a kind that takes no part.
    most: int
    #: No count gets more fights than this.
    fights: int

    def next_trial(self, tried: Mapping[int, Figures]) -> Trial | None:
        """Gives the count to fight next, or None once the advice is known."""
        if self._hindrance(tried):
            return None
        low, high, most_fights = 0, self.most, min(self.fights, _MOST_FIGHTS)
        doubts: dict[int, Trial] = {}
        for place, (count, figures) in enumerate(tried.items()):
            least, likely, most = self._bands_off(figures)
            if least == most == 0:
                if not place or self.band != BANDS[-1]:
                    return None
                # The hardest band has no upper end, so the fewest that reach it are sought.
                high = min(high, count - 1)
                continue
            if least <= 0 <= most and figures.fights < most_fights:
                doubts[count] = Trial(count, min(figures.fights * 2, most_fights))
                if likely == 0:
                    return doubts[count]
            # One that may be above the band, and is not likely to be below it, counts as too many.
            if most > 0 and likely >= 0:
                high = min(high, count - 1)
            else:
                low = max(low, count + 1)
        if low > high:  # The band lies between two counts, unless one of those was misjudged.
            return doubts.get(low - 1) or doubts.get(high + 1)
        middle = (low + high + 1) // 2
        doubled = max(2 * (low - 1), low)  # Crowds are slow to fight, so the count grows by steps.
        return Trial(min(middle, doubled) if low else middle, min(_FIRST_FIGHTS, most_fights))

    def advice(self, tried: Mapping[int, Figures]) -> Advice:
        """Picks a count that is surely in the band, or else errs on the side of too few."""
        if fit := self._hindrance(tried):
            return Advice(count=next(iter(tried)), fit=fit)
        rated = {n: self._bands_off(figures) for n, figures in tried.items() if figures.difficulty}
        if sure := [count for count, off in rated.items() if off == (0, 0, 0)]:
            return Advice(count=min(sure), fit="inside")
        if inside := [count for count, (_, likely, _) in rated.items() if likely == 0]:
            return Advice(count=min(inside), fit="borderline")
        if easier := [count for count, (_, likely, _) in rated.items() if likely < 0]:
            return Advice(count=max(easier), fit="easier")
        return Advice(count=min(rated), fit="harder")

    def _hindrance(self, tried: Mapping[int, Figures]) -> Literal["early", "none"] | None:
        """Says why the scene cannot be tuned, if it cannot."""
        scene = next(iter(tried.values()))
        if self.most and scene.verdict == "early":
            return "early"
        return None if self.most and scene.difficulty else "none"

    def _bands_off(self, figures: Figures) -> tuple[int, int, int]:
        """Counts how many bands above the wanted one a fight is: at least, likely, and at most."""
        if figures.difficulty is None:
            return -1, -1, -1
        shares = figures.loses[figures.party], figures.any_down[figures.party]
        lows, highs = zip(*(interval(share, figures.fights) for share in shares), strict=True)
        wanted = BANDS.index(self.band)
        least, likely, most = (BANDS.index(difficulty_of(*at)) for at in (lows, shares, highs))
        return least - wanted, likely - wanted, most - wanted
