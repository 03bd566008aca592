"""G5: says on the card who stood in an area, safe behind a wall or in a sealed vehicle (V2)."""

from collections.abc import Collection

from rules.core.board.shelter import sealing, together
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.geometry.shapes import Shape
from rules.core.text import text


def report_shielded(fight: AnyFight, shape: Shape, besides: Collection[Fighter] = ()) -> None:
    """Lists whom walls shielded. `besides` has the victims, and a cone's or line's shooter."""
    others = (who for who in fight.fighters.values() if who not in besides)
    pointed = shape.kind in ("cone", "line")
    shooters = [who for who in besides if pointed and who.center == shape.origin]
    for who in fight.board.shielded(shape, others):
        if who.has("dead") or any(together(who, shooter) for shooter in shooters):
            continue
        vehicle = sealing(who)
        known = _is_known(fight, who) or bool(vehicle and _is_known(fight, vehicle))
        if vehicle and not vehicle.token.hidden:
            words = text("core.vehicle.shields", who=who.name, vehicle=vehicle.name)
            fight.note("V2", words, gm_only=not known)
            if known:
                fight.victim(who).reason = text("core.vehicle.unharmed", vehicle=vehicle.name)
        else:
            fight.note("G5", text("core.shielded", who=who.name), gm_only=not known)
        if known:
            fight.victim(who).result = "shielded"


def _is_known(fight: AnyFight, who: Fighter) -> bool:
    """Whether players know of `who`. A blast must not reveal what waits in the next room."""
    if who.token.player or fight.in_combat(who):
        return True
    players = (other for other in fight.fighters.values() if other.token.player)
    return any(
        other.token.level == who.token.level and fight.board.sight(other, who).unseen < 4
        for other in players
    )
