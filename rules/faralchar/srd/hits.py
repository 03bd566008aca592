"""F1 and F3: what an attack roll must get past, and whether it does."""

from typing import NamedTuple

from rules.core.text import Text, text
from rules.faralchar.settings import Creature, Fight
from rules.faralchar.srd import armor_class, cover
from rules.faralchar.srd.attack import D20


class Defense(NamedTuple):
    ac: int
    #: In percent. Against an area, total cover is 100.
    miss_chance: int
    #: What its cover adds to Reflex saves.
    reflex: int = 0
    covered: bool = False


def defense(
    fight: Fight,
    shooter: Creature,
    who: Creature,
    cover_bonus: int,
    chance: int,
    reflex: int = 0,
    *,
    melee: bool = False,
) -> Defense:
    if chance:
        fight.note("F3", text("faralchar.concealed", who=who.name, chance=chance))
    ac = armor_class.of(fight, shooter, who, cover_bonus, melee)
    return Defense(ac, chance, reflex, covered=cover_bonus > 0)


def strikes(
    fight: Fight, rule: str, shooter: Creature, roll: D20, victim: Creature, against: Defense
) -> bool:
    """Decides and lists the hit. Meeting the AC hits, unless concealment spoils it."""
    hit = roll.meets(against.ac) and against.miss_chance < 100
    spoiled = hit and cover.conceals(fight, against.miss_chance)
    if roll.natural in (1, 20):
        fight.note("F1", text(f"faralchar.natural_{roll.natural}"))
    by_dice = hit and not spoiled
    hit = fight.gm.flag("hit", text("faralchar.lever.hit", who=victim.name), by_dice)
    row = fight.victim(victim)
    row.result = "hit" if hit else "miss"
    row.roll = roll.shown(shooter, against.ac, victim)
    row.reason = _reason(roll, against, spoiled) if hit == by_dice else text("faralchar.why.ruled")
    if hit:
        fight.result(rule, text("faralchar.hit", who=victim.name), "hit")
    elif spoiled:
        fight.result("F3", text("faralchar.miss_concealed", who=victim.name), "miss")
    else:
        fight.result(rule, text("faralchar.miss", who=victim.name), "miss")
    return hit


def _reason(roll: D20, against: Defense, spoiled: bool) -> Text | None:
    """Words the result. Cover is named on every miss, or its mention would give the AC away."""
    if spoiled:
        return text("faralchar.why.concealment")
    if roll.natural in (1, 20):
        return text(f"faralchar.why.natural_{roll.natural}")
    stopped = against.miss_chance >= 100 or not roll.meets(against.ac)
    return text("faralchar.why.cover") if against.covered and stopped else None
