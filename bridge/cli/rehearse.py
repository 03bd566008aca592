"""`sidearm rehearse`: fights a scenario's opening scene many times."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bridge.i18n.console import cli_text


class Tactics(StrEnum):
    ODDS = "odds"
    STAND = "stand"


def _help(name: str) -> str:
    return cli_text(f"rehearsal.help.{name}")


def register(app: typer.Typer) -> None:
    @app.command(help=_help("command"))
    def rehearse(
        file: Annotated[Path, typer.Argument(help=_help("file"), readable=False)],
        fights: Annotated[int, typer.Option(help=_help("fights"), min=1, max=1_000_000)] = 500,
        seed: Annotated[str | None, typer.Option(help=_help("seed"))] = None,
        tactics: Annotated[Tactics, typer.Option(help=_help("tactics"))] = Tactics.ODDS,
        rounds: Annotated[int, typer.Option(help=_help("rounds"), min=1, max=100)] = 20,
        cores: Annotated[int | None, typer.Option(help=_help("cores"), min=1, max=256)] = None,
        save: Annotated[Path | None, typer.Option(help=_help("save"))] = None,
        as_json: Annotated[bool, typer.Option("--json", help=_help("json"))] = False,
    ) -> None:
        from bridge.cli.output.rehearsal import print_figures, progress_bar
        from bridge.tools.rehearse import first_fight, rehearsed, setup_of

        if save and save.exists():
            sys.exit(cli_text("journal.exists", path=save))
        setup = setup_of(file, seed, tactics.value, rounds)
        with progress_bar(fights) as show:
            figures = rehearsed(setup, fights, cores, show)
        if save:
            save.write_text(first_fight(setup), encoding="utf-8")
        if as_json:
            print(figures.model_dump_json())
        else:
            print_figures(figures, rounds)
