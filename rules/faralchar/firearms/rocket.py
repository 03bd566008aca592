"""F23: a rocket with a main target. Without one it is a launched grenade."""

from dataclasses import dataclass
from fractions import Fraction

from rules.core.dice import Pool
from rules.core.odds import Odds
from rules.core.resolution.attack_report import AttackReport
from rules.core.text import text
from rules.core.verbs import Plan
from rules.faralchar.firearms import blast, damage, odds, reports
from rules.faralchar.firearms.blast import Charge
from rules.faralchar.firearms.defense import Target, measure_target, strikes
from rules.faralchar.firearms.throw import Throw, ruled_spot, square_ac
from rules.faralchar.srd import targeting, wounds
from rules.faralchar.srd.attack import PlannedAttack

IMPACT = Pool(2, 6)


@dataclass(frozen=True)
class Rocket:
    attack: PlannedAttack
    target: Target
    #: The same roll against the target's square.
    throw: Throw
    charge: Charge

    @property
    def dr(self) -> int:
        return self.charge.dr_of(self.target.who)

    def fire(self, report: AttackReport) -> None:
        """Rolls the attack, and then the impact, the margin dice and the blast."""
        fight, victim, against = self.attack.fight, self.target.who, self.target.defense
        roll, impact = self.attack.roll("F23", self.target.modifier), None
        report.roll = reports.versus(roll, self.attack.shooter, against.ac, victim)
        with fight.scope("target", victim):
            if strikes(fight, "F23", self.attack.shooter, roll, victim, against):
                margin = damage.margin(roll, against.ac)
                words = text("faralchar.margin", total=roll.total, ac=against.ac, margin=margin)
                fight.note("F4", words, secret=(self.attack.shooter, victim))
                rolled = damage.roll_damage(fight, "impact", "F23", IMPACT)
                impact = victim, rolled + damage.roll_margin(fight, victim, margin, rolled, self.dr)
        if impact:
            spot = ruled_spot(fight, self.throw.square)
        else:
            # A miss that still makes AC 10 hits its square; a worse one scatters.
            spot, report.result = self.throw.land(report, roll), "miss"
        area = fight.memory.place_area(self.charge.circle(fight, spot))
        blast.explode(fight, report, self.charge, spot, impact=impact)
        blast.lay_smoke(fight, report, self.charge, self.attack.shooter, area)

    def odds(self) -> Odds:
        attack, throw = self.attack, self.throw
        victim, against = self.target.who, self.target.defense
        hits = odds.hitting(attack.bonus + self.target.modifier, against)
        hit = odds.any_of(hits)
        near = throw.chance - odds.any_of((roll, p) for roll, p in hits if roll.meets(throw.ac))
        _, taken = blast.chances(throw, self.charge, victim, near, 1 - hit - near)
        dr, cases = self.dr, []
        for roll, chance in hits:
            margin = damage.margin(roll, against.ac)
            ways = odds.with_margin(IMPACT, victim, margin, dr, *self.charge.pools)
            cases.append((chance, [(wounds.damage_taken(n, dr), count) for n, count in ways]))
        odds.scaled(odds.mixture(cases).items(), Fraction(1), into=taken)
        return odds.summary(attack, victim, hit, taken, check=throw.chance)


def plan(attack: PlannedAttack) -> Plan:
    fight, shooter = attack.fight, attack.shooter
    who = targeting.target_of(fight, shooter, attack.options)
    with fight.scope("target", who):
        target = measure_target(attack, who)
    square = fight.board.spot(who).moved(targeting.square_of(who, shooter))
    throw = Throw(attack, square, target.distance, square_ac(attack, square), target.modifier)
    # The GM's call of cover protects the main target from the hit, not from the blast.
    rocket = Rocket(attack, target, throw, Charge.of(attack, None))
    shape = rocket.charge.circle(fight, square)
    around = [w for w in targeting.caught_in(fight, shape) if w is not who]
    chances = odds.if_tractable(rocket.odds, attack, target)

    def run() -> None:
        with reports.of(attack) as report:
            rocket.fire(report)

    return Plan(run, chances, shape, [who, *around])
