"""What keeps a blow from its target: the distance, a wall, a pane of glass or a hull."""

from rules.core.board.shelter import sealing
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.text import Text, text


def require_reach(
    fight: AnyFight, rule: str, who: Fighter, target: Fighter, within: bool, too_far: Text
) -> None:
    """Refuses a blow that is not `within` reach or that meets glass, and names what stops it."""
    glazed = fight.board.glass_between(who, target)
    if within and not glazed:
        return
    if vehicle := sealing(target, who):
        why = text("core.vehicle.refuse.fire_in", who=target.name, vehicle=vehicle.name)
    elif vehicle := sealing(who, target):
        why = text("core.vehicle.refuse.fire_out", who=who.name, vehicle=vehicle.name)
    elif glazed or fight.board.sight(who, target).blocked == 4:
        why = text("core.wall.refuse.between")
    else:
        why = too_far
    fight.require(False, "V2" if vehicle else rule, why)
