"""Resolves a journaled action again, to see whether today's rules give what they gave then."""

from dataclasses import dataclass, field
from difflib import ndiff
from sqlite3 import Connection

from bridge.actions import run_rules
from bridge.actions.dice_source import DiceSource
from bridge.actions.replies import audience
from bridge.actions.revision.revising import Reviser
from bridge.errors import BridgeError, failure
from bridge.i18n.render import render
from bridge.journal import history, revisions
from bridge.journal.records import Record, SnapshotWithWalls
from bridge.scenarios import record as record_scenario
from bridge.scenarios import to_toml
from rules import Outcome, Questions, Refusal, RulesError
from rules.core.outcome.results import Result
from rules.core.text import Text
from rules.engine.open_action import scene_as_fired
from rules.engine.replay import Unanswered


@dataclass(frozen=True)
class Replay:
    database: Connection
    record: Record
    dice_source: DiceSource = field(default_factory=DiceSource)

    def differences(self, language: str) -> list[str]:
        """Lists the lines that differ: the old result's marked `-`, and the new one's `+`."""
        now: Result | Text
        try:
            now = self._action() if self.record.inputs.kind == "act" else self._revision()
        except (RulesError, BridgeError) as error:
            now = error.text
        then = self.record.latest.refusal or self.record.result
        changes = ndiff(self._lines(then, language), self._lines(now, language))
        return [line for line in changes if line[0] in "+-"]

    def scenario(self, language: str) -> str:
        """Writes a scenario that plays this action, with the faces that it rolled."""
        record, walls = self.record, history.StoredWalls(self.database)
        inputs, dice = record.inputs, self.dice_source.dice(record.seed)
        if inputs.kind != "act":
            raise failure("bad_request", "no_scenario", number=record.number)
        scene = walls.complete(record.scene, record.number)
        if inputs.then:
            fired = walls.complete(record.fired_on, record.number)
            scene = scene_as_fired(
                scene, fired, inputs.action, inputs.settings, dice, inputs.rulings
            )
        title = render(audience(record, gm=True).text(record.result.title), language)
        setup = (scene, inputs.action, inputs.settings)
        return to_toml(record_scenario(*setup, dice, inputs.rulings, title))

    def _action(self) -> Result:
        record, walls = self.record, history.StoredWalls(self.database)
        scene = SnapshotWithWalls(walls.complete(record.scene, record.number), record.scene.walls)
        dice = self.dice_source.dice(record.seed)
        return run_rules.resolved(walls, record.inputs, scene, dice, record.number)

    def _revision(self) -> Result:
        database, record = self.database, self.record
        decision = record.decision
        target = revisions.required(database, record.table, decision.target)
        found = Reviser(database, record, target, self.dice_source).replay(decision)
        if isinstance(found, Unanswered):
            return found.asking
        return Outcome(title=record.result.title, trace=(), effects=found.effects)

    def _lines(self, result: Result | Text, language: str) -> list[str]:
        """Words a result for comparing. Of an undo or a correction, only the effects count."""
        gm = audience(self.record, gm=True)

        def said(message: Text) -> str:
            return render(gm.text(message), language)

        if isinstance(result, Text | Refusal):
            return [said(result if isinstance(result, Text) else result.text)]
        lines = []
        for line in result.trace if self.record.inputs.kind == "act" else ():
            value = "" if line.value is None else f"{line.value:+}"
            roll = f"{list(line.roll.faces)} = {line.roll.total}" if line.roll else ""
            lines.append(" ".join(filter(None, (line.rule, value, said(line.text), roll))))
        if isinstance(result, Questions):
            return lines + [said(question.text) for question in result.questions]
        return lines + sorted(e.model_dump_json(exclude={"label"}) for e in result.effects)
