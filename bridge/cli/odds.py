"""`sidearm odds`: exact odds of a scenario's next shot, and of weapons by range."""

import sys
from collections.abc import Sequence
from pathlib import Path

from bridge.cli.options import argument, option
from bridge.cli.output.odds import draw_modes, draw_ranges
from bridge.cli.output.screen import open_console, say
from bridge.i18n.console import cli_text
from bridge.scenarios import Scenario, read_scenario
from bridge.secrets.audience import Audience
from bridge.tools.odds.by_range import by_range, distances, typical
from bridge.tools.odds.next_shot import next_shot
from rules import RulesError, Settings, Text, Token, preview
from rules.core.errors import validated
from rules.core.text import literal, text, token_name
from rules.engine.looking import look_at
from rules.engine.registry import find_ruleset


def odds(
    file: Path | None = argument("terminal.help.file", None),
    step: int | None = option("terminal.help.step"),
    ruleset: str | None = option("terminal.help.ruleset"),
) -> None:
    if file and not ruleset:
        _print_next_shot(read_scenario(file), step)
    elif ruleset and not file and step is None:
        _print_armory(ruleset.lower())
    else:
        sys.exit(cli_text("terminal.odds.usage"))


def _print_next_shot(scenario: Scenario, step: int | None) -> None:
    scene, settings, action, shooter, aimed_at = next_shot(scenario, step)
    fight, gm = look_at(scene, settings), Audience(scene, gm=True)
    who = gm.text(token_name(shooter.id))
    carried = {weapon.id: weapon for weapon in fight.carried(fight.fighters[shooter.id])}
    if not carried:
        raise RulesError(text("terminal.odds.unarmed", who=who))
    # A preview accepts incomplete options, but a file's must be complete and valid.
    options = {"weapon": next(iter(carried)), **action.options}
    weapon = validated(fight.ruleset.verbs["shoot"].options, options).model_dump()["weapon"]
    if weapon not in carried:
        raise RulesError(text("core.refuse.not_carried", who=who, gear=fight.weapons[weapon].label))
    modes = gm.preview(preview(scene, action, settings)).modes
    hit = [token for entry in modes for token in entry.prospect.targets[:1]]
    against = [gm.text(token_name(token)) for token in dict.fromkeys(hit)]
    heading = "terminal.odds.shot_at" if against else "terminal.odds.shot"
    say(text(heading, who=who, weapon=carried[weapon].label, target=against), "bold")
    for part in draw_modes(modes):
        open_console().print(part)
    target = next((token for token in scene.tokens if token.id in hit[:1]), aimed_at)
    guns = [gun for gun in shooter.weapons if gun in carried]
    if guns and target and target is not shooter:
        names = text("terminal.odds.pair", who=who, target=gm.text(token_name(target.id)))
        _print_ranges(settings, shooter, target, guns, names)


def _print_armory(ruleset: str) -> None:
    scenario = typical(ruleset)
    shooter, target = scenario.snapshot.tokens
    who, whom = _numbers(ruleset, shooter), _numbers(ruleset, target)
    pair = text("terminal.odds.typical", who=who, target=whom)
    weapons = list(find_ruleset(ruleset).armory.weapons)
    _print_ranges(scenario.settings, shooter, target, weapons, pair)


def _numbers(ruleset: str, token: Token) -> list[Text]:
    return [
        text("terminal.odds.field", field=field.label(ruleset), value=literal(str(value)))
        for key, field in find_ruleset(ruleset).fighter.sheet().items()
        if (value := token.sheet.get(key)) != field.blank
    ]


def _print_ranges(
    settings: Settings, shooter: Token, target: Token, weapons: Sequence[str], pair: Text
) -> None:
    say(text("terminal.odds.by_range"), "bold")
    say(pair, "dim")
    rows = by_range(settings, shooter, target, weapons)
    open_console().print(draw_ranges(distances(settings), rows))
