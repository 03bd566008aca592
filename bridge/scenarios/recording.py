"""Writes a shot from a real table out as a scenario that plays to the same result."""

from collections.abc import Mapping
from typing import Any

import tomli_w

from bridge.scenarios.dice import WatchedDice
from bridge.scenarios.format import VERSION, Table
from bridge.scenarios.squares import TO_SQUARE, converted, plain, shift_options, shift_replies
from bridge.scenarios.tokens import write_token
from bridge.scenarios.walls import write_walls
from rules.core.areas import Area
from rules.core.dice import Dice
from rules.core.geometry import units
from rules.core.outcome.questions import Given, Rulings
from rules.core.outcome.results import Outcome
from rules.core.scene.snapshot import Action, Settings, Snapshot, Token
from rules.core.sheet import LEAVE_OUT
from rules.engine.registry import find_ruleset
from rules.engine.resolve import resolve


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
    return dict(tidy(scene_tables(snapshot, settings, rulings.answers, title) | {"steps": steps}))


def record_scene(snapshot: Snapshot, settings: Settings, title: str = "") -> Table:
    """Writes a scenario with no steps. People edit it, so blank numbers are left out."""
    file = scene_tables(snapshot, settings, {}, title)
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
    grid = snapshot.grid
    unit = units.recognize(grid.unit) or grid.unit_means or str(answers.get("unit"))
    return units.METERS_IN.get(unit, 1)


def scene_tables(
    snapshot: Snapshot, settings: Settings, answers: Mapping[str, Given], title: str
) -> Table:
    ruleset, grid = find_ruleset(settings.ruleset), snapshot.grid
    armory, meters = ruleset.gear(settings.armory), _meters(snapshot, answers)
    tokens = {
        token.id: write_token(ruleset, _in_meters(_answered(token, answers), meters), *armory)
        for token in snapshot.tokens
    }
    optional = {
        "title": title,
        "settings": settings.options,
        "weapons": settings.armory.weapons,
        "ammo": settings.armory.ammo,
        "bounds": snapshot.bounds,
        "walls": write_walls(snapshot, meters),
        "facts": {key: _fact_in_meters(key, fact, meters) for key, fact in snapshot.facts.items()},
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


def _answered(token: Token, answers: Mapping[str, Given]) -> Token:
    """Gives a token the numbers that the GM supplied. One that was left out becomes scenery."""
    start = f"sheet:{token.id}:"
    given = {key.removeprefix(start): a for key, a in answers.items() if key.startswith(start)}
    sheet = given | token.sheet
    scenery = token.scenery or LEAVE_OUT in sheet.values()
    return token.model_copy(update={"sheet": sheet, "scenery": scenery})


def _in_meters(token: Token, meters: float) -> Token:
    facts = {key: _fact_in_meters(key, fact, meters) for key, fact in (token.facts or {}).items()}
    return token.model_copy(
        update={"elevation": token.elevation * meters, "facts": token.facts and facts}
    )


def step_table(
    snapshot: Snapshot, action: Action, settings: Settings, dice: Dice, rulings: Rulings
) -> Table:
    result = resolve(snapshot, action, settings, watched := WatchedDice(dice), rulings)
    levers = {lever.key for lever in result.levers} if isinstance(result, Outcome) else None
    calls = {
        key: call
        for key, call in rulings.calls.items()
        if levers is None or key in levers or "waive:" in key
    }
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
        "answers": shift_replies(answers, TO_SQUARE) or None,
        "calls": shift_replies(calls, TO_SQUARE) or None,
    }


def _fact_in_meters(key: str, stored: str, meters: float) -> str:
    is_area = key.startswith((f"{Area.kind}:", f"kept:{Area.kind}-"))
    if not is_area or not (area := Area.decode(stored)).shape.elevation:
        return stored
    shape = area.shape.model_copy(update={"elevation": (area.shape.elevation or 0) * meters})
    return area.model_copy(update={"shape": shape}).encode()


def tidy(value: Any) -> Any:
    """Drops nulls, which TOML cannot hold, and writes 3.0 as 3."""
    if isinstance(value, Mapping):
        return {key: tidy(part) for key, part in value.items() if part is not None}
    if isinstance(value, list | tuple):
        return [tidy(part) for part in value]
    return plain(value) if isinstance(value, float) else value
