"""The `--data-dir` option, and the journal that it leads to."""

from contextlib import AbstractContextManager
from pathlib import Path
from sqlite3 import Connection
from typing import Annotated

import typer

from bridge.i18n.console import cli_text

DataDir = Annotated[Path | None, typer.Option(help=cli_text("serve.help.data_dir"))]


def open_journal(data_dir: Path | None) -> AbstractContextManager[Connection]:
    """Opens the journal in `data_dir`, or else in the folder that the settings name."""
    from bridge import config
    from bridge.journal import database

    return database.visit(config.load(data_dir=data_dir).data_dir)
