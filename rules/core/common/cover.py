"""W1 and V2: says which wall or vehicle gives a target its cover."""

import math

from rules.core.board.footprints import Place
from rules.core.board.shelter import sheltering
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.outcome.trace import LineKind
from rules.core.text import literal, text


def tell_cover(fight: AnyFight, shooter: Fighter, target: Fighter) -> None:
    """Names on the card the vehicle and the wall that cover the one target of an attack."""
    if vehicle := sheltering(target, shooter):
        fight.write("result", "V2", text("core.vehicle.cover", vehicle=vehicle.name), [target.id])
    tell_barrier(fight, shooter, target, "result")


def tell_barrier(fight: AnyFight, origin: Place, target: Fighter, kind: LineKind) -> None:
    """Names the wall that gives `target` cover from `origin`, if one does."""
    view = fight.board.view(origin, target) if fight.board.has_walls else None
    if view and (wall := view.barrier) and fight.ruleset.cover_from(view.sight) == "cover":
        whole = wall.kind != "window" and wall.top == math.inf
        what = text("core.wall.a_wall" if whole else "core.wall.a_barrier")
        words = text("core.wall.cover", what=literal(wall.name) if wall.name else what)
        fight.write(kind, "W1", words, [target.id])
