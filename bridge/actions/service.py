"""Takes one table's actions from open, through offered, to applied or cancelled.

The journal is the only state, and it is committed before any reply. So a request that comes
twice, or after a restart, finds what state its action is in and never rolls again. Reading,
resolving and wording run in a thread, so that no other table waits.
"""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

from bridge.actions import policy, replies, run_rules
from bridge.actions.countdowns import Countdowns
from bridge.actions.dice_source import DiceSource
from bridge.actions.open_actions import OpenActions
from bridge.actions.revision import revising
from bridge.actions.wall_cache import WallCache
from bridge.errors import BridgeError, failure
from bridge.journal import history, revisions
from bridge.journal.backups import cancel_lost
from bridge.journal.history import DamagedEntry
from bridge.journal.packing import SnapshotPacker
from bridge.journal.records import Inputs, LatestResult, Record, RevisedResult, State
from bridge.journal.writer import Journal, Work
from bridge.logs import log
from bridge.protocol.replies import Detail, Done, Overdue, Pending, Reply
from bridge.protocol.requests import Act, Amend, Proceed, Undo
from rules import Outcome, Refusal, RulesError, Snapshot
from rules.core.text import Text, literal, text
from rules.engine.registry import find_ruleset

_NO_RESULT = LatestResult(result=Outcome(title=literal(""), trace=(), effects=()))


class _Answer(NamedTuple):
    """A request's result. `save` is committed before `reply` is sent or raised."""

    reply: Reply | Exception
    record: Record | None = None
    save: Work | None = None


