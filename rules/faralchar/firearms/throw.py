"""F18 and F19: getting an explosive onto a square, and where a miss lands."""

from fractions import Fraction
from typing import NamedTuple

from rules.core import AttackReport, Spot, choices
from rules.core.common import vehicles
from rules.core.text import meters, text
from rules.faralchar.settings import SQUARE, Creature, Fight
from rules.faralchar.srd import cover, odds, ranges
from rules.faralchar.srd.attack import D20, PlannedAttack

SQUARE_AC = 10
OPENINGS = {"none": 0, "door": 2, "window": 4, "hatch": 6, "visor": 8}
NO_SIGHT = 5
_OPENINGS = choices("faralchar.option.opening", *OPENINGS)


class Throw(NamedTuple):
    """An explosive on its way to a square, thrown or launched."""

    attack: PlannedAttack
    square: Spot
    distance: float
    ac: int
    #: Added to the attack's own bonus.
    modifier: int
    #: V3: the sealed vehicle through whose hatch or visor it is aimed.
    into: Creature | None = None

    @property
    def chance(self) -> Fraction:
        fired = odds.d20(self.attack.bonus + self.modifier)[self.attack.misfire_on :]
        return Fraction(sum(roll.meets(self.ac) for roll in fired), 20)

    def scattered(self, face: int) -> Spot:
        """F19: moves it by the base game's square and the page's 1.5 m for each increment."""
        fight, increments = self.attack.fight, ranges.increments(self.attack.weapon, self.distance)
        off = fight.settings.scatter_per_increment * SQUARE * increments
        return fight.board.scatter(self.attack.shooter, self.square, face, off)

    def land(self, report: AttackReport, roll: D20 | None = None) -> Spot:
        """Finds where it comes down: on its square, or scattered. It rolls unless given `roll`."""
        fight, spot = self.attack.fight, self.square
        roll = roll or self.attack.roll("F18", self.modifier)
        report.roll = report.roll or roll.shown(self.attack.shooter, self.ac)
        if fight.gm.flag("on_square", text("faralchar.lever.on_square"), roll.meets(self.ac)):
            fight.result("F18", text("faralchar.on_square"), "hit")
        else:
            face = fight.roll("scatter", "F19", text("faralchar.roll.scatter"), 1, 8).total
            spot = self.scattered(face)
            way, off = text(f"faralchar.scatter.{face}"), fight.board.distance(self.square, spot)
            fight.result("F19", text("faralchar.scatters", distance=meters(off), way=way), "miss")
            fight.concerns.append(text("faralchar.concern.scatter"))
            report.result = "miss"
        report.landed = spot = ruled_spot(fight, spot)
        return spot

    def went_in(self, report: AttackReport, spot: Spot) -> bool:
        """V3: whether it has landed inside. The GM may have moved it off the vehicle."""
        if self.into is None or report.result != "hit":
            return False
        return vehicles.behind_the_hatch(self.attack.fight, spot, "hatch") is self.into


def ruled_spot(fight: Fight, spot: Spot) -> Spot:
    """Lets the GM move a blast. It keeps its height."""
    return spot.moved(fight.gm.point("blast", text("faralchar.lever.blast"), spot))


def _opening(attack: PlannedAttack, square: Spot) -> str:
    """Gives the opening thrown through: a window, if the map has one and no way round it."""
    fight, thrower, proposed = attack.fight, attack.shooter, attack.options.opening
    if proposed is None:
        line = fight.board.sight_along(thrower, square)
        glazed = line.covered and not line.blocked
        only_way = glazed and fight.board.sight(thrower, square, "hand").covered == 4
        proposed = "window" if only_way else "none"
    return fight.gm.choice("opening", text("faralchar.option.opening"), proposed, _OPENINGS)


def square_ac(attack: PlannedAttack, square: Spot, through: str | None = None) -> int:
    """Gives AC 10, more through an opening, and +5 with no line of sight."""
    fight, options, ac = attack.fight, attack.options, SQUARE_AC
    through = through or _opening(attack, square)
    if bonus := OPENINGS[through]:
        opening = text(f"faralchar.option.opening.{through}")
        fight.note("F18", text("faralchar.through", opening=opening, bonus=bonus))
        ac += bonus
    unseen = options.no_sight
    if unseen is None:
        unseen = not cover.in_sight(fight, attack.shooter, square)
    if fight.gm.flag("no_sight", text("faralchar.option.no_sight"), unseen):
        fight.note("F18", text("faralchar.no_sight", bonus=NO_SIGHT))
        ac += NO_SIGHT
    fight.note("F18", text("faralchar.square_ac", ac=ac))
    return ac


def at_square(attack: PlannedAttack, square: Spot, any_range: bool = False) -> Throw:
    """Plans a throw. `any_range` is for a throw back, which follows dice and is never refused."""
    fight, weapon = attack.fight, attack.weapon
    distance = fight.board.distance(attack.shooter, square)
    if not any_range:
        ranges.require_in_range(fight, weapon, distance)
    if weapon.kind == "rocket":  # F23: it flies straight, where a grenade is lobbed.
        reachable = fight.board.sight(attack.shooter, square).blocked < 4
        fight.require(reachable, "F23", text("faralchar.refuse.behind_wall"))
    elif not any_range:
        sealed = fight.board.sealed_off(attack.shooter, square)
        fight.require(not sealed, "W2", text("core.wall.refuse.sealed"))
    penalty = ranges.penalty(fight, weapon, distance)
    through = _opening(attack, square)
    into = vehicles.behind_the_hatch(fight, square, through)
    return Throw(attack, square, distance, square_ac(attack, square, through), penalty, into)
