"""`sidearm rehearse`: fights a scenario's opening scene many times."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Literal

import typer

from bridge.cli.new_file import new_file
from bridge.i18n.console import cli_text


def _help(name: str) -> str:
    return cli_text(f"rehearsal.help.{name}")


def register(app: typer.Typer) -> None:
    @app.command(help=_help("command"))
    def rehearse(
        file: Annotated[Path, typer.Argument(help=_help("file"), readable=False)],
        fights: Annotated[int, typer.Option(help=_help("fights"), min=1, max=1_000_000)] = 500,
        seed: Annotated[str | None, typer.Option(help=_help("seed"))] = None,
        tactics: Annotated[Literal["odds", "stand"], typer.Option(help=_help("tactics"))] = "odds",
        rounds: Annotated[int, typer.Option(help=_help("rounds"), min=1, max=100)] = 20,
        cores: Annotated[int | None, typer.Option(help=_help("cores"), min=1, max=256)] = None,
        save: Annotated[Path | None, typer.Option(help=_help("save"))] = None,
        as_json: Annotated[bool, typer.Option("--json", help=_help("json"))] = False,
    ) -> None:
        from bridge.cli.output.rehearsal import print_figures, progress_bar
        from bridge.tools.rehearse import first_fight, rehearsed, setup_of

        setup = setup_of(file, seed, tactics, rounds)
        with new_file(save) if save else nullcontext() as saved, progress_bar(fights) as show:
            figures = rehearsed(setup, fights, cores, show)
            if saved:
                saved.write(first_fight(setup))
        if as_json:
            print(figures.model_dump_json())
        else:
            print_figures(figures, rounds)
