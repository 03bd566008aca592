"""One rehearsed fight. It stands in for the table: it keeps the scene, the clock and the score."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.core.dice import SeededDice
from rules.core.effects import MoveToken, apply
from rules.core.fight import Fight
from rules.core.fighter import Fighter
from rules.core.model import Point
from rules.core.questions import Given, NeedsAnswers, Rulings
from rules.core.results import Outcome, Questions
from rules.core.snapshot import Action, Settings, Snapshot
from rules.core.turns import Deadline
from rules.engine import deadlines
from rules.engine.deadlines import AnyFight
from rules.engine.next_turn import next_turn
from rules.engine.registry import find_ruleset
from rules.engine.resolve import play
from rules.engine.shots import is_standing

_NO_RULINGS = Rulings()


def _deadlines_in(fight: AnyFight) -> list[Deadline]:
    return [fact.due for _, _, fact in deadlines.waiting(fight)]


@lru_cache(maxsize=1024)
def _turn(step: int) -> Action:
    return Action(id=f"step-{step}", do="turn")


class Step(NamedTuple):
    """An action that was played. Resolving it again on `before` gives its whole outcome."""

    before: Snapshot
    action: Action
    dice: SeededDice
    rulings: Rulings


class Bout:
    """Steps are numbered and get their dice as a scenario's do, so that it can be saved as one."""

    def __init__(
        self, snapshot: Snapshot, settings: Settings, seed: str, says_yes: Collection[str]
    ) -> None:
        self.opening, self.snapshot, self.seed = snapshot, snapshot, seed
        self.ruleset, self._settings = find_ruleset(settings.ruleset), settings
        self._says_yes = says_yes
        self.steps: list[Step] = []
        self.attacks = 0
        #: By token: hit points taken from its foes, and bullets or grenades spent.
        self.damage: Counter[str] = Counter()
        self.ammunition: Counter[str] = Counter()
        self._fight: AnyFight | None = None
        #: An action has been played on `_fight`. It still shows the scene, but takes no other.
        self._played = False
        self._first: AnyFight | None = None
        self._first = self.fight
        self._deadlines = _deadlines_in(self.fight)
        self.standing = {w.id for w in self.fight.fighters.values() if is_standing(self.fight, w)}
        self._sides = {token.id: token.side for token in snapshot.tokens}
        self._against = {
            side: [token for token, its in self._sides.items() if its != side]
            for side in set(self._sides.values())
        }

    @property
    def fight(self) -> AnyFight:
        """The scene as it stands, for tactics to read."""
        if self._fight is None:
            self._fight = self._new_fight(_turn(len(self.steps) + 1), _NO_RULINGS)
        return self._fight

    @property
    def rounds(self) -> int:
        """How many it has lasted, counting the one that it began in."""
        first, now = self.opening.clock, self.snapshot.clock
        return now.round - first.round + 1 if first and now else 0

    def sides_standing(self) -> set[str]:
        return set(map(self._sides.__getitem__, self.standing))

    def foes(self, who: Fighter) -> list[Fighter]:
        fighters, standing = self.fight.fighters, self.standing
        return [fighters[token] for token in self._against[who.token.side] if token in standing]

    def next_turn(self) -> None:
        self.snapshot, self._fight = next_turn(self.snapshot), None
        clock, action = self.snapshot.clock, _turn(len(self.steps) + 1)
        assert clock
        if clock.active not in self._sides:
            return  # The tracker has an entry for something that takes no part.
        if self._deadlines and any(deadline.passed(clock) for deadline in self._deadlines):
            self._play(action)
        else:  # It would change nothing that the next action does not.
            self.steps.append(Step(self.snapshot, action, self._dice(), _NO_RULINGS))

    def act(self, who: Fighter, do: str, options: Mapping[str, object]) -> bool:
        """False if it is refused."""
        return self._play(self._action(do, who.id, options))

    def walk(self, who: Fighter, path: Sequence[Point]) -> None:
        self.snapshot = apply(self.snapshot, [MoveToken(token=who.id, to=path[-1], before=path[0])])
        self._fight = None
        self._play(self._action("move", who.id, {"path": path}))

    def _action(self, do: str, by: str | None, options: Mapping[str, object]) -> Action:
        return Action(id=f"step-{len(self.steps) + 1}", do=do, by=by, options=dict(options))

    def _dice(self) -> SeededDice:
        return SeededDice(f"{self.seed}/{len(self.steps) + 1}".encode())

    def _new_fight(self, action: Action, rulings: Rulings) -> AnyFight:
        self._played = False
        setup = (self.ruleset, self.snapshot, action, self._settings, self._dice(), rulings)
        return Fight(*setup, explained=False, like=self._first)

    def _play(self, action: Action) -> bool:
        if self._played:
            self._fight = None
        self.fight.action, rulings = action, _NO_RULINGS
        while isinstance(result := play(self.fight), Questions):
            rulings = Rulings(answers=rulings.answers | self._answers(result))
            self._fight = self._new_fight(action, rulings)
        if isinstance(result, Outcome):
            self.steps.append(Step(self.snapshot, action, self._dice(), rulings))
            self._score(result)
            self._deadlines = _deadlines_in(self.fight)
            self.snapshot = apply(self.snapshot, result.effects)
            self._played = True
            return not result.stopped
        self._fight = None
        return False

    def _answers(self, asked: Questions) -> dict[str, Given]:
        if missing := [question for question in asked.questions if question.default is None]:
            raise NeedsAnswers(*missing)
        return {q.key: q.kind in self._says_yes or q.default for q in asked.questions}

    def _score(self, outcome: Outcome) -> None:
        for attack in outcome.attacks:
            if attack.shooter:
                self.attacks += attack.style not in ("harm", "blast")
                self.ammunition[attack.shooter] += attack.rounds
                hurt = (victim for victim in attack.victims if not victim.friendly)
                self.damage[attack.shooter] += sum(victim.lost.get("hp", 0) for victim in hurt)
        if not outcome.attacks and self._is_attack():
            self._score_unreported(outcome)
        fight = self.fight
        changed = {fight.fighters[e.token].holdings for e in outcome.effects if e.kind == "status"}
        actors = {state.token.actor or state.token.id for state in changed}
        for who in fight.fighters.values() if actors else ():
            if (who.token.actor or who.id) in actors:
                (self.standing.add if is_standing(fight, who) else self.standing.discard)(who.id)

    def _is_attack(self) -> bool:
        options = self.fight.action.options
        return "weapon" in options and ("target" in options or "targets" in options)

    def _score_unreported(self, outcome: Outcome) -> None:
        """A ruleset need not report its attacks. Then the effects say what was done."""
        by = self.fight.action.by or ""
        self.attacks += 1
        for effect in outcome.effects:
            if effect.kind == "resource" and effect.resource == "hp" and effect.token != by:
                self.damage[by] += max(-effect.delta, 0)
