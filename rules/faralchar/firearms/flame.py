"""F17: the flamethrower, and being on fire."""

from rules.core.common.shielding import report_shielded
from rules.core.dice import Pool
from rules.core.facts import Timed
from rules.core.odds import Odds
from rules.core.text import Text, text
from rules.core.verbs import Plan
from rules.faralchar.creature import Creature
from rules.faralchar.firearms import aim, damage, defense, odds, reports
from rules.faralchar.firearms.defense import Defense
from rules.faralchar.settings import SQUARE, Fight
from rules.faralchar.srd import cover, saves, targeting, wounds
from rules.faralchar.srd.attack import PlannedAttack, longest_range, range_penalty

FIRE_DC = 15
FIRE = Pool(1, 6)


class Burning(Timed):
    kind = "burning"
    status = "burning"
    repeats = True

    def label(self) -> Text:
        return text("faralchar.status.burning")

    def expire(self, fight: Fight, holder: Creature, name: str) -> None:
        """At the start of each of its turns it saves again, which ends it, or takes 1d6."""
        if holder.has("dead"):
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
    """Reflex DC 15, or take 1d6 and be burning."""
    if who.has("dead"):
        return
    with fight.scope("fire"):
        if saves.saves(fight, who, "ignite", "F17", FIRE_DC, cover_bonus):
            fight.result("F17", text("faralchar.no_fire", who=who.name))
        else:
            _burn(fight, who)


def plan(attack: PlannedAttack) -> Plan:
    """A line one square wide, out to five increments. One roll is compared with all in it."""
    fight, shooter, options = attack.fight, attack.shooter, attack.options
    cover.refuse_total(fight, options.cover)
    toward = targeting.direction(fight, shooter, options)
    shape = fight.board.line(shooter, toward, SQUARE, longest_range(attack.weapon))
    inside = targeting.caught_in(fight, shape, shooter)
    aimed = fight.memory.recall(aim.Aimed, shooter)

    def run() -> None:
        with reports.of(attack) as report:
            fight.memory.place_area(shape, shooter)
            roll = attack.roll("F17")
            report.area, report.landed, report.roll = shape, toward, reports.versus(roll, shooter)
            fight.result("F17", text("faralchar.flame"))
            flames = damage.shared(fight, "fire", "F17", attack.area_damage, attack.extras)
            victims = fight.gm.victims("victims", text("faralchar.lever.victims"), inside)
            for victim in victims:
                with fight.scope("victim", victim):
                    modifier, against = _measure(attack, aimed, victim)
                    if not defense.strikes(
                        fight, "F17", shooter, roll.plus(modifier), victim, against
                    ):
                        continue
                rolled = flames.reaching(victim)
                with fight.scope("victim", victim):
                    wounds.hurt(fight, victim, "F17", rolled, fire=True)
                    _may_catch_fire(fight, victim, against.reflex)
                    wounds.afflict(fight, victim, attack.extras)
            report_shielded(fight, shape, besides=[shooter, *victims])
            reports.sum_up(report)

    def chances() -> Odds:
        return _odds(attack, aimed, inside[0]) if inside else odds.against_nobody(attack)

    return Plan(run, odds.if_tractable(chances, attack), shape, inside)


def _measure(
    attack: PlannedAttack, aimed: aim.Aimed | None, victim: Creature
) -> tuple[int, Defense]:
    """Each victim's own range penalty, with the aim if it was at them (F12), and its defense."""
    fight, shooter, calls = attack.fight, attack.shooter, attack.options
    penalty = range_penalty(fight, attack.weapon, fight.board.distance(shooter, victim))
    aim_benefit = aim.benefit(attack, aimed, victim)
    against = defense.against_area(
        fight, shooter, shooter, victim, calls.cover, calls.concealment, aim_benefit
    )
    return penalty + aim_benefit.bonus, against


def _odds(attack: PlannedAttack, aimed: aim.Aimed | None, victim: Creature) -> Odds:
    with attack.fight.scope("victim", victim):
        modifier, against = _measure(attack, aimed, victim)
    hit = odds.any_of(odds.hitting(attack.bonus + modifier, against))
    saved = odds.chance_to_save(victim, against.reflex, FIRE_DC)
    catching = [(0, saved), *odds.scaled(odds.rolling(FIRE), 1 - saved).items()]
    taken = odds.scaled(odds.rolling(attack.area_damage, *attack.extras.pools), hit)
    return odds.summary(attack, victim, hit, taken, afterwards=catching)
