"""Writes a shot from a real table out as a scenario that plays to the same result."""

from collections.abc import Mapping
from typing import Any

import tomli_w

from bridge.scenarios.dice import WatchedDice
from bridge.scenarios.format import VERSION, Table
from bridge.scenarios.riders import without_riders
from bridge.scenarios.squares import TO_SQUARE, converted, plain, replies_to_squares, shift_options
from bridge.scenarios.tokens import write_token
from bridge.scenarios.walls import write_walls
from rules import Action, Dice, Outcome, Rulings, Settings, Snapshot, Token, resolve
from rules.core.areas import Area
from rules.core.outcome.questions import Given
from rules.core.resolution.overrides import unused_calls
from rules.core.sheet import LEAVE_OUT
from rules.engine.registry import find_ruleset


def record(
    snapshot: Snapshot,
    action: Action,
    settings: Settings,
    dice: Dice,
    rulings: Rulings,
    title: str = "",
) -> Table:
    """Writes one action as a scenario. It lists the faces rolled, never a seed."""
    steps = [step_table(snapshot, action, settings, dice, rulings)]
    return dict(tidy(opening_tables(snapshot, settings, rulings.answers, title) | {"steps": steps}))


def record_scene(snapshot: Snapshot, settings: Settings, title: str = "") -> Table:
    """Writes a scenario with no steps. People edit it, so blank numbers are left out."""
    file = opening_tables(snapshot, settings, {}, title)
    fields = find_ruleset(settings.ruleset).fighter.sheet()
    needed = [
        key for key, field in fields.items() if field.default is None and field.blank is not None
    ]
    for table in file["tokens"].values():
        table["missing"] = [key for key in needed if table.get(key) is None] or None
        for key, field in fields.items():
            if key != "hp" and table.get(key) == field.blank:
                table.pop(key, None)
    return dict(tidy(file))


def _meters(snapshot: Snapshot, answers: Mapping[str, Given]) -> float:
    """Gives the length of the grid's unit, in meters."""
    return snapshot.grid.unit_in_meters(answers.get("unit")) or 1


def opening_tables(
    snapshot: Snapshot, settings: Settings, answers: Mapping[str, Given], title: str
) -> Table:
    """Writes the scene that a file starts with, in which riders have the key `inside`."""
    scene, vehicles = without_riders(snapshot, settings)
    file = scene_tables(scene, settings, answers, title)
    for rider, vehicle in vehicles.items():
        file["tokens"][rider]["inside"] = vehicle
    return file


def scene_tables(
    snapshot: Snapshot, settings: Settings, answers: Mapping[str, Given], title: str
) -> Table:
    ruleset, grid = find_ruleset(settings.ruleset), snapshot.grid
    armory, meters = ruleset.gear(settings.armory), _meters(snapshot, answers)
    tokens = {
        token.id: write_token(ruleset, _completed(token, answers, meters), *armory)
        for token in snapshot.tokens
    }
    optional = {
        "title": title,
        "settings": settings.options,
        "weapons": settings.armory.weapons,
        "ammo": settings.armory.ammo,
        "bounds": snapshot.bounds,
        "walls": write_walls(snapshot, meters),
        "facts": _facts_in_meters(snapshot.facts, meters),
    }
    return {
        "version": VERSION,
        "ruleset": settings.ruleset,
        **{key: value for key, value in optional.items() if value},
        "grid": {"kind": grid.kind, "diagonals": grid.diagonals, "square": grid.distance * meters},
        "clock": snapshot.clock.model_dump() if snapshot.clock else False,
        "tokens": tokens,
    }


def to_toml(file: Mapping[str, Any]) -> str:
    return tomli_w.dumps(file)


def _completed(token: Token, answers: Mapping[str, Given], meters: float) -> Token:
    """Adds the numbers that the GM supplied to a token, and puts its heights in meters."""
    start = f"sheet:{token.id}:"
    given = {key.removeprefix(start): a for key, a in answers.items() if key.startswith(start)}
    sheet = given | token.sheet
    scenery = token.scenery or LEAVE_OUT in sheet.values()
    facts = token.facts and _facts_in_meters(token.facts, meters)
    return token.but(sheet=sheet, scenery=scenery, elevation=token.elevation * meters, facts=facts)


def step_table(
    snapshot: Snapshot, action: Action, settings: Settings, dice: Dice, rulings: Rulings
) -> Table:
    result = resolve(snapshot, action, settings, watched := WatchedDice(dice), rulings)
    unused = unused_calls(rulings.calls, result.levers) if isinstance(result, Outcome) else []
    calls = {key: call for key, call in rulings.calls.items() if key not in unused}
    answers = {
        key: answer
        for key, answer in rulings.answers.items()
        if key != "unit" and not key.startswith("sheet:")
    }
    mover = next((t for t in snapshot.tokens if t.id == action.by and action.do == "move"), None)
    meters = _meters(snapshot, rulings.answers)
    options = converted(
        action.options, "height", lambda h: h * meters if isinstance(h, int | float) else h
    )
    return {
        "id": action.id,
        "by": None if action.do == "turn" else action.by,  # The clock has moved already.
        "do": action.do,
        "from_player": action.from_player or None,
        "held": action.held or None,
        "to": (mover.x, mover.y) if mover else None,
        **shift_options(options, TO_SQUARE),
        "dice": watched.script,
        "answers": replies_to_squares(answers),
        "calls": replies_to_squares(calls),
    }


def _facts_in_meters(facts: Mapping[str, str], meters: float) -> dict[str, str]:
    """Puts the height of each area among `facts` in meters."""
    scaled = dict(facts)
    for key, stored in facts.items():
        is_area = key.startswith((f"{Area.kind}:", f"kept:{Area.kind}-"))
        if is_area and (height := (area := Area.decode(stored)).shape.elevation):
            shape = area.shape.but(elevation=height * meters)
            scaled[key] = area.but(shape=shape).encode()
    return scaled


def tidy(value: Any) -> Any:
    """Drops nulls, which TOML cannot hold, and writes 3.0 as 3."""
    if isinstance(value, Mapping):
        return {key: tidy(part) for key, part in value.items() if part is not None}
    if isinstance(value, list | tuple):
        return [tidy(part) for part in value]
    return plain(value) if isinstance(value, float) else value
