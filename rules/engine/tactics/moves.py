"""Weighs walks that are no part of an attack: towards a foe, into shelter, and off the map."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules.core import Point
from rules.core.common.overwatch import Overwatch
from rules.core.geometry.grid import EPSILON
from rules.engine.tactics.attacks import attacks
from rules.engine.tactics.choice import Choice, Deed, Purpose
from rules.engine.tactics.situation import Foe, Situation, Square
from rules.engine.tactics.terrain import path_to
from rules.engine.tactics.trial import standing_at

#: A turn spent getting nearer is worth this much of the best attack that it leads to.
_PROSPECT, _PROSPECT_WHEN_PRESSING = 0.25, 0.5
#: A token walks no nearer once it has this much of its best attack.
_NEAR_ENOUGH = 0.8
#: How likely a foe that is out of sight, but within two strides, is to show itself.
_SHOWS_ITSELF = 0.5


def prospect(now: Situation, foe: Foe) -> float:
    """Gives what a whole turn of getting nearer to a foe is worth."""
    best, _ = now.rested(now.ready).at_best(foe.target)
    return best * (_PROSPECT_WHEN_PRESSING if now.pressing else _PROSPECT)


def advancing(now: Situation) -> Iterator[Choice]:
    """Weighs the way to the nearest foe that it could hurt, and the attacks along that way."""
    arms, opened = now.rested(now.ready), now.terrain.with_doors_open(now.fight)
    others = (now.foe(who) for who in now.exposed[: 2 * len(now.weighed)])
    for foe in dict.fromkeys([*now.weighed, *others]):
        (best, its_range), line = arms.at_best(foe.target), now.line_to(foe, now.here.at)
        if not best or foe.frame.level != now.frame.level:
            continue
        too_near = not line.blocked and line.squares < its_range
        if too_near and not arms.harm(foe.target, line.squares, False, None):
            yield from _backing_off(now, foe)
            return
        if len(route := opened.route(now.frame, now.here.at, foe.frame, foe.at)) < 2:
            continue
        squares, door = _along(now, route)
        in_line = []
        for number, square in enumerate(squares, 1):
            if not (line := now.line_to(foe, square.at)).blocked:
                in_line.append(square)
                harm = arms.harm(foe.target, line.squares, line.covered, None)
                if harm >= _NEAR_ENOUGH * best:
                    squares, door = squares[:number], None
                    break
        yield from attacks(now, in_line)
        yield from _walking(now, squares, door, prospect(now, foe), "advance", foe)
        yield from _watching(now, foe, len(route))
        if squares or door:
            return


def _backing_off(now: Situation, foe: Foe) -> Iterator[Choice]:
    """Steps away from a foe that is too near for its weapon."""
    if now.walks:
        reached = now.ground.reach(now.frame, now.here.at, min(now.walks[-1][0], 12))
        farthest = max(
            filter(now.is_free, reached), key=lambda at: math.dist(at, foe.at), default=None
        )
        if farthest is not None:
            squares, _ = _along(now, path_to(reached, farthest))
            yield from _walking(now, squares, None, prospect(now, foe), "advance", foe)


def _along(
    now: Situation, route: Sequence[Point]
) -> tuple[list[Square], tuple[Square, str] | None]:
    """Lists the squares of a route on which it can stop, and any door that it comes to."""
    squares: list[Square] = []
    walked = 0.0
    farthest = now.walks[-1][0] if now.walks else 0
    for number, (at, end) in enumerate(pairwise(route), 2):
        if (length := now.ground.steps(now.frame, at, False).get(end)) is None:
            last = squares[-1] if squares else now.here
            door = _door(now, last.at, end) if last.attacks != 0 else None
            return squares, (last, door) if door else None
        if (walked := walked + length) > farthest + EPSILON or not now.can_pass(end):
            break
        if square := now.square(tuple(route[:number]), walked):
            squares.append(square)
    return squares, None


def _door(now: Situation, at: Point, toward: Point) -> str | None:
    """Picks the door at hand that lies most nearly in the way, if anyone may open it."""
    walls, beyond = now.fight.walls, now.frame.center(toward)
    with standing_at(now.fight, now.who, at):
        doors = walls.doors_beside(now.who)
    shut = (d for d in doors if walls.state(d) == "closed" and walls.traits(d).is_plain_door)
    return min(shut, key=lambda door: math.dist(doors[door], beyond), default=None)


def _walking(
    now: Situation,
    squares: list[Square],
    door: tuple[Square, str] | None,
    worth: float,
    purpose: Purpose,
    foe: Foe | None = None,
) -> Iterator[Choice]:
    """Weighs going all the way and opening any door there, and stopping short behind a wall."""
    about = foe.who if foe else None
    if door:
        square, wall = door
        deed = Deed("door", {"wall": wall})
        yield Choice(worth - now.cost(square), "door", deed, square.path, about=about)
    for square in reversed(squares[len(squares) // 2 :] if now.careful and foe else squares[-1:]):
        share = len(square.path) / len(squares[-1].path)
        yield Choice(worth * share - now.cost(square), purpose, None, square.path, about=about)


def _watching(now: Situation, foe: Foe, way: int) -> Iterator[Choice]:
    """Weighs holding a shot ready for a foe that is out of sight, `way` squares off."""
    line = now.line_to(foe, now.here.at)
    if not (
        now.careful and line.blocked and way <= 2 * now.forecasts.stride(foe.target.kind).squares
    ):
        return
    plain: dict[str, float] = {}
    for shot, odds, _ in now.arms.shots(foe.target.kind, line.squares, False, None):
        plain.setdefault(shot.weapon, odds.worth(foe.target.hp))
    for offer in now.fight.ruleset.offers(now.fight, now.who) if plain else ():
        worth = plain.get(str(offer.options.get("weapon")))
        if worth and (offer.do, offer.aims) == (Overwatch.kind, "token"):
            deed = Deed(offer.do, {**offer.options, "target": foe.who.id})
            yield Choice(_SHOWS_ITSELF * worth - now.cost(now.here), "watch", deed, about=foe.who)


def sheltering(now: Situation) -> Iterator[Choice]:
    """Weighs staying, and each safer square, for a token that cannot attack any more."""
    staying = now.cost(now.here)
    yield Choice(-staying, "hold")
    for square in now.squares:
        if (cost := now.cost(square)) < staying:
            yield Choice(-cost, "shelter", None, square.path)


def fleeing(now: Situation) -> list[Choice] | None:
    """Runs for the edge of the map. Gives None if there is no way there."""
    route = now.terrain.with_doors_open(now.fight).way_out(now.frame, now.here.at)
    if len(route) == 1:
        return [Choice(0, "leave")]
    found = list(_walking(now, *_along(now, route), 0, "flee"))
    return found if found or (route and now.so_far.walked) else None
