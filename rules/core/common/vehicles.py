"""V1 to V3, as every ruleset's attacks meet them: machines, shelter and hatches."""

from typing import Any

from rules.core.board.shelter import sealing
from rules.core.conditions import SPELLINGS
from rules.core.fight import AnyFight, Fight
from rules.core.fighter import F, Fighter
from rules.core.geometry.shapes import Shape, Spot
from rules.core.text import text

#: V3: the openings that lead into a sealed vehicle.
HATCHES = ("hatch", "visor")
#: V1: the statuses that no attack gives a machine.
_NEVER = ("suppressed", "stunned", "dying", "unconscious", "sleeping")


def shrugs_off(fight: AnyFight, who: Fighter, status: str) -> bool:
    """V1: whether `who` is a machine that the status cannot touch. The card then says so."""
    if not who.token.is_machine or SPELLINGS.get(status.lower(), status) not in _NEVER:
        return False
    fight.result("V1", words := text("core.vehicle.unaffected", who=who.name), "miss")
    if not (row := fight.victim(who)).damage:
        row.result, row.reason = "resisted", words
    return True


def require_unsealed(fight: AnyFight, shooter: Fighter, target: Fighter | None) -> None:
    """V2: refuses an attack out of a sealed vehicle. With no `target`, it is aimed outside."""
    if (vehicle := sealing(shooter, target)) and vehicle is not target:
        why = text("core.vehicle.refuse.fire_out", who=shooter.name, vehicle=vehicle.name)
        fight.require(False, "V2", why)


def refuses_as_sealed(fight: AnyFight, shooter: Fighter, target: Fighter) -> bool:
    """V2: refuses an attack into a sealed vehicle. Returns whether the GM has waived that."""
    if vehicle := sealing(target, shooter):
        why = text("core.vehicle.refuse.fire_in", who=target.name, vehicle=vehicle.name)
        fight.require(False, "V2", why)
    return vehicle is not None


def sealed_vehicles(fight: Fight[F, Any, Any, Any]) -> list[F]:
    """Lists those that a throw can be made into. To a player, a hidden one is not there."""
    return [
        who
        for who in fight.fighters.values()
        if who.token.shelter == "sealed" and not (who.token.hidden and fight.action.from_player)
    ]


def behind_the_hatch(fight: Fight[F, Any, Any, Any], square: Spot, opening: str | None) -> F | None:
    """V3: finds the sealed vehicle that a throw at `square` through `opening` goes into."""
    under = Shape(kind="square", origin=square, size=1)
    there = (
        vehicle
        for vehicle in (sealed_vehicles(fight) if opening in HATCHES else ())
        if vehicle.token.level == square.level and any(map(under.contains, vehicle.cells))
    )
    return next(there, None)


def caught_in(fight: Fight[F, Any, Any, Any], blast: Shape, vehicle: F | None) -> list[F]:
    """Lists the living whom a blast reaches. V3: inside a `vehicle`, that is every rider."""
    if vehicle is None:
        return fight.caught_in(blast)
    inside = (who for who in fight.fighters.values() if sealing(who) is vehicle)
    return [who for who in inside if not (who.has("dead") or who.token.scenery or who.left_out)]


def interior(fight: AnyFight, vehicle: Fighter) -> Shape:
    """V3: gives the area that shows a blast inside `vehicle`."""
    radius = min(vehicle.token.width, vehicle.token.height) / 2 * fight.board.square
    return fight.board.circle(fight.board.spot(vehicle), radius)


def tell_inside(fight: AnyFight, vehicle: Fighter) -> None:
    fight.result("V3", text("core.vehicle.goes_off", vehicle=vehicle.name))
