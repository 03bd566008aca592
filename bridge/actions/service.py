"""One table's actions: open, offered, then applied or cancelled.

The journal is the only state, and it is committed before any reply. So a request that comes
twice, or after a restart, finds where its action stands and never rolls again.
"""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from bridge import __version__
from bridge.actions import policy, replies
from bridge.actions.countdowns import Countdowns
from bridge.actions.dice_source import DiceSource
from bridge.actions.open_actions import OpenActions
from bridge.actions.run_rules import resolved
from bridge.actions.undo_chain import dependent_outcomes
from bridge.actions.wall_cache import WallCache
from bridge.errors import failure
from bridge.journal import history
from bridge.journal.records import Inputs, LatestResult, Record, SnapshotWithWalls, State
from bridge.journal.writer import Journal
from bridge.protocol.audience import Audience
from bridge.protocol.replies import (
    Conflicted,
    Delivery,
    Detail,
    Done,
    Later,
    Overdue,
    Pending,
    Reply,
)
from bridge.protocol.requests import Act, Amend, Proceed, Undo
from bridge.protocol.versions import check_applicable
from rules import Action, Conflict, Outcome, Questions, Refusal, Rulings
from rules.core.text import text
from rules.engine.registry import find_ruleset

#: Past this many tokens, times shots or steps, the rules run in a thread while other tables play.
_HEAVY = 1000


