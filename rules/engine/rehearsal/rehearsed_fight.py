"""Stands in for the table in one rehearsed fight: it keeps the clock and the score."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pydantic import ValidationError

from rules.core import conditions
from rules.core.attacks import Attack
from rules.core.dice import SeededDice
from rules.core.errors import invalid
from rules.core.fighter import Fighter
from rules.core.model import Point
from rules.core.outcome.questions import Given
from rules.core.outcome.results import Refused
from rules.core.scene.clock import Clock
from rules.core.scene.snapshot import Action, Settings, Snapshot, Tactics
from rules.core.slots import apply
from rules.engine import deadlines
from rules.engine.rehearsal.running_fight import RunningFight
from rules.engine.resolve import perform
from rules.engine.tactics import takes_part
from rules.engine.verbs.shots import is_standing


class PlayedAction(NamedTuple):
    clock: Clock
    action: Action
    answers: Mapping[str, Given]


class RehearsedFight:
    """Numbers its steps and seeds their dice as a scenario does, so it can be saved as one."""

    def __init__(self, snapshot: Snapshot, settings: Settings, seed: str, tactics: Tactics) -> None:
        assert snapshot.clock
        self.opening, self.clock, self.seed = snapshot, snapshot.clock, seed
        #: The scene as it stands, for tactics to read. Every action is played on it.
        self.fight = RunningFight(snapshot, settings, tactics)
        self._first_round = self.clock.round
        self.steps: list[PlayedAction] = []
        self.attacks = 0
        #: By token: hit points taken from its foes, and bullets or grenades spent.
        self.damage: Counter[str] = Counter()
        self.ammunition: Counter[str] = Counter()
        #: Counts the times that anybody's statuses have changed.
        self.changes = 0
        #: The last round in which anybody was hurt, counted as `rounds` is.
        self._last_hurt = 0
        #: The tokens that have run off the map, and the sides on which somebody has dropped.
        self.fled: set[str] = set()
        self.bloodied: set[str] = set()
        #: These follow from everyone's statuses, and are worked out again when any has changed.
        self.standing: dict[str, Fighter] = {}
        self.sides_standing: set[str] = set()
        self._statuses: list[set[str]] = []
        self._see_who_stands()

    @property
    def snapshot(self) -> Snapshot:
        """The scene as a table would now have it."""
        now = apply(self.opening, self.fight.ledger.effects())
        return now.but(clock=self.clock)

    @property
    def rounds(self) -> int:
        """How many it has lasted, counting the one that it began in."""
        return self.clock.round - self._first_round + 1

    @property
    def quiet_rounds(self) -> int:
        """The whole rounds since anybody was hurt."""
        return max(self.rounds - 1 - self._last_hurt, 0)

    def next_turn(self) -> None:
        self.clock = clock = self.clock.advanced()
        self.fight.set_clock(clock)
        if clock.active not in self.fight.fighters:
            return  # The tracker has an entry for something that takes no part.
        action = Action(id=f"step-{len(self.steps) + 1}", do="turn")
        if any(fact.due.passed(clock) for _, _, fact in deadlines.waiting(self.fight)):
            self._play(action)
        else:  # It would change nothing that the next action does not.
            self.steps.append(PlayedAction(clock, action, {}))

    def act(self, who: Fighter, do: str, options: Mapping[str, object]) -> bool:
        """Plays an action, and says whether the rules allowed it."""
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
                if dealt := sum(foe.lost.get("hp", 0) for foe in foes):
                    self.damage[attack.shooter] += dealt
                    self._last_hurt = self.rounds

    def _see_who_stands(self) -> None:
        fighters = self.fight.fighters.values()
        if [who.holdings.statuses for who in fighters] != self._statuses:
            self._statuses = [set(who.holdings.statuses) for who in fighters]
            self.changes += 1
            before, self.standing = self.standing, {w.id: w for w in fighters if self._fights(w)}
            self.fled = {who.id for who in fighters if who.has(conditions.FLED)}
            dropped = before.keys() - self.standing.keys() - self.fled
            self.bloodied.update(before[token].token.side for token in dropped)
            self.sides_standing = {who.token.side for who in self.standing.values()}

    def _fights(self, who: Fighter) -> bool:
        """Whether it keeps its side in the fight."""
        return is_standing(self.fight, who) and takes_part(self.fight, who)
