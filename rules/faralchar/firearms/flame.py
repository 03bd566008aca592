"""F17: the flamethrower, and being on fire."""

from fractions import Fraction

from rules.core import Odds, Plan, Pool, Timed, report_shielded
from rules.core.text import text
from rules.faralchar.firearms import aim, defense, misfire
from rules.faralchar.settings import SQUARE, Creature, Fight
from rules.faralchar.srd import cover, damage, hits, odds, ranges, saves, targeting, wounds
from rules.faralchar.srd.attack import PlannedAttack
from rules.faralchar.srd.hits import Defense

FIRE_DC = 15
FIRE = Pool(1, 6)


class Burning(Timed):
    kind = "burning"
    status = "burning"
    wording = text("faralchar.status.burning")
    repeats = True

    def expire(self, fight: Fight, holder: Creature, name: str) -> None:
        """Rolls a save as its turn starts. A success ends the fire; a failure takes 1d6."""
        if holder.has("dead") or holder.fire_immune:
            return
        with fight.attack(None, None, "burning", "harm") as report, fight.scope("fire", holder):
            report.landed = holder.center
            if saves.saves(fight, holder, "burning", "F17", FIRE_DC):
                fight.result("F17", text("faralchar.fire_out", who=holder.name))
                report.result, fight.victim(holder).reason = "miss", text("faralchar.why.fire_out")
            else:
                _burn(fight, holder)


def _burn(fight: Fight, who: Creature) -> None:
    fight.result("F17", text("faralchar.burns", who=who.name), "alert")
    fight.victim(who).reason = text("faralchar.status.burning")
    wounds.hurt(fight, who, "F17", damage.roll_damage(fight, "fire", "F17", FIRE), fire=True)
    if not who.has("dead"):
        fight.memory.remember(Burning(due=fight.deadline(who, "start")), who)


def _may_catch_fire(fight: Fight, who: Creature, cover_bonus: int) -> None:
    """Rolls Reflex DC 15. On a failure, `who` takes 1d6 and is burning. No vehicle burns."""
    if who.has("dead") or who.fire_immune or who.token.is_vehicle:
        return
    with fight.scope("fire"):
        if saves.saves(fight, who, "ignite", "F17", FIRE_DC, cover_bonus):
            fight.result("F17", text("faralchar.no_fire", who=who.name))
        else:
            _burn(fight, who)


def plan(attack: PlannedAttack) -> Plan:
    """Plans a line one square wide, out to five increments, with one roll for all in it."""
    fight, shooter, options = attack.fight, attack.shooter, attack.options
    cover.refuse_total(fight, options.cover)
    toward = targeting.direction(fight, shooter, options)
    shape = fight.board.line(shooter, toward, SQUARE, ranges.longest(attack.weapon))
    inside = targeting.caught_in(fight, shape, shooter, options)
    aimed = fight.memory.recall(aim.Aimed, shooter)

    def measure(victim: Creature) -> tuple[int, Defense]:
        """Gives a victim's own range penalty, with the aim if it was at it (F12), and defense."""
        penalty = ranges.penalty(fight, attack.weapon, fight.board.distance(shooter, victim))
        benefit = aim.benefit(attack, aimed, victim)
        against = defense.against_area(fight, shooter, shooter, victim, options, benefit)
        return penalty + benefit.bonus, against

    def run() -> None:
        with attack.reported() as report:
            if misfire.happens(attack, report, roll := attack.roll("F17")):
                return
            fight.memory.place_area(shape, shooter)
            report.area, report.landed, report.roll = shape, toward, roll.shown(shooter)
            fight.result("F17", text("faralchar.flame"))
            flames = damage.shared(fight, "fire", "F17", attack.area_damage, attack.extras)
            victims = fight.gm.victims("victims", text("faralchar.lever.victims"), inside)
            for victim in victims:
                with fight.scope("victim", victim):
                    modifier, against = measure(victim)
                    own = roll.plus(modifier)
                    if not hits.strikes(fight, "F17", shooter, own, victim, against):
                        continue
                rolled = flames.reaching(victim)
                with fight.scope("victim", victim):
                    share, off = saves.share_of_hit(victim), attack.extras.dr_ignored
                    wounds.hurt(fight, victim, "F17", rolled, fire=True, pierced=off, share=share)
                    _may_catch_fire(fight, victim, against.reflex)
                    wounds.afflict(fight, victim, attack.extras)
            report_shielded(fight, shape, besides=[shooter, *victims])
            report.sum_up()

    def chances() -> Odds:
        if not inside:
            return odds.against_nobody(attack)
        with fight.scope("victim", victim := inside[0]):
            modifier, against = measure(victim)
        hit = odds.any_of(odds.hitting(attack.bonus + modifier, against, attack.misfire_on))
        saved, off = odds.chance_to_save(victim, against.reflex, FIRE_DC), attack.off(victim)
        if victim.token.is_vehicle or victim.wall:  # Neither catches fire.
            saved = Fraction(1)
        burnt = odds.reduced(odds.rolling(FIRE), victim.reduction(fire=True))
        catching = [(saved, odds.NO_DAMAGE), (1 - saved, burnt)]
        rolled = odds.rolling(attack.area_damage, *attack.extras.pools)
        taken = [(hit, odds.reduced(rolled, off, saves.share_of_hit(victim)))]
        return odds.summary(attack, victim, hit, taken, afterwards=catching)

    return Plan(run, odds.if_tractable(chances, attack), shape, inside)
