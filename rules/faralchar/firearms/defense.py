"""A target's defense against gunfire, alone or in an area: range, cover and the aim."""

from rules.core import Place
from rules.core.common import vehicles
from rules.core.common.cover import tell_barrier, tell_cover
from rules.faralchar.firearms import aim
from rules.faralchar.firearms.aim import NO_AIM, AimBenefit
from rules.faralchar.settings import Creature, Fight, Shoot
from rules.faralchar.srd import cover, ranges
from rules.faralchar.srd.attack import PlannedAttack, into_melee
from rules.faralchar.srd.hits import Defense, defense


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
    if cover_level == "cover":
        tell_barrier(fight, origin, victim, "note")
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
    if cover_level == "total" and not vehicles.refuses_as_sealed(fight, shooter, who):
        cover.refuse_total(fight, cover_level)
    if cover_level == "cover":
        tell_cover(fight, shooter, who)
    concealment = cover.ruled_concealment(fight, shooter, who, sight, options.concealment)
    against = defense(fight, shooter, who, *aim_benefit.against(fight, cover_level, concealment))
    return distance, modifier + aim_benefit.bonus, against
