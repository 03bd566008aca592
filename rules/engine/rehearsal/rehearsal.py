"""Fights one scene again and again. The seed and a fight's number decide how it goes."""

from collections.abc import Iterable

from pydantic import Field

from rules.core.dice import SeededDice
from rules.core.errors import RulesError
from rules.core.model import Model
from rules.core.outcome.questions import Given
from rules.core.scene.clock import Clock
from rules.core.scene.snapshot import Settings, Snapshot, Tactics
from rules.core.text import text
from rules.engine.looking import look_at
from rules.engine.rehearsal.difficulty import party_of
from rules.engine.rehearsal.idle import idle_in, without
from rules.engine.rehearsal.kinds import cast_of
from rules.engine.rehearsal.rehearsed_fight import RehearsedFight
from rules.engine.rehearsal.results import Lineup, Totals
from rules.engine.rehearsal.turn import play_turn
from rules.engine.rehearsal.what_ifs import Version, WhatIf
from rules.engine.tactics import Chooser, fighting


class Setup(Model):
    snapshot: Snapshot
    settings: Settings
    seed: str = Field(default="0", max_length=100)
    tactics: Tactics = Field(default="careful", description="Of tokens with none of their own.")
    rounds: int = Field(default=20, ge=1, le=100, description="After this many it is a draw.")
    shuffle: bool = Field(default=False, description="The turn order, even with a combat running.")
    answers: dict[str, Given] = Field(default_factory=dict, description="To `missing`, by key.")
    lost: dict[str, int] = Field(default_factory=dict, description="By side, as in `SoFar`.")
    what_if: WhatIf = WhatIf()


class Rehearsal:
    """Plays a setup's fights. A fight raises `NeedsAnswers` for a number that no sheet has."""

    def __init__(self, setup: Setup) -> None:
        self.setup, settings = setup, setup.settings
        cast = cast_of(setup.snapshot, setup.answers)
        if len({token.side for token in cast.tokens}) < 2:
            raise RulesError(text("core.rehearsal.error.one_side"))
        self.version = Version(setup.snapshot, cast, settings, setup.what_if)
        party, idle = party_of(cast.tokens), idle_in(self.version.cast, settings)
        #: The scene that is fought, without the idle.
        self.snapshot = without(self.version.cast, set(idle))
        sides = {who.token.side for who in fighting(look_at(self.snapshot, settings))}
        over = party not in sides or len(sides) < 2
        self.lineup = Lineup(self.version.cast.tokens, idle, party, over)
        #: The ids of the party's tokens that take care.
        self.careful = {
            token.id
            for token in self.snapshot.tokens
            if token.side == party and (token.tactics or setup.tactics) == "careful"
        }
        self._chooser = Chooser(self.snapshot, settings)

    def fight(self, number: int, careless: bool = False) -> RehearsedFight:
        """Plays one fight. If it is `careless`, the party has no regard for its own safety."""
        setup, seed = self.setup, f"{self.setup.seed}/{number}"
        scene = self._with_an_order(number)
        if careless:
            tokens = (t.but(tactics="odds") if t.id in self.careful else t for t in scene.tokens)
            scene = scene.but(tokens=tuple(tokens))
        rehearsed = RehearsedFight(scene, setup.settings, seed, setup.tactics)
        while len(rehearsed.sides_standing) > 1:
            clock = rehearsed.clock
            if who := rehearsed.standing.get(clock.active or ""):
                play_turn(rehearsed, who, self._chooser, setup.lost.get(who.token.side, 0))
            last = rehearsed.rounds >= setup.rounds and clock.turn + 1 >= len(clock.order)
            if last or len(rehearsed.sides_standing) < 2:
                break
            rehearsed.next_turn()
        return rehearsed

    def tally(self, numbers: Iterable[int], careless: bool = False) -> Totals:
        tally = Totals()
        for number in numbers:
            tally.count(number, self.fight(number, careless))
        return tally

    def _with_an_order(self, number: int) -> Snapshot:
        """Gives the scene with the tracker's turn order, or one shuffled for this fight.

        Every second fight reverses the order of the one before, so that going first evens out.
        """
        if self.snapshot.clock and not self.setup.shuffle:
            return self.snapshot
        tokens = [token.id for token in self.snapshot.tokens]
        seed = f"{self.setup.seed}/{number - number % 2}"
        initiative = SeededDice(seed.encode()).faces("initiative", 2**48, len(tokens))
        order = tuple(token for _, token in sorted(zip(initiative, tokens, strict=True)))
        clock = Clock(
            combat="rehearsal", round=1, turn=0, order=order[::-1] if number % 2 else order
        )
        return self.snapshot.but(clock=clock)
