"""`sidearm replay`: resolves journaled actions again, or writes them as a scenario."""

import sys
from collections.abc import Iterable
from pathlib import Path
from sqlite3 import Connection

import typer

from bridge.actions.replies import gm_card
from bridge.cli.new_file import announced_file
from bridge.cli.options import DATA_DIR, argument, flag, open_journal, option
from bridge.cli.output.cards import draw_card
from bridge.cli.output.journal import tell_skipped
from bridge.cli.output.screen import open_console, shown
from bridge.i18n.console import cli_text
from bridge.journal import access, history
from bridge.journal.records import Record
from bridge.tools.fight import fight_scenario, latest
from bridge.tools.replay import action_scenario, differences
from rules.engine.registry import rulesets


def replay(
    number: int | None = argument("journal.help.number", None),
    table: str | None = option("journal.help.table"),
    scenario: Path | None = option("journal.help.scenario"),
    fight: bool = flag("journal.help.fight", "--fight"),
    data_dir: Path | None = DATA_DIR,
) -> None:
    if fight and not scenario:
        sys.exit(cli_text("journal.needs_scenario"))
    with open_journal(data_dir) as journal:
        wanted = access.find_table(journal, table).id if table and number is None else None
        record = None if number is None else history.by_number(journal, number)
        if number is not None and record is None:
            sys.exit(cli_text("journal.no_number", number=number))
        if scenario and (fight or record is None):
            _write_fight(journal, record or latest(journal, wanted), scenario)
        elif record:
            open_console().print(draw_card(gm_card(record)))
            if scenario:
                with announced_file(scenario) as stream:
                    stream.write(action_scenario(journal, record))
            _compare(journal, [record])
        else:
            _compare(journal, history.listed(journal, wanted, on_damage=tell_skipped))


def _write_fight(journal: Connection, record: Record | None, file: Path) -> None:
    if not (written := record and fight_scenario(journal, record)):
        sys.exit(cli_text("journal.no_fight"))
    with announced_file(file) as stream:
        stream.write(written)


def _compare(journal: Connection, records: Iterable[Record]) -> None:
    """Resolves each record again, and prints what differs. The command fails if anything does."""
    count = different = 0
    for record in records:
        count += 1
        if lines := differences(journal, record):
            different += 1
            ruleset = rulesets().get(record.inputs.settings.ruleset)
            versions = {"then": record.inputs.version, "now": ruleset.version if ruleset else "-"}
            print(cli_text("journal.differs", number=record.number, **versions))
            print(*(f"  {shown(line).plain}" for line in lines), sep="\n")
    print(cli_text("journal.compared", count=count, different=different))
    if different:
        raise typer.Exit(1)
