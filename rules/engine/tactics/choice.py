"""What the chooser is told of a turn, and what it answers."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from rules.core import Point
from rules.core.fighter import Fighter

Purpose = Literal[
    "attack",
    "suppress",
    "aim",
    "watch",
    "smoke",
    "heal",
    "mend",
    "door",
    "advance",
    "shelter",
    "flee",
    "leave",
    "hold",
]


class SoFar(NamedTuple):
    """What has happened that a snapshot need not show."""

    #: In this turn.
    walked: bool = False
    attacked: bool = False
    #: The whole rounds since anybody was hurt.
    quiet_rounds: int = 0
    #: How many of its side fell or fled in this combat, and have since left the tracker.
    lost: int = 0


class Deed(NamedTuple):
    """A verb and its options."""

    do: str
    options: Mapping[str, object]


class TurnChoice(NamedTuple):
    """One way to go on with a turn: a deed, a walk, both or neither."""

    #: The harm dealt less the harm risked, in shares of a token's hit points.
    score: float
    purpose: Purpose
    deed: Deed | None = None
    #: Top-left corners, the origin first. Empty for no walk.
    path: tuple[Point, ...] = ()
    walks_first: bool = True
    #: Whom it is aimed at.
    about: Fighter | None = None
    #: How often its attack is meant to be made, and whether the turn then holds no other.
    times: int = 1
    last: bool = False

    @property
    def attacks(self) -> bool:
        """Whether its deed is one of the turn's attacks."""
        return self.purpose in ("attack", "suppress", "smoke", "heal")

    @property
    def ends_turn(self) -> bool:
        return self.purpose in ("aim", "watch", "leave", "hold")
