"""F10: the area burst, a cone that lasts until the shooter's next turn."""

from typing import Any

from pydantic import model_validator

from rules.core import Odds, Place, Plan, Pool, report_shielded
from rules.core.areas import Area
from rules.core.board.shelter import together
from rules.core.common.interruptions import PathSquare
from rules.core.facts import Fact
from rules.core.text import meters, text
from rules.faralchar.firearms import burst, defense, magazine, misfire
from rules.faralchar.settings import Creature, Fight, Shoot, Weapon
from rules.faralchar.srd import cover, damage, hits, odds, ranges, saves, targeting, wounds
from rules.faralchar.srd.attack import D20, PlannedAttack
from rules.faralchar.srd.extras import NONE, Extras
from rules.faralchar.srd.hits import Defense
from rules.faralchar.srd.sustained import Sustained

FEWEST_BULLETS = 10
PENALTY = -4
ANGLE = 90


class Cone(Sustained):
    kind = "cone"
    wording = text("faralchar.fact.cone")
    absorbs = True
    kept_if_foe = frozenset({"roll"})
    kept_if_hidden = frozenset(
        {"roll", "damage", "fire", "fired", "bullets", "tested", "weapon", "extras"}
    )

    #: The one attack roll. Null if the shooter's token has since been given another actor.
    roll: D20 | None = None
    damage: str = ""
    fire: bool = False
    fired: int = 0
    #: The bullets that have hit nobody in plain sight. A hit on a hidden token is in its `Tested`.
    bullets: int = 0
    #: Those whom it has tested in plain sight. A hidden token has a `Tested` instead.
    tested: tuple[str, ...] = ()
    weapon: str = ""
    extras: Extras = NONE

    @model_validator(mode="before")
    @classmethod
    def _as_0_2_0_kept_a_foes_roll(cls, stored: Any) -> Any:
        if isinstance(stored, dict) and "bonus" in stored:
            natural, bonus = stored.pop("natural", 0), stored.pop("bonus")
            stored["roll"] = D20(natural=natural, total=natural + bonus)
        return stored

    def expire(self, fight: Fight, holder: Creature, name: str) -> None:
        fight.result("F10", text("faralchar.ended", who=holder.name, what=self.label()))
        area = fight.memory.area(self.area)
        if self.area and area and not area.pinned:
            fight.memory.forget(Area, None, self.area)


class Tested(Fact):
    """Marks a hidden token as tested by a cone, on its actor, so that the scene never names it."""

    kind = "tested"
    on_actor = True

    area: str | None = None
    hit: bool = False


def _mark_tested(
    fight: Fight, shooter: Creature, cone: Cone, those: list[Creature], hit: bool = False
) -> None:
    for who in those:
        if who.token.hidden:
            fight.memory.remember(Tested(area=cone.area, hit=hit), who, f"{shooter.id}-{who.id}")
        else:
            tested = tuple(dict.fromkeys((*cone.tested, who.id)))
            cone = cone.but(tested=tested, bullets=cone.bullets - hit)
    fight.memory.remember(cone, shooter)


def _mark_on(fight: Fight, shooter: Creature, cone: Cone, who: Creature) -> Tested | None:
    mark = fight.memory.recall(Tested, who, f"{shooter.id}-{who.id}")
    return mark if mark and mark.area == cone.area else None


def _is_tested(fight: Fight, shooter: Creature, cone: Cone, who: Creature) -> bool:
    return who.id in cone.tested or _mark_on(fight, shooter, cone, who) is not None


def _is_spent(fight: Fight, shooter: Creature) -> bool:
    """Whether every bullet of the shooter's cone has hit someone, in sight or hidden."""
    if (cone := fight.memory.recall(Cone, shooter)) is None:
        return False
    # A token that was hidden when it was hit may have been revealed since.
    marked = (who for who in fight.fighters.values() if who.token.hidden or who.token.facts)
    marks = (_mark_on(fight, shooter, cone, who) for who in marked)
    return cone.bullets <= sum(mark.hit for mark in marks if mark)


def save_dc(fired: int) -> int:
    return 5 + fired


def bullets_fired(fight: Fight, who: Creature, weapon: Weapon, options: Shoot) -> int:
    """Counts the bullets spent: at least 10, and only from an automatic weapon."""
    burst.require_automatic(fight, weapon, "F10")
    too_few = text("faralchar.refuse.area_bullets", fewest=FEWEST_BULLETS)
    rounds = options.rounds or FEWEST_BULLETS
    fight.require(rounds >= FEWEST_BULLETS, "F10", too_few)
    magazine.require(fight, who, weapon, rounds, "F10")
    return rounds


