"""Takes one table's actions from open, through offered, to applied or cancelled.

The journal is the only state, and it is committed before any reply. So a request that comes
twice, or after a restart, finds what state its action is in and never rolls again.
"""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from bridge.actions import played_turns, policy, replies, run_rules
from bridge.actions.countdowns import Countdowns
from bridge.actions.dice_source import DiceSource
from bridge.actions.open_actions import OpenActions
from bridge.actions.revision import revising
from bridge.actions.wall_cache import WallCache
from bridge.errors import BridgeError, failure
from bridge.journal import history, revisions
from bridge.journal.backups import cancel_lost
from bridge.journal.packing import SnapshotPacker
from bridge.journal.records import Inputs, LatestResult, Record, RevisedResult, State
from bridge.journal.writer import Journal
from bridge.logs import log
from bridge.protocol.replies import Detail, Done, Overdue, Pending, Reply
from bridge.protocol.requests import Act, Amend, Changing, Proceed, Undo
from rules import Outcome, Refusal, RulesError, Snapshot
from rules.core.text import Text, literal, text
from rules.engine.open_action import continued
from rules.engine.registry import find_ruleset

_NO_RESULT = LatestResult(result=Outcome(title=literal(""), trace=(), effects=()))


class ActionService:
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

    async def answer(self, request: Changing) -> Reply:
        """Answers in a thread, so that no other table waits. The caller sends one at a time."""
        slow = isinstance(request, Undo | Amend) or (
            isinstance(request, Proceed) and self._open_actions.is_revision(request.action)
        )
        work = partial(self._answer, request, self.countdowns.overdue())
        reply = await self._journal.in_thread(work, slow=slow)
        self.countdowns.stop_all(but=self._open_actions.ids("open"))
        if reply.type == "pending":
            prompts = tuple(map(self.countdowns.watch, reply.prompts))
            return reply.but(prompts=prompts)
        return self.countdowns.watch(reply) if reply.type == "prompt" else reply

    async def detail(self, outcome: str) -> Detail:
        journal = self._journal
        return await journal.in_thread(lambda: replies.detail(journal.reader, self._get(outcome)))

    async def settled_at(self, scene: str) -> int | None:
        """Gives the number of a scene's latest entry, or None while one is unfinished."""
        journal = self._journal
        return await journal.in_thread(
            lambda: history.settled_at(journal.reader, self._table, scene)
        )

    # The rest runs in a thread.

    def _answer(self, request: Changing, overdue: set[str]) -> Reply:
        if request.type == "list_pending":
            return self._pending(request.receipts)
        if not self._loaded:
            self._load()
        try:
            match request.type:
                case "act":
                    return self._act(request)
                case "proceed":
                    return self._proceed(request, request.action in overdue)
                case "undo" | "amend":
                    return self._revise(request)
                case "cancel":
                    return self._close(request.action, "cancelled", only_from=("open", "offered"))
                case "acknowledge":
                    return self._close(request.outcome, "applied", only_from=("offered",))
        except history.DamagedEntry as damage:
            self._load()
            raise failure("journal", "journal.entry", number=damage.number) from None

    def _pending(self, receipts: Mapping[str, str]) -> Pending:
        if receipts:
            with self._journal.transaction() as database:
                cancel_lost(database, self._table, receipts)
        records = self._load()
        outcomes = tuple(replies.delivery(each) for each in records if each.state == "offered")
        prompts = tuple(replies.prompt(each) for each in records if each.state == "open")
        set_aside, self._set_aside = tuple(self._set_aside), []
        return Pending(outcomes=outcomes, prompts=prompts, set_aside=set_aside)

    def _load(self) -> list[Record]:
        """Reads what is open or offered. A damaged entry is set aside, and the table plays on."""
        records = history.waiting(self._journal.reader, self._table, self._put_aside)
        self._open_actions, self._loaded = OpenActions(records), True
        return records

    def _put_aside(self, number: int) -> None:
        with self._journal.transaction() as database:
            history.set_aside(database, number)
        log.error("a damaged entry was set aside", table=self._table, entry=number)
        self._set_aside.append(text("bridge.journal.set_aside", number=number))

    def _act(self, request: Act) -> Reply:
        action = request.action
        known = history.find(self._journal.reader, self._table, action.id)
        if known and known.state != "failed":
            return replies.reply_for(known)
        if action.from_player and (request.rulings.answers or request.rulings.calls):
            raise failure("bad_request", "player_rulings")
        played_turns.check(request)
        self._open_actions.check_free(action, request.snapshot.scene)
        inputs = Inputs(
            kind="act",
            action=action,
            settings=request.settings,
            rulings=request.rulings,
            policy=request.policy,
            context=request.context,
            played=request.played,
        )
        seed = known.seed if known else self._dice_source.seed(action)
        draft = self._draft(action.id, seed, inputs, request.snapshot)
        if reply := self._walk_on(draft, request.snapshot):
            return reply
        dice = run_rules.CountedDice(self._dice_source.dice(seed))
        try:
            begun = run_rules.begin(draft, dice)
        except (RulesError, BridgeError):
            if dice.rolled:  # If this id is sent again, it gets the same dice.
                self._commit(replace(draft, state="failed", quiet=True))
            raise
        if isinstance(begun, Refusal):
            return replies.declined(begun, draft.snapshot, action.by)
        self._open_actions.check_room(begun.state)
        return self._commit(begun)

    def _walk_on(self, move: Record, scene: Snapshot) -> Reply | None:
        """Adds a move to the walk that waits, if it continues one in the same turn.

        Resolved apart, the two could land in either order, and each would miss the other's cost.
        """
        action = move.inputs.action
        for before in map(self._get, self._open_actions.walks(action, scene.scene)):
            whole = continued(before.inputs.action, action)
            if whole and before.fired_on.clock == scene.clock:
                fired_anew = {"then": None, "then_revised": (), "fired_at": None}
                inputs = before.inputs.but(action=whole, policy=move.inputs.policy, **fired_anew)
                draft = self._draft(before.id, before.seed, inputs, scene)
                dice = self._dice_source.dice(before.seed)
                record = run_rules.again(self._journal.reader, before, draft, dice)
                self._commit(replace(move, state="cancelled", quiet=True))  # It counts only once.
                return self._commit(record)
        return None

    def _proceed(self, request: Proceed, overdue: bool) -> Reply:
        database, before = self._journal.reader, self._get(request.action)
        if before.state not in ("open", "offered"):
            return replies.reply_for(before)
        _check_scene(before, request.snapshot)
        inputs = before.inputs.but(policy=request.policy)
        draft = self._draft(before.id, before.seed, inputs, request.snapshot)
        draft = replace(draft, time=before.time)
        reply = policy.replied(before, request.rulings, overdue)
        if inputs.kind == "act":
            dice = self._dice_source.dice(before.seed)
            record = run_rules.go_on(database, before, draft, reply, dice, request.accept)
            return self._commit(record)
        if before.state == "open":
            self._open_actions.check_settled(before.scene, besides=before.id)
        revision = revising.with_reply(before.decision, reply)
        target = self._get(revision.target)
        reviser = revising.Reviser(database, draft, target, self._dice_source, request.absent)
        return self._commit(*reviser.go_on(before, revision, request.accept, bool(reply.calls)))

    def _revise(self, request: Undo | Amend) -> Reply:
        database = self._journal.reader
        if known := history.find(database, self._table, request.action):
            return replies.reply_for(known)
        named = self._get(request.outcome)
        if named.state in ("cancelled", "nothing", "failed"):
            return Done(state="undone")
        if named.inputs.kind == "undo":
            raise failure("bad_request", "undo_of_undo")
        if named.state != "applied":
            raise failure("busy", "not_applied")
        target = revisions.original(database, named)
        if revisions.current(database, target).result is None:
            return Done(state="undone")
        _check_scene(target, request.snapshot)
        self._open_actions.check_settled(target.scene, besides=request.action)
        undone = played_turns.undone_with(database, target) if request.type == "undo" else []
        target = undone[0] if undone else target
        inputs = revising.first_inputs(request, target, undone)
        draft = self._draft(request.action, target.seed, inputs, request.snapshot)
        begun = revising.Reviser(database, draft, target, self._dice_source, request.absent).begin()
        self._open_actions.check_room(begun.record.state)
        return self._commit(*begun)

    def _close(self, action: str, state: State, only_from: tuple[State, ...]) -> Reply:
        """Puts an action in `state`. If it is not in `only_from`, says where it stands instead."""
        if action not in self._open_actions.ids(*only_from):
            return replies.reply_for(self._get(action))
        # An acknowledgement needs no sync: if it is lost, the client finds the outcome applied.
        with self._journal.transaction(synced=state != "applied") as database:
            history.close(database, self._table, action, state)
        self._open_actions.drop(action)
        return Done(state="applied" if state == "applied" else "cancelled")

    def _get(self, action: str) -> Record:
        if record := history.find(self._journal.reader, self._table, action):
            return record
        raise failure("unknown", "unknown_action")

    def _draft(self, action: str, seed: bytes, inputs: Inputs, snapshot: Snapshot) -> Record:
        """Makes a record with no result yet, noting what else is unfinished on its scene."""
        snapshot = self._walls.complete(self._table, snapshot)
        inputs = inputs.but(
            version=find_ruleset(inputs.settings.ruleset).version,
            receipted=True,
            unacknowledged=self._open_actions.unacknowledged(snapshot.scene, besides=action),
        )
        if inputs.kind == "act":
            held = self._open_actions.held(snapshot.scene, besides=action)
            inputs = inputs.but(action=inputs.action.but(held=held))
        return Record(self._table, action, "open", time.time(), seed, inputs, _NO_RESULT, snapshot)

    def _commit(self, record: Record, revised: Mapping[str, RevisedResult] | None = None) -> Reply:
        """Saves a record, and gives its reply. One that cannot be worded is not saved."""
        if record.state == "open" and not policy.asked(record):
            record = replace(record, inputs=record.inputs.but(reviewed=True))
        reply = replies.reply_for(record)
        history.save(self._journal, record, self._packer, revised or {})
        self._open_actions.note(record)
        return reply


def _check_scene(record: Record, snapshot: Snapshot) -> None:
    if snapshot.scene != record.scene:
        raise failure("bad_request", "other_scene")
