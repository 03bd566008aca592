"""Finds the tokens that would stand idle through a whole fight, so that a verdict can name them."""

import math
from typing import Literal

from rules.core import Point
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.scene.snapshot import Settings, Snapshot
from rules.engine.looking import look_at
from rules.engine.tactics import fighting
from rules.engine.tactics.terrain import MOST_SQUARES, Frame, Terrain

#: It has no attack, or it could neither attack nor be attacked wherever anyone walked.
Idleness = Literal["unarmed", "cut_off"]


def idle_in(snapshot: Snapshot, settings: Settings) -> dict[str, Idleness]:
    fight = look_at(snapshot, settings)
    up = fighting(fight)
    armed, spaces = [who for who in up if fight.carried(who)], _Spaces(fight, snapshot)
    idle: dict[str, Idleness] = {}
    for who in up:
        foes = [other for other in armed if not other.allied_with(who)]
        if who not in armed:
            idle[who.id] = "unarmed"
        elif foes and not spaces.joins(who, foes):
            idle[who.id] = "cut_off"
    return idle


def without(snapshot: Snapshot, tokens: set[str]) -> Snapshot:
    """Takes tokens off the scene. Their places in the turn order stay, empty."""
    if clock := snapshot.clock:
        clock = clock.but(order=tuple("" if token in tokens else token for token in clock.order))
    return snapshot.but(tokens=tuple(t for t in snapshot.tokens if t.id not in tokens), clock=clock)


class _Spaces:
    """The parts of the map that solid walls and locked or secret doors keep apart."""

    def __init__(self, fight: AnyFight, snapshot: Snapshot) -> None:
        self._terrain = Terrain(snapshot, fight.ruleset)
        self._ground = self._terrain.with_doors_open(fight)
        self._found: dict[tuple[Frame, Point], set[Point] | None] = {}

    def joins(self, who: Fighter, foes: list[Fighter]) -> bool:
        """Whether a shot could ever pass between `who` and any of `foes`."""
        places = {one: (self._terrain.frame(one), one.position) for one in (who, *foes)}
        pairs = [pair for foe in foes for pair in ((who, foe), (foe, who))]
        if not all(self._ground.line(*places[a], *places[b]).blocked for a, b in pairs):
            return True
        for a, b in pairs:
            own, other = self._around(*places[a]), places[b][0].squares(b.position)
            met = self._around(*places[b]) is None if own is None else not own.isdisjoint(other)
            if met and a.token.level == b.token.level:
                return True
        return False

    def _around(self, frame: Frame, at: Point) -> set[Point] | None:
        """Gives the squares of the space around a position, or None if it is too big to search."""
        if (frame, at) not in self._found:
            reached = self._ground.reach(frame, at, math.inf, True)
            squares = {square for place in reached for square in frame.squares(place)}
            space = squares if len(reached) < MOST_SQUARES else None
            self._found |= {(frame, place): space for place in reached}
        return self._found[frame, at]
