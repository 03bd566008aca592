"""A token's `inside` in a scenario: the id of the vehicle that it rides in."""

from collections.abc import Mapping

from bridge.scenarios.format import Table
from rules import Settings, Snapshot, apply
from rules.core.rides import Ride
from rules.engine.looking import look_at
from rules.engine.verbs import riding


def with_riders(snapshot: Snapshot, settings: Settings, tokens: Mapping[str, Table]) -> Snapshot:
    """Seats each token that has `inside`. One with no `at` takes a free seat.

    A ride that makes no sense is kept, so that the first step's card says what is wrong with it.
    """
    if not (riders := {name: table for name, table in tokens.items() if table.get("inside")}):
        return snapshot
    fight = look_at(snapshot, settings)
    for name, table in riders.items():
        who, vehicle = fight.fighters[name], fight.fighters.get(str(table["inside"]))
        if vehicle is None:
            fight.memory.remember(Ride(vehicle=str(table["inside"])), who)
        else:
            free = None if "at" in table else riding.free_seat(fight, who, vehicle)
            riding.seat(fight, who, vehicle, free)
    return apply(snapshot, fight.ledger.effects())


def without_riders(snapshot: Snapshot, settings: Settings) -> tuple[Snapshot, dict[str, str]]:
    """Takes out the rides that `inside` can say, and gives their vehicles by rider.

    A ride stays among the facts if its vehicle has moved and its rider has not yet followed.
    """
    fight, vehicles = look_at(snapshot, settings), {}
    for who, _, ride in fight.memory.every(Ride):
        if who.vehicle and ride == Ride.of(who, who.vehicle):
            vehicles[who.id] = ride.vehicle
            fight.memory.forget(Ride, who)
    return apply(snapshot, fight.ledger.effects()), vehicles