class ActionService:
    """Serves one table's requests. The caller runs one at a time, apart from `detail`."""

    def __init__(
        self,
        table: str,
        journal: Journal,
        walls: WallCache,
        dice_source: DiceSource,
        push: Callable[[Overdue], None],
    ) -> None:
        self._table, self._journal, self._walls = table, journal, walls
        self._dice_source, self._packer = dice_source, SnapshotPacker()
        self._open_actions, self._loaded = OpenActions(()), False
        #: What the GM has yet to be told of the entries that were set aside.
        self._set_aside: list[Text] = []
        self.countdowns = Countdowns(push)

    async def act(self, request: Act) -> Reply:
        return await self._serve(partial(self._act, request))

    async def proceed(self, request: Proceed) -> Reply:
        overdue = self.countdowns.overdue(request.action)
        work = partial(self._proceed, request, overdue)
        return await self._serve(work, slow=self._open_actions.is_revision(request.action))

    async def revise(self, request: Undo | Amend) -> Reply:
        return await self._serve(partial(self._revise, request), slow=True)

    async def cancel(self, action: str) -> Reply:
        return await self._finish(action, "cancelled", only_from=("open", "offered"))

    async def acknowledge(self, outcome: str) -> Reply:
        return await self._finish(outcome, "applied", only_from=("offered",))

    async def pending(self, receipts: Mapping[str, str]) -> Pending:
        if receipts:
            await self._journal.write(partial(cancel_lost, table=self._table, receipts=receipts))
        records = await self._load()
        found = await self._journal.read(lambda _: [replies.reply_for(r) for r in records])
        timed = [self._with_countdown(*pair) for pair in zip(found, records, strict=True)]
        set_aside, self._set_aside = tuple(self._set_aside), []
        return Pending(
            outcomes=tuple(reply for reply in timed if reply.type == "outcome"),
            prompts=tuple(reply for reply in timed if reply.type == "prompt"),
            set_aside=set_aside,
        )

    async def detail(self, outcome: str) -> Detail:
        return await self._journal.read(lambda db: replies.detail(db, self._get(db, outcome)))

    # On the event loop

    async def _load(self) -> list[Record]:
        """Reads what is open or offered. A damaged entry is set aside, and the table plays on."""
        damaged: list[DamagedEntry] = []
        read = partial(history.waiting, table=self._table, on_damage=damaged.append)
        records = await self._journal.read(read)
        for number in (damage.number for damage in damaged):
            await self._journal.write(partial(history.set_aside, number=number))
            log.error("a damaged entry was set aside", table=self._table, entry=number)
            self._set_aside.append(text("bridge.journal.set_aside", number=number))
        self._open_actions, self._loaded = OpenActions(records), True
        return records

    async def _load_once(self) -> None:
        if not self._loaded:
            await self._load()

    async def _serve(self, work: Callable[[Connection], _Answer], slow: bool = False) -> Reply:
        """Runs `work` in a thread, commits what it decided, and only then gives its reply."""
        await self._load_once()
        try:
            answer = await self._journal.read(work, slow=slow)
        except DamagedEntry as damage:
            await self._load()
            raise failure("journal", "journal.entry", number=damage.number) from None
        if answer.save and answer.record:
            await self._journal.write(answer.save)
            self._open_actions.note(answer.record)
        if isinstance(answer.reply, Exception):
            raise answer.reply
        return self._with_countdown(answer.reply, answer.record) if answer.record else answer.reply

    def _with_countdown(self, reply: Reply, record: Record) -> Reply:
        if reply.type == "prompt":
            return reply.model_copy(update={"seconds": self.countdowns.watch(record)})
        self.countdowns.stop(record.id)
        return reply

    async def _finish(self, action: str, state: State, only_from: tuple[State, ...]) -> Reply:
        """Puts an action in `state`. If it is not in `only_from`, says where it stands instead."""
        await self._load_once()
        if self._open_actions.state(action) not in only_from:
            return await self._serve(lambda database: _as_it_is(self._get(database, action)))
        # An acknowledgement needs no sync: if it is lost, the client finds the outcome applied.
        close = partial(history.close, table=self._table, action=action, state=state)
        await self._journal.write(close, synced=state != "applied")
        self._open_actions.drop(action)
        self.countdowns.stop(action)
        return Done(state="applied" if state == "applied" else "cancelled")

    # In a thread

    def _act(self, request: Act, database: Connection) -> _Answer:
        action = request.action
        known = history.find(database, self._table, action.id)
        if known and known.state != "failed":
            return _as_it_is(known)
        if action.from_player and (request.rulings.answers or request.rulings.calls):
            raise failure("bad_request", "player_rulings")
        self._open_actions.check_free(action, request.snapshot.scene)
        inputs = Inputs(
            kind="act",
            action=action,
            settings=request.settings,
            rulings=request.rulings,
            policy=request.policy,
            context=request.context,
        )
        seed = known.seed if known else self._dice_source.seed(action)
        draft = self._draft(action.id, seed, inputs, request.snapshot)
        dice = run_rules.CountedDice(self._dice_source.dice(seed))
        try:
            begun = run_rules.begin(draft, dice)
        except (RulesError, BridgeError) as error:
            if not dice.rolled:
                raise
            # If this id is sent again, it gets the same dice.
            failed = replace(draft, state="failed", quiet=True)
            return _Answer(error, failed, history.save_job(database, failed, self._packer))
        if isinstance(begun, Refusal):
            return _Answer(replies.declined(begun, draft.scene.snapshot, action.by))
        self._open_actions.check_room(begun.state)
        return self._to_commit(database, begun)

    def _proceed(self, request: Proceed, overdue: bool, database: Connection) -> _Answer:
        before = self._get(database, request.action)
        if before.state not in ("open", "offered"):
            return _as_it_is(before)
        _check_scene(before, request)
        inputs = before.inputs.model_copy(update={"policy": request.policy})
        draft = replace(
            self._draft(before.id, before.seed, inputs, request.snapshot), time=before.time
        )
        reply = policy.replied(before, request.rulings, overdue)
        if inputs.kind == "act":
            dice = self._dice_source.dice(before.seed)
            record = run_rules.go_on(database, before, draft, reply, dice, request.accept)
            return self._to_commit(database, record)
        if before.state == "open":
            self._open_actions.check_settled(request.snapshot.scene, besides=before.id)
        revision = revising.with_reply(before.decision, reply)
        target = self._get(database, revision.target)
        reviser = revising.Reviser(database, draft, target, self._dice_source, request.absent)
        revised = reviser.go_on(before, revision, request.accept, ruled=bool(reply.calls))
        return self._to_commit(database, revised.record, revised.revised)

    def _revise(self, request: Undo | Amend, database: Connection) -> _Answer:
        if known := history.find(database, self._table, request.action):
            return _as_it_is(known)
        named = self._get(database, request.outcome)
        if named.state in ("cancelled", "nothing", "failed"):
            return _Answer(Done(state="undone"))
        if named.inputs.kind == "undo":
            raise failure("bad_request", "undo_of_undo")
        if named.state != "applied":
            raise failure("busy", "not_applied")
        target = revisions.original(database, named)
        if revisions.current(database, target).result is None:
            return _Answer(Done(state="undone"))
        _check_scene(target, request)
        self._open_actions.check_settled(request.snapshot.scene, besides=request.action)
        inputs = revising.first_inputs(request, target)
        draft = self._draft(request.action, target.seed, inputs, request.snapshot)
        begun = revising.Reviser(database, draft, target, self._dice_source, request.absent).begin()
        self._open_actions.check_room(begun.record.state)
        return self._to_commit(database, begun.record, begun.revised)

    def _get(self, database: Connection, action: str) -> Record:
        if record := history.find(database, self._table, action):
            return record
        raise failure("unknown", "unknown_action")

    def _draft(self, action: str, seed: bytes, inputs: Inputs, snapshot: Snapshot) -> Record:
        """Makes a record with no result yet, noting what else is unfinished on its scene."""
        scene, where = self._walls.complete(self._table, snapshot), (snapshot.scene, action)
        changes: dict[str, object] = {
            "version": find_ruleset(inputs.settings.ruleset).version,
            "receipted": True,
            "unacknowledged": self._open_actions.unacknowledged(*where),
        }
        if inputs.kind == "act":
            held = self._open_actions.held(*where)
            changes["action"] = inputs.action.model_copy(update={"held": held})
        inputs = inputs.model_copy(update=changes)
        return Record(self._table, action, "open", time.time(), seed, inputs, _NO_RESULT, scene)

    def _to_commit(
        self,
        database: Connection,
        record: Record,
        revised: Mapping[str, RevisedResult] | None = None,
    ) -> _Answer:
        if record.state == "open" and not policy.asked(record):
            record = replace(record, inputs=record.inputs.model_copy(update={"reviewed": True}))
        save = history.save_job(database, record, self._packer, revised)
        return _Answer(replies.reply_for(record), record, save)


def _as_it_is(record: Record) -> _Answer:
    return _Answer(replies.reply_for(record), record)


def _check_scene(record: Record, request: Proceed | Undo | Amend) -> None:
    if request.snapshot.scene != record.scene.snapshot.scene:
        raise failure("bad_request", "other_scene")
