"""What a scenario remembers of its steps, so that `undo` and `amend` can play them again."""

from dataclasses import replace

from bridge.scenarios.steps import ParsedStep
from rules import Outcome, RulesError, Rulings, Snapshot
from rules.core.outcome.questions import Given, Question
from rules.core.text import text
from rules.engine.replay import Amendment, Entry, Replay, Revision, Settled, first_needed, replay
from rules.engine.replay.summary import Summary


class StepRevisions:
    def __init__(self) -> None:
        #: By step number. A step that was refused when it was played never happened.
        self._entries: dict[int, Entry] = {}

    def add(self, number: int, entry: Entry) -> None:
        self._entries[number] = replace(entry, id=str(number))

    def current(self, number: int, played: Settled) -> Settled:
        """Gives a step's result as the history now stands. `played` is its first result."""
        entry = self._entries.get(number)
        if entry is None:
            return played
        return None if entry.revision else entry.current

    def revise(self, parsed: ParsedStep, today: Snapshot) -> tuple[Outcome, list[Question]]:
        """Plays an `undo` or `amend` step. Gives its outcome, and the questions that it put."""
        asked: list[Question] = []

        def answer(question: Question) -> Given:
            asked.append(question)
            return parsed.answer(question)

        revision = self._revision(parsed)
        entries = list(self._entries.values())
        needed = entries[first_needed(entries, revision.target) :]
        replayed = replay(needed, revision, today, answer)
        assert isinstance(replayed, Replay)
        if isinstance(result := replayed.target.result, Outcome):
            parsed.check_calls(result)
        outcome = Summary(replayed).outcome()
        for each in replayed.actions:
            self._entries[int(each.entry.id)] = replace(each.entry, current=each.result)
        own = replace(
            replayed.target.entry,
            snapshot=today,
            action=parsed.action,
            rulings=Rulings(),
            outcome=outcome,
            current=outcome,
            revision=replayed.revision,
        )
        self.add(parsed.number, own)
        return outcome, asked

    def _revision(self, parsed: ParsedStep) -> Revision:
        assert parsed.revises
        entry, *others = map(self._played, (parsed.revises.step, *parsed.revises.also))
        amendments = {
            str(n): Amendment(answers=own.answers, calls=dict.fromkeys(own.lift) | own.calls)
            for n, own in parsed.revises.later.items()
        }
        undone = (entry.id, *(other.id for other in others)) if parsed.step.do == "undo" else ()
        revision = Revision(target=entry.id, undone=undone, amendments=amendments)
        return revision.amended(entry.id, Amendment(calls=parsed.step.calls))

    def _played(self, number: int) -> Entry:
        """Finds a step that can be undone or corrected."""
        entry = self._entries.get(number)
        if entry is None:
            raise RulesError(text("scenario.error.never_happened", number=number))
        if entry.revision:
            raise RulesError(text("scenario.error.is_revision", number=number))
        if entry.current is None:
            raise RulesError(text("scenario.error.undone", number=number))
        return entry
