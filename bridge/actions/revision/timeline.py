"""Reads from the journal the stretch of a scene's history that an undo or a correction replays."""

from itertools import islice
from sqlite3 import Connection

from bridge import limits
from bridge.actions.dice_source import DiceSource
from bridge.errors import failure
from bridge.journal import history, retention, revisions
from bridge.journal.records import Record
from rules import Outcome, Snapshot, apply
from rules.core.scene.effects import Effect
from rules.engine.registry import rulesets
from rules.engine.replay import Entry, Firing


class Timeline:
    """Every applied entry from `target` on, and as far back as a revision among them reached.

    `revision` is the undo or correction to be replayed. If the journal has it already, the
    timeline ends before it.
    """

    def __init__(
        self, database: Connection, target: Record, revision: Record, dice_source: DiceSource
    ) -> None:
        self._database, self._dice_source = database, dice_source
        self._walls = history.StoredWalls(database)
        #: By id, oldest first.
        self.records = {record.id: record for record in _read(database, target, revision.number)}
        self.current = {
            record.id: revisions.current(database, record, besides=revision.id)
            for record in self.records.values()
            if record.inputs.kind == "act"
        }
        self.entries = [self._entry(record) for record in self.records.values()]
        #: The scene's actions that wait for an answer or a review.
        self.waiting = [
            self._entry(record)
            for record in history.waiting(database, target.table)
            if (record.state, record.inputs.kind, record.scene) == ("open", "act", target.scene)
        ]

    def _entry(self, record: Record) -> Entry:
        inputs, result, ordinary = record.inputs, record.result, record.inputs.kind == "act"
        if not isinstance(result, Outcome):
            result = Outcome(title=result.title, trace=result.trace, effects=())
        current, ruleset = self.current.get(record.id), rulesets().get(inputs.settings.ruleset)
        waited = ordinary and (inputs.then or record.state == "open")
        fired = self._walls.complete(record.fired_on, record.number) if waited else None
        return Entry(
            id=record.id,
            snapshot=self._walls.complete(record.snapshot, record.number),
            action=inputs.action if ordinary else inputs.action.but(do=inputs.kind),
            settings=inputs.settings,
            dice=self._dice_source.dice(record.seed),
            rulings=inputs.rulings,
            outcome=result,
            current=current.result if current else record.latest.refusal or result,
            revision=None if ordinary else record.decision,
            fired=fired and apply(fired, inputs.then_revised),
            firing=self._firing(fired, inputs.fired_at or record.number) if fired else None,
            areas=inputs.areas,
            unacknowledged=self._unacknowledged(record),
            other_version=ruleset is None or ruleset.version != inputs.version,
            quiet=record.state == "nothing" or not result.trace,
        )

    def _firing(self, scene: Snapshot, number: int) -> Firing | None:
        """Places a firing among the entries. It gives None for one that came before them all."""
        earlier = [record for record in self.records.values() if record.number < number]
        following = next(islice(self.records, len(earlier), None), None)
        return Firing(scene, following) if earlier else None

    def _unacknowledged(self, record: Record) -> list[tuple[Effect, ...]]:
        """Gives the effects of the outcomes that were still being written when `record` began.

        It leaves out those that were cancelled since, or resolved again and so applied later.
        """
        found = (
            self.records.get(action) or history.find(self._database, record.table, action)
            for action in record.inputs.unacknowledged
        )
        earlier = (
            r.result for r in found if r and r.state == "applied" and r.number < record.number
        )
        return [result.effects for result in earlier if isinstance(result, Outcome)]


def _read(database: Connection, target: Record, end: int) -> list[Record]:
    table, scene = target.table, target.scene
    where = """table_id = ? AND scene = ? AND number >= ? AND number < ?
        AND state IN ('applied', 'nothing') ORDER BY number LIMIT ?"""
    records: list[Record] = []
    start, end = target.number, end or 2**62
    while start < end:
        if start <= retention.trimmed_through(database, table, scene):
            raise failure("limit", "replay.trimmed")
        # The target itself is not counted.
        room = limits.REPLAYED_ENTRIES + 1 - len(records)
        values = (table, scene, start, end, room + 1)
        if len(history.numbers(database, where, *values)) > room:
            raise limits.exceeded("replay", limits.REPLAYED_ENTRIES)
        try:
            earlier = list(history.read_all(database, where, *values))
        except history.DamagedEntry as damage:
            raise failure("journal", "replay.damaged", number=damage.number) from None
        records, end = earlier + records, start
        for record in (each for each in earlier if each.inputs.kind != "act"):
            reached = record.decision.target
            found = history.numbers(database, "table_id = ? AND id = ?", table, reached)
            if not found:
                raise failure("limit", "replay.trimmed")
            start = min(start, found[0])
    return records
