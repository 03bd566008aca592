"""Finds places for the copies that a what-if adds."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence

from rules.core import Point
from rules.core.scene.snapshot import Settings, Snapshot, Token
from rules.engine.looking import look_at
from rules.engine.rehearsal.idle import dangers
from rules.engine.tactics import fighting
from rules.engine.tactics.terrain import Terrain

#: In the ruleset's squares: how far apart copies stand where there is room, unless a foe of
#: theirs has a blast that would then catch two.
_APART = 5
#: In squares: the longest walk from a token to a copy.
_FARTHEST = 15
#: Where there is room, a copy is no nearer to its foes than this share of its kind's distance.
_KEEPS_BACK = 2 / 3
#: The columns and rows that the firing range shows, at least, of a map with no bounds.
_SMALLEST_MAP = (20, 12)


def places(
    scene: Snapshot, settings: Settings, model: Token, kind: Sequence[Token]
) -> Iterator[Point]:
    """Yields places for copies of `model` that its `kind` could walk to, until none is free."""
    fight = look_at(scene, settings)
    terrain = Terrain(scene, fight.ruleset)
    frame = terrain.frame(fight.fighters[model.id])
    near = [who for who in fight.fighters.values() if who.token.level == model.level]
    taken = {square for who in near for square in terrain.frame(who).squares(who.position)}
    up = [who for who in fighting(fight) if who in near]
    friends = [who.position for who in up if who.token.side == model.side]
    foes = {who.position: dangers(fight, who) for who in up if who.token.side != model.side}
    blast = max((danger.radius for own in foes.values() for danger in own), default=0)
    apart = max(_APART * fight.ruleset.square, blast + fight.board.square) / fight.board.square
    starts = [(token.x, token.y) for token in kind if _floor(token) == _floor(model)]

    # By place: whether a door must be opened on the way there, and the shortest walk.
    ways: dict[Point, tuple[bool, float]] = {}
    for opens, ground in ((False, terrain.ground(fight)), (True, terrain.with_doors_open(fight))):
        for start in starts:
            for at, (walked, _) in ground.reach(frame, start, _FARTHEST).items():
                ways[at] = min((opens, walked), ways.get(at, (True, math.inf)))
    front, on_map = _KEEPS_BACK * min(_nearest(at, foes) for at in starts), _on_map(scene, model)
    room = {at: min(_nearest(at, friends), apart) for at in ways if on_map(at)}
    kept_back = {at for at in room if _nearest(at, foes) >= max(front, _nearest(at, starts))}

    def merits(at: Point) -> tuple[bool, bool, bool, float, float]:
        """Ranks a place: off any shoulder, kept back, on its kind's side of doors, apart, near."""
        opens, walked = ways[at]
        return room[at] >= 2, at in kept_back, not opens, room[at], -walked

    while room := {at: left for at, left in room.items() if taken.isdisjoint(frame.squares(at))}:
        yield (place := max(room, key=merits))
        taken |= frame.squares(place)
        room = {at: min(left, math.dist(at, place)) for at, left in room.items()}


def _floor(token: Token) -> object:
    return token.level, token.elevation, token.width, token.height


def _nearest(at: Point, others: Iterable[Point]) -> float:
    return min((math.dist(at, other) for other in others), default=math.inf)


def _on_map(scene: Snapshot, model: Token) -> Callable[[Point], bool]:
    """Makes a test for lying within the bounds or, with none, among the tokens and walls."""
    corners: list[Point] = [(0, 0), scene.bounds or _SMALLEST_MAP]
    if not scene.bounds:
        corners += [end for wall in scene.walls.segments or () for end in (wall[:2], wall[2:4])]
        corners += [(t.x + t.width * n, t.y + t.height * n) for t in scene.tokens for n in (0, 1)]
    xs, ys = zip(*corners, strict=True)
    left, top, right, bottom = min(xs), min(ys), max(xs) - model.width, max(ys) - model.height
    return lambda at: left <= at[0] <= right and top <= at[1] <= bottom
