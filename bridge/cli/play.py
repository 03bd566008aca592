"""`sidearm play`: runs scenario files."""

import json
from pathlib import Path

import typer

from bridge import scenarios
from bridge.cli.options import argument, flag
from bridge.cli.output.cards import draw_card, draw_refusal
from bridge.cli.output.scene import draw_scene
from bridge.cli.output.screen import open_console, say, shown
from bridge.i18n.render import in_words
from bridge.secrets.audience import Audience
from rules import Refusal, RulesError
from rules.core.text import text, token_name


def play(
    files: list[Path] = argument("scenario.help.files", readable=False),
    as_json: bool = flag("scenario.help.json", "--json"),
    players: bool = flag("scenario.help.players", "--players"),
) -> None:
    played = [_print_json(file) if as_json else _print_cards(file, not players) for file in files]
    if not all(played):
        raise typer.Exit(1)


def _print_json(file: Path) -> bool:
    try:
        line = scenarios.report(scenarios.play(scenarios.read_scenario(file)))
    except RulesError as error:
        line = {"error": in_words(error.text)}
    print(json.dumps(line))
    return "error" not in line


def _print_cards(file: Path, gm: bool) -> bool:
    try:
        scenario = scenarios.read_scenario(file)
        say(scenario.title or file.name, "bold")
        playthrough = scenarios.Playthrough(scenario)
        for played in playthrough.remaining():
            _print_step(played, Audience(played.before, gm=gm))
        open_console().print(draw_scene(playthrough.snapshot, scenario.settings.ruleset, gm))
    except RulesError as error:
        line = shown(f"{file}: ", "red") + shown(error.text)
        open_console(stderr=True).print(line, soft_wrap=True)
        return False
    return True


def _print_step(played: scenarios.Played, audience: Audience) -> None:
    clock, result = played.before.clock, played.result
    if played.action.do == "turn" and clock and clock.active:
        turn = text("terminal.turn", round=clock.round, who=token_name(clock.active))
        say(audience.text(turn), "dim")
    if isinstance(result, Refusal):
        open_console().print(draw_refusal(result.rule, audience.text(result.text)))
    elif (card := audience.result_card(result)).lines:
        open_console().print(draw_card(card))
