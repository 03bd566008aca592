"""`sidearm play`: runs scenario files."""

import json
from pathlib import Path
from typing import Annotated

import typer

from bridge.i18n.console import cli_text, language


def register(app: typer.Typer) -> None:
    @app.command(help=cli_text("scenario.help.play"))
    def play(
        files: Annotated[
            list[Path], typer.Argument(help=cli_text("scenario.help.files"), readable=False)
        ],
        as_json: Annotated[
            bool, typer.Option("--json", help=cli_text("scenario.help.json"))
        ] = False,
        players: Annotated[
            bool, typer.Option("--players", help=cli_text("scenario.help.players"))
        ] = False,
    ) -> None:
        played = [
            _print_json(file) if as_json else _print_cards(file, not players) for file in files
        ]
        if not all(played):
            raise typer.Exit(1)


def _print_json(file: Path) -> bool:
    from bridge.i18n.render import render
    from bridge.scenarios import play, read_scenario, report
    from rules.core.errors import RulesError

    try:
        line = report(play(read_scenario(file)))
    except RulesError as error:
        line = {"error": render(error.text, language())}
    print(json.dumps(line))
    return "error" not in line


def _print_cards(file: Path, gm: bool) -> bool:
    from bridge.cli.output.screen import open_console, shown
    from bridge.cli.output.story import print_story
    from bridge.scenarios import read_scenario
    from rules.core.errors import RulesError

    console = open_console()
    try:
        scenario = read_scenario(file)
        console.print(shown(scenario.title or file.name, "bold"))
        print_story(console, scenario, gm)
    except RulesError as error:
        line = shown(f"{file}: ", "red") + shown(error.text)
        open_console(stderr=True).print(line, soft_wrap=True)
        return False
    return True
