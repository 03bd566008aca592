"""Walks the history from the revised action on, and finds what the scene should be today."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules.core.errors import RulesError
from rules.core.outcome.questions import Given, Question, Rulings
from rules.core.outcome.results import Outcome, Questions, Refusal, Result
from rules.core.scene.effects import Effect
from rules.core.scene.snapshot import Action, Snapshot
from rules.core.slots import Slot, Slots, apply
from rules.core.text import text
from rules.engine.open_action import resolve_open
from rules.engine.replay.belongings import Stranded
from rules.engine.replay.difference import Difference
from rules.engine.replay.entries import Amendment, Decisions, Entry, Firing, Revision, Settled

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
    #: The values that were edited by hand, each with its token's id.
    hand_edits: Mapping[Slot, str]
    #: By owner, the tokens that should change but are no longer on the scene.
    deleted: Mapping[str, str]
    stranded: tuple[Stranded, ...]
    #: For each action that has a `firing`, the scene that it should have been fired on.
    fired: Mapping[str, Snapshot]
    #: The actions that still wait, and that the rules would refuse from now on.
    void_waiting: tuple[Replayed, ...]

    @property
    def incomplete(self) -> bool:
        """Whether a gun, a stock or an actor that outlives its token cannot be set right."""
        return bool(self.stranded) or any(owner.startswith("actor:") for owner in self.deleted)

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
    return _Walk(entries, revision, today, answerer).run(waiting)


class _Walk:
    def __init__(
        self,
        entries: Sequence[Entry],
        revision: Revision,
        today: Snapshot,
        answerer: Answerer | None,
    ) -> None:
        self._entries, self._revision, self._answerer = entries, revision, answerer
        self._today = Slots(today)
        self._decisions = Decisions([*(e.revision for e in entries if e.revision), revision])
        target = next(entry for entry in entries if entry.id == revision.target)
        self._difference = Difference(target.settings)
        self._fired: dict[str, Snapshot] = {}

    def run(self, waiting: Sequence[Entry]) -> Replay | Unanswered:
        difference, actions = self._difference, []
        firings = [(each.id, each.firing) for each in (*self._entries, *waiting) if each.firing]
        for entry in self._entries:
            self._revise_firings(firings, entry.id)
            snapshot = entry.snapshot
            for effects in entry.unacknowledged:
                snapshot = _with_unwritten(snapshot, effects)
            difference.take_in(table := Slots(snapshot))
            action = difference.adjusted_report(entry.action, table)
            scene = difference.adjusted(table)
            revised: tuple[Effect, ...] = ()
            # What an earlier revision did follows from its decisions, which are replayed too.
            if entry.revision is None:
                replayed = self._replay(entry, scene, action)
                if isinstance(replayed, Unanswered):
                    return replayed
                actions.append(replayed)
                revised = replayed.result.effects if isinstance(replayed.result, Outcome) else ()
            difference.compare(table, entry.outcome.effects, Slots(scene), revised)
        self._revise_firings(firings, None)
        difference.take_in(self._today)
        effects = difference.effects(self._today)
        return Replay(
            revision=self._revision,
            today=self._today.snapshot,
            effects=effects,
            actions=tuple(actions),
            hand_edits=difference.hand_edits,
            deleted=difference.deleted(self._today),
            stranded=tuple(difference.stranded),
            fired=self._fired,
            void_waiting=tuple(self._void(waiting, apply(self._today.snapshot, effects))),
        )

    def _revise_firings(self, firings: list[tuple[str, Firing]], before: str | None) -> None:
        for action, firing in firings:
            if firing.before == before:
                self._fired[action] = self._difference.adjusted(Slots(firing.snapshot))

    def _void(self, waiting: Sequence[Entry], scene: Snapshot) -> Iterator[Replayed]:
        for entry in waiting:
            result = self._resolve(entry, scene, entry.action, entry.rulings)
            if isinstance(result, Refusal) and not isinstance(entry.standing, Refusal):
                # Its own review offers the waiver.
                refusal = result.model_copy(update={"waiver": None})
                yield Replayed(entry, scene, entry.rulings, refusal)

    def _replay(self, entry: Entry, scene: Snapshot, action: Action) -> Replayed | Unanswered:
        decisions = self._decisions
        amendment, corrected = decisions.amendments.get(entry.id), entry.id in decisions.corrected
        rulings = amendment.added_to(entry.rulings) if amendment else entry.rulings
        if entry.id in decisions.undone:
            return Replayed(entry, scene, rulings, None)
        untouched = scene is entry.snapshot and action is entry.action and not entry.fired
        if untouched and not (amendment or corrected):
            return Replayed(entry, scene, rulings, entry.outcome)
        if entry.other_version and not corrected and not _reproduces(entry):
            effects = self._difference.floored(Slots(scene), entry.outcome.effects)
            outcome = entry.outcome.model_copy(update={"effects": effects})
            return Replayed(entry, scene, rulings, outcome, kept=True)
        while isinstance(result := self._resolve(entry, scene, action, rulings), Questions):
            answers = {question.key: self._answer(question) for question in result.questions}
            if found := {key: answer for key, answer in answers.items() if answer is not None}:
                areas = {q.key: q.area for q in result.questions if q.area and q.key in found}
                added = Amendment(answers=found, areas=areas)
                self._revision = self._revision.amended(entry.id, added)
                decisions.amendments[entry.id] = amendment = (amendment or Amendment()).then(added)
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
        amendment = self._decisions.amendments.get(entry.id)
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
        if question.kind == "unit" and (unit := self._today.snapshot.grid.unit_means):
            return unit
        return self._answerer(question) if self._answerer else None


def _reproduces(entry: Entry) -> bool:
    """Whether today's rules give the entry's stored effects from its stored inputs."""
    try:
        setup = (entry.snapshot, entry.fired, entry.action, entry.settings)
        result = resolve_open(*setup, entry.dice, entry.rulings)
    except RulesError:
        return False
    changes = Slots(entry.snapshot).changes
    return isinstance(result, Outcome) and changes(result.effects) == changes(entry.outcome.effects)


def _with_unwritten(snapshot: Snapshot, effects: Sequence[Effect]) -> Snapshot:
    """Applies an outcome that was not yet acknowledged, unless `snapshot` shows it already."""
    table = Slots(snapshot)
    stated = filter(None, map(table.stated, effects))
    shown = all(table.shows(slot, change.after) for slot, change in stated)
    return snapshot if shown else apply(snapshot, effects)
