"""Finds a whole fight in the journal, and writes it as a scenario."""

from dataclasses import replace
from sqlite3 import Connection

from bridge.actions.dice_source import DiceSource
from bridge.actions.revision.timeline import Timeline
from bridge.journal import history
from bridge.journal.records import Record
from bridge.scenarios import to_toml
from bridge.scenarios.fight_recording import record_fight

_PLAYED = "table_id = ?1 AND scene = ?2 AND state IN ('applied', 'nothing')"


def latest(database: Connection, table: str | None) -> Record | None:
    """Finds the latest applied action."""
    where = f"{history.OF_TABLE} AND state = 'applied' ORDER BY number DESC LIMIT 1"
    return next(history.read_all(database, where, table), None)


def fight_scenario(database: Connection, record: Record) -> str | None:
    """Writes the combat that `record` is part of or, outside any, all that lies between two.

    Returns None if nothing of it was applied.
    """
    numbers = _numbers(database, record)
    if not (first := numbers and history.by_number(database, numbers[0])):
        return None
    after = replace(record, id="", number=numbers[-1] + 1)
    timeline = Timeline(database, first, after, DiceSource())
    ruleset = record.inputs.settings.ruleset
    entries = [entry for entry in timeline.entries if entry.settings.ruleset == ruleset]
    return to_toml(record_fight(entries, title="")) if entries else None


def _numbers(database: Connection, record: Record) -> list[int]:
    """Lists the fight's entry numbers, with later undos and corrections of its actions."""
    scene, clock = (record.table, record.scene), record.fired_on.clock
    if clock:
        found = history.numbers(database, f"{_PLAYED} AND combat = ?3", *scene, clock.combat)
    else:
        fought = history.numbers(database, f"{_PLAYED} AND combat IS NOT NULL", *scene)
        start = max((number for number in fought if number < record.number), default=0)
        end = min((number for number in fought if number > record.number), default=2**62)
        found = history.numbers(
            database, f"{_PLAYED} AND number > ?3 AND number < ?4", *scene, start, end
        )
    revising = f"""{_PLAYED} AND id IN (SELECT revision FROM revised JOIN actions AS earlier
        ON earlier.table_id = ?1 AND revised.table_id = ?1 AND earlier.id = action
        WHERE earlier.number BETWEEN ?3 AND ?4)"""
    if found:
        found += history.numbers(database, revising, *scene, min(found), max(found))
    return sorted(found)
