"""M3: a spell, a breath or a cure. Its dice are rolled once, and nobody rolls to hit."""

from fractions import Fraction

from rules.core import AttackReport, Odds, Place, Plan, Shape, Style, reject, report_shielded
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


def _one_target(use: PlannedAttack) -> Creature:
    """Gives the target of a power that has no area. It may be the power's user."""
    fight, who, heals = use.fight, use.shooter, use.weapon.heals
    target = targeting.target_of(fight, who, use.options, may_be_itself=True)
    if not vehicles.refuses_as_sealed(fight, who, target):
        _require_in_range(use, target)
    if heals and target.has("dead"):
        fight.forbid("M3", healing.too_late(target))
    if heals and target.destroyed_at_zero:
        why = "cure_machine" if target.token.is_machine else "cure_unliving"
        fight.require(False, "M3", text(f"faralchar.refuse.{why}", who=target.name))
    return target


def _area(use: PlannedAttack) -> tuple[Shape, list[Creature]]:
    """Gives a power's cone or sphere, and whom it affects there."""
    fight, who, power, options = use.fight, use.shooter, use.weapon, use.options
    if power.cone:
        toward = targeting.direction(fight, who, options)
        shape = fight.board.cone(who, toward, power.cone, CONE_ANGLE)
        caught = targeting.caught_in(fight, shape, who, options)
    else:
        square, radius = targeting.aimed_square(fight, who, options), power.radius or 0
        _require_in_range(use, spot := fight.board.locate(square, radius=radius))
        shape = fight.board.circle(spot, radius)
        caught = [*fight.walls.aimed(options, who), *fight.caught_in(shape)]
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
        covered = _cover(use, shape, victim)
        share = saves.save_behind_cover(fight, victim, "M3", power.save_dc, covered)
    if share and power.damage:
        wounds.hurt(fight, victim, "M3", rolled, fire=power.fire, spell=True, share=share)
    if share:
        wounds.afflict(fight, victim, use.extras)


def _affect(use: PlannedAttack, shape: Shape | None, victims: list[Creature]) -> None:
    """Rolls the dice once, and heals or strikes each victim."""
    fight, power = use.fight, use.weapon
    name = "healing" if power.heals else "power"
    dice = damage.shared(fight, name, "M3", use.area_damage, use.extras)
    for victim in victims:
        rolled = dice.reaching(victim) if power.damage else 0
        with fight.scope("victim", victim):
            if power.heals:
                wounds.heal(fight, victim, "M3", rolled)
            else:
                _strike(use, shape, victim, rolled)


def _fill(use: PlannedAttack, report: AttackReport, shape: Shape, caught: list[Creature]) -> None:
    """Places the area, affects whoever is in it, and lays any smoke (X3)."""
    fight, who, power = use.fight, use.shooter, use.weapon
    area = fight.memory.place_area(shape, *([who] if power.cone else []))
    report.area, report.landed = shape, shape.origin
    kind, size = ("cone", power.cone) if power.cone else ("radius", power.radius or 0)
    fight.result("M3", text(f"faralchar.power.{kind}", length=meters(size)))
    victims = fight.gm.victims("victims", text("faralchar.lever.victims"), caught)
    if power.radius and power.damage and not power.heals:  # W4: it is a blast.
        victims = [one for one in victims if not one.wall] + fight.walls.reached(shape)
    _affect(use, shape, victims)
    if power.damage or power.status:
        report_shielded(fight, shape, besides=[who, *victims])
    if power.smoke:
        report.smoke = True
        smoke.lay(fight, who, area, power.smoke)


def _chances(use: PlannedAttack, shape: Shape | None, victim: Creature) -> Odds:
    power, pools, certain = use.weapon, [use.area_damage, *use.extras.pools], Fraction(1)
    if power.heals:
        hp = wounds.hit_points(use.fight, victim)
        regained = [(healing.regained(victim, hp, n), count) for n, count in odds.rolling(*pools)]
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


def plan(use: PlannedAttack) -> Plan:
    fight, power, options = use.fight, use.weapon, use.options
    cover.refuse_total(fight, options.cover)
    if power.heals or not power.damage:
        reject(options, "wall")
    shape, reached = _area(use) if power.cone or power.radius else (None, [_one_target(use)])

    def run() -> None:
        with fight.attack(use.shooter, power, options.mode, _style(power)) as report:
            if shape:
                _fill(use, report, shape, reached)
            else:
                report.landed = reached[0].center
                _affect(use, None, reached)

    def chances() -> Odds:
        return _chances(use, shape, reached[0]) if reached else Odds.against_nobody(None)

    return Plan(run, odds.if_tractable(chances, use), shape, reached)
