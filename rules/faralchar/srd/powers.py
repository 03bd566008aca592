"""M3: a spell, a breath or a cure. Its dice are rolled once, and nobody rolls to hit."""

from fractions import Fraction

from rules.core import Odds, Place, Plan, Shape, Style, reject, report_shielded
from rules.core.common import healing, smoke, vehicles
from rules.core.text import meters, text
from rules.faralchar.options import Cover
from rules.faralchar.settings import Creature, Fight, Shoot, Weapon
from rules.faralchar.srd import cover, damage, extras, odds, saves, targeting, wounds
from rules.faralchar.srd.attack import PlannedAttack

CONE_ANGLE = 90


def prepare(fight: Fight, who: Creature, power: Weapon, options: Shoot) -> PlannedAttack:
    """Adds the modifiers of this power and this use. The sheet's standing ones are for weapons."""
    bonus = fight.extra_modifiers(who, "damage", options.modifiers, power, options, standing=False)
    labelled = fight.own_modifiers(who, "damage", options.modifiers, power, options, standing=False)
    added = extras.with_dice(fight, who, extras.of(power, None), labelled)
    return PlannedAttack(fight, who, power, None, options, 0, 0, bonus, added)


def _style(power: Weapon) -> Style:
    if power.fire:
        return "flame" if power.cone else "fireball"
    return "heal" if power.heals else "spell"


def _require_in_range(use: PlannedAttack, place: Place) -> None:
    """Refuses what is too far, or behind a solid wall. A range of 1.5 m takes in diagonals."""
    fight, who, limit = use.fight, use.shooter, use.weapon.range or 0
    distance = fight.board.distance(who, place)
    far = text("faralchar.refuse.power_range", distance=meters(distance), limit=meters(limit))
    fight.require(distance <= limit or fight.board.within(who, place, limit), "M3", far)
    unwalled = place is who or fight.board.sight(who, place).blocked < 4
    fight.require(unwalled, "M3", text("faralchar.refuse.power_wall"))


def _aim(use: PlannedAttack) -> tuple[Shape | None, list[Creature]]:
    """Gives the power's area, if it has one, and whom it reaches. One target may be its user."""
    fight, who, power, options = use.fight, use.shooter, use.weapon, use.options
    if power.heals or not power.damage:
        reject(options, "wall")
    if power.cone:
        shape = fight.board.cone(
            who, targeting.direction(fight, who, options), power.cone, CONE_ANGLE
        )
        caught = targeting.caught_in(fight, shape, who, options)
    elif power.radius:
        spot = fight.board.locate(targeting.aimed_square(fight, who, options), radius=power.radius)
        _require_in_range(use, spot)
        shape = fight.board.circle(spot, power.radius)
        caught = [*fight.walls.aimed(options, who), *fight.caught_in(shape)]
    else:
        target = targeting.target_of(fight, who, options, may_be_itself=True)
        if not vehicles.refuses_as_sealed(fight, who, target):
            _require_in_range(use, target)
        if power.heals and target.has("dead"):
            fight.forbid("M3", healing.too_late(target))
        if power.heals and target.destroyed_at_zero:
            why = "cure_machine" if target.token.is_machine else "cure_unliving"
            fight.require(False, "M3", text(f"faralchar.refuse.{why}", who=target.name))
        return None, [target]
    caught = [one for one in caught if not (power.heals and one.destroyed_at_zero)]
    caught.sort(key=lambda one: one.id != options.target)  # The odds are against the first.
    return shape, caught if power.damage or power.status else []


def _cover(use: PlannedAttack, shape: Shape | None, victim: Creature) -> Cover:
    """Proposes the cover that walls give from where the power starts."""
    if called := use.options.cover:
        return "cover" if called == "total" else called
    if shape and use.weapon.radius:
        return cover.against_area(use.fight, use.fight.board.sight(shape.spot, victim, "blast"))
    return cover.against_area(use.fight, use.fight.board.sight(use.shooter, victim))


def _strike(use: PlannedAttack, shape: Shape | None, victim: Creature, rolled: int) -> None:
    """Deals the damage, which a Reflex save halves if the power has a DC, and then any status."""
    fight, power, share = use.fight, use.weapon, saves.share_of_hit(victim)
    if power.damage and power.save_dc and not victim.wall:
        cover_level = cover.ruled_cover(fight, victim, _cover(use, shape, victim))
        if cover_level == "total":
            fight.victim(victim).result = "shielded"
            return
        bonus = cover.REFLEX_BONUS[cover_level]
        share = saves.save_for_half(fight, victim, "M3", power.save_dc, bonus)
    if share and power.damage:
        wounds.hurt(fight, victim, "M3", rolled, fire=power.fire, spell=True, share=share)
    if share:
        wounds.afflict(fight, victim, use.extras)


def plan(use: PlannedAttack) -> Plan:
    fight, who, power = use.fight, use.shooter, use.weapon
    cover.refuse_total(fight, use.options.cover)
    shape, reached = _aim(use)

    def run() -> None:
        with fight.attack(who, power, use.options.mode, _style(power)) as report:
            victims, report.area = reached, shape
            if shape:
                area = fight.memory.place_area(shape, *([who] if power.cone else []))
                report.landed = shape.origin
                kind, size = ("cone", power.cone) if power.cone else ("radius", power.radius or 0)
                fight.result("M3", text(f"faralchar.power.{kind}", length=meters(size)))
                victims = fight.gm.victims("victims", text("faralchar.lever.victims"), reached)
                if power.radius and power.damage and not power.heals:  # W4: it is a blast.
                    victims = [one for one in victims if not one.wall] + fight.walls.reached(shape)
            else:
                report.landed = reached[0].center
            name = "healing" if power.heals else "power"
            dice = damage.shared(fight, name, "M3", use.area_damage, use.extras)
            for victim in victims:
                rolled = dice.reaching(victim) if power.damage else 0
                with fight.scope("victim", victim):
                    if power.heals:
                        wounds.heal(fight, victim, "M3", rolled)
                    else:
                        _strike(use, shape, victim, rolled)
            if shape and (power.damage or power.status):
                report_shielded(fight, shape, besides=[who, *victims])
            if shape and power.smoke:
                report.smoke = True
                smoke.lay(fight, who, area, power.smoke)

    def chances() -> Odds:
        if not reached:
            return Odds.against_nobody(None)
        victim, pools, certain = reached[0], [use.area_damage, *use.extras.pools], Fraction(1)
        if power.heals:
            hp, ways = wounds.hit_points(fight, victim), odds.rolling(*pools)
            regained = [(healing.regained(victim, hp, n), count) for n, count in ways]
            return Odds.of_healing(dict(odds.by_amount([(certain, regained)])))
        if not power.damage:
            return odds.summary(use, victim, certain, [(certain, odds.NO_DAMAGE)])
        off = victim.reduction(power.fire, spell=True)
        if power.save_dc or victim.wall:
            bonus = cover.REFLEX_BONUS[_cover(use, shape, victim)]
            taken = odds.saving_for_half(certain, victim, pools, power.save_dc or 0, bonus, off)
        else:
            taken = [(certain, odds.reduced(odds.rolling(*pools), off))]
        return odds.summary(use, victim, certain, taken)

    return Plan(run, odds.if_tractable(chances, use), shape, reached)
