"""V2: tokens get in and out of vehicles, and are carried by them."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rules.core import Id, Offer, Options, Plan, Point, Verb
from rules.core.board.shelter import carriers
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.geometry.grid import is_at
from rules.core.rides import Ride, is_on, offset
from rules.core.text import text

RULE = "V2"
#: In squares: how far past its vehicle a rider looks for room to stand.
_ROOM = 3


class Enter(Options):
    vehicle: Id


def seat(fight: AnyFight, who: Fighter, vehicle: Fighter, at: Point | None = None) -> None:
    """Makes `who` a rider, where it stands or else in the seat `at`."""
    if at is not None:
        place = vehicle.position[0] + at[0], vehicle.position[1] + at[1]
        if not is_at(who.position, place):
            who.move_to(place)
    fight.memory.remember(Ride.of(who, vehicle), who)
    who.vehicle = vehicle


def _unseat(fight: AnyFight, who: Fighter) -> None:
    fight.memory.forget(Ride, who)
    who.vehicle = None


def _in_view(fight: AnyFight, besides: Fighter) -> list[Fighter]:
    """Lists the tokens that take up room. Stepping round a hidden one would give it away."""
    others = (who for who in fight.others(besides) if who.token.level == besides.token.level)
    return [who for who in others if not (who.token.hidden or who.token.scenery)]


def free_seat(fight: AnyFight, who: Fighter, vehicle: Fighter) -> Point:
    """Finds the nearest seat that nobody has. In a full vehicle, riders share."""
    if is_on(who, vehicle):
        return offset(who, vehicle.position)
    (left, top), (x, y) = vehicle.position, who.cells[0]
    dx, dy = who.position[0] - x - left, who.position[1] - y - top
    taken = [offset(w, vehicle.position) for w in _in_view(fight, who) if w.vehicle is vehicle]

    def drawbacks(at: Point) -> tuple[bool, float]:
        away = math.dist(at, offset(who, vehicle.position))
        return any(is_at(at, other) for other in taken), away

    seats = ((column + dx, row + dy) for column, row in vehicle.cells)
    own, its = who.token, vehicle.token
    middle = (its.width - own.width) / 2, (its.height - own.height) / 2
    return min((at for at in seats if is_on(who, vehicle, at)), key=drawbacks, default=middle)


def _way_out(fight: AnyFight, who: Fighter, vehicle: Fighter) -> Point:
    """Finds the nearest free place straight out of the vehicle. With none, `who` stays put."""
    board, here, places = fight.board, fight.board.spot(who), []
    others = [other for other in _in_view(fight, who) if who not in carriers(other)]
    steps = math.ceil(max(vehicle.token.width, vehicle.token.height)) + _ROOM
    near = board.near(others, [who], steps * board.square)
    for direction in range(1, 9):
        for x, y in board.grid.scatter(here, here, direction, steps):
            if board.sight_along(here, here.moved((x, y))).covered or not _on_map(fight, x, y):
                break
            if not any(_overlap(who, (x, y), other) for other in near):
                places.append((x - who.token.width / 2, y - who.token.height / 2))
                break
    return min(places, key=lambda place: math.dist(place, who.position), default=who.position)


def _on_map(fight: AnyFight, x: float, y: float) -> bool:
    return fight.bounds is None or (0 < x < fight.bounds[0] and 0 < y < fight.bounds[1])


def _overlap(who: Fighter, center: Point, other: Fighter) -> bool:
    """Whether `who` would stand on `other`. The boxes of neighboring hexes overlap a little."""
    across = (who.token.width + other.token.width) / 2 - abs(center[0] - other.center[0])
    down = (who.token.height + other.token.height) / 2 - abs(center[1] - other.center[1])
    return min(across, down) > 0.3


def _time_for(fight: AnyFight, who: Fighter) -> Callable[[], object]:
    """Checks that `who` may get in or out, and gives the way to pay. It takes what a door does.

    Out of a token's turn, or when it cannot act, the GM alone moves it, at no cost.
    """
    if who.token.riding:
        fight.forbid(RULE, text("core.vehicle.refuse.rideable", who=who.name))
    able = fight.is_able(who)
    if fight.action.from_player:
        fight.require(able, RULE, text("core.vehicle.refuse.unable", who=who.name))
        fight.require_turn(who)
    pays = able and fight.is_in_turn(who)
    return fight.ruleset.time_for_door(fight, who) if pays else lambda: None


def _within_reach(fight: AnyFight, who: Fighter, vehicle: Fighter) -> bool:
    beside = fight.board.adjacent(who, vehicle) and not fight.board.glass_between(who, vehicle)
    return is_on(who, vehicle) or beside


def _enter(fight: AnyFight, who: Fighter, enter: Enter) -> Plan:
    vehicle = fight.fighter(enter.vehicle)
    named = {"who": who.name, "vehicle": vehicle.name}
    fight.title = text("core.vehicle.title.enter", **named)
    if not vehicle.token.is_vehicle:
        fight.forbid(RULE, text("core.vehicle.refuse.no_vehicle", **named))
    if who in (vehicle, *carriers(vehicle)):
        fight.forbid(RULE, text("core.vehicle.refuse.itself", **named))
    if who.vehicle is vehicle:
        fight.forbid(RULE, text("core.vehicle.refuse.already", **named))
    near = _within_reach(fight, who, vehicle)
    fight.require(near, RULE, text("core.vehicle.refuse.far", **named))
    hostile = vehicle.token.side not in (who.token.side, "neutral") and not vehicle.has("dead")
    if fight.action.from_player and hostile and vehicle.token.shelter == "sealed":
        fight.require(False, RULE, text("core.vehicle.refuse.shut", **named))
    pay = _time_for(fight, who)

    def run() -> None:
        pay()
        with carrying(fight, who, who.position):
            seat(fight, who, vehicle, free_seat(fight, who, vehicle))
        fight.result(RULE, text("core.vehicle.enters", **named))

    return Plan(run)


def _leave(fight: AnyFight, who: Fighter, _: Options) -> Plan:
    if (vehicle := who.vehicle) is None:
        fight.forbid(RULE, text("core.vehicle.refuse.outside", who=who.name))
    fight.title = text("core.vehicle.title.leave", who=who.name, vehicle=vehicle.name)
    pay = _time_for(fight, who)

    def run() -> None:
        pay()
        with carrying(fight, who, who.position):
            who.move_to(_way_out(fight, who, vehicle))
        _unseat(fight, who)
        fight.result(RULE, text("core.vehicle.leaves", who=who.name, vehicle=vehicle.name))

    return Plan(run)


def offers(fight: AnyFight, who: Fighter) -> Iterator[Offer]:
    """Offers the way out of a vehicle, or else into each that is at hand."""
    if who.token.riding:
        return
    if who.vehicle:
        yield Offer(label=text("core.vehicle.offer.leave", vehicle=who.vehicle.name), do="leave")
        return
    for vehicle in (other for other in fight.others(who) if other.token.is_vehicle):
        fits = not who.token.is_vehicle or len(who.cells) < len(vehicle.cells)
        if fits and who not in carriers(vehicle) and _within_reach(fight, who, vehicle):
            label = text("core.vehicle.offer.enter", vehicle=vehicle.name)
            yield Offer(label=label, do="enter", options={"vehicle": vehicle.id})


def stays_aboard(fight: AnyFight, who: Fighter, origin: Point) -> bool:
    """Follows a token's own walk: a rider changes seats, or gets out by walking off."""
    if who.vehicle and is_on(who, who.vehicle):
        if not who.token.riding:
            seat(fight, who, who.vehicle)
        return True
    if ride := fight.memory.recall(Ride, who):
        _unseat(fight, who)
        if is_at(origin, ride.at) and (vehicle := fight.fighters.get(ride.vehicle)):
            fight.result(RULE, text("core.vehicle.leaves", who=who.name, vehicle=vehicle.name))
    return False


