"""Writes a shot from a real table out as a scenario that plays to the same result."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import tomli_w

from bridge.scenarios.dice import WatchedDice
from bridge.scenarios.format import VERSION, Piece, Table
from bridge.scenarios.guns import write_guns
from bridge.scenarios.squares import TO_SQUARE, plain, shift_options, shift_replies
from bridge.scenarios.walls import write_walls
from rules.core.areas import Area
from rules.core.dice import Dice
from rules.core.geometry import units
from rules.core.outcome.questions import Given, Rulings
from rules.core.outcome.results import Outcome
from rules.core.scene.snapshot import Action, Settings, Snapshot, Token
from rules.core.sheet import LEAVE_OUT
from rules.engine.registry import AnyRuleset, find_ruleset
from rules.engine.resolve import resolve


def record(
    snapshot: Snapshot,
    action: Action,
    settings: Settings,
    dice: Dice,
    rulings: Rulings,
    title: str = "",
) -> Table:
    """The contents of a scenario file. It lists the faces rolled, never a seed."""
    steps = [step_table(snapshot, action, settings, dice, rulings)]
    return dict(tidy(scene_tables(snapshot, settings, rulings.answers, title) | {"steps": steps}))


def record_scene(snapshot: Snapshot, settings: Settings, title: str = "") -> Table:
    """Writes a scenario with no steps. People edit it, so blank numbers are left out."""
    file = scene_tables(snapshot, settings, {}, title)
    fields = find_ruleset(settings.ruleset).fighter.sheet()
    needed = [
        key for key, field in fields.items() if field.default is None and field.blank is not None
    ]
    for piece in file["tokens"].values():
        piece["missing"] = [key for key in needed if piece.get(key) is None] or None
        for key, field in fields.items():
            if key != "hp" and piece.get(key) == field.blank:
                piece.pop(key, None)
    return dict(tidy(file))


def _meters(snapshot: Snapshot, answers: Mapping[str, Given]) -> float:
    """The length of the grid's unit."""
    grid = snapshot.grid
    unit = units.recognize(grid.unit) or grid.unit_means or str(answers.get("unit"))
    return units.METERS_IN.get(unit, 1)


def scene_tables(
    snapshot: Snapshot, settings: Settings, answers: Mapping[str, Given], title: str
) -> Table:
    ruleset, grid, meters = (
        find_ruleset(settings.ruleset),
        snapshot.grid,
        _meters(snapshot, answers),
    )
    armory = ruleset.gear(settings.armory)
    tokens = {t.id: _token(ruleset, t, meters, answers) for t in snapshot.tokens}
    for piece in tokens.values():  # A sheet may still list what has left the armory.
        for key, index in zip(("weapons", "ammo"), armory, strict=True):
            if key in piece:
                piece[key] = [gear for gear in piece[key] if _type_of(gear) in index]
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


def _type_of(gear: str | Table) -> str:
    return gear if isinstance(gear, str) else str(gear["type"])


def to_toml(file: Mapping[str, Any]) -> str:
    return tomli_w.dumps(file)


def _token(ruleset: AnyRuleset, token: Token, meters: float, answers: Mapping[str, Given]) -> Table:
    square = token.width == token.height
    piece = {
        "at": (token.x, token.y),
        "span": token.width if square else (token.width, token.height),
        "elevation": token.elevation * meters,
        "flat_footed": "auto" if token.flat_footed is None else token.flat_footed,
    }
    shared = token.model_dump(include=set(Piece.model_fields))
    written = Piece.model_validate(shared | piece).model_dump(exclude_defaults=True)
    if token.facts:
        written["facts"] = {k: _fact_in_meters(k, fact, meters) for k, fact in token.facts.items()}
    if token.weapons:
        written["weapons"] = write_guns(token)
    written["statuses"] = token.statuses  # Even none: left out, they would follow from hit points.
    for key, field in ruleset.fighter.sheet().items():
        value = token.sheet.get(key, answers.get(f"sheet:{token.id}:{key}"))
        if value == LEAVE_OUT:
            written["scenery"] = True
        with suppress(TypeError, ValueError):  # A shot that was resolved never read such a value.
            written[key] = None if value is None else field.convert(value)
    return written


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
    step = {
        "id": action.id,
        "by": None if action.do == "turn" else action.by,  # The clock has moved already.
        "do": action.do,
        "from_player": action.from_player or None,
        "held": action.held or None,
        "to": (mover.x, mover.y) if mover else None,
        **shift_options(action.options, TO_SQUARE),
        "dice": watched.script,
        "answers": shift_replies(answers, TO_SQUARE) or None,
        "calls": shift_replies(calls, TO_SQUARE) or None,
    }
    return dict(_heights_in_meters(step, _meters(snapshot, rulings.answers)))


def _heights_in_meters(value: Any, meters: float) -> Any:
    """A step, with the `height` option of each of its shots converted."""
    if isinstance(value, list | tuple):
        return [_heights_in_meters(part, meters) for part in value]
    if not isinstance(value, dict):
        return value
    converted = {key: _heights_in_meters(part, meters) for key, part in value.items()}
    if isinstance(value.get("height"), int | float):
        converted["height"] = value["height"] * meters
    return converted


def _fact_in_meters(key: str, stored: str, meters: float) -> str:
    is_area = key.startswith((f"{Area.kind}:", f"kept:{Area.kind}-"))
    if not is_area or not (area := Area.decode(stored)).shape.elevation:
        return stored
    shape = area.shape.model_copy(update={"elevation": (area.shape.elevation or 0) * meters})
    return area.model_copy(update={"shape": shape}).encode()


def tidy(value: Any) -> Any:
    """Without nulls, which TOML cannot hold."""
    if isinstance(value, Mapping):
        return {key: tidy(part) for key, part in value.items() if part is not None}
    if isinstance(value, list | tuple):
        return [tidy(part) for part in value]
    return plain(value) if isinstance(value, float) else value