def plan(attack: PlannedAttack) -> Plan:
    fight, shooter, weapon, options = attack.fight, attack.shooter, attack.weapon, attack.options
    longest = ranges.increment_of(weapon)
    length = options.length or longest
    too_long = text("faralchar.refuse.cone_length", limit=meters(longest))
    fight.require(length <= longest, "F10", too_long)
    cover.refuse_total(fight, options.cover)
    toward = targeting.direction(fight, shooter, options)
    shape = fight.board.cone(shooter, toward, length, ANGLE)
    penalty = fight.modifier("F10", text("faralchar.mode.area"), PENALTY)
    inside = targeting.caught_in(fight, shape, shooter, options)

    def run() -> None:
        with attack.reported() as report:
            fight.memory.forget(Cone, shooter)
            if misfire.happens(attack, report, roll := attack.roll("F10", penalty)):
                return
            area = fight.memory.place_area(shape, shooter)
            report.area, report.landed, report.roll = shape, toward, roll.shown(shooter)
            cone = Cone(
                due=fight.deadline(shooter, "start"),
                area=area,
                roll=roll,
                damage=str(attack.area_damage),
                fire=weapon.burns,
                fired=attack.bullets,
                bullets=attack.bullets,
                weapon=weapon.id,
                extras=attack.extras,
            )
            _mark_tested(fight, shooter, cone, inside)
            words = text("faralchar.cone_fired", count=attack.bullets, length=meters(length))
            fight.result("F10", words)
            victims = fight.gm.victims("victims", text("faralchar.lever.victims"), inside)
            for victim in victims:
                _test(fight, shooter, roll, shooter, victim, options)
            report_shielded(fight, shape, besides=[shooter, *victims])
            report.sum_up()

    def chances() -> Odds:
        if not inside:
            return odds.against_nobody(attack)
        with fight.scope("victim", victim := inside[0]):
            against = _defense(fight, shooter, shooter, victim, options)
        hit = odds.any_of(odds.hitting(attack.bonus + penalty, against, attack.misfire_on))
        dice, dc = [attack.area_damage, *attack.extras.pools], save_dc(attack.bullets)
        taken = odds.saving_for_half(hit, victim, dice, dc, against.reflex, attack.off(victim))
        return odds.summary(attack, victim, hit, taken)

    return Plan(run, odds.if_tractable(chances, attack), shape, inside)


def _defense(
    fight: Fight, shooter: Creature, origin: Place, victim: Creature, calls: Shoot | None
) -> Defense:
    against = defense.against_area(fight, shooter, origin, victim, calls)
    return against._replace(ac=against.ac + 1) if fight.settings.area_must_exceed else against


def _test(
    fight: Fight,
    shooter: Creature,
    roll: D20,
    origin: Place,
    victim: Creature,
    calls: Shoot | None = None,
) -> None:
    """Tests one victim. A hit uses up a bullet, and deals its damage with a save for half."""
    if (cone := fight.memory.recall(Cone, shooter)) is None:
        return
    with fight.scope("victim", victim):
        against = _defense(fight, shooter, origin, victim, calls)
        hit = hits.strikes(fight, "F10", shooter, roll, victim, against)
        _mark_tested(fight, shooter, cone, [victim], hit)
        if not hit:
            return
        rolled = damage.roll_damage(fight, "damage", "F10", Pool.parse(cone.damage))
        rolled += damage.roll_extras(fight, cone.extras)
        if share := saves.save_for_half(fight, victim, "F10", save_dc(cone.fired), against.reflex):
            pierced = cone.extras.dr_ignored
            wounds.hurt(fight, victim, "F10", rolled, fire=cone.fire, pierced=pierced, share=share)
            wounds.afflict(fight, victim, cone.extras)
        if _is_spent(fight, shooter):
            fight.memory.forget(Cone, shooter)
            fight.result("F10", text("faralchar.cone_spent"))


def awaiting(fight: Fight, mover: Creature) -> list[Creature]:
    """Lists the shooters whose cones have yet to test `mover`. Nobody is tested twice."""
    cones = ((who, cone) for who, _, cone in fight.memory.every(Cone) if who is not mover)
    untested = (who for who, cone in cones if not _is_tested(fight, who, cone, mover))
    return [who for who in untested if not together(who, mover)]


def enter(fight: Fight, shooter: Creature, mover: Creature, square: PathSquare) -> None:
    """Tests whoever enters a cone, or passes through it, against the same roll."""
    cone = fight.memory.recall(Cone, shooter)
    if not square.entered or cone is None or _is_tested(fight, shooter, cone, mover):
        return
    area, roll = fight.memory.area(cone.area), cone.roll
    if not (area and roll and fight.board.inside(shape := area.shape, [mover])):
        return
    weapon = fight.still_carried(shooter, cone.weapon)
    scope = fight.scope(f"cone/{shooter.id}")
    with fight.attack(shooter, weapon, "entered_area", "cone") as report, scope:
        report.origin, report.landed, report.area = shape.origin, mover.center, shape
        report.roll, report.follow_up = roll.shown(shooter), True
        fight.result("F10", text("faralchar.enters_cone", who=mover.name), "alert")
        with fight.concerning(shooter):
            words = text("faralchar.kept_roll", who=mover.name, total=roll.total)
            fight.note("F10", words, secret=shooter)
        _test(fight, shooter, roll, shape.spot, mover)
        report.sum_up()
