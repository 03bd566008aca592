"""F13: who has an attack of opportunity to spend. F21 and F22 draw on the same ones."""

from rules.core import Fact, conditions
from rules.faralchar.settings import Creature, Fight
from rules.faralchar.srd import sustained, turn
from rules.faralchar.srd.penalties import on_dex


class Reactions(Fact):
    """The attacks of opportunity spent in one combat round."""

    kind = "reactions"

    stamp: str
    spent: int


def _spent(fight: Fight, who: Creature) -> int:
    fact = fight.memory.recall(Reactions, who)
    return fact.spent if fact and fact.stamp == fight.this_round(who) else 0


def has_one_left(fight: Fight, who: Creature) -> bool:
    """Whether it has one: one a round, and as many more as its Dex with Combat Reflexes."""
    spent = _spent(fight, who)
    return spent == 0 or (who.combat_reflexes and spent <= who.dex + on_dex(who))


def is_absorbed(fight: Fight, who: Creature) -> bool:
    """Whether an area burst (F10) or aiming (F12) rules out reactions until its next turn."""
    absorbing = (kind for kind in sustained.kinds(fight) if kind.absorbs)
    return turn.current(fight, who).absorbed or any(fight.memory.recall(k, who) for k in absorbing)


def can_react(fight: Fight, who: Creature) -> bool:
    if not conditions.can_react(who) or conditions.has(who, "blind"):
        return False
    if who.token.flat_footed and not who.combat_reflexes:
        return False
    return has_one_left(fight, who) and not is_absorbed(fight, who)


def spend(fight: Fight, who: Creature) -> None:
    fact = Reactions(stamp=fight.this_round(who), spent=_spent(fight, who) + 1)
    fight.memory.remember(fact, who)
