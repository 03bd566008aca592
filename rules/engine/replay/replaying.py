"""Walks the history from the revised action on, and finds what the scene should be today."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce

from rules.core.errors import RulesError
from rules.core.outcome.questions import Given, Question, Rulings
from rules.core.outcome.results import Outcome, Questions, Refusal, Result
from rules.core.scene.effects import Effect
from rules.core.scene.snapshot import Action, Snapshot
from rules.core.slots import Slots, apply
from rules.core.text import text
from rules.engine.open_action import resolve_open
from rules.engine.replay.difference import Difference
from rules.engine.replay.entries import Amendment, Entry, Revision, Settled

#: Answers a question that comes up for the first time. None leaves it open.
Answerer = Callable[[Question], Given]


@dataclass(frozen=True)
class Replayed:
    """One action in the revised history."""

    entry: Entry
    #: The scene that it was resolved on.
    scene: Snapshot
    rulings: Rulings
    result: Settled
    #: The GM has corrected this very action, now or before.
    corrected: bool = False
    #: Today's rules would give another result, so it keeps its stored effects.
    kept: bool = False


@dataclass(frozen=True)
class Replay:
    #: The revision, with the answers that were found on the way.
    revision: Revision
    today: Snapshot
    #: The effects that turn `today` into what it should be.
    effects: tuple[Effect, ...]
    actions: tuple[Replayed, ...]
    #: How the table differed at the end, and what was left alone.
    difference: Difference
    #: For each action that has a `firing`, the scene that it should have been fired on.
    fired: Mapping[str, Snapshot]
    #: The actions that still wait, and that the rules would refuse from now on.
    void_waiting: tuple[Replayed, ...]

    @property
    def incomplete(self) -> bool:
        """Whether an old result, a gun, a stock or an actor with no token cannot be set right."""
        lost = any(owner.startswith("actor:") for owner in self.difference.deleted)
        return lost or bool(self.difference.stranded) or any(each.kept for each in self.actions)

    @property
    def target(self) -> Replayed:
        return next(each for each in self.actions if each.entry.id == self.revision.target)


@dataclass(frozen=True)
class Unanswered:
    """The replay stopped at an action that now asks something new."""

    revision: Revision
    entry: Entry
    asking: Questions


def replay(
    entries: Sequence[Entry],
    revision: Revision,
    today: Snapshot,
    answerer: Answerer | None = None,
    waiting: Sequence[Entry] = (),
) -> Replay | Unanswered:
    """Plays `entries` again with `revision`, and finds the effects that bring `today` into line.

    `entries` are all that the table applied, oldest first, from `first_needed` on.
    With an `answerer` it never stops: an action whose question stays open is void.
    Raises `RulesError` for a ruling on the target that makes no sense.
    """
    return _Replayer(entries, revision, Slots(today), answerer).run(waiting)


class _Replayer:
    def __init__(
        self, entries: Sequence[Entry], revision: Revision, today: Slots, answerer: Answerer | None
    ) -> None:
        self._entries, self._revision = entries, revision
        self._today, self._answerer = today, answerer
        self._earlier = [entry.revision for entry in entries if entry.revision]
        self._undone = {action for each in (*self._earlier, revision) for action in each.undone}
        self._corrected = {each.target for each in (*self._earlier, revision)}
        target = next(entry for entry in entries if entry.id == revision.target)
        self._difference = Difference(target.settings)
        self._fired: dict[str, Snapshot] = {}

    def run(self, waiting: Sequence[Entry]) -> Replay | Unanswered:
        difference, actions, today = self._difference, [], self._today.snapshot
        waited = [entry for entry in (*self._entries, *waiting) if entry.firing]
        for entry in self._entries:
            self._revise_firings(waited, entry.id)
            table = Slots(reduce(_with_unwritten, entry.unacknowledged, entry.snapshot))
            difference.take_in(table)
            action = difference.adjusted_report(entry.action, table)
            scene = difference.adjusted(table)
            revised: tuple[Effect, ...] = ()
            # What an earlier revision did follows from its decisions, which are replayed too.
            if entry.revision is None:
                replayed = self._replay(entry, table, scene, action)
                if isinstance(replayed, Unanswered):
                    return replayed
                actions.append(replayed)
                revised = replayed.result.effects if isinstance(replayed.result, Outcome) else ()
            difference.compare(table, entry.outcome.effects, Slots(scene), revised)
        self._revise_firings(waited, None)
        effects = difference.settle(self._today)
        void = tuple(self._void(waiting, apply(today, effects)))
        return Replay(self._revision, today, effects, tuple(actions), difference, self._fired, void)

    def _revise_firings(self, waited: list[Entry], before: str | None) -> None:
        """Revises the scene of each action that was fired just before the entry `before`."""
        for entry in waited:
            if entry.firing and entry.firing.before == before:
                self._fired[entry.id] = self._difference.adjusted(Slots(entry.firing.snapshot))

    def _amendment(self, action: str) -> Amendment | None:
        """Gives what all revisions so far have added to an action's rulings."""
        revisions = (*self._earlier, self._revision)
        added = [each.amendments[action] for each in revisions if action in each.amendments]
        return reduce(Amendment.then, added) if added else None

    def _void(self, waiting: Sequence[Entry], scene: Snapshot) -> Iterator[Replayed]:
        for entry in waiting:
            result = self._resolve(entry, scene, entry.action, entry.rulings)
            if isinstance(result, Refusal) and not isinstance(entry.current, Refusal):
                # Its own review offers the waiver.
                refusal = result.but(waiver=None)
                yield Replayed(entry, scene, entry.rulings, refusal)

    def _replay(
        self, entry: Entry, table: Slots, scene: Snapshot, action: Action
    ) -> Replayed | Unanswered:
        amendment, corrected = self._amendment(entry.id), entry.id in self._corrected
        rulings = amendment.added_to(entry.rulings) if amendment else entry.rulings
        if entry.id in self._undone:
            return Replayed(entry, scene, rulings, None)
        as_played = table.snapshot is entry.snapshot and action is entry.action and not entry.fired
        touched = amendment or corrected or self._difference.bears_on(table, entry.outcome.used)
        if as_played and not touched:
            return Replayed(entry, scene, rulings, entry.outcome)
        if entry.other_version and not corrected and not _reproduces(entry):
            effects = self._difference.floored(Slots(scene), entry.outcome.effects)
            outcome = entry.outcome.but(effects=effects)
            return Replayed(entry, scene, rulings, outcome, kept=True)
        while isinstance(result := self._resolve(entry, scene, action, rulings), Questions):
            answers = {question.key: self._answer(question) for question in result.questions}
            if found := {key: answer for key, answer in answers.items() if answer is not None}:
                areas = {q.key: q.area for q in result.questions if q.area and q.key in found}
                added = Amendment(answers=found, areas=areas)
                self._revision = self._revision.amended(entry.id, added)
                rulings = added.added_to(rulings)
            elif self._answerer:
                why = text("core.replay.unanswered", question=result.questions[0].text)
                return Replayed(entry, scene, rulings, Refusal(rule="", text=why, waiver=None))
            else:
                return Unanswered(self._revision, entry, result)
        return Replayed(entry, scene, rulings, result, corrected)

    def _resolve(self, entry: Entry, scene: Snapshot, action: Action, rulings: Rulings) -> Result:
        fired = self._fired.get(entry.id, entry.fired)
        under_review = entry.id == self._revision.target
        amendment = self._amendment(entry.id)
        # Only the action under review asks again where the GM has moved its area.
        areas = {**entry.areas, **amendment.areas} if under_review and amendment else {}
        try:
            return resolve_open(scene, fired, action, entry.settings, entry.dice, rulings, areas)
        except RulesError as error:
            own = self._revision.amendments.get(entry.id)
            if under_review and own and own.calls:
                raise
            return Refusal(rule="", text=error.text, waiver=None)

    def _answer(self, question: Question) -> Given:
        """Answers a new question. A number that the sheet lacked then is taken from today's."""
        token = self._today.tokens.get(question.token or "")
        if question.kind == "sheet" and token and question.field in token.sheet:
            return token.sheet[question.field]
        wall = self._today.snapshot.walls.named.get(question.wall or "")
        if wall and wall.traits.material:
            return wall.traits.material
        if question.kind == "unit" and (unit := self._today.snapshot.grid.unit_means):
            return unit
        return self._answerer(question) if self._answerer else None


