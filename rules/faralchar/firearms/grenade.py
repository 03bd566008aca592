"""F18 and F20: a grenade, thrown or launched, from the throw to the blast."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from rules.core import AttackReport, Odds, Plan, Spot, Timed
from rules.core.text import text
from rules.faralchar.firearms import blast, grenade_reactions, misfire
from rules.faralchar.firearms.blast import Charge
from rules.faralchar.firearms.grenade_reactions import Landing
from rules.faralchar.firearms.throw import at_square
from rules.faralchar.settings import Creature, Fight, Weapon
from rules.faralchar.srd import cover, odds, targeting
from rules.faralchar.srd.attack import PlannedAttack


class Fuse(Timed):
    """F20, with `fuse = "next_turn"`: a grenade lies until the thrower's next turn starts."""

    kind = "fuse"
    wording = text("faralchar.fact.fuse")
    outlives_holder = True
    kept_if_hidden = frozenset({"weapon"})

    charge: Charge
    landing: Landing
    weapon: str = ""

    def expire(self, fight: Fight, holder: Creature, name: str) -> None:
        area = fight.memory.area(self.area)
        spot = area.shape.spot if area else None
        if not isinstance(spot, Spot):  # 0.1.0 stored no height.
            spot = fight.board.spot(holder).moved(self.landing.at)
        weapon = fight.still_carried(holder, self.weapon)
        with _blast_report(fight, holder, weapon, self.landing) as report:
            divers, martyr = self.landing.still_on(fight, spot)
            blast.explode(fight, report, self.charge, spot, holder, name, divers, martyr)


@contextmanager
def _blast_report(
    fight: Fight, thrower: Creature, weapon: Weapon | None, landing: Landing
) -> Iterator[AttackReport]:
    """Lists a blast after a fuse or a throw back on its own, as the last thrower's."""
    last = fight.fighters.get(landing.returner) or fight.fighters.get(thrower.id)
    with fight.attack(last, weapon, "blast", "blast") as report:
        report.origin = landing.at
        yield report


def _arrive(
    attack: PlannedAttack, report: AttackReport, charge: Charge, aim: Spot, spot: Spot
) -> None:
    fight, thrower, weapon = attack.fight, attack.shooter, attack.weapon
    landing = Landing(at=spot)
    # A launched one bursts on landing: nobody picks it up or dives on it. Nor is there room for
    # that in a tank.
    if weapon.thrown and not charge.inside:
        landing, spot = grenade_reactions.resolve_reactions(attack, aim, spot)
    if landing.returned:
        charge = charge.but(cover=None)
    area = fight.memory.place_area(charge.circle(fight, spot))
    if weapon.thrown and fight.settings.fuse == "next_turn":
        due = fight.deadline(thrower, "start")
        fuse = Fuse(due=due, area=area, charge=charge, landing=landing, weapon=weapon.id)
        fight.memory.remember(fuse, thrower, area)
        fight.result("F20", text("faralchar.fuse_lit"), "alert")
        return
    apart = _blast_report(fight, thrower, weapon, landing)
    with apart if landing.returned else nullcontext(report) as listed:
        blast.explode(fight, listed, charge, spot, thrower, area, *landing.still_on(fight, spot))


def plan(attack: PlannedAttack) -> Plan:
    fight, options = attack.fight, attack.options
    cover.refuse_total(fight, options.cover)
    charge = Charge.of(attack, options.cover)
    square = targeting.aimed_square(fight, attack.shooter, options)
    throw = at_square(attack, fight.board.locate(square, radius=charge.radius))
    as_meant = charge.but(inside=throw.into.id) if throw.into else charge
    shape = as_meant.circle(fight, throw.square)
    listed = as_meant.catches(fight, shape) if charge.hurts else []
    listed.sort(key=lambda who: who.id != options.target)  # The odds are against the first.
    listed[:0] = fight.walls.aimed(options, attack.shooter) if charge.damage else []

    def run() -> None:
        with attack.reported() as report:
            if not misfire.happens(attack, report, roll := attack.roll("F18", throw.modifier)):
                spot = throw.land(report, roll)
                landed = as_meant if throw.went_in(report, spot) else charge
                _arrive(attack, report, landed, throw.square, spot)

    def chances() -> Odds:
        if not listed:
            return odds.against_nobody(attack, throw.chance)
        wide = 1 - throw.chance - attack.misfire_chance
        caught, taken = blast.chances(throw, charge, listed[0], throw.chance, wide)
        return odds.summary(attack, listed[0], caught, taken, check=throw.chance)

    return Plan(run, odds.if_tractable(chances, attack), shape, listed)
