"""A shot at one target from a firearm or a shotgun, start to finish (F1-F5, F9, F14-F16)."""

from rules.core import Odds, Plan
from rules.faralchar.firearms import burst, defense, margins, misfire, shotgun
from rules.faralchar.srd import criticals, damage, hits, odds, saves, targeting, wounds
from rules.faralchar.srd.attack import D20, PlannedAttack


def plan(attack: PlannedAttack) -> Plan:
    fight, weapon = attack.fight, attack.weapon
    victim = targeting.target_of(fight, attack.shooter, attack.options)
    with fight.scope("target", victim):
        distance, modifier, against = defense.measure_target(attack, victim)
        one_bullet = shotgun.dice_at(attack, distance)
    ac, times, part = against.ac, shotgun.damage_factor(attack), saves.share_of_hit(victim)

    def run() -> None:
        with attack.reported() as report, fight.scope("target", victim):
            roll = attack.roll("F1", modifier)
            burst.tell_fired(attack)
            if misfire.happens(attack, report, roll, victim):
                return
            if hits.strikes(fight, "F1", attack.shooter, roll, victim, against):
                wound(roll)
            report.sum_up_as(victim)

    def wound(roll: D20) -> None:
        margin = margins.listed(attack, roll, victim, ac)
        critical = damage.critical(attack, roll, modifier, victim, ac, one_bullet)
        landed = burst.bullets_landed(attack, margin)
        burst.tell_landed(attack, victim, one_bullet, landed)

        dice = burst.weapon_dice(fight, one_bullet, landed, critical)
        rule = "F9" if landed > 1 else "F5" if critical > 1 else "F1"
        rolled = damage.roll_damage(fight, "damage", rule, dice)
        rolled += margins.roll_margin(attack, victim, margin, rolled)
        rolled += damage.roll_extras(fight, attack.extras)
        rolled = criticals.total(fight, rolled, attack.extra_damage, critical)
        rule, pierced = "F16" if times > 1 else "F6", attack.extras.dr_ignored
        wounds.hurt(
            fight, victim, rule, rolled, fire=weapon.burns, pierced=pierced, share=part, times=times
        )
        wounds.afflict(fight, victim, attack.extras)

    def taken(margin: int, critical: int) -> odds.Ways:
        landed = burst.bullets_landed(attack, margin)
        dice = burst.weapon_dice(fight, one_bullet, landed, critical)
        ways = margins.with_margin(attack, dice, victim, margin, *attack.extras.pools)
        dealt = ((criticals.total(fight, n, attack.extra_damage, critical), c) for n, c in ways)
        off = attack.off(victim)
        return [(wounds.damage_taken(n, off, part, times), count) for n, count in dealt]

    def chances() -> Odds:
        confirms = odds.chance_to_meet(attack.bonus + modifier, ac)
        rolls, cases = odds.hitting(attack.bonus + modifier, against, attack.misfire_on), []
        for roll, chance in rolls:
            threat = confirms if damage.threatens(weapon, roll, victim) else 0
            for critical, share in ((1, 1 - threat), (weapon.crit, threat)):
                if share:
                    cases.append((chance * share, taken(margins.margin(roll, ac), critical)))
        return odds.summary(attack, victim, odds.any_of(rolls), cases)

    most = burst.weapon_dice(fight, one_bullet, attack.bullets, weapon.crit)
    return Plan(run, odds.if_tractable(chances, attack, ac - modifier, most), targets=[victim])
