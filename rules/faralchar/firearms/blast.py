"""F18: the explosion. Damage is rolled once, and everyone caught saves for half."""

from collections import defaultdict
from collections.abc import Collection
from fractions import Fraction

from rules.core import AttackReport, Model, Pool, Shape, Spot, report_shielded
from rules.core.common import smoke, vehicles
from rules.core.text import meters, text
from rules.faralchar.firearms.throw import Throw
from rules.faralchar.options import Cover
from rules.faralchar.settings import Creature, Fight
from rules.faralchar.srd import cover, damage, odds, saves, wounds
from rules.faralchar.srd.attack import PlannedAttack
from rules.faralchar.srd.extras import NONE, Extras


class Charge(Model):
    """What is about to explode. A lit grenade keeps it, whatever becomes of the armory."""

    #: Null if it only lays smoke or sets a status.
    damage: str | None
    radius: float
    save_dc: int
    fire: bool = False
    #: The GM's call for all whom it catches.
    cover: Cover | None = None
    extras: Extras = NONE
    #: V3: the id of the sealed vehicle that it is in.
    inside: str = ""

    @classmethod
    def of(cls, attack: PlannedAttack, called: Cover | None) -> "Charge":
        weapon = attack.weapon
        return cls(
            damage=None if attack.harmless else str(attack.area_damage),
            radius=weapon.radius or 0,
            save_dc=weapon.save_dc or 0,
            fire=weapon.burns,
            cover="cover" if called == "total" else called,
            extras=attack.extras,
        )

    @property
    def hurts(self) -> bool:
        """Whether it has victims. Smoke alone has none."""
        return bool(self.damage or self.extras.afflictions)

    @property
    def pools(self) -> list[Pool]:
        return [Pool.parse(self.damage), *self.extras.pools] if self.damage else []

    def circle(self, fight: Fight, center: Spot) -> Shape:
        if vehicle := fight.fighters.get(self.inside):
            return vehicles.interior(fight, vehicle)
        return fight.board.circle(center, self.radius)

    def catches(self, fight: Fight, area: Shape) -> list[Creature]:
        return vehicles.caught_in(fight, area, fight.fighters.get(self.inside))

    def cover_of(self, fight: Fight, center: Spot, victim: Creature) -> Cover:
        if self.inside in fight.fighters:
            return self.cover or "none"
        return self.cover or cover.against_area(fight, fight.board.sight(center, victim, "blast"))


def explode(
    fight: Fight,
    report: AttackReport,
    charge: Charge,
    center: Spot,
    thrower: Creature,
    area: str,
    divers: Collection[Creature] = (),
    only: Creature | None = None,
    impact: tuple[Creature, int] | None = None,
) -> None:
    """Sets a charge off at `center`. Any smoke (X3) fills `area`, timed by the thrower's turns.

    `divers` get no save, and `only` is the one of them who covers the grenade (F22).
    `impact` is a rocket's main target and the damage that the hit adds (F23).
    """
    if vehicle := fight.fighters.get(charge.inside):
        center = fight.board.spot(vehicle)
        vehicles.tell_inside(fight, vehicle)
    elif charge.hurts:
        fight.result("F18", text("faralchar.explodes", radius=meters(charge.radius)), "alert")
    report.landed, report.area = center, charge.circle(fight, center)
    struck, extra = impact or (None, 0)
    victims: list[Creature] = []
    if charge.hurts:
        caught = [only] if only else charge.catches(fight, report.area)
        victims = fight.gm.victims("victims", text("faralchar.lever.victims"), caught)
    if charge.damage:
        victims += [] if only or vehicle else fight.walls.reached(report.area, struck)
        blast = damage.shared(fight, "blast", "F18", Pool.parse(charge.damage), charge.extras)
        for victim in victims:
            # It is rolled before the saves, so also for one who goes on to evade it.
            rolled = blast.reaching(victim) + (extra if victim is struck else 0)
            unsaved = "F23" if victim is struck else "F22" if victim in divers else None
            with fight.scope("victim", victim):
                _hit(fight, charge, center, victim, rolled, unsaved)
    if struck and not (charge.damage and struck in victims):  # F23: it takes the hit alone.
        with fight.scope("victim", struck):
            pierced, share = charge.extras.dr_ignored, saves.share_of_hit(struck)
            wounds.hurt(fight, struck, "F23", extra, fire=False, pierced=pierced, share=share)
    for victim in () if charge.damage else victims:  # X2: a flashbang only sets its status.
        with fight.scope("victim", victim):
            wounds.afflict(fight, victim, charge.extras)
    if charge.hurts and not (only or vehicle):
        report_shielded(fight, report.area, besides=[*victims, *filter(None, [struck])])
    if charge.extras.smoke:
        report.smoke = True
        smoke.lay(fight, thrower, area, charge.extras.smoke)


def _hit(
    fight: Fight, charge: Charge, center: Spot, victim: Creature, rolled: int, unsaved: str | None
) -> None:
    """Deals the blast to one victim. `unsaved` is the rule that denies it a save, if any."""
    if victim.wall:
        share, unsaved = saves.share_of_hit(victim), "W4"
    elif unsaved:
        share = saves.ALL
        fight.note(unsaved, text("faralchar.no_save", who=victim.name))
        why = "direct_hit" if unsaved == "F23" else "dived"
        fight.victim(victim).reason = text(f"faralchar.why.{why}")
    else:
        covered = charge.cover_of(fight, center, victim)
        share = saves.save_behind_cover(fight, victim, "F18", charge.save_dc, covered)
    if share:
        rule, pierced = unsaved or "F18", charge.extras.dr_ignored
        wounds.hurt(fight, victim, rule, rolled, fire=charge.fire, pierced=pierced, share=share)
        wounds.afflict(fight, victim, charge.extras)


def chances(
    throw: Throw, charge: Charge, victim: Creature, on_square: Fraction, wide: Fraction
) -> tuple[Fraction, odds.Cases]:
    """Gives the chance that `victim` is caught, and its damage, over a hit and eight scatters."""
    fight, by_cover = throw.attack.fight, defaultdict[int, Fraction](Fraction)
    spots = [(throw.square, on_square), *((throw.scattered(f), wide / 8) for f in range(1, 9))]
    if throw.into:  # V3: the victim is a rider, whom only a hit reaches.
        spots, by_cover[cover.REFLEX_BONUS[charge.cover or "none"]] = [], on_square
    for spot, chance in spots:
        if fight.board.catches(charge.circle(fight, spot), victim):
            by_cover[cover.REFLEX_BONUS[charge.cover_of(fight, spot, victim)]] += chance
    taken: list[tuple[Fraction, odds.Ways]] = []
    dr = throw.attack.off(victim)
    for bonus, chance in by_cover.items() if charge.damage else ():
        taken += odds.saving_for_half(chance, victim, charge.pools, charge.save_dc, bonus, dr)
    return sum(by_cover.values(), Fraction(0)), taken
