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
from rules.engine.tactics.terrain import MOST_SQUARES, Frame, Ground, Terrain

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
    """The parts of the map that walls, and doors that nobody can open, keep apart."""

    def __init__(self, fight: AnyFight, snapshot: Snapshot) -> None:
        self._fight, self._terrain = fight, Terrain(snapshot, fight.ruleset)
        self._found: dict[tuple[Ground, Frame, Point, bool], _Space | None] = {}
        everyone, opened = fighting(fight), self._terrain.with_doors_open(fight)
        openers = [w for w in everyone if fight.ruleset.opens_doors(w) and dangers(fight, w)]
        self._ground = dict.fromkeys(everyone, opened)
        # One that opens no doors stays shut in, unless another that does could come to it.
        for who in (who for who in everyone if who not in openers):
            if not any(self.holds(opener, who, shots=True) for opener in openers):
                self._ground[who] = self._terrain.ground(fight)

    def in_line(self, a: Fighter, b: Fighter) -> bool:
        """Whether either has a shot at the other from where they stand."""
        one, other = ((self._terrain.frame(who), who.position) for who in (a, b))
        line = self._ground[a].line
        return not (line(*one, *other).blocked and line(*other, *one).blocked)

    def blow_passes(self, a: Fighter, b: Fighter) -> bool:
        """Whether `a` could walk up to `b`, or reach it over barriers that are not glass."""
        if self.holds(a, b, shots=False):
            return True
        if a.token.level != b.token.level or not (own := self._around(a, False)):
            return False
        board, ground = self._fight.board, self._ground[a]
        frame, other = self._terrain.frame(a), self._around(b, False)
        reach = max([1, *(danger.reach / board.square for danger in dangers(self._fight, a))])
        for at in (at for at in own.places if ground.steps(frame, at, True).keys() - own.places):
            beyond = {*ground.steps(frame, at, True), *ground.reach(frame, at, reach, True)}
            for end in beyond - own.places:
                board.next_action()  # A board limits the walls that one action looks at.
                theirs = not (other and other.squares.isdisjoint(frame.squares(end)))
                if theirs and not board.glass_between(frame.center(at), frame.center(end)):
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
        ground, frame, at = self._ground[who], self._terrain.frame(who), who.position
        if (ground, frame, at, shots) not in self._found:
            places = set(ground.reach(frame, at, math.inf, shots))
            squares = {square for place in places for square in frame.squares(place)}
            space = _Space(places, squares) if len(places) < MOST_SQUARES else None
            self._found |= {(ground, frame, place, shots): space for place in places}
        return self._found[ground, frame, at, shots]
