"""F18 and F20: a grenade, thrown or launched, from the throw to the blast."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from rules.core.areas import Area
from rules.core.facts import Timed
from rules.core.geometry.shapes import Spot
from rules.core.odds import Odds
from rules.core.resolution.attack_report import AttackReport
from rules.core.text import Text, text
from rules.core.verbs import Plan
from rules.faralchar.creature import Creature
from rules.faralchar.firearms import blast, grenade_reactions, odds, reports
from rules.faralchar.firearms.blast import Charge
from rules.faralchar.firearms.grenade_reactions import Landing
from rules.faralchar.firearms.throw import at_square
from rules.faralchar.gear import Weapon
from rules.faralchar.settings import Fight
from rules.faralchar.srd import cover, targeting
from rules.faralchar.srd.attack import PlannedAttack


class Fuse(Timed):
    """F20, with `fuse = "next_turn"`: a grenade lies until the thrower's next turn starts."""

    kind = "fuse"
    outlives_holder = True
    kept_if_hidden = frozenset({"weapon"})

    charge: Charge
    landing: Landing
    weapon: str = ""

    def label(self) -> Text:
        return text("faralchar.fact.fuse")

    def expire(self, fight: Fight, holder: Creature, name: str) -> None:
        area = fight.memory.recall(Area, None, self.area or "")
        spot = area.shape.spot if area else None
        if not isinstance(spot, Spot):  # 0.1.0 stored no height.
            spot = fight.board.spot(holder).moved(self.landing.at)
        weapon = reports.still_carried(fight, holder, self.weapon)
        with _blast_report(fight, holder, weapon, self.landing) as report:
            _explode(fight, report, self.charge, self.landing, spot)
            blast.lay_smoke(fight, report, self.charge, holder, name)


@contextmanager
def _blast_report(
    fight: Fight, thrower: Creature, weapon: Weapon | None, landing: Landing
) -> Iterator[AttackReport]:
    """Lists a blast after a fuse or a throw back on its own, as the last thrower's."""
    last = fight.fighters.get(landing.returner) or fight.fighters.get(thrower.id)
    with fight.attack(last, weapon, "blast", "blast") as report:
        report.origin = landing.at
        yield report


def _explode(
    fight: Fight, report: AttackReport, charge: Charge, landing: Landing, spot: Spot
) -> None:
    """Sets the grenade off. Only divers who still lie on it count as having dived."""
    divers = [fight.fighters[diver] for diver in landing.divers if diver in fight.fighters]
    on_it = {who.id: who for who in divers if grenade_reactions.lies_on(who, spot)}
    blast.explode(fight, report, charge, spot, only=on_it.get(landing.martyr), no_save=on_it)


def _arrive(
    attack: PlannedAttack, report: AttackReport, charge: Charge, aim: Spot, spot: Spot
) -> None:
    fight, thrower, weapon = attack.fight, attack.shooter, attack.weapon
    landing = Landing(at=spot)
    # A launched one bursts on landing: nobody picks it up or dives on it.
    if weapon.thrown:
        landing, spot = grenade_reactions.resolve_reactions(attack, aim, spot)
    if landing.returned:
        charge = charge.model_copy(update={"cover": None})
    area = fight.memory.place_area(charge.circle(fight, spot))
    if weapon.thrown and fight.settings.fuse == "next_turn":
        due = fight.deadline(thrower, "start")
        fuse = Fuse(due=due, area=area, charge=charge, landing=landing, weapon=weapon.id)
        fight.memory.remember(fuse, thrower, area)
        fight.result("F20", text("faralchar.fuse_lit"), "alert")
        return
    apart = _blast_report(fight, thrower, weapon, landing)
    with apart if landing.returned else nullcontext(report) as listed:
        _explode(fight, listed, charge, landing, spot)
        blast.lay_smoke(fight, listed, charge, thrower, area)


def plan(attack: PlannedAttack) -> Plan:
    fight, options = attack.fight, attack.options
    cover.refuse_total(fight, options.cover)
    charge = Charge.of(attack, options.cover)
    square = targeting.aimed_square(fight, attack.shooter, options)
    throw = at_square(attack, fight.board.locate(square, radius=charge.radius))
    shape = charge.circle(fight, throw.square)
    listed = targeting.caught_in(fight, shape) if charge.hurts else []
    listed.sort(key=lambda who: who.id != options.target)  # The odds are against the first.

    def run() -> None:
        with reports.of(attack) as report:
            _arrive(attack, report, charge, throw.square, throw.land(report))

    def chances() -> Odds:
        if not listed:
            return odds.against_nobody(attack, throw.chance)
        caught, taken = blast.chances(throw, charge, listed[0], throw.chance, 1 - throw.chance)
        return odds.summary(attack, listed[0], caught, taken, check=throw.chance)

    return Plan(run, odds.if_tractable(chances, attack), shape, listed)
