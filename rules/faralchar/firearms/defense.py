"""F1 and F3: what an attack roll must get past, for one target or in an area."""

from typing import NamedTuple

from rules.core import Place
from rules.core.text import Text, text
from rules.faralchar.firearms import aim
from rules.faralchar.firearms.aim import NO_AIM, AimBenefit
from rules.faralchar.settings import Creature, Fight, Shoot
from rules.faralchar.srd import armor_class, cover, ranges
from rules.faralchar.srd.attack import D20, PlannedAttack, into_melee


class Defense(NamedTuple):
    ac: int
    #: In percent. Against an area, total cover is 100.
    miss_chance: int
    #: What its cover adds to Reflex saves.
    reflex: int = 0
    covered: bool = False


def defense(
    fight: Fight, shooter: Creature, who: Creature, cover_bonus: int, chance: int, reflex: int = 0
) -> Defense:
    if chance:
        fight.note("F3", text("faralchar.concealed", who=who.name, chance=chance))
    ac = armor_class.of(fight, shooter, who, cover_bonus)
    return Defense(ac, chance, reflex, covered=cover_bonus > 0)


def against_area(
    fight: Fight,
    shooter: Creature,
    origin: Place,
    victim: Creature,
    calls: Shoot | None,
    aim_benefit: AimBenefit = NO_AIM,
) -> Defense:
    """Works out the defense against a cone or a line. `calls` has the GM's cover, if any."""
    sight = fight.board.sight(origin, victim)
    proposed = (calls and calls.cover) or cover.against_area(fight, sight)
    cover_level = cover.ruled_cover(fight, victim, "cover" if proposed == "total" else proposed)
    called = calls.concealment if calls else None
    concealment = cover.ruled_concealment(fight, shooter, victim, sight, called)
    bonus, chance = aim_benefit.against(fight, cover_level, concealment)
    chance = 100 if cover_level == "total" else chance
    return defense(fight, shooter, victim, bonus, chance, cover.REFLEX_BONUS[cover_level])


def measure_target(attack: PlannedAttack, who: Creature) -> tuple[float, int, Defense]:
    """Gives one target's distance, what it adds to the attack's own bonus, and its defense."""
    fight, shooter, weapon, options = attack.fight, attack.shooter, attack.weapon, attack.options
    distance = fight.board.distance(shooter, who)
    ranges.require_in_range(fight, weapon, distance)
    modifier = ranges.penalty(fight, weapon, distance) + into_melee(fight, shooter, who)
    aim_benefit = aim.benefit(attack, fight.memory.recall(aim.Aimed, shooter), who)

    sight = fight.board.sight(shooter, who)
    proposed = options.cover or cover.against_shot(fight, shooter, who, sight)
    cover_level = cover.ruled_cover(fight, who, proposed)
    cover.refuse_total(fight, cover_level)
    concealment = cover.ruled_concealment(fight, shooter, who, sight, options.concealment)
    against = defense(fight, shooter, who, *aim_benefit.against(fight, cover_level, concealment))
    return distance, modifier + aim_benefit.bonus, against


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
