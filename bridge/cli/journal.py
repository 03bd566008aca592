"""`sidearm log` and `sidearm replay`: what the journal remembers."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, TextIO

import typer

from bridge.cli.data_folder import DataDir, open_journal
from bridge.cli.new_file import new_file
from bridge.i18n.console import cli_text, language

if TYPE_CHECKING:
    from sqlite3 import Connection

    from bridge.journal.history import DamagedEntry
    from bridge.journal.records import Record

_SHOWN = 50
_ENDINGS = {".csv": "csv", ".jsonl": "jsonl", ".json": "jsonl"}


def register(app: typer.Typer) -> None:
    @app.command(help=cli_text("journal.help.log"))
    def log(
        table: Annotated[str | None, typer.Argument(help=cli_text("journal.help.table"))] = None,
        last: Annotated[int | None, typer.Option(min=1, help=cli_text("journal.help.last"))] = None,
        form: Annotated[
            Literal["jsonl", "csv"] | None,
            typer.Option("--format", help=cli_text("journal.help.format")),
        ] = None,
        output: Annotated[
            Path | None, typer.Option("--output", "-o", help=cli_text("journal.help.output"))
        ] = None,
        data_dir: DataDir = None,
    ) -> None:
        from bridge.journal import access

        chosen = form or (output and _ENDINGS.get(output.suffix.lower(), "jsonl"))
        with open_journal(data_dir) as journal:
            wanted = access.find_table(journal, table).id if table else None
            if chosen:
                with _destination(output) as stream:
                    _export(_entries(journal, wanted, last), chosen, stream)
            else:
                _list(_entries(journal, wanted, last or _SHOWN))

    @app.command(help=cli_text("journal.help.replay"))
    def replay(
        number: Annotated[int | None, typer.Argument(help=cli_text("journal.help.number"))] = None,
        table: Annotated[str | None, typer.Option(help=cli_text("journal.help.table"))] = None,
        scenario: Annotated[
            Path | None, typer.Option(help=cli_text("journal.help.scenario"))
        ] = None,
        fight: Annotated[
            bool, typer.Option("--fight", help=cli_text("journal.help.fight"))
        ] = False,
        data_dir: DataDir = None,
    ) -> None:
        from bridge.journal import access, history

        if fight and not scenario:
            sys.exit(cli_text("journal.needs_scenario"))
        with open_journal(data_dir) as journal:
            wanted = access.find_table(journal, table).id if table and number is None else None
            record = None if number is None else history.by_number(journal, number)
            if number is not None and record is None:
                sys.exit(cli_text("journal.no_number", number=number))
            if scenario and (fight or record is None):
                _write_fight(journal, record, wanted, scenario)
                return
            if record:
                _show(journal, record, scenario)
            records = [record] if record else history.listed(journal, wanted, on_damage=_skipped)
            alike = _compare(journal, records)
        raise typer.Exit(0 if alike else 1)


@contextmanager
def _destination(file: Path | None) -> Iterator[TextIO]:
    """Opens a new file and says so once it is written, or with no file, standard output."""
    if file is None:
        if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
            sys.stdout.reconfigure(newline="")
        yield sys.stdout
        return
    with new_file(file) as stream:
        yield stream
    print(cli_text("journal.written", path=file))


def _skipped(damage: "DamagedEntry") -> None:
    print(cli_text("journal.skipped", number=damage.number), file=sys.stderr)


def _entries(
    journal: "Connection", table: str | None, last: int | None
) -> Iterator[dict[str, Any]]:
    from bridge.cli.output import journal as journal_output
    from bridge.journal import history, revisions

    for listed in history.listed(journal, table, last, on_damage=_skipped):
        try:
            record, standing = revisions.as_it_stands(journal, listed)
        except history.DamagedEntry as damage:
            _skipped(damage)
        else:
            yield journal_output.entry(record, language(), standing)


def _export(entries: Iterable[dict[str, Any]], form: str, stream: TextIO) -> None:
    from bridge.cli.output import journal as journal_output

    if form == "csv":
        journal_output.write_csv(entries, stream, language())
    else:
        journal_output.write_jsonl(entries, stream)


def _list(entries: Iterable[dict[str, Any]]) -> None:
    from bridge.cli.output import journal as journal_output

    rows = []
    for entry in entries:
        story = f"{entry['title']}. {entry['result']}" if entry["result"] else entry["title"]
        state = cli_text(f"journal.state.{entry['state']}")
        when = journal_output.local_time(datetime.fromisoformat(entry["time"]).timestamp())
        rows.append([str(entry["number"]), when, entry["table"], state, story])
    if not rows:
        print(cli_text("journal.empty"))
        return
    columns = ("number", "time", "table", "state", "what")
    journal_output.print_columns([cli_text(f"journal.column.{name}") for name in columns], rows)


def _show(journal: "Connection", record: "Record", scenario: Path | None) -> None:
    from rich.console import Console

    from bridge.actions.replies import gm_card
    from bridge.cli.output.cards import draw_card
    from bridge.tools.replay import Replay

    Console().print(draw_card(gm_card(record)))
    if scenario:
        with _destination(scenario) as stream:
            stream.write(Replay(journal, record).scenario(language()))


def _write_fight(
    journal: "Connection", record: "Record | None", table: str | None, file: Path
) -> None:
    """Writes the fight that `record` is part of or, with no record, the latest fight."""
    from bridge.tools.fight import fight_scenario, latest

    record = record or latest(journal, table)
    if not (written := record and fight_scenario(journal, record)):
        sys.exit(cli_text("journal.no_fight"))
    with _destination(file) as stream:
        stream.write(written)


def _compare(journal: "Connection", records: "Iterable[Record]") -> bool:
    """Resolves each record again, prints what differs, and says whether all came out alike."""
    from bridge.cli.output.screen import shown
    from bridge.tools.replay import Replay
    from rules.engine.registry import rulesets

    count = different = 0
    for record in records:
        count += 1
        if differences := Replay(journal, record).differences(language()):
            different += 1
            ruleset = rulesets().get(record.inputs.settings.ruleset)
            versions = {"then": record.inputs.version, "now": ruleset.version if ruleset else "-"}
            print(cli_text("journal.differs", number=record.number, **versions))
            print(*(f"  {shown(line).plain}" for line in differences), sep="\n")
    print(cli_text("journal.compared", count=count, different=different))
    return not different
