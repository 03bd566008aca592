"""Previews each weapon's ordinary shot at several distances, on open ground."""

from collections.abc import Sequence
from dataclasses import dataclass

from bridge.scenarios import Scenario, build_scenario
from rules import Action, RulesError, Settings, Snapshot, Text, Token, preview
from rules.core.armory import Gear
from rules.core.text import text
from rules.engine.preview.choices import Prospect
from rules.engine.preview.open_ground import on_open_ground
from rules.engine.registry import find_ruleset

#: The columns, in the game's own squares.
SQUARES = (4, 8, 16, 32, 64)


@dataclass(frozen=True)
class Row:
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


def as_carried(settings: Settings, shooter: Token, weapon: str) -> Gear:
    """Looks `weapon` up among the shooter's own guns, or else in the armory."""
    index, _ = find_ruleset(settings.ruleset).gear(settings.armory)
    gun = shooter.carried().get(weapon)
    found: Gear = index.as_carried(weapon, gun.type, gun.name) if gun else index[weapon]
    return found


def by_range(
    settings: Settings, shooter: Token, target: Token, weapons: Sequence[str]
) -> list[Row]:
    rows = [_row(settings, shooter, target, weapon) for weapon in weapons]
    # A blade reaches none of the distances, so it is left out from among weapons that do.
    return [row for row in rows if not all(one and one.refusal for one in row.shots)] or rows


def _row(settings: Settings, shooter: Token, target: Token, weapon: str) -> Row:
    # It carries only this weapon, since a preview also plans what each other one offers.
    armed, square = shooter.but(weapons=(weapon,)), find_ruleset(settings.ruleset).square
    scenes = (on_open_ground(armed, target, squares, square) for squares in SQUARES)
    shots = [_ordinary_shot(scene, settings, weapon) for scene in scenes]
    return Row(as_carried(settings, armed, weapon).label, shots)


def _ordinary_shot(scene: Snapshot, settings: Settings, weapon: str) -> Prospect | None:
    shooter, target = scene.tokens
    options = {"weapon": weapon, "target": target.id}
    action = Action(id="odds", do="shoot", by=shooter.id, options=options)
    modes = preview(scene, action, settings).modes
    return modes[0].prospect if modes else None
