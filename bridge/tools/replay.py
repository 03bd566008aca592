"""Resolves a journaled action again, to see whether today's rules give what they gave then."""

from dataclasses import dataclass
from difflib import ndiff
from sqlite3 import Connection

from bridge.actions.dice_source import DiceSource
from bridge.actions.run_rules import resolved
from bridge.errors import failure
from bridge.files.scenario import record as record_scenario
from bridge.files.scenario import to_toml
from bridge.i18n.render import render
from bridge.journal import history
from bridge.journal.records import Inputs, Record
from bridge.protocol.audience import Audience
from rules import Conflict, Dice, Outcome, Questions, Refusal, RulesError, Snapshot
from rules.core.text import Text


@dataclass(frozen=True)
class Replay:
    record: Record
    inputs: Inputs
    snapshot: Snapshot
    dice: Dice

    @classmethod
    def of(
        cls, database: Connection, record: Record, dice_source: DiceSource | None = None
    ) -> "Replay":
        snapshot = history.with_walls(database, record.scene.snapshot, record.scene.walls)
        inputs = history.whole_inputs(database, record.inputs)
        return cls(record, inputs, snapshot, (dice_source or DiceSource()).dice(record.seed))

    def differences(self, language: str) -> list[str]:
        """Lines of the old result, marked `-`, and of the new, marked `+`. Empty if alike."""
        now: Outcome | Questions | Refusal | Conflict | Text
        try:
            now = resolved(self.inputs, self.snapshot, self.dice)
        except RulesError as error:
            now = error.text
        then = self.record.latest.refusal or self.record.result
        changes = ndiff(self._lines(then, language), self._lines(now, language))
        return [line for line in changes if line[0] in "+-"]

    def scenario(self, language: str) -> str:
        """A scenario file that plays this action, with the faces that it rolled."""
        inputs = self.inputs
        if inputs.kind != "act":
            raise failure("bad_request", "no_scenario", number=self.record.number)
        title = render(Audience(self.snapshot, gm=True).text(self.record.result.title), language)
        setup = (self.snapshot, inputs.action, inputs.settings)
        return to_toml(record_scenario(*setup, self.dice, inputs.rulings, title))

    def _lines(
        self, result: Outcome | Questions | Refusal | Conflict | Text, language: str
    ) -> list[str]:
        gm = Audience(self.snapshot, gm=True)

        def said(message: Text) -> str:
            return render(gm.text(message), language)

        if isinstance(result, Conflict):
            return [said(Text(key="bridge.built_on"))]
        if isinstance(result, Text | Refusal):
            return [said(result if isinstance(result, Text) else result.text)]
        lines = []
        for line in result.trace:
            value = "" if line.value is None else f"{line.value:+}"
            roll = f"{list(line.roll.faces)} = {line.roll.total}" if line.roll else ""
            lines.append(" ".join(filter(None, (line.rule, value, said(line.text), roll))))
        if isinstance(result, Questions):
            return lines + [said(question.text) for question in result.questions]
        return lines + [effect.model_dump_json(exclude={"label"}) for effect in result.effects]
