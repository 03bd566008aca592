"""F18 and F20: a grenade, thrown or launched, from the throw to the blast."""

from rules.core.facts import Timed
from rules.core.model import Point
from rules.core.odds import Odds
from rules.core.text import Text, text
from rules.core.verbs import Plan
from rules.faralchar import blast, cover, grenade_reactions, odds, targeting
from rules.faralchar.attack import Attack
from rules.faralchar.blast import Charge
from rules.faralchar.creature import Creature
from rules.faralchar.grenade_reactions import Landing
from rules.faralchar.settings import Fight
from rules.faralchar.throw import Throw, at_square


class Fuse(Timed):
    """F20, with `fuse = "next_turn"`: it lies there until the thrower's next turn starts."""

    kind = "fuse"

    charge: Charge
    landing: Landing

    def label(self) -> Text:
        return text("faralchar.fact.fuse")

    def expire(self, fight: Fight, holder: Creature, name: str) -> None:
        _explode(fight, self.charge, self.landing)


def _explode(fight: Fight, charge: Charge, landing: Landing) -> None:
    """Only those who are still on the grenade count as having dived on it."""
    divers = [fight.fighters[diver] for diver in landing.divers if diver in fight.fighters]
    on_it = {who.id: who for who in divers if grenade_reactions.lies_on(who, landing.at)}
    blast.explode(fight, charge, landing.at, only=on_it.get(landing.martyr), no_save=on_it)


def _arrive(attack: Attack, charge: Charge, aim: Point, spot: Point) -> None:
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
        fuse = Fuse(due=fight.deadline(thrower, "start"), area=area, charge=charge, landing=landing)
        fight.memory.remember(fuse, thrower, area)
        fight.result("F20", text("faralchar.fuse_lit"), "alert")
    else:
        _explode(fight, charge, landing)


def plan(attack: Attack) -> Plan:
    fight, options = attack.fight, attack.options
    cover.refuse_total(fight, options.cover)
    throw = at_square(attack, targeting.aimed_square(fight, attack.shooter, options))
    charge = Charge.of(attack, options.cover)
    shape = charge.circle(fight, throw.square)
    listed = targeting.caught_in(fight, shape)
    listed.sort(key=lambda who: who.id != options.target)  # The odds are against the first.

    def run() -> None:
        _arrive(attack, charge, throw.square, throw.land())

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
