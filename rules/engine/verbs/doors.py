"""W3 and W4: a token opens or closes a door, and the GM mends what was broken."""

import math
from collections.abc import Iterator

from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.model import Id
from rules.core.text import text
from rules.core.verbs import Offer, Options, Plan, Verb

RULE = "W3"
#: Clockwise on the map, from the right.
_ARROWS = "→↘↓↙←↖↑↗"


class Door(Options):
    wall: Id
    open: bool = True


def _knows_of(fight: AnyFight, door: str) -> bool:
    """Whether there is such a door for whoever acts. To a player, a secret one is a wall."""
    traits = fight.walls.traits(door)
    return traits.is_plain_door if fight.action.from_player else traits.door


def _door(fight: AnyFight, who: Fighter, options: Door) -> Plan:
    walls, door, start = fight.walls, options.wall, len(fight.trace)
    if not _knows_of(fight, door):
        fight.forbid(RULE, text("core.door.refuse.none"))
    if walls.wear(door) == "broken":
        fight.forbid(RULE, text("core.door.refuse.broken"))
    way, secret = "open" if options.open else "close", walls.traits(door).secret
    # Players read the title if anything else comes about on this card.
    fight.title = who.name if secret else text(f"core.door.title.{way}", who=who.name)
    fight.require(not fight.is_down(who), RULE, text("core.door.refuse.down", who=who.name))
    fight.require(door in walls.doors_beside(who), RULE, text("core.door.refuse.far", who=who.name))
    if (walls.state(door) == "open") == options.open:
        fight.forbid(RULE, text(f"core.door.refuse.{way}"))
    fight.require(walls.state(door) != "locked", RULE, text("core.door.refuse.locked"))
    pay = fight.ruleset.time_for_door(fight, who)

    def run() -> None:
        pay()
        walls.set_state(door, "open" if options.open else "closed")
        fight.write("result", RULE, text(f"core.door.{way}"), [who.id])
        if secret:
            fight.trace[start:] = [line.but(gm_only=True) for line in fight.trace[start:]]

    return Plan(run)


def offers(fight: AnyFight, who: Fighter) -> Iterator[Offer]:
    """Offers to open or close each adjacent door. An arrow tells several apart."""
    doors = {d: at for d, at in fight.walls.doors_beside(who).items() if _knows_of(fight, d)}
    for door, (x, y) in doors.items():
        shut = fight.walls.state(door) != "open"
        label = text(f"core.door.offer.{'open' if shut else 'close'}")
        if len(doors) > 1:
            eighths = round(math.atan2(y - who.center[1], x - who.center[0]) / (math.pi / 4))
            label = text("core.door.offer.toward", offer=label, arrow=_ARROWS[eighths % 8])
        yield Offer(label=label, do="door", options={"wall": door, "open": shut})


def _mend(fight: AnyFight, _: None, options: Options) -> Plan:
    fight.title = text("core.wall.title.mend")
    return Plan(lambda: fight.result("W4", text("core.wall.mended", count=fight.walls.mend())))


VERBS = {
    "door": Verb(Door, _door),
    "mend": Verb(Options, _mend, gm_only=True, any_time=True, nobody=True),
}
