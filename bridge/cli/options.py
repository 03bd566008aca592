"""Declares the commands' parameters, each by the key of its help."""

from contextlib import AbstractContextManager
from pathlib import Path
from sqlite3 import Connection
from typing import Any

import typer

from bridge import config
from bridge.i18n.console import cli_text
from bridge.journal import database


def argument(key: str, default: object = ..., **checks: Any) -> Any:
    return typer.Argument(default, help=cli_text(key), **checks)


def option(key: str, *names: str, default: object = None, **checks: Any) -> Any:
    return typer.Option(default, *names, help=cli_text(key), **checks)


def flag(key: str, name: str) -> Any:
    return option(key, name, default=False)


DATA_DIR = option("serve.help.data_dir")


def open_journal(data_dir: Path | None) -> AbstractContextManager[Connection]:
    """Opens the journal in `data_dir`, or else in the folder that the settings name."""
    return database.visit(config.load(data_dir=data_dir).data_dir)
