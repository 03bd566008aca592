"""Prints a scenario as it plays, a card for each step."""

from rich.console import Console

from bridge.cli.output.cards import draw_card, draw_refusal
from bridge.cli.output.scene import draw_scene
from bridge.cli.output.screen import shown
from bridge.scenarios import Played, Playthrough, Scenario
from bridge.secrets.audience import Audience
from rules.core.outcome.results import Refusal
from rules.core.text import text, token_name


def print_story(console: Console, scenario: Scenario, gm: bool) -> None:
    playthrough = Playthrough(scenario)
    for played in playthrough.remaining():
        _print_step(console, played, Audience(played.before, gm=gm))
    console.print(draw_scene(playthrough.snapshot, scenario.settings.ruleset, gm))


def _print_step(console: Console, played: Played, audience: Audience) -> None:
    clock, result = played.before.clock, played.result
    if played.action.do == "turn" and clock and clock.active:
        turn = text("terminal.turn", round=clock.round, who=token_name(clock.active))
        console.print(shown(audience.text(turn), "dim"))
    if isinstance(result, Refusal):
        console.print(draw_refusal(result.rule, audience.text(result.text)))
    elif (card := audience.result_card(result)).lines:
        console.print(draw_card(card))
