"""`sidearm pair` and `sidearm tables`: who may use the bridge. Both work while it runs."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from bridge.cli.data_folder import DataDir, open_journal
from bridge.i18n.console import cli_text


def register(app: typer.Typer) -> None:
    @app.command(help=cli_text("tables.help.pair"))
    def pair(
        table: Annotated[str | None, typer.Option(help=cli_text("tables.help.table"))] = None,
        new: Annotated[bool, typer.Option("--new", help=cli_text("tables.help.new"))] = False,
        data_dir: DataDir = None,
    ) -> None:
        from bridge import limits
        from bridge.journal import access

        if table and new:
            sys.exit(cli_text("tables.table_or_new"))
        with open_journal(data_dir) as journal:
            opens = access.find_table(journal, table).id if table else None
            code = access.issue_code(journal, access.new_table_id() if new else opens)
        print(cli_text("tables.code", code=code, minutes=limits.CODE_SECONDS // 60))

    group = typer.Typer(help=cli_text("tables.help"))
    app.add_typer(group, name="tables")

    @group.callback(invoke_without_command=True)
    def tables(
        context: typer.Context,
        as_json: Annotated[bool, typer.Option("--json", help=cli_text("tables.help.json"))] = False,
        data_dir: DataDir = None,
    ) -> None:
        context.obj = data_dir
        if context.invoked_subcommand is None:
            _list(data_dir, as_json)

    @group.command(help=cli_text("tables.help.revoke"))
    def revoke(
        context: typer.Context,
        table: Annotated[str, typer.Argument(help=cli_text("tables.help.which"))],
        data_dir: DataDir = None,
    ) -> None:
        from bridge.journal import access

        with open_journal(data_dir or context.obj) as journal:
            found = access.find_table(journal, table)
            count = access.revoke(journal, found.id)
        print(cli_text("tables.revoked", table=found.id, count=count))


def _list(data_dir: Path | None, as_json: bool) -> None:
    from bridge.cli.output.journal import local_time, print_columns, utc_time
    from bridge.journal import access

    with open_journal(data_dir) as journal:
        entries = access.tables(journal)
    if as_json:
        print(json.dumps([asdict(e) | {"created": utc_time(e.created)} for e in entries], indent=2))
        return
    print_columns(
        [
            cli_text(f"tables.column.{name}")
            for name in ("id", "title", "world", "since", "browsers")
        ],
        [
            [
                entry.id,
                cli_text("tables.practice") if entry.id == access.PRACTICE else entry.title,
                entry.world or "",
                local_time(entry.created),
                str(entry.browsers),
            ]
            for entry in entries
        ],
    )
