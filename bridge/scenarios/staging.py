"""Sets a scenario up: its opening snapshot, its settings and its steps, all checked."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bridge.armory.reading import check_status
from bridge.armory.schema import gear_schemas
from bridge.scenarios.format import VERSION, GridTable, ScenarioTable, Table, split
from bridge.scenarios.guns import with_gun_states
from bridge.scenarios.riders import with_riders
from bridge.scenarios.steps import ParsedStep, read_steps
from bridge.scenarios.tokens import read_token
from bridge.scenarios.walls import read_walls
from rules import Armory, Clock, Grid, SeededDice, SetStatus, Settings, Snapshot, apply
from rules.core.errors import RulesError, errors_in, unknown, validated
from rules.core.text import text
from rules.engine.looking import look_at
from rules.engine.registry import AnyRuleset, find_ruleset


@dataclass(frozen=True)
class Scenario:
    title: str
    #: The scene before the first step.
    snapshot: Snapshot
    settings: Settings
    seed: str
    steps: tuple[ParsedStep, ...]
    #: The file gives its own turn order, in a `clock` table.
    has_tracker: bool = False

    def dice(self, step: int) -> SeededDice:
        """Gives the dice of a step that lists no faces."""
        return SeededDice(f"{self.seed}/{step}".encode())


def build_scenario(file: Mapping[str, Any]) -> Scenario:
    """Checks the contents of a scenario file, and sets its opening scene up."""
    _refuse_other_files(file)
    if type(version := file.get("version")) is int and version > VERSION:
        raise RulesError(text("scenario.error.newer", known=VERSION))
    top, _ = split(ScenarioTable, file, ())
    ruleset = find_ruleset(top.ruleset.strip().lower())
    with errors_in("settings"):
        validated(ruleset.settings, top.settings)
    armory = _armory(ruleset, top)
    indexes = ruleset.gear(armory)
    tokens = []
    for token, table in top.tokens.items():
        with errors_in(text("scenario.token", name=token[:80])):
            tokens.append(read_token(ruleset, token, table, *indexes))
    steps = read_steps(ruleset, top.tokens, top.steps)
    walls, doors, wear = read_walls(top.walls)
    with errors_in("grid"):
        grid = validated(GridTable, top.grid)
    snapshot = Snapshot(
        scene="scenario",
        grid=Grid(kind=grid.kind, diagonals=grid.diagonals, distance=grid.square or ruleset.square),
        tokens=tuple(tokens),
        bounds=top.bounds,
        walls=walls,
        doors=doors,
        wear=wear,
        clock=_clock(top, steps[0].step.by if steps else None),
        facts=top.facts,
    )
    settings = Settings(ruleset=ruleset.id, options=top.settings, armory=armory)
    for who in look_at(snapshot, settings).fighters.values():
        with errors_in(text("scenario.token", name=who.id[:80])):
            ruleset.stat_line(who)  # One that makes no sense raises.
    snapshot = with_gun_states(snapshot, settings, top.tokens)
    snapshot = with_riders(snapshot, settings, top.tokens)
    snapshot = _with_wounds(snapshot, settings, top.tokens)
    return Scenario(top.title, snapshot, settings, top.seed, steps, isinstance(top.clock, dict))


def _refuse_other_files(file: Mapping[str, Any]) -> None:
    """Says what a file of another kind is, where its first unknown key would only puzzle."""
    if "ruleset" in file or isinstance(file.get("tokens"), dict):
        return
    if "resolution" in file:
        raise RulesError(text("scenario.error.battle_map"))
    if {"width", "height", "walls"} <= file.keys():
        raise RulesError(text("scenario.error.foundry_scene"))
    raise RulesError(text("scenario.error.other_file"))


def _armory(ruleset: AnyRuleset, top: ScenarioTable) -> Armory:
    """Reads the homebrew, with values as in an armory file: `4K6`, `40 ft`, `tak`."""
    sections = validated(Armory, {"weapons": top.weapons, "ammo": top.ammo}).model_dump()
    for section, schema in gear_schemas(ruleset).items():
        for gear, entry in sections[section].items():
            for key, value in entry.items():
                if key not in schema.model.model_fields:
                    with errors_in(gear):
                        raise unknown(text("core.what.key"), key, [*schema.keys, "name"])
                if key in schema.keys and isinstance(value, str):
                    with errors_in(f"{gear}.{key}"):
                        entry[key] = schema.read(key, value)
            try:
                accepted = validated(schema.model, entry)
            except RulesError as error:
                key = "" if "name" in error.text.values else schema.at_fault(entry, error)
                with errors_in(f"{gear}.{key}" if key else gear):
                    raise
            with errors_in(f"{gear}.status"):
                check_status(ruleset, getattr(accepted, "status", None))
    return Armory.model_validate(sections)


def _with_wounds(snapshot: Snapshot, settings: Settings, tokens: Mapping[str, Table]) -> Snapshot:
    """Gives a token that lists hit points but no statuses those that its wounds imply."""
    fight = look_at(snapshot, settings)
    for token, table in tokens.items():
        if "hp" in table and "statuses" not in table:
            fight.ruleset.reassess(fight, fight.fighters[token])
    return apply(snapshot, (e for e in fight.ledger.effects() if isinstance(e, SetStatus)))


def _clock(top: ScenarioTable, first: str | None) -> Clock | None:
    """Reads the clock. By default everyone is in combat, and it is the turn of `first`."""
    if top.clock is False:
        return None
    order = list(top.tokens)
    opening = {"combat": "scenario", "round": 1, "turn": 0, "order": order}
    if top.clock is True:
        first = first or order[0]
        return validated(Clock, opening | {"turn": order.index(first), "begun": {first: 1}})
    with errors_in("clock"):
        return validated(Clock, opening | top.clock)
