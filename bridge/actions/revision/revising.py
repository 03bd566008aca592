"""Replays a scene's history for an undo or a correction, and decides if the GM looks first."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from sqlite3 import Connection
from typing import NamedTuple

from bridge.actions import policy
from bridge.actions.dice_source import DiceSource
from bridge.actions.revision.consequences import consequences, later_key, split_key
from bridge.actions.revision.revised_cards import revised_cards, revised_results, unseen
from bridge.actions.revision.timeline import Timeline
from bridge.journal.records import Inputs, LatestResult, Record, RevisedResult, State
from bridge.protocol.replies import Consequences, Revised
from bridge.protocol.requests import Amend, Undo
from bridge.secrets.audience import Audience
from bridge.secrets.earlier_tokens import earlier_tokens, with_tokens
from rules import Action, Outcome, Refusal, Rulings
from rules.core.outcome.questions import Lever
from rules.core.outcome.trace import Line
from rules.core.resolution.overrides import is_waiver
from rules.core.scene.effects import Effect
from rules.core.scene.snapshot import Token
from rules.core.slots import Slots
from rules.core.text import text
from rules.engine.replay import Amendment, Replay, Replayed, Revision, Unanswered, replay
from rules.engine.replay.summary import Summary, gist


class Revising(NamedTuple):
    """A record to commit and, once it is offered, the new results of earlier actions."""

    record: Record
    revised: dict[str, RevisedResult] | None = None


def first_inputs(request: Undo | Amend, target: Record, undone: Sequence[Record]) -> Inputs:
    """Makes the inputs of a new correction of `target`, or of an undo that begins with it."""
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
        revision=Revision(target=target.id, undone=tuple(each.id for each in undone)),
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
        self._draft, self._target, self._absent = draft, target, absent
        self._timeline = Timeline(database, target, draft, dice_source)

    def begin(self) -> Revising:
        return self._conclude(self._draft.decision, None, accept=False, ruled=False)

    def go_on(self, before: Record, revision: Revision, accept: bool, ruled: bool) -> Revising:
        """Continues an open revision. `ruled` says that this request brought new rulings."""
        if accept:
            self._draft = replace(self._draft, time=time.time())
        accepted = before.state == "offered" or (accept and not policy.asked(before))
        return self._conclude(revision, before, accepted, ruled)

    def replay(self, revision: Revision) -> Replay | Unanswered:
        today = with_tokens(self._draft.snapshot, self._absent)
        return replay(self._timeline.entries, revision, today, waiting=self._timeline.waiting)

    def _conclude(
        self, revision: Revision, before: Record | None, accept: bool, ruled: bool
    ) -> Revising:
        if isinstance(found := self.replay(revision), Unanswered):
            return Revising(self._asking(found))
        summary, scene = Summary(found), self._draft.snapshot
        changed = {getattr(effect, "token", None) for effect in found.effects}
        today = with_tokens(scene, (t for t in self._absent if t.id in changed))
        involved = (*summary.decided, *summary.changed, *found.void_waiting)
        earlier = earlier_tokens(today, (each.entry.snapshot for each in involved))
        told = consequences(summary, Audience(with_tokens(today, earlier), gm=True))
        outcome, revised = self._outcome(summary, before), None
        plain_undo = found.revision.is_undo and not (told.later or found.incomplete)
        cards: tuple[Revised, ...] = ()
        if (plain_undo and not self._draft.inputs.reviewed) or (
            accept and before and _as_reviewed(before, outcome, told, ruled)
        ):
            reveal = self._draft.inputs.policy.reveal
            cards = tuple(revised_cards(summary, self._timeline, reveal))
            revised = revised_results(summary, self._timeline)
        elif accept:
            outcome = outcome.but(concerns=(text("bridge.replay.look_again"), *outcome.concerns))
        latest = LatestResult(
            result=outcome,
            consequences=told,
            closing_lines=len(summary.closing_lines),
            revised=cards,
            earlier_tokens=earlier,
            waiting=dict(self._revised_firings(found)),
        )
        undoes = tuple(self._timeline.current[each.entry.id].cards[-1] for each in summary.decided)
        rulings = Rulings() if found.revision.is_undo else summary.target.rulings
        record = self._record(
            latest, self._target, revision=found.revision, undoes=undoes, rulings=rulings
        )
        state: State = "open" if revised is None else "offered"
        return Revising(replace(record, state=state, snapshot=today), revised)

    def _outcome(self, summary: Summary, before: Record | None) -> Outcome:
        old = any(record.old_format for record in self._timeline.records.values())
        warning = Line(kind="result", rule="", text=text("bridge.replay.old"), gm_only=True)
        secret = [*unseen(summary, self._timeline, self._draft.inputs.policy.reveal)]
        outcome, target = summary.outcome(*[warning] * old, unseen=secret), summary.target
        if isinstance(target.result, Refusal):
            # Keep the earlier levers, so that the GM can lift the ruling that made it impossible.
            levers = before.result.levers if before and isinstance(before.result, Outcome) else ()
            outcome = outcome.but(stopped=target.result, levers=levers or _levers_unruled(target))
        return outcome

    def _asking(self, found: Unanswered) -> Record:
        entry, asking = found.entry, found.asking
        policy.check_size(
            found.revision.amendments.get(entry.id, Amendment()), len(asking.questions)
        )
        if entry.id != found.revision.target:
            keyed = (q.but(key=later_key(entry.id, q.key)) for q in asking.questions)
            asking = asking.but(questions=tuple(keyed))
        again = Line(kind="result", rule="GM", text=text("bridge.replay.again"))
        asked_of = self._timeline.records[entry.id]
        latest = LatestResult(
            result=asking.but(trace=(again, *asking.trace)),
            earlier_tokens=earlier_tokens(self._draft.snapshot, [entry.snapshot]),
            context={key: value for key, value in asked_of.inputs.context.items() if key != "user"},
        )
        return self._record(latest, asked_of, revision=found.revision)

    def _record(self, latest: LatestResult, told_of: Record, **changes: object) -> Record:
        """Fills in the draft. It reveals foes' numbers only if `told_of` did and the table does."""
        now = self._draft.inputs.policy
        careful = now.but(reveal=now.reveal and told_of.inputs.policy.reveal)
        inputs = self._draft.inputs.but(policy=careful, **changes)
        return replace(self._draft, state="open", inputs=inputs, latest=latest)

    def _revised_firings(self, found: Replay) -> Iterator[tuple[str, tuple[Effect, ...]]]:
        for entry in self._timeline.waiting:
            if entry.firing:
                table = Slots(entry.firing.snapshot)
                yield entry.id, table.effects(table.changes_to(found.fired[entry.id]), kinds={})


def _as_reviewed(before: Record, outcome: Outcome, told: Consequences, ruled: bool) -> bool:
    """Whether a revision still comes out as it did when the GM saw it."""
    if (seen := before.latest.consequences) is None:
        return True  # A review that journal format 1 stored has nothing to compare with.
    assert isinstance(before.result, Outcome)
    return told.later == seen.later and (ruled or gist(outcome) == gist(before.result))


def _levers_unruled(void: Replayed) -> tuple[Lever, ...]:
    """Finds the levers that a void action has without the GM's rulings."""
    waivers = {key: call for key, call in void.rulings.calls.items() if is_waiver(key)}
    rulings = void.rulings.but(calls=waivers)
    outcome = replace(void.entry, snapshot=void.scene, rulings=rulings).resolved()
    return outcome.levers if outcome else ()