def _reproduces(entry: Entry) -> bool:
    """Whether today's rules give the entry's stored effects from its stored inputs.

    They may remember more than the entry's rules did: further facts, or further fields of one.
    """
    if (outcome := entry.resolved()) is None:
        return False
    table = Slots(entry.snapshot)
    then, now = table.changes(entry.outcome.effects), table.changes(outcome.effects)
    for slot, (_, stored) in then.items():
        fresh = now.pop(slot).after if slot in now else table.read(slot)
        if slot.kind == "fact" and stored and fresh:
            stored, fresh = (json.loads(fact.partition(":")[2]) for fact in (stored, fresh))
        if not _agree(stored, fresh):
            return False
    return all(slot.kind == "fact" for slot in now)


def _agree(one: object, other: object) -> bool:
    """Whether two values are equal in every field that both have."""
    if isinstance(one, dict) and isinstance(other, dict):
        return all(_agree(one[key], other[key]) for key in one.keys() & other.keys())
    return one == other


def _with_unwritten(snapshot: Snapshot, effects: Sequence[Effect]) -> Snapshot:
    """Applies an outcome that was not yet acknowledged, unless `snapshot` shows it already."""
    table = Slots(snapshot)
    stated = filter(None, map(table.stated, effects))
    shown = all(table.shows(slot, change.after) for slot, change in stated)
    return snapshot if shown else apply(snapshot, effects)
