"""F10: the area burst, a cone that lasts until the shooter's next turn."""

from dataclasses import replace

from rules.core.areas import Area
from rules.core.attack_log import AttackReport
from rules.core.board import Place
from rules.core.dice import Pool
from rules.core.odds import Odds
from rules.core.shapes import Shape
from rules.core.text import Text, meters, text
from rules.core.verbs import Plan
from rules.faralchar import (
    burst,
    cover,
    damage,
    defense,
    magazine,
    odds,
    reports,
    saves,
    targeting,
    wounds,
)
from rules.faralchar.attack import D20, Attack
from rules.faralchar.creature import Creature
from rules.faralchar.defense import Defense
from rules.faralchar.gear import Weapon
from rules.faralchar.options import Shoot
from rules.faralchar.settings import Fight
from rules.faralchar.wounds import Sustained

FEWEST_BULLETS = 10
PENALTY = -4
ANGLE = 90


class Cone(Sustained):
    kind = "cone"

    #: The one attack roll, which is kept.
    roll: D20
    damage: str
    fire: bool = False
    fired: int
    #: The bullets that have hit nobody yet.
    bullets: int
    tested: tuple[str, ...] = ()
    weapon: str = ""

    def label(self) -> Text:
        return text("faralchar.fact.cone")

    def expire(self, fight: Fight, holder: Creature, name: str) -> None:
        fight.result("F10", text("faralchar.ended", who=holder.name, what=self.label()))
        area = fight.memory.recall(Area, None, self.area or "")
        if self.area and area and not area.pinned:
            fight.memory.forget(Area, None, self.area)


def save_dc(fired: int) -> int:
    return 5 + fired


def bullets_fired(fight: Fight, who: Creature, weapon: Weapon, options: Shoot) -> int:
    """Automatic weapons only, and at least 10 bullets."""
    burst.require_automatic(fight, weapon, "F10")
    too_few = text("faralchar.refuse.area_bullets", fewest=FEWEST_BULLETS)
    fight.require(options.rounds >= FEWEST_BULLETS, "F10", too_few)
    magazine.require(fight, who, weapon, options.rounds, "F10")
    return options.rounds


def plan(attack: Attack) -> Plan:
    fight, shooter, weapon, options = attack.fight, attack.shooter, attack.weapon, attack.options
    length = options.length or weapon.increment
    too_long = text("faralchar.refuse.cone_length", limit=meters(weapon.increment))
    fight.require(length <= weapon.increment, "F10", too_long)
    cover.refuse_total(fight, options.cover)
    toward = targeting.direction(fight, shooter, options)
    shape = fight.board.cone(shooter, toward, length, ANGLE)
    penalty = fight.modifier("F10", text("faralchar.mode.area"), PENALTY)
    inside = targeting.caught_in(fight, shape, shooter)

    def run() -> None:
        with reports.of(attack) as report:
            fire(report)
            reports.sum_up(report)

    def fire(report: AttackReport) -> None:
        fight.memory.forget(Cone, shooter)
        cone = Cone(
            due=fight.deadline(shooter, "start"),
            area=fight.memory.place_area(shape),
            roll=attack.roll("F10", penalty),
            damage=str(attack.area_damage),
            fire=weapon.burns,
            fired=attack.bullets,
            bullets=attack.bullets,
            tested=tuple(who.id for who in inside),
            weapon=weapon.id,
        )
        report.area, report.landed = shape, toward
        report.roll = reports.versus(cone.roll, shooter)
        fight.memory.remember(cone, shooter)
        fight.result("F10", text("faralchar.cone", bullets=attack.bullets, length=meters(length)))
        for victim in fight.gm.victims("victims", text("faralchar.lever.victims"), inside):
            _test(fight, shooter, shooter, victim, options)

    def chances() -> Odds:
        return _odds(attack, penalty, inside[0]) if inside else odds.against_nobody(attack)

    return Plan(
        run, chances if odds.is_tractable(attack, attack.area_damage) else None, shape, inside
    )


def _defense(fight: Fight, origin: Place, victim: Creature, calls: Shoot | None) -> Defense:
    called = (calls.cover, calls.concealment) if calls else (None, None)
    against = defense.against_area(fight, origin, victim, *called)
    return replace(against, ac=against.ac + 1) if fight.settings.area_must_exceed else against


def _test(
    fight: Fight, shooter: Creature, origin: Place, victim: Creature, calls: Shoot | None = None
) -> None:
    """One bullet's normal damage, with a Reflex save for half. Each hit uses up a bullet."""
    if (cone := fight.memory.recall(Cone, shooter)) is None:
        return
    with fight.scope("victim", victim):
        against = _defense(fight, origin, victim, calls)
        hit = defense.strikes(fight, "F10", shooter, cone.roll, victim, against)
        tested = tuple(dict.fromkeys((*cone.tested, victim.id)))
        cone = cone.model_copy(update={"tested": tested, "bullets": cone.bullets - hit})
        fight.memory.remember(cone, shooter)
        if not hit:
            return
        rolled = damage.roll_damage(fight, "damage", "F10", Pool.parse(cone.damage))
        if share := saves.save_for_half(fight, victim, "F10", save_dc(cone.fired), against.reflex):
            wounds.hurt(fight, victim, "F10", rolled, fire=cone.fire, share=share)
        if cone.bullets <= 0:
            fight.memory.forget(Cone, shooter)
            fight.result("F10", text("faralchar.cone_spent"))


def awaiting(fight: Fight, mover: Creature) -> list[tuple[Creature, Cone]]:
    """The cones that have yet to test `mover`, with their shooters. Nobody is tested twice."""
    cones = fight.memory.every(Cone)
    return [
        (who, cone) for who, _, cone in cones if who is not mover and mover.id not in cone.tested
    ]


def enter(fight: Fight, mover: Creature) -> None:
    """Whoever enters a cone, or passes through it, meets the same roll."""
    for shooter, cone in awaiting(fight, mover):
        area = fight.memory.recall(Area, None, cone.area or "")
        if area and not fight.is_down(mover) and fight.board.inside(area.shape, [mover]):
            with fight.scope(f"cone/{shooter.id}"):
                _meet(fight, shooter, cone, area.shape, mover)


def _meet(fight: Fight, shooter: Creature, cone: Cone, shape: Shape, mover: Creature) -> None:
    weapon = reports.still_carried(fight, shooter, cone.weapon)
    with fight.attack(shooter, weapon, "entered_area", "cone") as report:
        report.origin, report.landed, report.area = shape.origin, mover.center, shape
        report.roll = reports.versus(cone.roll, shooter)
        fight.result("F10", text("faralchar.enters_cone", who=mover.name), "alert")
        words = text("faralchar.kept_roll", who=mover.name, total=cone.roll.total)
        fight.note("F10", words, secret=shooter)
        _test(fight, shooter, shape.origin, mover)
        reports.sum_up(report)


def _odds(attack: Attack, penalty: int, victim: Creature) -> Odds:
    with attack.fight.scope("victim", victim):
        against = _defense(attack.fight, attack.shooter, victim, attack.options)
    hit = odds.any_of(odds.hitting(attack.bonus + penalty, against))
    dice, dc = attack.area_damage, save_dc(attack.bullets)
    taken = odds.saving_for_half(victim, dice, dc, against.reflex, attack.weapon.burns)
    return odds.summary(attack, victim, hit, odds.scaled(taken, hit))
