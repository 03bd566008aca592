"""A token as the rules see it. A ruleset subclasses it and declares its sheet."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import Any, TypeVar

from rules.core.ledger import ActorState, Ledger
from rules.core.materials import Face
from rules.core.model import Point
from rules.core.outcome.questions import Given
from rules.core.scene.snapshot import Token
from rules.core.sheet import LEAVE_OUT, Resource, SheetField
from rules.core.text import Text, token_name

#: The status of a token that the table has marked as behind something that has no walls (G4).
IN_COVER = "in_cover"


class Fighter:
    hp = Resource()
    #: V2: what it rides in.
    vehicle: "Fighter | None" = None
    #: Set if it is no token, but stands in for a wall that is attacked (W4).
    wall: Face | None = None

    def __init__(
        self, token: Token, ruleset: str, ledger: Ledger, answers: Mapping[str, Given]
    ) -> None:
        self.token, self.ruleset, self.answers = token, ruleset, answers
        self.id = token.id
        #: Its top-left corner, where the rules now take it to be.
        self.position: Point = (token.x, token.y)
        self._ledger = ledger
        #: G8: asked for one of its numbers, the GM said to leave it out of this action.
        self.left_out = LEAVE_OUT in answers.values() and any(
            answers.get(f"sheet:{self.id}:{key}") == LEAVE_OUT for key in self.sheet()
        )

    @classmethod
    def sheet(cls) -> dict[str, SheetField[Any]]:
        return {
            key: field
            for base in reversed(cls.__mro__)
            for key, field in vars(base).items()
            if isinstance(field, SheetField)
        }

    @cached_property
    def name(self) -> Text:
        return token_name(self.id)

    @cached_property
    def holdings(self) -> ActorState:
        return self._ledger.of(self.token)

    def type_of(self, weapon: str) -> str:
        """Gives a carried weapon's id in the armory. One of its own has only the one id."""
        return gun.type if (gun := self.holdings.guns.get(weapon)) else weapon

    def has(self, status: str) -> bool:
        return status in self.holdings.statuses

    def set_status(self, status: str, active: bool = True) -> None:
        (self.holdings.statuses.add if active else self.holdings.statuses.discard)(status)

    def allied_with(self, other: "Fighter") -> bool:
        return self.token.side == other.token.side

    def move_to(self, position: Point) -> None:
        """Moves the token for good. Such a move provokes nothing."""
        self.position = self._ledger.moves[self.id] = position
        self.set_status(IN_COVER, False)

    @property
    def center(self) -> Point:
        return self.position[0] + self.token.width / 2, self.position[1] + self.token.height / 2

    @property
    def cells(self) -> list[Point]:
        """The centers of the squares that the token fills."""
        if self.token.cells:
            x, y = self.position
            return [(x + dx, y + dy) for dx, dy in self.token.cells]
        return list(product(*self.columns_and_rows))

    @property
    def columns_and_rows(self) -> tuple[Sequence[float], Sequence[float]]:
        """The x and the y of those centers. A small token counts as in the middle of its square."""
        (x, y), width, height = self.position, self.token.width, self.token.height
        if width == height == 1:
            return (x + 0.5,), (y + 0.5,)
        if width <= 1 and height <= 1:
            x, y = self._ledger.grid.snap(self.center)
            return (x,), (y,)
        return _centers(x, width), _centers(y, height)


#: A ruleset's own kind of fighter.
F = TypeVar("F", bound=Fighter)


def _centers(start: float, length: float) -> tuple[float, ...]:
    count = max(1, math.floor(length + 0.5))
    return tuple(start + length * (index + 0.5) / count for index in range(count))