@contextmanager
def carrying(fight: AnyFight, vehicle: Fighter, origin: Point) -> Iterator[None]:
    """Plays a move of `vehicle` from `origin`, then puts its riders in their seats.

    A seat is a place on the vehicle and not a step, so nobody is carried twice.
    """
    rides = {who: ride for who, _, ride in fight.memory.every(Ride) if not who.token.riding}
    rides.pop(vehicle, None)
    movers, seats = [(vehicle, origin)], []
    for carrier, start in movers:
        for who in [who for who, ride in rides.items() if ride.vehicle == carrier.id]:
            if at := _seat_kept(who, rides.pop(who), carrier, start):
                seats.append((who, carrier, at))
                movers.append((who, who.position))
            else:
                _unseat(fight, who)
    yield
    for who, carrier, at in seats:
        seat(fight, who, carrier, at)


def _seat_kept(who: Fighter, ride: Ride, vehicle: Fighter, origin: Point) -> Point | None:
    """Gives a rider's seat. By hand it may have been dragged along, to another seat, or off."""
    if is_at(who.position, ride.at) or is_at(offset(who, vehicle.position), ride.seat):
        return ride.seat
    chosen = offset(who, origin)
    return chosen if is_on(who, vehicle, chosen) else None


def let_out_the_left_behind(fight: AnyFight) -> None:
    """Ends the rides of those whose vehicles drove off while Sidearm was paused."""
    for who, _, _ in fight.memory.every(Ride):
        if not (who.vehicle and is_on(who, who.vehicle)):
            _unseat(fight, who)


VERBS = {
    "enter": Verb(Enter, _enter, any_time=True),
    "leave": Verb(Options, _leave, any_time=True),
}
