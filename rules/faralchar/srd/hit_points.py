"""F6: hit points as the rules count them, also where the game system stores nothing below 0."""

from rules.core.facts import Fact
from rules.faralchar.creature import Creature
from rules.faralchar.settings import Fight


class BelowFloor(Fact):
    """The hit points lost beyond the least that the game system stores.

    It is stored on the actor, beside its hit points. It has no label, so no sheet shows it.
    """

    kind = "below_floor"
    on_actor = True

    lost: int


def _floor(who: Creature) -> int | None:
    return (who.token.floors or {}).get("hp")


def of(fight: Fight, who: Creature) -> int:
    """The true hit points. Those below the floor count only while `who` lies there, down."""
    hp = who.hp
    if hp != _floor(who) or not fight.is_down(who):
        return hp
    below = fight.memory.recall(BelowFloor, who)
    return hp - below.lost if below else hp


def store(fight: Fight, who: Creature, hp: int) -> None:
    floor = _floor(who)
    if floor is not None and hp < floor:
        who.hp = floor
        fight.memory.remember(BelowFloor(lost=floor - hp), who)
    else:
        who.hp = hp
        fight.memory.forget(BelowFloor, who)
