"""`sidearm pair` and `sidearm tables`: who may use the bridge. Both work while it runs."""

import json
import sys
from dataclasses import asdict
from pathlib import Path

import typer

from bridge import limits
from bridge.cli.options import DATA_DIR, argument, flag, open_journal, option
from bridge.cli.output.journal import local_time, print_columns, utc_time
from bridge.i18n.console import cli_text
from bridge.journal import access

tables = typer.Typer()


def pair(
    table: str | None = option("tables.help.table"),
    new: bool = flag("tables.help.new", "--new"),
    data_dir: Path | None = DATA_DIR,
) -> None:
    if table and new:
        sys.exit(cli_text("tables.table_or_new"))
    with open_journal(data_dir) as journal:
        opens = access.find_table(journal, table).id if table else None
        code = access.issue_code(journal, access.new_table_id() if new else opens)
    print(cli_text("tables.code", code=code, minutes=limits.CODE_SECONDS // 60))


@tables.callback(invoke_without_command=True)
def list_tables(
    context: typer.Context,
    as_json: bool = flag("tables.help.json", "--json"),
    data_dir: Path | None = DATA_DIR,
) -> None:
    context.obj = data_dir
    if context.invoked_subcommand:
        return
    with open_journal(data_dir) as journal:
        entries = access.tables(journal)
    if as_json:
        print(json.dumps([asdict(e) | {"created": utc_time(e.created)} for e in entries], indent=2))
    else:
        print_columns("tables", ("id", "title", "world", "since", "browsers"), map(_row, entries))


def _row(table: access.TableEntry) -> list[str]:
    title = cli_text("tables.practice") if table.id == access.PRACTICE else table.title
    return [table.id, title, table.world or "", local_time(table.created), str(table.browsers)]


@tables.command(help=cli_text("tables.help.revoke"))
def revoke(
    context: typer.Context,
    table: str = argument("tables.help.which"),
    data_dir: Path | None = DATA_DIR,
) -> None:
    with open_journal(data_dir or context.obj) as journal:
        found = access.find_table(journal, table)
        count = access.revoke(journal, found.id)
    print(cli_text("tables.revoked", table=found.id, count=count))
