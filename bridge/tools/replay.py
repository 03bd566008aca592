"""Resolves a journaled action again, to see whether today's rules give what they gave then."""

from difflib import ndiff
from sqlite3 import Connection

from bridge.actions import run_rules
from bridge.actions.dice_source import DiceSource
from bridge.actions.replies import audience
from bridge.actions.revision.revising import Reviser
from bridge.errors import BridgeError, failure
from bridge.i18n.render import in_words
from bridge.journal import history, revisions
from bridge.journal.records import Record
from bridge.scenarios import record as record_scenario
from bridge.scenarios import to_toml
from rules import Outcome, Questions, Refusal, RulesError, SeededDice
from rules.core.outcome.results import Result
from rules.engine.open_action import scene_as_fired
from rules.engine.replay import Unanswered


def differences(database: Connection, record: Record) -> list[str]:
    """Lists the lines that differ: the old result's marked `-`, and the new one's `+`."""
    try:
        now = _resolved(database, record)
    except (RulesError, BridgeError) as error:
        now = Refusal(rule="", text=error.text, waiver=None)
    then = record.latest.refusal or record.result
    return [line for line in ndiff(_lines(record, then), _lines(record, now)) if line[0] in "+-"]


def action_scenario(database: Connection, record: Record) -> str:
    """Writes a scenario that plays one action, with the faces that it rolled."""
    inputs, dice = record.inputs, SeededDice(record.seed)
    if inputs.kind != "act":
        raise failure("bad_request", "no_scenario", number=record.number)
    scene, fired = history.StoredWalls(database).scenes(record)
    if fired:
        scene = scene_as_fired(scene, fired, inputs.action, inputs.settings, dice, inputs.rulings)
    title = in_words(audience(record, gm=True).text(record.result.title))
    written = record_scenario(scene, inputs.action, inputs.settings, dice, inputs.rulings, title)
    return to_toml(written)


def _resolved(database: Connection, record: Record) -> Result:
    if record.inputs.kind == "act":
        return run_rules.resolved(database, record, SeededDice(record.seed))
    target = revisions.required(database, record.table, record.decision.target)
    found = Reviser(database, record, target, DiceSource()).replay(record.decision)
    if isinstance(found, Unanswered):
        return found.asking
    return Outcome(title=record.result.title, trace=(), effects=found.effects)


def _lines(record: Record, result: Result) -> list[str]:
    """Words a result for comparing. Of an undo or a correction, only the effects count."""
    gm = audience(record, gm=True)
    if isinstance(result, Refusal):
        return [in_words(gm.text(result.text))]
    lines = []
    for line in result.trace if record.inputs.kind == "act" else ():
        value = "" if line.value is None else f"{line.value:+}"
        roll = f"{list(line.roll.faces)} = {line.roll.total}" if line.roll else ""
        lines.append(" ".join(filter(None, (line.rule, value, in_words(gm.text(line.text)), roll))))
    if isinstance(result, Questions):
        return lines + [in_words(gm.text(question.text)) for question in result.questions]
    return lines + sorted(effect.model_dump_json(exclude={"label"}) for effect in result.effects)
