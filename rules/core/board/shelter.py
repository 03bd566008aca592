"""V2: what a vehicle puts between its riders and everyone else."""

from rules.core.board.footprints import Place
from rules.core.fighter import Fighter


def carriers(place: Place) -> list[Fighter]:
    """Lists the vehicle that a token is in, then the one that this is in, and so on."""
    if isinstance(place, Fighter) and place.vehicle:
        return [place.vehicle, *carriers(place.vehicle)]
    return []


def sheltering(who: Place, outside: Place | None = None) -> Fighter | None:
    """Finds the vehicle that best shelters `who` from `outside`, if any does."""
    if not (around := carriers(who)):
        return None
    shared = carriers(outside) if outside else []
    between = (v for v in around if v not in shared and v.token.shelter in ("cover", "sealed"))
    return max(between, key=lambda vehicle: vehicle.token.shelter == "sealed", default=None)


def sealing(who: Place, outside: Place | None = None) -> Fighter | None:
    """Finds the sealed vehicle that `who` is in and `outside` is not."""
    vehicle = sheltering(who, outside)
    return vehicle if vehicle and vehicle.token.shelter == "sealed" else None


def one_carries(a: Fighter, b: Fighter) -> bool:
    """Whether either of the two rides in the other."""
    return a in carriers(b) or b in carriers(a)


def together(a: Fighter, b: Fighter) -> bool:
    """Whether the two share a vehicle, or one carries the other."""
    return bool(a.vehicle or b.vehicle) and not {a, *carriers(a)}.isdisjoint((b, *carriers(b)))
