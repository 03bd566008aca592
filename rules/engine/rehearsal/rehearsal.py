"""A scene made ready to be fought again and again. A fight's number and the seed fix it."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from rules.core.dice import SeededDice
from rules.core.errors import RulesError
from rules.core.model import Model
from rules.core.outcome.questions import Given
from rules.core.scene.clock import Clock
from rules.core.scene.snapshot import Settings, Snapshot
from rules.core.text import text
from rules.engine.registry import find_ruleset
from rules.engine.rehearsal import kinds
from rules.engine.rehearsal.forecasts import Forecasts
from rules.engine.rehearsal.kinds import WhatIf
from rules.engine.rehearsal.rehearsed_fight import RehearsedFight
from rules.engine.rehearsal.results import Totals
from rules.engine.rehearsal.tactics import ByTheOdds, Stand
from rules.engine.rehearsal.terrain import Terrain

Tactics = Literal["odds", "stand"]


class Setup(Model):
    snapshot: Snapshot
    settings: Settings
    seed: str = Field(default="0", max_length=100)
    tactics: Tactics = "odds"
    rounds: int = Field(default=20, ge=1, le=100, description="After this many it is a draw.")
    shuffle: bool = Field(default=False, description="The turn order, even with a combat running.")
    answers: dict[str, Given] = Field(default_factory=dict, description="To `missing`, by key.")
    what_if: WhatIf = WhatIf()


class Rehearsal:
    """Its methods raise `NeedsAnswers` for a number that a fight needs and no sheet has."""

    def __init__(self, setup: Setup) -> None:
        self.setup, settings = setup, setup.settings
        scene = kinds.cast_of(setup.snapshot, setup.answers)
        self.snapshot = kinds.changed(scene, settings, setup.what_if)
        if len({token.side for token in scene.tokens}) < 2:
            raise RulesError(text("core.rehearsal.error.one_side"))
        tactics = Stand if setup.tactics == "stand" else ByTheOdds
        self._tactics = tactics(
            Terrain(self.snapshot, settings), Forecasts(self.snapshot, settings)
        )
        eager = find_ruleset(settings.ruleset).always_taken
        self._says_yes = () if setup.tactics == "stand" else eager

    def fight(self, number: int) -> RehearsedFight:
        seed = f"{self.setup.seed}/{number}"
        rehearsed = RehearsedFight(
            self._with_an_order(seed), self.setup.settings, seed, self._says_yes
        )
        while len(rehearsed.sides_standing()) > 1:
            clock = rehearsed.clock
            if (active := clock.active) and active in rehearsed.standing:
                self._tactics.take_turn(rehearsed, rehearsed.fight.fighters[active])
            last = rehearsed.rounds >= self.setup.rounds and clock.turn + 1 >= len(clock.order)
            if last or len(rehearsed.sides_standing()) < 2:
                break
            rehearsed.next_turn()
        return rehearsed

    def tally(self, numbers: Iterable[int]) -> Totals:
        tally = Totals()
        for number in numbers:
            tally.count(number, self.fight(number))
        return tally

    def _with_an_order(self, seed: str) -> Snapshot:
        """The tracker's, or else one that is shuffled for this fight."""
        if self.snapshot.clock and not self.setup.shuffle:
            return self.snapshot
        tokens = [token.id for token in self.snapshot.tokens]
        initiative = SeededDice(seed.encode()).faces("initiative", 2**48, len(tokens))
        order = tuple(token for _, token in sorted(zip(initiative, tokens, strict=True)))
        clock = Clock(combat="rehearsal", round=1, turn=0, order=order)
        return self.snapshot.model_copy(update={"clock": clock})
