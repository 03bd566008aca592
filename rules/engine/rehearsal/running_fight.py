"""A fight that goes on from one action to the next, as a volley does from shot to shot.

No table stands between its actions, so it lists no effects to be applied and read back, and it
answers its own questions.
"""

from typing import Any

from rules.core.dice import Dice, NoDice
from rules.core.fight import Fight, as_the_clock_has_it
from rules.core.fighter import Fighter
from rules.core.model import Point
from rules.core.outcome.questions import Given, NeedsAnswers, Question, Rulings
from rules.core.scene.clock import Clock
from rules.core.scene.snapshot import Action, Settings, Snapshot, Tactics
from rules.engine.registry import find_ruleset

_NOTHING_YET = Action(id="step-0", do="turn")


class RunningFight(Fight[Any, Any, Any, Any]):
    def __init__(self, snapshot: Snapshot, settings: Settings, tactics: Tactics) -> None:
        """Questions get their default answer. Those `always_taken` get a yes, but from `stand`."""
        ruleset = find_ruleset(settings.ruleset)
        setup = (ruleset, snapshot, _NOTHING_YET, settings, NoDice(), Rulings())
        super().__init__(*setup, explained=False, levers=False)
        self._tactics = tactics
        self._by_the_tracker = [token for token in snapshot.tokens if token.flat_footed is None]
        #: The current action's answers, by key.
        self.answers: dict[str, Given] = {}

    def tactics_of(self, who: Fighter) -> Tactics:
        return who.token.tactics or self._tactics

    def set_clock(self, clock: Clock) -> None:
        self.clock = clock
        for token in self._by_the_tracker:
            self.fighters[token.id].token = as_the_clock_has_it(token, clock)

    def next_action(self, action: Action, dice: Dice) -> None:
        self.answers = {}
        self.board.next_action()
        self._start(action, dice, self.answers)

    def ask(self, *questions: Question) -> list[bool | Point]:
        if missing := [question for question in questions if question.default is None]:
            raise NeedsAnswers(*missing)
        for question in questions:
            who = self.fighters.get(question.token or "")
            taken = question.kind in self.ruleset.always_taken
            eager = who is not None and self.tactics_of(who) != "stand"
            yes = taken and eager and self._favors(question)
            self.answers[question.key] = yes or question.default
        return super().ask(*questions)

    def _favors(self, question: Question) -> bool:
        """Whether moving a blast to where it is suggested would do the token's side no harm."""
        if not (question.area and question.suggestion and question.token):
            return True
        who, moved = self.fighters[question.token], question.area.but(origin=question.suggestion)
        here, there = (
            sum(1 if one.allied_with(who) else -1 for one in caught if not self.is_down(one))
            for caught in map(self.caught_in, (question.area, moved))
        )
        return there <= here
