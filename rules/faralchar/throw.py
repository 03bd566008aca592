"""F18 and F19: getting an explosive onto a square, and where a miss lands."""

from dataclasses import dataclass
from fractions import Fraction

from rules.core.attack_log import AttackReport
from rules.core.model import Point
from rules.core.text import meters, text
from rules.faralchar import cover, odds, reports
from rules.faralchar.attack import D20, Attack, increments, range_penalty, require_in_range
from rules.faralchar.settings import SQUARE

SQUARE_AC = 10
OPENINGS = {"none": 0, "door": 2, "window": 4, "hatch": 6, "visor": 8}
NO_SIGHT = 5


@dataclass(frozen=True)
class Throw:
    """Thrown or launched."""

    attack: Attack
    square: Point
    distance: float
    ac: int
    #: Added to the attack's own bonus.
    modifier: int

    @property
    def chance(self) -> Fraction:
        return odds.chance_to_meet(self.attack.bonus + self.modifier, self.ac)

    @property
    def scatter(self) -> float:
        """F19: the base game's square per increment and the page's 1.5 m make two squares."""
        per_increment = self.attack.fight.settings.scatter_per_increment * SQUARE
        return per_increment * increments(self.attack.weapon, self.distance)

    def scattered(self, face: int) -> Point:
        return self.attack.fight.board.scatter(self.attack.shooter, self.square, face, self.scatter)

    def land(self, report: AttackReport, roll: D20 | None = None) -> Point:
        """Rolls, unless given the roll of a rocket that has missed its main target."""
        fight, spot = self.attack.fight, self.square
        roll = roll or self.attack.roll("F18", self.modifier)
        report.roll = report.roll or reports.versus(roll, self.attack.shooter, self.ac)
        if fight.gm.flag("on_square", text("faralchar.lever.on_square"), roll.meets(self.ac)):
            fight.result("F18", text("faralchar.on_square"), "hit")
        else:
            face = fight.roll("scatter", "F19", text("faralchar.roll.scatter"), 1, 8).total
            spot = self.scattered(face)
            way, off = text(f"faralchar.scatter.{face}"), fight.board.distance(self.square, spot)
            fight.result("F19", text("faralchar.scatters", distance=meters(off), way=way), "miss")
            fight.concerns.append(text("faralchar.concern.scatter"))
            report.result = "miss"
        report.landed = fight.gm.point("blast", text("faralchar.lever.blast"), spot)
        return report.landed


def square_ac(attack: Attack, square: Point) -> int:
    """AC 10, more through an opening, and +5 with no line of sight."""
    fight, options, ac = attack.fight, attack.options, SQUARE_AC
    if bonus := OPENINGS[options.opening]:
        opening = text(f"faralchar.option.opening.{options.opening}")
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


def at_square(attack: Attack, square: Point, any_range: bool = False) -> Throw:
    """`any_range` is for a throw back, which it is too late to refuse."""
    fight, weapon = attack.fight, attack.weapon
    distance = fight.board.distance(attack.shooter, square)
    if not any_range:
        require_in_range(fight, weapon, distance)
    penalty = range_penalty(fight, weapon, distance)
    return Throw(attack, square, distance, square_ac(attack, square), penalty)
