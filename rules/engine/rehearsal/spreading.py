"""Finds places for the copies that a what-if adds."""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle

from rules.core import Point
from rules.core.scene.snapshot import Settings, Snapshot, Token
from rules.engine.looking import look_at
from rules.engine.tactics.terrain import Terrain

#: In squares: how far apart copies stand where there is room, which is more than a blast's radius.
_APART = 5
#: In squares: the longest walk from a token to its copy.
_FARTHEST = 15


def places(snapshot: Snapshot, settings: Settings, kind: Sequence[Token]) -> Iterator[Point]:
    """Yields a place that each of `kind` in turn could walk to. With no room, that is its own."""
    fight = look_at(snapshot, settings)
    terrain = Terrain(snapshot, fight.ruleset)
    ground, everyone = terrain.ground(fight), fight.fighters.values()
    taken = {square for who in everyone for square in terrain.frame(who).squares(who.position)}
    friends = [who.position for who in everyone if who.token.side == kind[0].side]
    foes = [who.position for who in everyone if who.token.side != kind[0].side]

    def nearest(at: Point, others: list[Point]) -> float:
        return min((math.dist(at, other) for other in others), default=math.inf)

    front = min(nearest((token.x, token.y), foes) for token in kind)

    def merits(at: Point) -> tuple[bool, bool, float]:
        """Ranks a place: off a friend's shoulder, no nearer the foes than its kind, and apart."""
        room = nearest(at, friends)
        return room >= 2, nearest(at, foes) >= front, min(room, _APART)

    for token in cycle(kind):
        frame, start = terrain.frame(fight.fighters[token.id]), (token.x, token.y)
        reached = ground.reach(frame, start, _FARTHEST)
        free = (at for at in reached if taken.isdisjoint(frame.squares(at)))
        best = sorted(free, key=merits, reverse=True)
        in_line = (at for at in best if not ground.walled(frame.center(start), frame.center(at)))
        place = next(in_line, best[0] if best else start)
        taken |= frame.squares(place)
        friends.append(place)
        yield place
