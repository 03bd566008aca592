"""The two pages of `sidearm odds`."""

from collections.abc import Sequence

from rich.console import Console

from bridge.cli.output.odds import draw_modes, draw_ranges
from bridge.cli.output.screen import open_console, shown
from bridge.scenarios import Scenario
from bridge.secrets.audience import Audience
from bridge.tools.odds.by_range import as_carried, by_range, distances, typical
from bridge.tools.odds.next_shot import next_shot
from rules.core.errors import RulesError, validated
from rules.core.scene.snapshot import Settings, Token
from rules.core.text import Text, literal, text, token_name
from rules.engine.preview.choices import preview
from rules.engine.registry import find_ruleset


def print_next_shot(scenario: Scenario, step: int | None) -> None:
    shot, settings, console = next_shot(scenario, step), scenario.settings, open_console()
    shooter, options, audience = shot.shooter, shot.action.options, Audience(shot.snapshot, gm=True)
    ruleset, who = find_ruleset(settings.ruleset), audience.text(token_name(shooter.id))
    if not shooter.weapons:
        raise RulesError(text("terminal.odds.unarmed", who=who))
    # A preview accepts incomplete options, but a file's must be complete and valid.
    weapon = validated(ruleset.verbs["shoot"].options, {"weapon": shooter.weapons[0], **options})
    gear = as_carried(settings, shooter, weapon.model_dump()["weapon"])
    if gear.id not in shooter.weapons:
        raise RulesError(text("core.refuse.not_carried", who=who, gear=gear.label))
    modes = audience.preview(preview(shot.snapshot, shot.action, settings)).modes
    hit = [token for entry in modes for token in entry.prospect.targets[:1]]
    against = [audience.text(token_name(token)) for token in dict.fromkeys(hit)]
    heading = "terminal.odds.shot_at" if against else "terminal.odds.shot"
    console.print(shown(text(heading, who=who, weapon=gear.label, target=against), "bold"))
    for part in draw_modes(modes):
        console.print(part)
    target = next((token for token in shot.snapshot.tokens if token.id in hit[:1]), shot.target)
    if target and target is not shooter:
        names = text("terminal.odds.pair", who=who, target=audience.text(token_name(target.id)))
        _print_ranges(console, settings, shooter, target, shooter.weapons, names)


def print_armory(ruleset: str) -> None:
    scenario = typical(ruleset)
    shooter, target = scenario.snapshot.tokens
    pair = text(
        "terminal.odds.typical", who=_numbers(ruleset, shooter), target=_numbers(ruleset, target)
    )
    weapons = list(find_ruleset(ruleset).armory.weapons)
    _print_ranges(open_console(), scenario.settings, shooter, target, weapons, pair)


def _numbers(ruleset: str, token: Token) -> list[Text]:
    return [
        text("terminal.odds.field", field=field.label(ruleset), value=literal(str(value)))
        for key, field in find_ruleset(ruleset).fighter.sheet().items()
        if (value := token.sheet.get(key)) != field.blank
    ]


def _print_ranges(
    console: Console,
    settings: Settings,
    shooter: Token,
    target: Token,
    weapons: Sequence[str],
    pair: Text,
) -> None:
    console.print(shown(text("terminal.odds.by_range"), "bold"))
    console.print(shown(pair, "dim"))
    console.print(draw_ranges(distances(settings), by_range(settings, shooter, target, weapons)))
