"""G5: says on the card who stood in an area, safe behind a wall."""

from collections.abc import Collection

from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.geometry.shapes import Shape
from rules.core.text import text


def report_shielded(fight: AnyFight, shape: Shape, besides: Collection[Fighter] = ()) -> None:
    """Lists whom walls shielded. `besides` has the victims, and a cone's or line's shooter."""
    others = (who for who in fight.fighters.values() if who not in besides)
    for who in fight.board.shielded(shape, others):
        if who.has("dead"):
            continue
        known = _is_known(fight, who)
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
