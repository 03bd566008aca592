"""M1 and M2: a blow with a melee weapon, from the plan to the wound."""

from functools import partial

from rules.core import Odds, Plan, Pool
from rules.core.common.cover import tell_cover
from rules.core.common.reach import require_reach
from rules.core.text import meters, text
from rules.faralchar.settings import Creature, Fight, Shoot, Weapon
from rules.faralchar.srd import (
    cover,
    criticals,
    damage,
    hits,
    odds,
    penalties,
    reach,
    saves,
    targeting,
    wounds,
)
from rules.faralchar.srd.attack import D20, PlannedAttack, prepare
from rules.faralchar.srd.hits import Defense
from rules.faralchar.srd.opportunity import Threat, Threats

FLANKING = 2
PRONE_ATTACKER = -4


def strength_damage(who: Creature, weapon: Weapon) -> int:
    """Gives Strength: 1½ times in two hands, and half if secondary. A penalty is not scaled."""
    if weapon.to_hit is not None:
        return 0
    halves = 3 if weapon.two_handed else 1 if weapon.natural == "secondary" else 2
    return who.strength * halves // 2 if who.strength > 0 else who.strength


def _position(attack: PlannedAttack, victim: Creature, threats: Threats) -> int:
    """Gives +2 for flanking, and -4 for a prone attacker."""
    fight, who, weapon, modifier = attack.fight, attack.shooter, attack.weapon, 0
    flanks = not victim.wall and reach.flanks(fight, who, weapon, victim, threats)
    if fight.gm.flag("flanking", text("faralchar.lever.flanking", who=victim.name), flanks):
        modifier += fight.modifier("M1", text("faralchar.flanking"), FLANKING)
    if who.has("prone") and (weapon.to_hit is not None or penalties.uncounted(who, "prone")):
        modifier += fight.modifier("M1", text("faralchar.prone_attacker"), PRONE_ATTACKER)
    return modifier


def _defense(attack: PlannedAttack, victim: Creature) -> Defense:
    """Checks the reach, and gives the whole AC. Creatures cover only against a longer blow."""
    fight, who, options = attack.fight, attack.shooter, attack.options
    limit = reach.of(who, attack.weapon)
    out_of_reach = text("faralchar.refuse.reach", who=victim.name, limit=meters(limit))
    require_reach(fight, "M1", who, victim, fight.board.within(who, victim, limit), out_of_reach)
    sight = fight.board.sight(who, victim)
    if fight.board.adjacent(who, victim):
        proposed = cover.against_area(fight, sight)
    else:
        proposed = cover.against_shot(fight, who, victim, sight)
    cover_level = cover.ruled_cover(fight, victim, options.cover or proposed)
    cover.refuse_total(fight, cover_level)
    if cover_level == "cover":
        tell_cover(fight, who, victim)
    concealment = cover.ruled_concealment(fight, who, victim, sight, options.concealment)
    bonus, chance = cover.AC_BONUS[cover_level], cover.MISS_CHANCE[concealment]
    return hits.defense(fight, who, victim, bonus, chance, melee=True)


def plan(threats: Threats, attack: PlannedAttack) -> Plan:
    """Plans one blow. `threats` says what the attacker's allies threaten, for flanking."""
    fight, who, weapon = attack.fight, attack.shooter, attack.weapon
    victim = targeting.target_of(fight, who, attack.options)
    with fight.scope("target", victim):
        against, modifier = _defense(attack, victim), _position(attack, victim, threats)
    words, strength = text("faralchar.strength_damage"), strength_damage(who, weapon)
    flat = attack.extra_damage + fight.modifier("M1", words, strength, secret=who, on_damage=True)
    dice, share = weapon.figures[0], saves.share_of_hit(victim) if weapon.fire else saves.ALL
    flames = [Pool.parse(weapon.fire_dice)] if weapon.fire_dice else []

    def run() -> None:
        with attack.reported() as report, fight.scope("target", victim):
            roll = attack.roll("M1", modifier)
            if hits.strikes(fight, "M1", who, roll, victim, against):
                wound(roll)
            report.sum_up_as(victim)

    def wound(roll: D20) -> None:
        critical = damage.critical(attack, roll, modifier, victim, against.ac, dice)
        rule = "F5" if critical > 1 else "M1"
        rolled = damage.roll_damage(fight, "damage", rule, criticals.dice(fight, dice, critical))
        rolled += damage.roll_extras(fight, attack.extras)
        rolled = criticals.total(fight, rolled, flat, critical)
        burn = sum(damage.roll_damage(fight, "fire_dice", "M4", pool) for pool in flames)
        fire, pierced = weapon.fire, attack.extras.dr_ignored
        wounds.hurt(fight, victim, "F6", rolled, fire=fire, pierced=pierced, share=share, burn=burn)
        wounds.afflict(fight, victim, attack.extras)

    def taken(critical: int) -> odds.Ways:
        ways = odds.rolling(criticals.dice(fight, dice, critical), *attack.extras.pools)
        dealt = ((criticals.total(fight, n, flat, critical), count) for n, count in ways)
        off = attack.off(victim)
        burnt = [(wounds.fire_taken(victim, n), count) for n, count in odds.rolling(*flames)]
        return odds.added((wounds.damage_taken(n, off, share), count, burnt) for n, count in dealt)

    def chances() -> Odds:
        rolls = odds.hitting(attack.bonus + modifier, against)
        threat = odds.any_of(one for one in rolls if damage.threatens(weapon, one[0], victim))
        critical = threat * odds.chance_to_meet(attack.bonus + modifier, against.ac)
        hit = odds.any_of(rolls)
        cases = [(hit - critical, taken(1)), (critical, taken(weapon.crit))]
        return odds.summary(attack, victim, hit, cases)

    counted = odds.if_tractable(chances, attack, dice=dice.times(weapon.crit), also=flames)
    return Plan(run, counted, None, [victim])


def threat(fight: Fight, who: Creature, weapon: Weapon, threats: Threats) -> Threat:
    """M2: gives a melee weapon's threat: as far as it reaches, one blow at the full bonus."""
    return Threat(weapon, reach.of(who, weapon), partial(_opportunity, fight, who, weapon, threats))


def _opportunity(
    fight: Fight, who: Creature, weapon: Weapon, threats: Threats, target: Creature
) -> Plan:
    options = Shoot(weapon=weapon.id, target=target.id)
    return plan(threats, prepare(fight, who, weapon, options, 0, reaction="opportunity"))
