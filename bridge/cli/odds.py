"""`sidearm odds`: exact odds of a scenario's next shot, and of weapons by range."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from bridge.i18n.console import cli_text


def register(app: typer.Typer) -> None:
    @app.command(help=cli_text("terminal.help.odds"))
    def odds(
        file: Annotated[Path | None, typer.Argument(help=cli_text("terminal.help.file"))] = None,
        step: Annotated[int | None, typer.Option(help=cli_text("terminal.help.step"))] = None,
        ruleset: Annotated[str | None, typer.Option(help=cli_text("terminal.help.ruleset"))] = None,
    ) -> None:
        from bridge.cli.output.odds_pages import print_armory, print_next_shot
        from bridge.scenarios import read_scenario

        if file and not ruleset:
            print_next_shot(read_scenario(file), step)
        elif ruleset and not file and step is None:
            print_armory(ruleset.lower())
        else:
            sys.exit(cli_text("terminal.odds.usage"))