class ActionService:
    """Its caller lets in one request at a time."""

    def __init__(
        self,
        table: str,
        journal: Journal,
        walls: WallCache,
        dice_source: DiceSource,
        push: Callable[[Overdue], None],
    ) -> None:
        self._table, self._journal, self._walls, self._dice_source = (
            table,
            journal,
            walls,
            dice_source,
        )
        self._reader = journal.reader
        self._open_actions = OpenActions(history.waiting(self._reader, table))
        self.countdowns = Countdowns(push)
        #: That of the client whose request is being served.
        self.client_version = __version__

    async def act(self, request: Act) -> Reply:
        action = request.action
        if known := self._find(action.id):
            return self._reply_for(known)
        if action.from_player and (request.rulings.answers or request.rulings.calls):
            raise failure("bad_request", "player_rulings")
        self._open_actions.check_free(action, request.snapshot.scene)
        inputs = Inputs(
            kind="act",
            action=self._with_held_deadlines(action, request.snapshot.scene),
            settings=request.settings,
            rulings=request.rulings,
            policy=request.policy,
            context=request.context,
        )
        scene = self._walls.complete(self._table, request.snapshot)
        return await self._begin(action.id, self._dice_source.seed(action), inputs, scene)

    async def proceed(self, request: Proceed) -> Reply:
        record = self._get(request.action)
        if record.state not in ("open", "offered"):
            return self._reply_for(record)
        if self._overtaken(record):
            await self._close(record.id, "cancelled")
            return Done(state="undone")
        scene = self._scene_of(record, request)
        rulings = policy.merged(record, request.rulings, self.countdowns.overdue(record.id))
        inputs = record.inputs.model_copy(update={"rulings": rulings, "policy": request.policy})
        if inputs.kind == "act":
            action = self._with_held_deadlines(inputs.action, scene.snapshot.scene)
            inputs = inputs.model_copy(update={"action": action})
        result = await self._resolve(inputs, scene, record.seed)
        if isinstance(result, Conflict):
            result = Refusal(rule="GM", text=text("bridge.built_on"), waiver=None)
        if isinstance(result, Refusal):
            latest = LatestResult(result=record.result, refusal=result)
        else:
            latest = LatestResult(result=result)
        accepted = request.accept and not policy.asked(record)
        when = time.time() if accepted else record.time
        now = replace(record, time=when, inputs=inputs, latest=latest, scene=scene)
        accepted_before = record.state == "offered" and inputs.reviewed
        return await self._commit(now, record, accepted or accepted_before)

    async def reverse(self, request: Undo | Amend) -> Reply:
        if known := self._find(request.action):
            return self._reply_for(known)
        target = self._get(request.outcome)
        if target.undone_by or target.state in ("cancelled", "nothing"):
            return Done(state="undone")
        if target.inputs.kind == "undo":
            raise failure("bad_request", "undo_of_undo")
        if target.state != "applied":
            raise failure("busy", "not_applied")
        scene = self._scene_of(target, request)
        reverses = dependent_outcomes(self._reader, target, scene.snapshot)
        if len(reverses) > 1 and not request.with_later:
            gm = Audience(scene.snapshot, gm=True)
            later = (Later(outcome=entry.id, title=gm.text(entry.title)) for entry in reverses[1:])
            return Conflicted(later=tuple(later))
        changes = {"reverses": reverses, "policy": request.policy} | self._reversing(
            target, request
        )
        inputs = target.inputs.model_copy(update=changes)
        return await self._begin(request.action, target.seed, inputs, scene)

    async def cancel(self, action: str) -> Reply:
        return await self._finish(action, "cancelled", only_from=("open", "offered"))

    async def acknowledge(self, outcome: str) -> Reply:
        return await self._finish(outcome, "applied", only_from=("offered",))

    def pending(self) -> Pending:
        records = history.waiting(self._reader, self._table)
        return Pending(
            outcomes=tuple(replies.delivery(r) for r in records if r.state == "offered"),
            prompts=tuple(
                replies.prompt(r, self.countdowns.watch(r)) for r in records if r.state == "open"
            ),
        )

    def detail(self, outcome: str) -> Detail:
        record = self._get(outcome)
        return Detail(card=replies.gm_card(record), undone=record.undone_by is not None)

    # Looking up

    def _find(self, action: str) -> Record | None:
        return history.find(self._reader, self._table, action)

    def _get(self, action: str) -> Record:
        if record := self._find(action):
            return record
        raise failure("unknown", "unknown_action")

    def _overtaken(self, record: Record) -> bool:
        """What it would take back has meanwhile been taken back by something else."""
        earlier = (self._find(entry.id) for entry in record.inputs.reverses)
        return any(other and other.undone_by not in (None, record.id) for other in earlier)

    def _scene_of(self, record: Record, request: Proceed | Undo | Amend) -> SnapshotWithWalls:
        if request.snapshot.scene != record.scene.snapshot.scene:
            raise failure("bad_request", "other_scene")
        return self._walls.complete(self._table, request.snapshot)

    def _with_held_deadlines(self, action: Action, scene: str) -> Action:
        held = self._open_actions.held(scene, besides=action.id)
        return action if held == action.held else action.model_copy(update={"held": held})

    def _reversing(self, target: Record, request: Undo | Amend) -> dict[str, object]:
        """How the inputs of an undo or a correction differ from those of its target."""
        if isinstance(request, Undo):
            action = Action(id=request.action, do="undo", by=target.inputs.action.by)
            blank = {"rulings": Rulings(), "then": None, "then_walls": None, "reviewed": False}
            return {"kind": "undo", "action": action, "context": request.context, **blank}
        self._open_actions.check_untouched(target.id)
        if target.inputs.then:
            return {}
        return {"kind": "amend", "then": target.scene.snapshot, "then_walls": target.scene.walls}

    # Moving on

    async def _resolve(
        self, inputs: Inputs, scene: SnapshotWithWalls, seed: bytes
    ) -> Outcome | Questions | Refusal | Conflict:
        inputs = history.whole_inputs(self._reader, inputs)
        steps = max([1, *(len(v) for v in inputs.action.options.values() if isinstance(v, list))])
        dice = self._dice_source.dice(seed)
        if steps * len(scene.snapshot.tokens) > _HEAVY:
            return await asyncio.to_thread(resolved, inputs, scene.snapshot, dice)
        return resolved(inputs, scene.snapshot, dice)

    async def _begin(
        self, action: str, seed: bytes, inputs: Inputs, scene: SnapshotWithWalls
    ) -> Reply:
        result = await self._resolve(inputs, scene, seed)
        assert not isinstance(result, Conflict)
        if isinstance(result, Refusal):
            if inputs.kind == "act":
                return replies.declined(result, scene.snapshot, inputs.action.by)
            story = Outcome(title=inputs.reverses[0].title, trace=(), effects=())
            latest = LatestResult(result=story, refusal=result)
        else:
            latest = LatestResult(result=result)
        record = Record(self._table, action, "open", time.time(), seed, inputs, latest, scene)
        return await self._commit(record, None, accepted=False)

    async def _commit(self, record: Record, before: Record | None, accepted: bool) -> Reply:
        """Decides the state of what was just resolved, commits it, and only then tells."""
        if isinstance(record.result, Outcome):
            check_applicable(self.client_version, record.result.effects)
        state = _next_state(record, before, accepted)
        if before is None and state == "nothing":
            return Done(state="nothing")
        if before is None:
            self._open_actions.check_room(state)
        inputs = record.inputs
        changes = {
            "reviewed": inputs.reviewed or (state == "open" and not policy.asked(record)),
            "version": find_ruleset(inputs.settings.ruleset).version,
        }
        record = replace(record, state=state, inputs=inputs.model_copy(update=changes))
        delivery = cache(partial(replies.delivery, record)) if state == "offered" else None
        await self._journal.write(history.save_job(self._reader, record), meanwhile=delivery)
        self._open_actions.note(record)
        return self._reply_for(record, delivery and delivery())

    async def _finish(self, action: str, state: State, only_from: tuple[State, ...]) -> Reply:
        if self._open_actions.state(action) not in only_from:
            return self._reply_for(self._get(action))
        await self._close(action, state)
        return Done(state="applied" if state == "applied" else "cancelled")

    async def _close(self, action: str, state: State) -> None:
        await self._journal.write(lambda db: history.close(db, self._table, action, state))
        self._open_actions.drop(action)
        self.countdowns.stop(action)

    def _reply_for(self, record: Record, ready: Delivery | None = None) -> Reply:
        if record.state == "open":
            return replies.prompt(record, self.countdowns.watch(record))
        self.countdowns.stop(record.id)
        if record.state == "offered":
            return ready or replies.delivery(record)
        return Done(state=record.state)


def _next_state(record: Record, before: Record | None, accepted: bool) -> State:
    outcome = record.result
    if record.latest.refusal or not isinstance(outcome, Outcome):
        return "open"
    if not accepted and policy.needs_review(record.inputs, outcome, before):
        return "open"
    return "nothing" if policy.uneventful(record.inputs, outcome) else "offered"
