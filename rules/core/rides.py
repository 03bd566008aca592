"""V2: who rides in what.

A ride is a fact, unless another module keeps it (`Token.riding`). It counts while the rider stands
on its vehicle, or still waits where the rules last put it. So a token that is dragged off its
vehicle is out, whether or not the rules hear of it.
"""

from collections.abc import Mapping
from typing import Any, Self

from rules.core.board.shelter import carriers
from rules.core.facts import Fact
from rules.core.fighter import Fighter
from rules.core.geometry.grid import is_at
from rules.core.model import Point
from rules.core.resolution.memory import Memory
from rules.core.text import Text, text


class Ride(Fact):
    kind = "inside"
    kept_if_hidden = frozenset({"vehicle", "seat", "at"})

    vehicle: str = ""
    #: The rider's position, from the vehicle's.
    seat: Point = (0, 0)
    #: Where the rules last put the rider.
    at: Point = (0, 0)

    @classmethod
    def of(cls, rider: Fighter, vehicle: Fighter) -> Self:
        return cls(vehicle=vehicle.id, seat=offset(rider, vehicle.position), at=rider.position)

    def label(self) -> Text:
        return text("core.vehicle.aboard")


def offset(rider: Fighter, corner: Point) -> Point:
    return round(rider.position[0] - corner[0], 4), round(rider.position[1] - corner[1], 4)


def is_on(rider: Fighter, vehicle: Fighter, seat: Point | None = None) -> bool:
    """Whether the rider's center is over the vehicle, where it stands or else in that `seat`."""
    (x, y), own, its = seat or offset(rider, vehicle.position), rider.token, vehicle.token
    return 0 < x + own.width / 2 < its.width and 0 < y + own.height / 2 < its.height


def seat_riders(memory: Memory[Any], fighters: Mapping[str, Fighter]) -> dict[Fighter, Text]:
    """Sets each rider's `vehicle`. Returns the riders whose ride makes no sense, and why."""
    rides = {who: ride for who, _, ride in memory.every(Ride)}
    kept_elsewhere = {who: who.token.riding for who in fighters.values() if who.token.riding}
    strays = {}
    for who, name in ({who: ride.vehicle for who, ride in rides.items()} | kept_elsewhere).items():
        if (vehicle := fighters.get(name)) is None:
            strays[who] = text("core.vehicle.gone", who=who.name)
        elif who in (vehicle, *carriers(vehicle)):
            strays[who] = text("core.vehicle.inside_itself", who=who.name)
        elif who in kept_elsewhere or is_on(who, vehicle) or is_at(who.position, rides[who].at):
            who.vehicle = vehicle
    return strays
