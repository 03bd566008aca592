"""A token as the rules see it. A ruleset subclasses it and declares its sheet."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from rules.core.ledger import ActorState, Ledger
from rules.core.model import Point
from rules.core.questions import Given
from rules.core.sheet import Resource, SheetField
from rules.core.snapshot import Token
from rules.core.text import Text, token_name


class Fighter:
    hp = Resource()

    def __init__(
        self, token: Token, ruleset: str, ledger: Ledger, answers: Mapping[str, Given]
    ) -> None:
        self.token, self.ruleset, self.answers = token, ruleset, answers
        self.id = token.id
        #: Its top-left corner, where the rules now take it to be.
        self.position: Point = (token.x, token.y)
        self._ledger = ledger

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

    @property
    def holdings(self) -> ActorState:
        return self._ledger.of(self.token)

    def has(self, status: str) -> bool:
        return status in self.holdings.statuses

    def set_status(self, status: str, active: bool = True) -> None:
        (self.holdings.statuses.add if active else self.holdings.statuses.discard)(status)

    def allied_with(self, other: "Fighter") -> bool:
        return self.token.side == other.token.side

    def move_to(self, position: Point) -> None:
        """Moves the token for good. Such a move provokes nothing."""
        self.position = self._ledger.moves[self.id] = position

    @property
    def center(self) -> Point:
        return self.position[0] + self.token.width / 2, self.position[1] + self.token.height / 2

    @property
    def cells(self) -> list[Point]:
        """The centers of the squares that it fills."""
        (x, y), token = self.position, self.token
        if token.cells:
            return [(x + dx, y + dy) for dx, dy in token.cells]
        if token.width <= 1 and token.height <= 1:
            return [(x + token.width / 2, y + token.height / 2)]
        columns, rows = (max(1, math.floor(side + 0.5)) for side in (token.width, token.height))
        return [
            (x + token.width * (column + 0.5) / columns, y + token.height * (row + 0.5) / rows)
            for column in range(columns)
            for row in range(rows)
        ]
