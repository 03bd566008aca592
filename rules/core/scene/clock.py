"""The combat clock, and deadlines, which count turns so that a missed turn event does no harm."""

from bisect import bisect_right
from typing import Literal, Self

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
        """Gives the clock with the next in the order up."""
        wraps = self.turn + 1 >= len(self.order)
        return self.at_turn(0 if wraps else self.turn + 1, new_round=wraps)

    def at_turn(self, turn: int, new_round: bool) -> "Clock":
        """Gives the clock with `order[turn]` up. Those whom it passes over lose their turn."""
        moved = self.but(round=self.round + new_round, turn=turn)
        skipped = turn + new_round * len(self.order) - min(self.turn + 1, len(self.order))
        if self.begun is None and not skipped:
            return moved
        begun = {token: self.turns_begun(token) + (token == moved.active) for token in self.order}
        return moved.but(begun=begun)


class Deadline(Model):
    """The start or the end of a token's nth turn. Counting turns survives a change of order.

    If the token is not in the tracker by then, the deadline falls on its `round` and `place`.
    """

    token: Id
    edge: Literal["start", "end"]
    combat: str | None
    #: 0 for a token that was not in the tracker.
    turn: int
    #: Null in what 0.2.0 stored, where `turn` stands in for it.
    round: int | None = None
    #: An index into the clock's `order`.
    place: int = 0

    @classmethod
    def ahead(
        cls, clock: Clock | None, token: str, edge: Literal["start", "end"], turns: int
    ) -> Self:
        """Makes the deadline `turns` turns of `token` from now."""
        if clock is None:
            return cls(token=token, edge=edge, combat=None, turn=turns)
        own = [place for place, listed in enumerate(clock.order) if listed == token]
        places = own or [clock.turn]
        rounds, index = divmod(bisect_right(places, clock.turn) - 1 + turns, len(places))
        turn = clock.turns_begun(token) + turns if own else 0
        when = {"turn": turn, "round": clock.round + rounds, "place": places[index]}
        return cls(token=token, edge=edge, combat=clock.combat, **when)

    def is_outside(self, clock: Clock | None) -> bool:
        """Whether it belongs to no running combat, so that its token's actions count as turns."""
        return clock is None or (self.combat != clock.combat and self.token not in clock.order)

    def passed(self, clock: Clock | None) -> bool:
        if clock is None:
            return False
        listed = self.token in clock.order
        if self.combat != clock.combat:
            # One from before this combat falls on the token's first turn, or after the first round.
            return self._had_turn(clock, 1) if listed else clock.round > 1
        if listed and self.turn:
            return self._had_turn(clock, self.turn)
        place = clock.order.index(self.token) if listed else self.place
        now, due = (clock.round, clock.turn), (self.round or self.turn, place)
        return now > due or (now == due and self.edge == "start")

    def _had_turn(self, clock: Clock, turn: int) -> bool:
        begun = clock.turns_begun(self.token)
        return begun > turn or (
            begun == turn and (self.edge == "start" or clock.active != self.token)
        )
