"""Weighs walks that are no part of an attack: towards a foe, into shelter, and off the map."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, pairwise
from typing import NamedTuple

from rules.core import Point
from rules.core.board.shelter import sealing
from rules.core.geometry.grid import EPSILON
from rules.engine.tactics import attacks
from rules.engine.tactics.choice import Deed, Purpose, TurnChoice
from rules.engine.tactics.situation import Opponent, Situation, Square
from rules.engine.tactics.squares import Squares
from rules.engine.tactics.terrain import Ground
from rules.engine.tactics.trial import standing_at

#: A turn spent getting nearer is worth this much of the best attack that it leads to.
_PROSPECT, _PROSPECT_WHEN_PRESSING = 0.25, 0.5
#: A token walks no nearer once it has this much of its best attack.
_NEAR_ENOUGH = 0.8
#: How likely a foe that is out of sight, but within two strides, is to show itself.
_SHOWS_ITSELF = 0.5
#: It looks for a way to this many of the nearest foes that it could hurt.
_FOES_SOUGHT = 6
#: It looks for a shorter way only to a foe that is nearer than this share of the best way so far.
_SHORTER = 0.6


class _Stretch(NamedTuple):
    """As much of a route as this turn holds."""

    #: Where it can stop, the nearest first.
    stops: list[Square]
    #: The shut door that it comes to from the last of them, or from its own square.
    door: str | None = None


def prospect(now: Situation, foe: Opponent) -> float:
    """Gives what a whole turn of getting nearer to a foe is worth."""
    best, _ = now.later.at_best(foe.target)
    return best * (_PROSPECT_WHEN_PRESSING if now.pressing else _PROSPECT)


def _ahead(now: Situation) -> Ground:
    """Gives the ground on which it looks for a way, with the doors open if it can open them."""
    opens = now.fight.ruleset.opens_doors(now.who)
    return now.terrain.with_doors_open(now.fight) if opens else now.ground


def advancing(now: Situation, squares: Squares) -> Iterator[TurnChoice]:
    """Weighs the way to the nearest foe that it could hurt, and the attacks along that way."""
    if (found := _quarry(now, squares)) is None:
        yield from _out_of_sight(now, squares)
        return
    (foe, route), arms = found, now.later
    (best, its_range), worth = arms.at_best(foe.target), prospect(now, foe)

    def harm_from(square: Square) -> float:
        line = now.line_to(foe, square.at)
        return 0 if line.blocked else arms.harm(foe.target, line.squares, line.covered, None)

    line = now.line_to(foe, now.here.at)
    if not line.blocked and line.squares < its_range and not harm_from(now.here):
        # The foe is too near for its weapon.
        back = _Stretch(list(islice(squares.farthest_from(foe), 1 if squares.walks else 0)))
        yield from _walking(now, back, worth, "advance", foe)
    elif harm_from(now.here) < _NEAR_ENOUGH * best:
        stretch = _along(now, squares, route)
        for number, square in enumerate(stretch.stops, 1):
            if harm_from(square) >= _NEAR_ENOUGH * best:
                stretch = _Stretch(stretch.stops[:number])
                break
        last = stretch.stops[-1] if stretch.stops else now.here
        if last.at == route[-1] and last.attacks != 0 and now.line_to(foe, last.at).blocked:
            # It cannot get to the foe, but has a line to it through a door.
            stretch = stretch._replace(door=_door(now, last.at, foe.at))
        yield from attacks.after_a_walk(now, stretch.stops if attacks.can_attack(now) else ())
        yield from _walking(now, stretch, worth, "advance", foe)
        yield from _watching(now, foe, len(route))
    elif sealing(now.who) and squares.walks:
        # It is near enough, but has to get out to fight.
        outside = squares.among(now.ground.reach(now.frame, now.here.at, squares.pace))
        yield from _walking(now, _Stretch(list(islice(outside, 1))), worth, "advance", foe)


def _quarry(now: Situation, squares: Squares) -> tuple[Opponent, Sequence[Point]] | None:
    """Picks, of the foes that it could hurt, the nearest in view or else the nearest on foot."""
    arms, ground, found = now.later, _ahead(now), None
    known = dict.fromkeys([*(foe.who for foe in now.weighed), *now.foes])
    foes = (now.foe(who) for who in known if who.token.level == now.frame.level)
    for foe in islice((foe for foe in foes if arms.at_best(foe.target)[0]), _FOES_SOUGHT):
        if found and math.dist(now.here.at, foe.at) > _SHORTER * len(found[1]):
            break
        route = squares.round_the_others(
            partial(ground.route, now.frame, now.here.at, foe.frame, foe.at)
        )
        if (
            route
            and not (found and len(found[1]) <= len(route))
            and not _is_futile(now, foe, route[-1])
        ):
            found = foe, route
            if not now.line_to(foe, now.here.at).blocked:
                break
    return found


def _is_futile(now: Situation, foe: Opponent, end: Point) -> bool:
    """Whether the way to a foe ends in its sight, but out of reach or behind glass."""
    fight, ground, arms = now.fight, _ahead(now), now.later
    if (line := ground.line(now.frame, end, foe.frame, foe.at)).blocked:
        return False  # It is too long to be searched at once.
    if not arms.harm(foe.target, max(line.squares, arms.at_best(foe.target)[1]), False, None):
        return True
    dangers = (fight.ruleset.danger(fight, now.who, weapon) for weapon in now.ready)
    only_melee = all(danger.melee for danger in dangers if danger)
    return only_melee and ground.glazed(now.frame.center(end), foe.frame.center(foe.at))


def _out_of_sight(now: Situation, squares: Squares) -> Iterator[TurnChoice]:
    """Heads for the nearest place that no foe sees, if it is under fire that it cannot return."""
    lines = ((foe.arms, now.line_from(foe, now.here.at)) for foe in now.weighed)
    if any(arms.harm(now.itself, at.squares, False, None) for arms, at in lines if not at.blocked):
        for square in islice(squares.toward_hiding(), 1):
            yield TurnChoice(-now.cost(square), "shelter", None, square.path)


def _along(now: Situation, squares: Squares, route: Sequence[Point]) -> _Stretch:
    """Follows a route for one turn, as far as any shut door or anybody who bars it."""
    stops: list[Square] = []
    walked = 0.0
    for number, (at, end) in enumerate(pairwise(route), 2):
        if (length := now.ground.steps(now.frame, at, False).get(end)) is None:
            last = stops[-1] if stops else now.here
            return _Stretch(stops, _door(now, last.at, end) if last.attacks != 0 else None)
        if (walked := walked + length) > squares.longest + EPSILON or not squares.can_pass(end):
            break
        if square := squares.at_the_end_of(tuple(route[:number]), walked):
            stops.append(square)
    return _Stretch(stops)


def _door(now: Situation, at: Point, toward: Point) -> str | None:
    """Picks the door at hand that lies most nearly in the way, if anyone may open it."""
    walls, beyond = now.fight.walls, now.frame.center(toward)
    with standing_at(now.fight, now.who, at):
        doors = walls.doors_beside(now.who)
    shut = (d for d in doors if walls.state(d) == "closed" and walls.traits(d).is_plain_door)
    return min(shut, key=lambda door: math.dist(doors[door], beyond), default=None)


def _walking(
    now: Situation, stretch: _Stretch, worth: float, purpose: Purpose, foe: Opponent | None = None
) -> Iterator[TurnChoice]:
    """Weighs going all the way and opening any door there, and stopping short behind a wall."""
    (stops, door), about = stretch, foe.who if foe else None
    if door:
        last, deed = stops[-1] if stops else now.here, Deed("door", {"wall": door})
        yield TurnChoice(worth - now.cost(last), "door", deed, last.path, about=about)
        return
    for square in reversed(stops[len(stops) // 2 :] if now.wary and foe else stops[-1:]):
        share = len(square.path) / len(stops[-1].path)
        yield TurnChoice(worth * share - now.cost(square), purpose, None, square.path, about=about)


def _watching(now: Situation, foe: Opponent, way: int) -> Iterator[TurnChoice]:
    """Weighs holding a shot ready for a foe that is out of sight, `way` squares off."""
    line, stride = now.line_to(foe, now.here.at), now.forecasts.stride(foe.target.kind)
    if not (now.wary and line.blocked and way <= 2 * stride.squares):
        return
    if not now.so_far.walked and _is_engaged(now, foe):
        return
    watches = dict(now.forecasts.watches(now.kind))
    for shot, odds, _ in now.arms.shots(foe.target.kind, line.squares, False, None):
        if offer := watches.pop(shot.weapon, None):  # A weapon's plain mode comes first.
            deed = Deed(offer.do, {**offer.options, "target": foe.who.id})
            score = _SHOWS_ITSELF * odds.worth(foe.target) - now.cost(now.here)
            yield TurnChoice(score, "watch", deed, about=foe.who)


def _is_engaged(now: Situation, foe: Opponent) -> bool:
    """Whether a foe has a friend of the token's to fight, and so no need to come nearer."""
    friends = (one for one in now.standing.values() if one.allied_with(now.who))
    line, frame = now.ground.line, now.terrain.frame
    return not all(line(foe.frame, foe.at, frame(one), one.position).blocked for one in friends)


def sheltering(now: Situation, squares: Squares) -> Iterator[TurnChoice]:
    """Weighs staying, and each safer square, for a token that cannot attack any more."""
    staying = now.cost(now.here)
    yield TurnChoice(-staying, "hold")
    for square in squares.promising if now.careful else ():
        if (cost := now.cost(square)) < staying:
            yield TurnChoice(-cost, "shelter", None, square.path)


def fleeing(now: Situation, squares: Squares) -> list[TurnChoice] | None:
    """Runs for the nearest edge of the map that no foe bars. Gives None if there is no way."""
    own = now.ground.room(now.frame, now.here.at)
    theirs = now.ground.room(now.weighed[0].frame, now.weighed[0].at) if now.weighed else own
    edge = min(range(4), key=lambda edge: own[edge] + 3 * max(own[edge] - theirs[edge], 0))
    route = squares.round_the_others(partial(_ahead(now).way_out, now.frame, now.here.at, edge))
    if len(route) == 1:
        return [TurnChoice(0, "leave", Deed("flee", {}))]
    found = list(_walking(now, _along(now, squares, route), 0, "flee"))
    return found if found or (route and now.so_far.walked) else None
