"""Plays a scenario's steps through the same rules and effects as a live table."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from bridge.scenarios.dice import ListedDice, ScriptedDice
from bridge.scenarios.format import Edit, Walk, inside
from bridge.scenarios.history import History
from bridge.scenarios.scene_edits import edited
from bridge.scenarios.staging import Scenario
from bridge.scenarios.steps import ParsedStep
from rules.core.dice import Dice
from rules.core.errors import RulesError, unknown
from rules.core.outcome.questions import Given, Question, Rulings
from rules.core.outcome.results import Outcome, Questions, Refusal
from rules.core.resolution.overrides import for_any_victim
from rules.core.scene.effects import ChangeResource, Effect, MoveToken, SetStatus
from rules.core.scene.snapshot import Action, Snapshot
from rules.core.slots import apply
from rules.core.text import text
from rules.engine.replay import Entry
from rules.engine.resolve import resolve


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
        return self.result if isinstance(self.result, Refusal) else self.result.stopped


class Playthrough:
    """A scenario in progress. It stands in for the table: it keeps the scene and the clock."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.snapshot = scenario, scenario.snapshot
        self.settings = scenario.settings
        #: Each step as it was first played, before any undo or correction.
        self.steps: list[Played] = []
        self._history = History()
        clock = scenario.snapshot.clock
        order = clock.order if clock else ()
        #: Who has begun a turn in this round.
        self._gone = {t for t in order if clock and clock.turns_begun(t) >= clock.round}

    def remaining(self) -> Iterator[Played]:
        """Plays each step that is left, as it is asked for."""
        for parsed in self.scenario.steps[len(self.steps) :]:
            with inside(text("scenario.step", number=parsed.number)):
                self.steps.append(self._play(parsed))
            yield self.steps[-1]

    def standing(self) -> Iterator[tuple[int, Outcome | Refusal]]:
        """Yields each step's number and its result after all undos and corrections."""
        for played in self.steps:
            if result := self._history.standing(played.number, played.result):
                yield played.number, result

    def _play(self, parsed: ParsedStep) -> Played:
        if edit := parsed.recorded.scene:
            self.snapshot, self.settings = edited(self.snapshot, self.settings, edit)
        if parsed.revises:
            return self._revise(parsed)
        if parsed.step.do == "turn" and parsed.step.by:
            self._begin_turn(parsed.step.by)
        action = self._by_hand(parsed)
        dice: Dice = self.scenario.dice(parsed.number)
        if parsed.recorded.rolls:
            dice = ListedDice.of(parsed.recorded.rolls, dice)
        if parsed.step.dice is None:
            played = self._resolve(parsed, action, dice)
        else:
            played = self._resolve(parsed, action, script := ScriptedDice(parsed.step.dice))
            dice = script.again(dice)
            if left := script.left_over():
                if refusal := played.refusal:
                    left = text("scenario.error.as_refused", cause=left, refusal=refusal.text)
                raise RulesError(left)
        if isinstance(outcome := played.result, Outcome):
            _check_calls(parsed, outcome)
            inputs = (played.before, action, self.settings, dice, played.rulings)
            entry = Entry(action.id, *inputs, outcome, outcome, quiet=not outcome.trace)
            self._history.add(parsed.number, entry)
            self.snapshot = apply(self.snapshot, outcome.effects)
        return played

    def _revise(self, parsed: ParsedStep) -> Played:
        asked: list[Question] = []

        def answer(question: Question) -> Given:
            asked.append(question)
            return _answer(parsed, question)

        before = self.snapshot
        outcome = self._history.revise(parsed, before, answer, partial(_check_calls, parsed))
        self.snapshot = apply(before, outcome.effects)
        rulings = Rulings(calls=parsed.calls)
        return Played(parsed.number, before, parsed.action, rulings, outcome, tuple(asked))

    def _begin_turn(self, token: str) -> None:
        """Gives `token` the turn. Its second turn in a round begins a new round."""
        if (clock := self.snapshot.clock) is None or token not in clock.order:
            raise RulesError(text("scenario.error.no_combat", name=token))
        again = token in self._gone
        self._gone = {token} if again else self._gone | {token}
        clock = clock.at_turn(clock.order.index(token), new_round=again)
        self.snapshot = self.snapshot.model_copy(update={"clock": clock})

    def _by_hand(self, parsed: ParsedStep) -> Action:
        """Makes the move or the edit, and returns the action that reports it."""
        if parsed.by_hand is None:
            return parsed.action
        token = next((token for token in self.snapshot.tokens if token.id == parsed.step.by), None)
        if token is None:
            raise RulesError(text("core.refuse.gone"))
        effects: list[Effect] = []
        told: dict[str, object] = {}
        match parsed.by_hand:
            case Walk(to=to):
                effects.append(MoveToken(token=token.id, to=to, before=(token.x, token.y)))
                told["path"] = [(token.x, token.y), to]
            case Edit(hp=hp, statuses=statuses):
                if hp is not None:
                    told["hp_before"] = old = int(token.sheet["hp"])
                    effects.append(
                        ChangeResource(token=token.id, resource="hp", delta=hp - old, before=old)
                    )
                for status in () if statuses is None else set(statuses) ^ set(token.statuses):
                    active = status not in token.statuses
                    effects.append(SetStatus(token=token.id, status=status, active=active))
        self.snapshot = apply(self.snapshot, effects)
        return parsed.action.model_copy(update={"options": told | parsed.action.options})

    def _resolve(self, parsed: ParsedStep, action: Action, dice: Dice) -> Played:
        asked: list[Question] = []
        while True:
            rulings = Rulings(
                answers={q.key: _answer(parsed, q) for q in asked}, calls=parsed.calls
            )
            result = resolve(self.snapshot, action, self.settings, dice, rulings)
            if not isinstance(result, Questions):
                return Played(parsed.number, self.snapshot, action, rulings, result, tuple(asked))
            asked += result.questions


def _answer(parsed: ParsedStep, question: Question) -> Given:
    for key in (question.key, f"{question.kind}:{question.token}"):
        if parsed.answers.get(key) is not None:
            return parsed.answers[key]
    if question.default is None:
        raise RulesError(text("scenario.error.unanswered", question=question.text))
    return question.default


def _check_calls(parsed: ParsedStep, outcome: Outcome) -> None:
    """Raises for a misspelled call, which would otherwise be ignored in silence."""
    levers = [key for lever in outcome.levers for key in (lever.key, for_any_victim(lever.key))]
    for key, call in parsed.calls.items():
        if call is not None and key not in levers and "waive:" not in key:
            raise unknown(text("scenario.what.call"), key, levers)


def play(scenario: Scenario) -> Playthrough:
    """Plays every step. Raises `RulesError`, naming the step, for one that cannot be played."""
    playthrough = Playthrough(scenario)
    list(playthrough.remaining())
    return playthrough
