"""`sidearm log`: lists or exports what the journal remembers."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from sqlite3 import Connection
from typing import Literal

from bridge.cli.new_file import announced_file
from bridge.cli.options import DATA_DIR, argument, open_journal, option
from bridge.cli.output.journal import (
    LogLine,
    entry,
    print_list,
    tell_skipped,
    write_csv,
    write_jsonl,
)
from bridge.journal import access, history, revisions

_SHOWN = 50


def log(
    table: str | None = argument("journal.help.table", None),
    last: int | None = option("journal.help.last", min=1),
    form: Literal["jsonl", "csv"] | None = option("journal.help.format", "--format"),
    output: Path | None = option("journal.help.output", "--output", "-o"),
    data_dir: Path | None = DATA_DIR,
) -> None:
    as_csv = form == "csv" if form else output and output.suffix.lower() == ".csv"
    write = write_csv if as_csv else write_jsonl
    with open_journal(data_dir) as journal:
        wanted = access.find_table(journal, table).id if table else None
        if output:
            with announced_file(output) as stream:
                write(_entries(journal, wanted, last), stream)
        elif form:
            if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
                sys.stdout.reconfigure(newline="")
            write(_entries(journal, wanted, last), sys.stdout)
        else:
            print_list(list(_entries(journal, wanted, last or _SHOWN)))


def _entries(journal: Connection, table: str | None, last: int | None) -> Iterator[LogLine]:
    for record in history.listed(journal, table, last, on_damage=tell_skipped):
        try:
            yield entry(*revisions.as_it_stands(journal, record))
        except history.DamagedEntry as damage:
            tell_skipped(damage.number)
