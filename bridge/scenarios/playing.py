"""Plays a scenario's steps through the same rules and effects as a live table."""

from collections.abc import Iterator
from dataclasses import dataclass

from bridge.scenarios.by_hand import edited, reported
from bridge.scenarios.dice import ListedDice, ScriptedDice
from bridge.scenarios.revisions import StepRevisions
from bridge.scenarios.staging import Scenario
from bridge.scenarios.steps import ParsedStep
from bridge.scenarios.walls import with_material
from rules import Action, Dice, Outcome, Questions, Refusal, RulesError, Snapshot, apply, resolve
from rules.core.errors import errors_in
from rules.core.outcome.questions import Question, Rulings
from rules.core.sheet import LEAVE_OUT
from rules.core.text import text
from rules.engine.replay import Entry
from rules.engine.replay.summary import refusal_of


@dataclass(frozen=True)
class Played:
    """One step: what the rules were told, and what they said."""

    number: int
    before: Snapshot
    action: Action
    rulings: Rulings
    result: Outcome | Refusal
    #: Every question that was put, in order.
    asked: tuple[Question, ...]

    @property
    def refusal(self) -> Refusal | None:
        return refusal_of(self.result)


class Playthrough:
    """A scenario in progress. It stands in for the table: it keeps the scene and the clock."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.snapshot = scenario, scenario.snapshot
        self.settings = scenario.settings
        #: Each step as it was first played, before any undo or correction.
        self.steps: list[Played] = []
        self._revisions = StepRevisions()
        clock = scenario.snapshot.clock
        order = clock.order if clock else ()
        #: Who has begun a turn in this round.
        self._gone = {t for t in order if clock and clock.turns_begun(t) >= clock.round}

    def remaining(self) -> Iterator[Played]:
        """Plays each step that is left, as it is asked for."""
        for parsed in self.scenario.steps[len(self.steps) :]:
            with errors_in(text("scenario.step", number=parsed.number)):
                self.steps.append(self._play(parsed))
            yield self.steps[-1]

    def current(self) -> Iterator[tuple[int, Outcome | Refusal]]:
        """Yields each step's number and its result after all undos and corrections."""
        for played in self.steps:
            if result := self._revisions.current(played.number, played.result):
                yield played.number, result

    def _play(self, parsed: ParsedStep) -> Played:
        step = parsed.step
        if step.scene:
            self.snapshot, self.settings = edited(self.snapshot, self.settings, step.scene)
        if parsed.revises:
            return self._revise(parsed)
        if step.do == "turn" and step.by:
            self._begin_turn(step.by)
        self.snapshot, action = reported(self.snapshot, parsed)
        dice: Dice = self.scenario.dice(parsed.number)
        if step.rolls:
            dice = ListedDice.of(step.rolls, dice)
        if step.dice is None:
            played = self._resolve(parsed, action, dice)
        else:
            played = self._resolve(parsed, action, script := ScriptedDice(step.dice))
            script.check_used_up(played.refusal)
            dice = ListedDice(script.dealt, dice)  # In a replay, each face stays with its roll.
        if isinstance(outcome := played.result, Outcome):
            parsed.check_calls(outcome)
            inputs = (played.before, action, self.settings, dice, played.rulings)
            entry = Entry(action.id, *inputs, outcome, outcome, quiet=not outcome.trace)
            self._revisions.add(parsed.number, entry)
            self.snapshot = apply(self.snapshot, outcome.effects)
        for question in played.asked:
            if question.wall and (material := parsed.answer(question)) != LEAVE_OUT:
                walls = with_material(self.snapshot.walls, question.wall, str(material))
                self.snapshot = self.snapshot.but(walls=walls)
        return played

    def _revise(self, parsed: ParsedStep) -> Played:
        before = self.snapshot
        outcome, asked = self._revisions.revise(parsed, before)
        self.snapshot = apply(before, outcome.effects)
        rulings = Rulings(calls=parsed.step.calls)
        return Played(parsed.number, before, parsed.action, rulings, outcome, tuple(asked))

    def _begin_turn(self, token: str) -> None:
        """Gives `token` the turn. Its second turn in a round begins a new round."""
        if (clock := self.snapshot.clock) is None or token not in clock.order:
            raise RulesError(text("scenario.error.no_combat", name=token))
        again = token in self._gone
        self._gone = {token} if again else self._gone | {token}
        clock = clock.at_turn(clock.order.index(token), new_round=again)
        self.snapshot = self.snapshot.but(clock=clock)

    def _resolve(self, parsed: ParsedStep, action: Action, dice: Dice) -> Played:
        asked: list[Question] = []
        while True:
            answers = {question.key: parsed.answer(question) for question in asked}
            rulings = Rulings(answers=answers, calls=parsed.step.calls)
            result = resolve(self.snapshot, action, self.settings, dice, rulings)
            if not isinstance(result, Questions):
                return Played(parsed.number, self.snapshot, action, rulings, result, tuple(asked))
            asked += result.questions


def play(scenario: Scenario) -> Playthrough:
    """Plays every step. Raises `RulesError`, naming the step, for one that cannot be played."""
    playthrough = Playthrough(scenario)
    list(playthrough.remaining())
    return playthrough
