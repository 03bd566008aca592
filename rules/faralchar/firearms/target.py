"""A shot's one target, with its range, cover and AC (F1-F3, F12)."""

from typing import NamedTuple

from rules.faralchar.creature import Creature
from rules.faralchar.firearms import aim
from rules.faralchar.firearms.defense import Defense, defense
from rules.faralchar.srd import cover
from rules.faralchar.srd.attack import PlannedAttack, into_melee, range_penalty, require_in_range


class Target(NamedTuple):
    who: Creature
    distance: float
    #: Added to the attack's own bonus.
    modifier: int
    defense: Defense


def measure_target(attack: PlannedAttack, who: Creature) -> Target:
    fight, shooter, weapon, options = attack.fight, attack.shooter, attack.weapon, attack.options
    distance = fight.board.distance(shooter, who)
    require_in_range(fight, weapon, distance)
    modifier = range_penalty(fight, weapon, distance) + into_melee(fight, shooter, who)
    aim_benefit = aim.benefit(attack, fight.memory.recall(aim.Aimed, shooter), who)

    sight = fight.board.sight(shooter, who)
    proposed = options.cover or cover.against_shot(fight, shooter, who, sight)
    cover_level = cover.ruled_cover(fight, who, proposed)
    cover.refuse_total(fight, cover_level)
    concealment = cover.ruled_concealment(fight, shooter, who, sight, options.concealment)
    against = defense(fight, shooter, who, *aim_benefit.against(fight, cover_level, concealment))
    return Target(who, distance, modifier + aim_benefit.bonus, against)
