"""Finds the tokens that would stand idle through a whole fight, so that a verdict can name them."""

import math
from typing import Literal, NamedTuple

from rules.core import Point
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.ruleset import Danger
from rules.core.scene.snapshot import Settings, Snapshot
from rules.engine.looking import look_at
from rules.engine.tactics import fighting
from rules.engine.tactics.terrain import MOST_SQUARES, Frame, Terrain

#: It has no attack, or it could neither attack nor be attacked wherever anyone walked.
Idleness = Literal["unarmed", "cut_off"]


def dangers(fight: AnyFight, who: Fighter) -> list[Danger]:
    """Describes each weapon with which a token can still hurt anybody."""
    return [one for w in fight.carried(who) if (one := fight.ruleset.danger(fight, who, w))]


def idle_in(snapshot: Snapshot, settings: Settings) -> dict[str, Idleness]:
    fight = look_at(snapshot, settings)
    arms, spaces = {who: dangers(fight, who) for who in fighting(fight)}, _Spaces(fight, snapshot)
    shooters = {who for who, own in arms.items() if not all(danger.melee for danger in own)}
    idle: dict[str, Idleness] = {}
    for who, own in arms.items():
        foes = [other for other in arms if arms[other] and not other.allied_with(who)]
        meetings = (
            spaces.holds(a, b, shots=True) if {a, b} & shooters else spaces.blow_passes(a, b)
            for foe in foes
            for a, b in ((who, foe), (foe, who))
        )
        in_line = (spaces.in_line(who, foe) for foe in foes if {who, foe} & shooters)
        if not own:
            idle[who.id] = "unarmed"
        elif foes and not (any(in_line) or any(meetings)):
            idle[who.id] = "cut_off"
    return idle


def without(snapshot: Snapshot, tokens: set[str]) -> Snapshot:
    """Takes tokens off the scene. Their places in the turn order stay, empty."""
    if clock := snapshot.clock:
        clock = clock.but(order=tuple("" if token in tokens else token for token in clock.order))
    return snapshot.but(tokens=tuple(t for t in snapshot.tokens if t.id not in tokens), clock=clock)


class _Space(NamedTuple):
    #: A token's positions in it, and the squares that these take up.
    places: set[Point]
    squares: set[Point]


class _Spaces:
    """The parts of the map that walls and locked or secret doors keep apart."""

    def __init__(self, fight: AnyFight, snapshot: Snapshot) -> None:
        self._board, self._terrain = fight.board, Terrain(snapshot, fight.ruleset)
        self._ground = self._terrain.with_doors_open(fight)
        self._found: dict[tuple[Frame, Point, bool], _Space | None] = {}

    def in_line(self, a: Fighter, b: Fighter) -> bool:
        """Whether either has a shot at the other from where they stand."""
        one, other = ((self._terrain.frame(who), who.position) for who in (a, b))
        return not all(self._ground.line(*p, *q).blocked for p, q in ((one, other), (other, one)))

    def blow_passes(self, a: Fighter, b: Fighter) -> bool:
        """Whether `a` could walk up to `b`, or meet it at a barrier that is not glass."""
        if self.holds(a, b, shots=False):
            return True
        if a.token.level != b.token.level or not (own := self._around(a, False)):
            return False
        frame, other = self._terrain.frame(a), self._around(b, False)
        for at in own.places:
            for step in self._ground.steps(frame, at, True).keys() - own.places:
                self._board.next_action()  # A board limits the walls that one action looks at.
                theirs = not (other and other.squares.isdisjoint(frame.squares(step)))
                if theirs and not self._board.glass_between(frame.center(at), frame.center(step)):
                    return True
        return False

    def holds(self, a: Fighter, b: Fighter, shots: bool) -> bool:
        """Whether the space of `a` has `b` in it. Two that are too big to search count as one."""
        if a.token.level != b.token.level:
            return False
        if (own := self._around(a, shots)) is None:
            return self._around(b, shots) is None
        return not own.squares.isdisjoint(self._terrain.frame(b).squares(b.position))

    def _around(self, who: Fighter, shots: bool) -> _Space | None:
        """Gives where a token's shots or steps can go, or None if that is too much to search."""
        frame, at = self._terrain.frame(who), who.position
        if (frame, at, shots) not in self._found:
            places = set(self._ground.reach(frame, at, math.inf, shots))
            squares = {square for place in places for square in frame.squares(place)}
            space = _Space(places, squares) if len(places) < MOST_SQUARES else None
            self._found |= {(frame, place, shots): space for place in places}
        return self._found[frame, at, shots]
