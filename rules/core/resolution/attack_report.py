"""Collects an attack and its victims while a rule plays it. attacks.py explains the fields."""

from collections.abc import Callable
from dataclasses import dataclass, field

from rules.core.armory import Gear
from rules.core.attacks import Attack, AttackResult, Style, Versus, Victim, VictimResult
from rules.core.fighter import Fighter
from rules.core.geometry.shapes import Shape
from rules.core.model import Point
from rules.core.text import Text


class VictimReport:
    """One victim's row. A rule sets its result, roll, reason and damage; the rest follows."""

    def __init__(self, who: Fighter, was_down: bool) -> None:
        self.result: VictimResult = "hit"
        self.roll: Versus | None = None
        self.reason: Text | None = None
        self.damage = self.healing = self.restored = 0
        #: It is a wall, and the attack has broken it.
        self.broke = False
        self._who, self._at, self._was_down = who, who.center, was_down
        self._statuses = set(who.holdings.statuses)
        self._resources = {key: now for key, (_, now) in who.holdings.resources.items()}

    def lost(self) -> dict[str, int]:
        """Counts what the victim has lost since the row was begun, by resource."""
        return {
            key: amount
            for key, (first, now) in self._who.holdings.resources.items()
            if (amount := self._resources.get(key, first) - now) > 0
        }

    def gained(self) -> tuple[str, ...]:
        """Lists the statuses that the victim has gained since the row was begun."""
        return tuple(sorted(self._who.holdings.statuses - self._statuses))

    def finished(self, shooter: Fighter | None, is_down: bool) -> Victim:
        who = self._who
        return Victim(
            token=who.id,
            wall=who.wall.id if who.wall else None,
            at=self._at,
            result=self.result,
            roll=self.roll,
            reason=self.reason,
            damage=self.damage,
            lost=self.lost(),
            healing=self.healing,
            restored=self.restored,
            statuses=self.gained(),
            dropped=self.broke or (is_down and not self._was_down),
            friendly=shooter is not None and who.allied_with(shooter),
        )


@dataclass
class AttackReport:
    shooter: Fighter | None
    weapon: Gear | None
    mode: str
    style: Style
    origin: Point | None
    rounds: int = 0
    result: AttackResult = "hit"
    roll: Versus | None = None
    landed: Point | None = None
    area: Shape | None = None
    smoke: bool = False
    follow_up: bool = False
    victims: dict[Fighter, VictimReport] = field(default_factory=dict)

    def sum_up(self) -> None:
        """Makes the attack a hit if it hit anyone in view. A hidden victim must not show."""
        seen = (row.result for who, row in self.victims.items() if not who.token.hidden)
        self.result = "miss" if set(seen) <= {"miss", "shielded"} else "hit"

    def sum_up_as(self, target: Fighter) -> None:
        """Gives the attack the place, the roll and the result of its one target."""
        row = self.victims[target]
        self.landed, self.roll = target.center, row.roll
        self.result = "miss" if row.result == "miss" else "hit"

    def finished(self, is_down: Callable[[Fighter], bool]) -> Attack:
        shooter, weapon = self.shooter, self.weapon
        named = {
            "shooter": shooter.id if shooter else None,
            "weapon": weapon.id if weapon else None,
            "weapon_label": weapon.label if weapon else None,
            "victims": [row.finished(shooter, is_down(who)) for who, row in self.victims.items()],
        }
        return Attack.model_validate(vars(self) | named)
