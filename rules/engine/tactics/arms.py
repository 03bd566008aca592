"""Adds up the harm that a token's weapons can do in one turn, as a share of the target."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rules.core import Mode
from rules.engine.tactics.forecasts import Forecast, Forecasts, Shot, Target
from rules.engine.tactics.terrain import FireLine

#: A turn's further attacks count for this much of its first: they are worse, or not needed.
_FURTHER = 0.6
#: How likely a foe is to get round a wall that is one stride off. It is less for a farther one.
_COMES_ROUND = 0.35
#: The most that this is for cover, and for a wall that stops every shot, which may be a long one.
_AT_MOST = (1, 0.6)
#: Hiding turns a foe's fire on a friend, or puts it off. So it leaves this much of cover's risk.
_LEFT_BY_HIDING = 0.7
#: The ranges, in squares, at which a weapon's best is looked for.
_RANGES = (12, 6, 3, 1)
#: In squares. An attack that carries farther is taken for a shot.
_LONGEST_REACH = 4

#: The id of each weapon that can be used, and how many attacks a turn that begins with it holds.
Loadout = tuple[tuple[str, int], ...]


class Way(NamedTuple):
    """A way to attack."""

    weapon: str
    mode: Mode
    attacks: int


def over_a_turn(worth: float, attacks: int) -> float:
    return worth * (1 + _FURTHER * (attacks - 1)) if attacks else 0


class Arms:
    """The ways in which one kind of token can attack, with one loadout and these statuses.

    With no loadout, it has all that it carries and a whole turn.
    """

    def __init__(
        self, forecasts: Forecasts, kind: str, loadout: Loadout | None, statuses: frozenset[str]
    ) -> None:
        self._forecasts, self._kind, self._statuses = forecasts, kind, statuses
        self.ways = [
            Way(weapon, mode, attacks)
            for weapon, attacks in (forecasts.attacks(kind).items() if loadout is None else loadout)
            for mode in (forecasts.modes(kind, weapon).values() if attacks else ())
            if not mode.friends
        ]
        self.most_attacks = max((way.attacks for way in self.ways), default=0)
        self.shots, self.harm = cache(self._find_shots), cache(self._find_harm)
        self.threat, self.at_best = cache(self._find_threat), cache(self._find_best)
        self.best_range, self.reach = cache(self._find_best_range), cache(self._find_reach)

    def _find_shots(
        self, kind: str, squares: int, covered: bool, most: int | None
    ) -> list[tuple[Way, Forecast, int]]:
        """Lists each way that reaches, with its odds and how often it can be fired.

        `most` is what a walk leaves of the turn's attacks, or None if it has cost nothing.
        """
        return list(self._reaching(kind, squares, covered, most))

    def _reaching(
        self, kind: str, squares: int, covered: bool, most: int | None
    ) -> Iterator[tuple[Way, Forecast, int]]:
        forecasts, statuses = self._forecasts, self._statuses
        for way in self.ways:
            odds = forecasts.of(Shot(self._kind, way.weapon, way.mode.id, kind), squares, covered)
            if odds is None or (statuses and not forecasts.allows(odds, statuses, False)):
                continue
            if not self.takes_the_turn(odds):
                yield way, odds, way.attacks if most is None else min(way.attacks, most)
            elif most is None:
                yield way, odds, 1

    def takes_the_turn(self, odds: Forecast) -> bool:
        """Whether a shot leaves no time for a walk."""
        costs = self._forecasts.stride(self._kind).attacks is not None
        return costs and not self._forecasts.allows(odds, frozenset(), True)

    def _find_harm(self, target: Target, squares: int, covered: bool, most: int | None) -> float:
        shots = self.shots(target.kind, squares, covered, most)
        return max((over_a_turn(odds.worth(target), n) for _, odds, n in shots), default=0)

    def _find_threat(self, target: Target, line: FireLine) -> float:
        """Gives the harm of its next turn, in which it may also walk closer, or round the cover."""
        stride = self._forecasts.stride(self._kind)
        if line.blocked:
            standing = _LEFT_BY_HIDING * self.threat(target, FireLine(line.squares, True, False))
        else:
            standing = self.harm(target, line.squares, line.covered, None)
        if not stride.squares:
            return standing
        closer = max(line.squares - stride.squares, 1)
        ahead = 0 if line.blocked else self.harm(target, closer, line.covered, stride.attacks)
        comes_round = min(_COMES_ROUND * stride.squares / line.squares, _AT_MOST[line.blocked])
        flanking = self.harm(target, closer, False, stride.attacks)
        return max(standing, ahead + comes_round * (flanking - ahead))

    def _find_reach(self, target: Target) -> int:
        """Gives how many squares it reaches if it has only blows to deal, and otherwise 0."""
        if any(self.harm(target, n, False, None) for n in _RANGES if n > _LONGEST_REACH):
            return 0
        ranges = range(_LONGEST_REACH, 0, -1)
        return next((squares for squares in ranges if self.harm(target, squares, False, 1)), 0)

    def _find_best(self, target: Target) -> tuple[float, int]:
        """Gives its harm at its best range in the open, and that range."""
        return max((self.harm(target, squares, False, None), squares) for squares in _RANGES)

    def _find_best_range(self, target: Target, now: int, walk: int) -> int:
        """Picks the best range within a walk of `now`, and of equal ones the nearest to it."""
        ranges = range(max(now - walk, 1), now + walk + 1)
        return max(ranges, key=lambda n: (self.harm(target, n, False, 1), -abs(n - now)))
