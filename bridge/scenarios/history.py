"""What a scenario remembers of its steps, so that `undo` and `amend` can play them again."""

from collections.abc import Callable
from dataclasses import replace

from bridge.scenarios.steps import ParsedStep
from rules.core.errors import RulesError
from rules.core.outcome.questions import Rulings
from rules.core.outcome.results import Outcome
from rules.core.scene.snapshot import Snapshot
from rules.core.text import text
from rules.engine.replay import (
    Amendment,
    Answerer,
    Entry,
    Replay,
    Revision,
    Settled,
    first_needed,
    replay,
)
from rules.engine.replay.summary import Summary


class History:
    def __init__(self) -> None:
        #: By step number. A step that was refused when it was played never happened.
        self._entries: dict[int, Entry] = {}

    def add(self, number: int, entry: Entry) -> None:
        self._entries[number] = replace(entry, id=str(number))

    def standing(self, number: int, played: Settled) -> Settled:
        """A step's result in the history as it now stands. `played` is what it gave at first."""
        entry = self._entries.get(number)
        if entry is None:
            return played
        return None if entry.revision else entry.standing

    def revise(
        self,
        parsed: ParsedStep,
        today: Snapshot,
        answerer: Answerer,
        check: Callable[[Outcome], None],
    ) -> Outcome:
        """Plays an `undo` or `amend` step. `check` is given the amended step's new outcome."""
        revision = self._revision(parsed)
        entries = list(self._entries.values())
        needed = entries[first_needed(entries, revision.target) :]
        replayed = replay(needed, revision, today, answerer)
        assert isinstance(replayed, Replay)
        if isinstance(result := replayed.target.result, Outcome):
            check(result)
        outcome = Summary(replayed).outcome()
        for each in replayed.actions:
            self._entries[int(each.entry.id)] = replace(each.entry, standing=each.result)
        own = replace(
            replayed.target.entry,
            snapshot=today,
            action=parsed.action,
            rulings=Rulings(),
            outcome=outcome,
            standing=outcome,
            revision=replayed.revision,
        )
        self.add(parsed.number, own)
        return outcome

    def _revision(self, parsed: ParsedStep) -> Revision:
        assert parsed.revises
        number, later = parsed.revises.step, parsed.revises.later
        entry = self._entries.get(number)
        if entry is None:
            raise RulesError(text("scenario.error.never_happened", number=number))
        if entry.revision:
            raise RulesError(text("scenario.error.is_revision", number=number))
        if entry.standing is None:
            raise RulesError(text("scenario.error.undone", number=number))
        revision = Revision(
            target=entry.id,
            undone=(entry.id,) if parsed.step.do == "undo" else (),
            amendments={
                str(n): Amendment(answers=r.answers, calls=r.calls) for n, r in later.items()
            },
        )
        return revision.amended(entry.id, Amendment(calls=parsed.calls))
