"""F18: the explosion. Damage is rolled once, and everyone caught saves for half."""

from collections.abc import Collection
from fractions import Fraction

from rules.core.attack_log import AttackReport
from rules.core.dice import Pool
from rules.core.model import Model
from rules.core.shapes import Shape, Spot
from rules.core.shielding import report_shielded
from rules.core.text import meters, text
from rules.faralchar import cover, damage, odds, saves, targeting, wounds
from rules.faralchar.attack import Attack
from rules.faralchar.creature import Creature
from rules.faralchar.options import Cover
from rules.faralchar.settings import Fight
from rules.faralchar.throw import Throw


class Charge(Model):
    """What is about to explode. A lit grenade keeps it, whatever becomes of the armory."""

    damage: str
    radius: float
    save_dc: int
    fire: bool = False
    #: The GM's call for all whom it catches.
    cover: Cover | None = None

    @classmethod
    def of(cls, attack: Attack, called: Cover | None) -> "Charge":
        weapon = attack.weapon
        return cls(
            damage=str(attack.area_damage),
            radius=weapon.radius or 0,
            save_dc=weapon.save_dc or 0,
            fire=weapon.burns,
            cover="cover" if called == "total" else called,
        )

    def circle(self, fight: Fight, center: Spot) -> Shape:
        return fight.board.circle(center, self.radius)

    def cover_of(self, fight: Fight, center: Spot, victim: Creature) -> Cover:
        return self.cover or cover.against_area(fight.board.sight(center, victim))


def explode(
    fight: Fight,
    report: AttackReport,
    charge: Charge,
    center: Spot,
    *,
    only: Creature | None = None,
    no_save: Collection[str] = (),
    impact: tuple[Creature, int] | None = None,
) -> None:
    """`only` lies on it (F22). `impact` is a rocket's main target and what the hit adds (F23)."""
    fight.result("F18", text("faralchar.explodes", radius=meters(charge.radius)), "alert")
    struck, extra = impact or (None, 0)
    report.landed, report.area = center, charge.circle(fight, center)
    caught = [only] if only else targeting.caught_in(fight, report.area)
    victims = fight.gm.victims("victims", text("faralchar.lever.victims"), caught)
    blast = damage.SharedDamage(fight, "blast", "F18", Pool.parse(charge.damage))
    for victim in victims:
        # It is rolled before the saves, so also for one who goes on to evade it.
        rolled = blast.reaching(victim) + (extra if victim is struck else 0)
        with fight.scope("victim", victim):
            if victim is struck or victim.id in no_save:
                rule, share = "F23" if victim is struck else "F22", saves.ALL
                fight.note(rule, text("faralchar.no_save", who=victim.name))
                why = "direct_hit" if victim is struck else "dived"
                fight.victim(victim).reason = text(f"faralchar.why.{why}")
            else:
                rule, share = "F18", _save(fight, charge, center, victim)
            if share:
                wounds.hurt(fight, victim, rule, rolled, fire=charge.fire, share=share)
    if struck and struck not in victims:
        with fight.scope("victim", struck):
            wounds.hurt(fight, struck, "F23", extra, fire=False)
    if not only:
        report_shielded(fight, report.area, besides=[*victims, *filter(None, [struck])])


def _save(fight: Fight, charge: Charge, center: Spot, victim: Creature) -> Fraction:
    cover_level = cover.ruled_cover(fight, victim, charge.cover_of(fight, center, victim))
    if cover_level == "total":
        fight.victim(victim).result = "shielded"
        return saves.NONE
    return saves.save_for_half(
        fight, victim, "F18", charge.save_dc, cover.REFLEX_BONUS[cover_level]
    )


def chances(
    throw: Throw, charge: Charge, victim: Creature, on_square: Fraction, wide: Fraction
) -> tuple[Fraction, odds.Chances]:
    """That `victim` is caught, and what it takes, over the square and the eight ways to miss."""
    fight, by_cover = throw.attack.fight, odds.Chances()
    spots = [(throw.square, on_square), *((throw.scattered(f), wide / 8) for f in range(1, 9))]
    for spot, chance in spots:
        if fight.board.inside(charge.circle(fight, spot), [victim]):
            by_cover[cover.REFLEX_BONUS[charge.cover_of(fight, spot, victim)]] += chance
    dice, taken = Pool.parse(charge.damage), odds.Chances()
    for bonus, chance in by_cover.items():
        outcomes = odds.saving_for_half(victim, dice, charge.save_dc, bonus, charge.fire)
        odds.scaled(outcomes, chance, taken)
    return sum(by_cover.values(), Fraction(0)), taken
