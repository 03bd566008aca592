"""F18 and F20: a grenade, thrown or launched, from the throw to the blast."""

from rules.core.attack_log import AttackReport
from rules.core.facts import Timed
from rules.core.model import Point
from rules.core.odds import Odds
from rules.core.text import Text, text
from rules.core.verbs import Plan
from rules.faralchar import blast, cover, grenade_reactions, odds, reports, targeting
from rules.faralchar.attack import Attack
from rules.faralchar.blast import Charge
from rules.faralchar.creature import Creature
from rules.faralchar.gear import Weapon
from rules.faralchar.grenade_reactions import Landing
from rules.faralchar.settings import Fight
from rules.faralchar.throw import Throw, at_square


class Fuse(Timed):
    """F20, with `fuse = "next_turn"`: it lies there until the thrower's next turn starts."""

    kind = "fuse"

    charge: Charge
    landing: Landing
    weapon: str = ""

    def label(self) -> Text:
        return text("faralchar.fact.fuse")

    def expire(self, fight: Fight, holder: Creature, name: str) -> None:
        weapon = reports.still_carried(fight, holder, self.weapon)
        _explode_apart(fight, holder, weapon, self.charge, self.landing)


def _explode_apart(
    fight: Fight, thrower: Creature, weapon: Weapon | None, charge: Charge, landing: Landing
) -> None:
    """After a fuse or a throw back, the blast is listed on its own, as the last thrower's."""
    last = fight.fighters.get(landing.returner, thrower)
    with fight.attack(last, weapon, "blast", "blast") as report:
        report.origin = landing.at
        _explode(fight, report, charge, landing)


def _explode(fight: Fight, report: AttackReport, charge: Charge, landing: Landing) -> None:
    """Only those who are still on the grenade count as having dived on it."""
    divers = [fight.fighters[diver] for diver in landing.divers if diver in fight.fighters]
    on_it = {who.id: who for who in divers if grenade_reactions.lies_on(who, landing.at)}
    blast.explode(fight, report, charge, landing.at, only=on_it.get(landing.martyr), no_save=on_it)


def _arrive(attack: Attack, report: AttackReport, charge: Charge, aim: Point, spot: Point) -> None:
    fight, thrower = attack.fight, attack.shooter
    # A launched one bursts on landing: nobody picks it up or dives on it.
    landing = (
        grenade_reactions.resolve_reactions(attack, aim, spot)
        if attack.weapon.thrown
        else Landing(at=spot)
    )
    if landing.returned:
        charge = charge.model_copy(update={"cover": None})
    area = fight.memory.place_area(charge.circle(fight, landing.at))
    if attack.weapon.thrown and fight.settings.fuse == "next_turn":
        due = fight.deadline(thrower, "start")
        fuse = Fuse(due=due, area=area, charge=charge, landing=landing, weapon=attack.weapon.id)
        fight.memory.remember(fuse, thrower, area)
        fight.result("F20", text("faralchar.fuse_lit"), "alert")
    elif landing.returned:
        _explode_apart(fight, thrower, attack.weapon, charge, landing)
    else:
        _explode(fight, report, charge, landing)


def plan(attack: Attack) -> Plan:
    fight, options = attack.fight, attack.options
    cover.refuse_total(fight, options.cover)
    throw = at_square(attack, targeting.aimed_square(fight, attack.shooter, options))
    charge = Charge.of(attack, options.cover)
    shape = charge.circle(fight, throw.square)
    listed = targeting.caught_in(fight, shape)
    listed.sort(key=lambda who: who.id != options.target)  # The odds are against the first.

    def run() -> None:
        with reports.of(attack) as report:
            _arrive(attack, report, charge, throw.square, throw.land(report))

    def chances() -> Odds:
        if not listed:
            return odds.against_nobody(attack, throw.chance)
        return _odds(throw, charge, listed[0])

    return Plan(
        run, chances if odds.is_tractable(attack, attack.area_damage) else None, shape, listed
    )


def _odds(throw: Throw, charge: Charge, victim: Creature) -> Odds:
    caught, taken = blast.chances(throw, charge, victim, throw.chance, 1 - throw.chance)
    return odds.summary(throw.attack, victim, caught, taken, check=throw.chance)
