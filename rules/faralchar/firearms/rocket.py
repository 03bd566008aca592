"""F23: a rocket with a main target. Without one it is a launched grenade."""

from rules.core import Odds, Plan, Pool
from rules.faralchar.firearms import blast, defense, margins, misfire
from rules.faralchar.firearms.throw import Throw, ruled_spot, square_ac
from rules.faralchar.srd import damage, hits, odds, saves, targeting
from rules.faralchar.srd.attack import D20, PlannedAttack

IMPACT = Pool(2, 6)


def plan(attack: PlannedAttack) -> Plan:
    fight, shooter = attack.fight, attack.shooter
    victim = targeting.target_of(fight, shooter, attack.options)
    with fight.scope("target", victim):
        distance, modifier, against = defense.measure_target(attack, victim)
    square = fight.board.spot(victim).moved(targeting.square_of(victim, shooter))
    # The same roll counts against the target's square.
    throw = Throw(attack, square, distance, square_ac(attack, square), modifier)
    # The GM's call of cover protects the main target from the hit, not from the blast.
    charge = blast.Charge.of(attack, None)
    shape = charge.circle(fight, square)
    around = [who for who in fight.caught_in(shape) if who is not victim]

    def impact(roll: D20) -> int:
        """Rolls the 2d6 of a direct hit, and its margin dice."""
        margin = margins.listed(attack, roll, victim, against.ac)
        rolled = damage.roll_damage(fight, "impact", "F23", IMPACT)
        return rolled + margins.roll_margin(attack, victim, margin, rolled)

    def run() -> None:
        with attack.reported() as report:
            if misfire.happens(attack, report, roll := attack.roll("F23", modifier), victim):
                return
            report.roll = roll.shown(shooter, against.ac, victim)
            with fight.scope("target", victim):
                hit = hits.strikes(fight, "F23", shooter, roll, victim, against)
                struck = (victim, impact(roll)) if hit else None
            if hit:
                spot = ruled_spot(fight, square)
            else:  # A miss that still makes AC 10 hits its square; a worse one scatters.
                spot, report.result = throw.land(report, roll), "miss"
            area = fight.memory.place_area(charge.circle(fight, spot))
            blast.explode(fight, report, charge, spot, shooter, area, impact=struck)

    def chances() -> Odds:
        rolls = odds.hitting(attack.bonus + modifier, against, attack.misfire_on)
        hit = odds.any_of(rolls)
        near = throw.chance - odds.any_of((roll, p) for roll, p in rolls if roll.meets(throw.ac))
        wide = 1 - hit - near - attack.misfire_chance
        cases = list(blast.chances(throw, charge, victim, near, wide)[1])
        # With no blast the hit alone hurts, and that is never fire.
        off = victim.reduction(charge.fire and bool(charge.damage), charge.extras.dr_ignored)
        for roll, chance in rolls:
            margin = margins.margin(roll, against.ac)
            ways = margins.with_margin(attack, IMPACT, victim, margin, *charge.pools)
            cases.append((chance, odds.reduced(ways, off, saves.share_of_hit(victim))))
        return odds.summary(attack, victim, hit, cases, check=throw.chance)

    tractable = odds.if_tractable(chances, attack, against.ac - modifier)
    return Plan(run, tractable, shape, [victim, *around])
