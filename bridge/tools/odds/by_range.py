"""Previews each weapon's ordinary shot at several distances, on open ground."""

from collections.abc import Sequence
from dataclasses import dataclass

from bridge.scenarios import Scenario, build_scenario
from rules import RulesError, Settings, Text, Token, preview
from rules.core.text import text
from rules.engine.preview.choices import Prospect
from rules.engine.preview.open_ground import shot_on_open_ground
from rules.engine.registry import find_ruleset

#: The columns, in the game's own squares.
SQUARES = (4, 8, 16, 32, 64)


@dataclass(frozen=True)
class WeaponRow:
    weapon: Text
    #: By distance. None for a weapon with no mode.
    shots: list[Prospect | None]


def typical(ruleset: str) -> Scenario:
    """Stages the ruleset's middling shooter and target, for when no scenario is given."""
    if not (sheets := find_ruleset(ruleset).typical):
        raise RulesError(text("terminal.odds.needs_file"))
    shooter, target = sheets
    tokens = {"shooter": {"side": "crew", **shooter}, "target": {"at": [4, 0], **target}}
    return build_scenario({"ruleset": ruleset, "tokens": tokens})


def distances(settings: Settings) -> list[float]:
    return [squares * find_ruleset(settings.ruleset).square for squares in SQUARES]


def by_range(
    settings: Settings, shooter: Token, target: Token, weapons: Sequence[str]
) -> list[WeaponRow]:
    rows = [_row(settings, shooter, target, weapon) for weapon in weapons]
    # A blade reaches none of the distances, so it is left out from among weapons that do.
    return [row for row in rows if not all(one and one.refusal for one in row.shots)] or rows


def _row(settings: Settings, shooter: Token, target: Token, weapon: str) -> WeaponRow:
    # It carries only this weapon, since a preview also plans what each other one offers.
    armed, square = shooter.but(weapons=(weapon,)), find_ruleset(settings.ruleset).square
    shots = (shot_on_open_ground(armed, target, weapon, squares, square) for squares in SQUARES)
    found = [preview(scene, shot, settings) for scene, shot in shots]
    ordinary = [each.modes[0].prospect if each.modes else None for each in found]
    return WeaponRow(found[0].weapons[0].label, ordinary)
