"""The combat clock, and deadlines, which count turns so that a missed turn event does no harm."""

from typing import Literal

from pydantic import Field

from rules.core.model import Id, Model


class Clock(Model):
    combat: str = Field(max_length=128)
    round: int = Field(ge=1, le=1_000_000)
    turn: int = Field(ge=0, le=1_000_000, description="An index into `order`.")
    order: tuple[str, ...] = Field(description="Token ids by initiative; '' for no token.")
    begun: dict[str, int] | None = Field(
        default=None, description="Turns begun by each token, where `order` cannot tell."
    )

    @property
    def active(self) -> str | None:
        return self.order[self.turn] if self.turn < len(self.order) else None

    def awaits_first_turn(self, token: str) -> bool:
        return self.round == 1 and token in self.order and not self.turns_begun(token)

    def turns_begun(self, token: str) -> int:
        if self.begun is not None:
            return self.begun.get(token, 0)
        earlier_rounds = (self.round - 1) * self.order.count(token)
        return earlier_rounds + self.order[: self.turn + 1].count(token)

    def advanced(self) -> "Clock":
        """The clock with the next in the order up."""
        wraps = self.turn + 1 >= len(self.order)
        return self.at_turn(0 if wraps else self.turn + 1, new_round=wraps)

    def at_turn(self, turn: int, new_round: bool) -> "Clock":
        """The clock with `order[turn]` up. Those whom it passes over lose their turn."""
        moved = self.model_copy(update={"round": self.round + new_round, "turn": turn})
        skipped = turn + new_round * len(self.order) - min(self.turn + 1, len(self.order))
        if self.begun is None and not skipped:
            return moved
        begun = {token: self.turns_begun(token) + (token == moved.active) for token in self.order}
        return moved.model_copy(update={"begun": begun})


class Deadline(Model):
    """The start or the end of a token's nth turn. Counting turns survives a change of order."""

    token: Id
    edge: Literal["start", "end"]
    combat: str | None
    turn: int

    def passed(self, clock: Clock | None) -> bool:
        if clock is None or self.token not in clock.order:
            return False
        # A deadline from before this combat falls on the token's first turn in it.
        turn = self.turn if self.combat == clock.combat else 1
        begun = clock.turns_begun(self.token)
        return begun > turn or (
            begun == turn and (self.edge == "start" or clock.active != self.token)
        )
