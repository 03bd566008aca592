"""One rehearsed fight. It stands in for the table: it keeps the clock and the score."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from pydantic import ValidationError

from rules.core.attacks import Attack
from rules.core.dice import SeededDice
from rules.core.errors import invalid
from rules.core.fighter import Fighter
from rules.core.model import Point
from rules.core.outcome.questions import Given
from rules.core.outcome.results import Refused
from rules.core.scene.clock import Clock
from rules.core.scene.snapshot import Action, Settings, Snapshot
from rules.core.slots import apply
from rules.engine import deadlines
from rules.engine.rehearsal.running_fight import RunningFight
from rules.engine.resolve import perform
from rules.engine.verbs.shots import is_standing


class PlayedAction(NamedTuple):
    """An action that was played."""

    clock: Clock
    action: Action
    answers: Mapping[str, Given]


class RehearsedFight:
    """Steps are numbered and get their dice as a scenario's do, so that it can be saved as one."""

    def __init__(
        self, snapshot: Snapshot, settings: Settings, seed: str, says_yes: Collection[str]
    ) -> None:
        assert snapshot.clock
        self.opening, self.clock, self.seed = snapshot, snapshot.clock, seed
        #: The scene as it stands, for tactics to read. Every action is played on it.
        self.fight = RunningFight(snapshot, settings, says_yes)
        self.ruleset, self._first_round = self.fight.ruleset, self.clock.round
        self.steps: list[PlayedAction] = []
        self.attacks = 0
        #: By token: hit points taken from its foes, and bullets or grenades spent.
        self.damage: Counter[str] = Counter()
        self.ammunition: Counter[str] = Counter()
        self.standing: set[str] = set()
        self._fighters: list[Fighter] = list(self.fight.fighters.values())
        self._sides = {token.id: token.side for token in snapshot.tokens}
        #: These follow from everyone's statuses, and are worked out again when any has changed.
        self._statuses: list[set[str] | None] = [None] * len(self._fighters)
        self._foes: dict[str, list[Fighter]] = {}
        self._see_who_stands()

    @property
    def snapshot(self) -> Snapshot:
        """The scene as a table would now have it."""
        now = apply(self.opening, self.fight.ledger.effects())
        return now.model_copy(update={"clock": self.clock})

    @property
    def rounds(self) -> int:
        """How many it has lasted, counting the one that it began in."""
        return self.clock.round - self._first_round + 1

    def sides_standing(self) -> Collection[str]:
        return self._foes.keys()

    def foes(self, who: Fighter) -> list[Fighter]:
        """Those still up. A token that is down has none."""
        return self._foes[self._sides[who.id]] if who.id in self.standing else []

    def next_turn(self) -> None:
        self.clock = clock = self.clock.advanced()
        self.fight.set_clock(clock)
        if clock.active not in self._sides:
            return  # The tracker has an entry for something that takes no part.
        action = Action(id=f"step-{len(self.steps) + 1}", do="turn")
        waiting = deadlines.waiting(self.fight)
        if any(fact.due.passed(clock) for _, _, fact in waiting):
            self._play(action)
        else:  # It would change nothing that the next action does not.
            self.steps.append(PlayedAction(clock, action, {}))

    def act(self, who: Fighter, do: str, options: Mapping[str, object]) -> bool:
        """False if it is refused."""
        step = f"step-{len(self.steps) + 1}"
        return self._play(Action(id=step, do=do, by=who.id, options=dict(options)))

    def walk(self, who: Fighter, path: Sequence[Point]) -> None:
        who.position = self.fight.ledger.moves[who.id] = path[-1]
        self.act(who, "move", {"path": path})

    def _play(self, action: Action) -> bool:
        fight, allowed = self.fight, True
        fight.next_action(action, SeededDice(f"{self.seed}/{len(self.steps) + 1}".encode()))
        try:
            perform(fight)
        except Refused:
            allowed = False
        except ValidationError as error:
            raise invalid(error) from None
        # Dice that were rolled before a refusal stand.
        if allowed or fight.rolled:
            self.steps.append(PlayedAction(self.clock, action, fight.answers))
            self._score()
        self._see_who_stands()
        return allowed

    def _score(self) -> None:
        for attack in self.fight.attacks:
            if isinstance(attack, Attack) and attack.shooter:
                self.attacks += attack.style not in ("harm", "blast")
                self.ammunition[attack.shooter] += attack.rounds
                foes = (victim for victim in attack.victims if not victim.friendly)
                self.damage[attack.shooter] += sum(foe.lost.get("hp", 0) for foe in foes)

    def _see_who_stands(self) -> None:
        statuses = [who.holdings.statuses for who in self._fighters]
        if statuses == self._statuses:
            return
        for who, now, before in zip(self._fighters, statuses, self._statuses, strict=True):
            if now != before:
                (self.standing.add if is_standing(self.fight, who) else self.standing.discard)(
                    who.id
                )
        self._statuses = [set(held) for held in statuses]
        up = [(who, self._sides[who.id]) for who in self._fighters if who.id in self.standing]
        sides = {side for _, side in up}
        self._foes = {side: [who for who, its in up if its != side] for side in sides}
