"""A shot at one target from a firearm or a shotgun, start to finish (F1-F5, F9, F14-F16)."""

from typing import NamedTuple

from rules.core.dice import Pool
from rules.core.odds import Odds
from rules.core.text import text
from rules.core.verbs import Plan
from rules.faralchar.firearms import burst, damage, odds, reports, shotgun
from rules.faralchar.firearms.defense import Target, measure_target, strikes
from rules.faralchar.srd import targeting, wounds
from rules.faralchar.srd.attack import PlannedAttack


class Shot(NamedTuple):
    attack: PlannedAttack
    target: Target
    #: Of one bullet.
    dice: Pool

    @property
    def dr(self) -> int:
        attack = self.attack
        return wounds.reduction(self.target.who, attack.weapon.burns, attack.extras.dr_ignored)

    def total(self, rolled: int, critical: int) -> int:
        """Flat modifiers are multiplied by a critical, and cannot take a hit below 1."""
        return max(rolled + self.attack.extra_damage * critical, 1)

    def run(self) -> None:
        fight, victim = self.attack.fight, self.target.who
        with reports.of(self.attack) as report, fight.scope("target", victim):
            self._fire()
            row = fight.victim(victim)
            report.landed, report.roll = victim.center, row.roll
            report.result = "miss" if row.result == "miss" else "hit"

    def _fire(self) -> None:
        attack, target = self.attack, self.target
        fight, victim, ac = attack.fight, target.who, target.defense.ac
        roll = attack.roll("F1", target.modifier)
        if not strikes(fight, "F1", attack.shooter, roll, victim, target.defense):
            return
        margin = damage.margin(roll, ac)
        words = text("faralchar.margin", total=roll.total, ac=ac, margin=margin)
        fight.note("F4", words, secret=(attack.shooter, victim))
        critical = damage.critical(attack, roll, target.modifier, victim, ac)
        landed = burst.bullets_landed(attack, margin)
        burst.tell_landed(attack, victim, self.dice, landed)

        dice = burst.weapon_dice(self.dice, landed, critical)
        rule = "F9" if landed > 1 else "F5" if critical > 1 else "F1"
        rolled = damage.roll_damage(fight, "damage", rule, dice)
        rolled += damage.roll_margin(fight, victim, margin, rolled, self.dr)
        rolled += damage.roll_extras(fight, attack.extras)
        times, total = shotgun.damage_factor(attack), self.total(rolled, critical)
        rule = "F16" if times > 1 else "F6"
        fire, pierced = attack.weapon.burns, attack.extras.dr_ignored
        wounds.hurt(fight, victim, rule, total, fire=fire, pierced=pierced, times=times)
        wounds.afflict(fight, victim, attack.extras)

    def odds(self) -> Odds:
        attack, target = self.attack, self.target
        victim, ac, bonus = target.who, target.defense.ac, attack.bonus + target.modifier
        dr, times = self.dr, shotgun.damage_factor(attack)
        confirms = odds.chance_to_meet(bonus, ac)
        hits, cases = odds.hitting(bonus, target.defense), []
        for roll, chance in hits:
            margin = damage.margin(roll, ac)
            threat = confirms if damage.threatens(attack.weapon, roll, victim) else 0
            for critical, share in ((1, 1 - threat), (attack.weapon.crit, threat)):
                dice = burst.weapon_dice(self.dice, burst.bullets_landed(attack, margin), critical)
                if share:
                    ways = odds.with_margin(dice, victim, margin, dr, *attack.extras.pools)
                    taken = [
                        (wounds.damage_taken(self.total(rolled, critical), dr, times=times), count)
                        for rolled, count in ways
                    ]
                    cases.append((chance * share, taken))
        return odds.summary(attack, victim, odds.any_of(hits), odds.mixture(cases))


def plan(attack: PlannedAttack) -> Plan:
    who = targeting.target_of(attack.fight, attack.shooter, attack.options)
    with attack.fight.scope("target", who):
        target = measure_target(attack, who)
        shot = Shot(attack, target, shotgun.dice_at(attack, target.distance))
    most = burst.weapon_dice(shot.dice, attack.bullets, attack.weapon.crit)
    return Plan(shot.run, odds.if_tractable(shot.odds, attack, target, most), targets=[who])
