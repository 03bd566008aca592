"""An undo or a correction: replays the scene's history, and decides whether the GM looks first."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from sqlite3 import Connection

from bridge.actions import policy
from bridge.actions.dice_source import DiceSource
from bridge.actions.revision import consequences
from bridge.actions.revision.consequences import earlier_tokens, later_key, split_key, with_tokens
from bridge.actions.revision.timeline import Timeline
from bridge.journal.records import Inputs, LatestResult, Record, RevisedResult
from bridge.protocol.requests import Amend, Undo
from bridge.secrets.audience import Audience
from rules import Action, Outcome, Refusal, RulesError, Rulings
from rules.core.outcome.questions import Lever
from rules.core.outcome.trace import Line
from rules.core.scene.effects import Effect
from rules.core.scene.snapshot import Token
from rules.core.slots import Slots
from rules.core.text import text
from rules.engine.open_action import resolve_open
from rules.engine.replay import Amendment, Replay, Replayed, Revision, Unanswered, replay
from rules.engine.replay.summary import Summary, gist


@dataclass(frozen=True)
class Revising:
    """A record to commit, with the new results that it gives earlier actions."""

    record: Record
    revised: dict[str, RevisedResult] = field(default_factory=dict)


def first_inputs(request: Undo | Amend, target: Record) -> Inputs:
    """Makes the inputs of a new undo or correction of the ordinary action `target`."""
    undo = isinstance(request, Undo)
    own = Action(id=request.action, do="undo", by=target.inputs.action.by)
    return Inputs(
        kind=request.type,
        action=own if undo else target.inputs.action,
        settings=target.inputs.settings,
        rulings=Rulings(),
        policy=request.policy,
        # A correction shows the action's dice again, so it is posted as the action was.
        context=request.context if isinstance(request, Undo) else target.inputs.context,
        revision=Revision(target=target.id, undone=(target.id,) if undo else ()),
    )


def with_reply(revision: Revision, reply: Amendment) -> Revision:
    """Hands each answer and ruling of a `proceed` to the action that it is for."""
    parts: dict[str, dict[str, dict[str, object]]] = {}
    for kind, values in reply:
        for key, value in values.items():
            action, own = split_key(key, revision.target)
            parts.setdefault(action, {}).setdefault(kind, {})[own] = value
    for action, part in parts.items():
        revision = revision.amended(action, Amendment.model_validate(part))
        policy.check_size(revision.amendments[action])
    return revision


class Reviser:
    """Replays the history for `draft`: an undo or a correction that has no result yet.

    `absent` has the actors with no token on today's scene, whom the revision may change too.
    """

    def __init__(
        self,
        database: Connection,
        draft: Record,
        target: Record,
        dice_source: DiceSource,
        absent: Sequence[Token] = (),
    ) -> None:
        self._draft, self._target = draft, target
        self._timeline = Timeline(database, target, draft, dice_source)
        self._absent = absent

    def begin(self) -> Revising:
        return self._conclude(self.replay(self._draft.decision), None, accept=False, ruled=False)

    def go_on(self, before: Record, revision: Revision, accept: bool, ruled: bool) -> Revising:
        """Continues an open replay. `ruled` says that this request brought new rulings."""
        accepted = before.state == "offered" or (accept and not policy.asked(before))
        revising = self._conclude(self.replay(revision), before, accepted, ruled)
        if not accept:
            return revising
        return replace(revising, record=replace(revising.record, time=time.time()))

    def replay(self, revision: Revision) -> Replay | Unanswered:
        today = with_tokens(self._draft.scene.snapshot, self._absent)
        return replay(self._timeline.entries, revision, today, waiting=self._timeline.waiting)

    def _conclude(
        self, found: Replay | Unanswered, before: Record | None, accept: bool, ruled: bool
    ) -> Revising:
        if isinstance(found, Unanswered):
            return Revising(self._asking(found))
        summary = Summary(found)
        changed = {getattr(effect, "token", None) for effect in found.effects}
        today = with_tokens(
            self._draft.scene.snapshot, (t for t in self._absent if t.id in changed)
        )
        self._draft = replace(self._draft, scene=replace(self._draft.scene, snapshot=today))
        involved = [summary.target, *summary.changed, *found.void_waiting]
        told = consequences.consequences(summary, self._gm(involved))
        latest = LatestResult(
            result=self._outcome(summary, before),
            consequences=told,
            closing_lines=len(summary.closing_lines),
            earlier_tokens=self._earlier_tokens(involved),
            waiting=dict(self._revised_firings(found)),
        )
        undoes = self._timeline.current[found.revision.target].cards[-1:]
        changes: dict[str, object] = {"revision": found.revision, "undoes": undoes}
        if self._draft.inputs.kind == "amend":
            changes["rulings"] = summary.target.rulings
        record = self._record(latest, changes)
        if self._needs_review(record, found, before, accept, ruled):
            return Revising(self._for_review(record, again=accept))
        reveal = self._draft.inputs.policy.reveal
        cards = tuple(consequences.revised_cards(summary, self._timeline, reveal))
        record = replace(
            record, state="offered", latest=latest.model_copy(update={"revised": cards})
        )
        return Revising(record, consequences.revised_results(summary, self._timeline))

    def _needs_review(
        self, record: Record, found: Replay, before: Record | None, accept: bool, ruled: bool
    ) -> bool:
        told, inputs = record.latest.consequences, record.inputs
        assert told
        incomplete = found.stranded or found.absent_actors
        if inputs.kind == "undo" and not (told.later or incomplete or inputs.reviewed):
            return False
        if not accept or before is None:
            return True
        seen = before.latest.consequences
        if seen is None:
            return False  # A review that journal format 1 stored has none to compare with.
        if told.later != seen.later:
            return True
        assert isinstance(record.result, Outcome) and isinstance(before.result, Outcome)
        return not ruled and gist(record.result) != gist(before.result)

    def _for_review(self, record: Record, again: bool) -> Record:
        """Keeps `record` open. `again` says that it has changed since the GM accepted it."""
        outcome = record.result
        assert isinstance(outcome, Outcome)
        concerns = [text("bridge.replay.look_again")] if again else []
        concerns += outcome.concerns
        result = outcome.model_copy(update={"concerns": tuple(concerns)})
        return replace(record, latest=record.latest.model_copy(update={"result": result}))

    def _outcome(self, summary: Summary, before: Record | None) -> Outcome:
        old = any(record.old_format for record in self._timeline.records.values())
        warning = Line(kind="result", rule="", text=text("bridge.replay.old"), gm_only=True)
        outcome, target = summary.outcome(warning) if old else summary.outcome(), summary.target
        if isinstance(target.result, Refusal):
            # Keep the earlier levers, so that the GM can lift the ruling that made it impossible.
            levers = before.result.levers if before and isinstance(before.result, Outcome) else ()
            changes = {"stopped": target.result, "levers": levers or _levers_unruled(target)}
            outcome = outcome.model_copy(update=changes)
        return outcome

    def _asking(self, found: Unanswered) -> Record:
        entry, asking = found.entry, found.asking
        policy.check_size(
            found.revision.amendments.get(entry.id, Amendment()), len(asking.questions)
        )
        if entry.id != found.revision.target:
            keyed = (
                q.model_copy(update={"key": later_key(entry.id, q.key)}) for q in asking.questions
            )
            asking = asking.model_copy(update={"questions": tuple(keyed)})
        again = Line(kind="result", rule="GM", text=text("bridge.replay.again"))
        asked_of = self._timeline.records[entry.id]
        latest = LatestResult(
            result=asking.model_copy(update={"trace": (again, *asking.trace)}),
            earlier_tokens=earlier_tokens(self._draft.scene.snapshot, [entry.snapshot]),
            context={key: value for key, value in asked_of.inputs.context.items() if key != "user"},
        )
        return self._record(latest, {"revision": found.revision}, asked_of)

    def _record(
        self, latest: LatestResult, changes: dict[str, object], told_of: Record | None = None
    ) -> Record:
        """Fills in the draft. It reveals foes' numbers only if the policy does and did."""
        now, then = self._draft.inputs.policy, (told_of or self._target).inputs.policy
        careful = now.model_copy(update={"reveal": now.reveal and then.reveal})
        whole = {"policy": careful, **changes}
        inputs = self._draft.inputs.model_copy(update=whole)
        return replace(self._draft, state="open", inputs=inputs, latest=latest)

    def _revised_firings(self, found: Replay) -> Iterator[tuple[str, tuple[Effect, ...]]]:
        for entry in self._timeline.waiting:
            if entry.firing:
                table = Slots(entry.firing.snapshot)
                yield entry.id, table.effects(table.changes_to(found.fired[entry.id]), kinds={})

    def _earlier_tokens(self, involved: list[Replayed]) -> tuple[Token, ...]:
        return earlier_tokens(
            self._draft.scene.snapshot, (each.entry.snapshot for each in involved)
        )

    def _gm(self, involved: list[Replayed]) -> Audience:
        return Audience(
            with_tokens(self._draft.scene.snapshot, self._earlier_tokens(involved)), gm=True
        )


def _levers_unruled(void: Replayed) -> tuple[Lever, ...]:
    """Finds the levers that a void action has without the GM's rulings."""
    entry, waivers = void.entry, {k: c for k, c in void.rulings.calls.items() if "waive:" in k}
    rulings = void.rulings.model_copy(update={"calls": waivers})
    try:
        result = resolve_open(
            void.scene, entry.fired, entry.action, entry.settings, entry.dice, rulings
        )
    except RulesError:
        return ()
    return result.levers if isinstance(result, Outcome) else ()
