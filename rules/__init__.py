"""Sidearm's rules. docs/reference/python.md describes the public names."""

from rules.core.armory import Armory
from rules.core.attacks import Attack, Victim
from rules.core.dice import Dice, SeededDice
from rules.core.errors import RulesError
from rules.core.geometry.grid import Grid
from rules.core.geometry.walls import Walls
from rules.core.outcome.questions import Rulings
from rules.core.outcome.results import Outcome, Questions, Refusal
from rules.core.scene.clock import Clock
from rules.core.scene.effects import (
    ChangeResource,
    MoveToken,
    PlaceArea,
    SetGun,
    SetStatus,
    SetWall,
    StoreFact,
)
from rules.core.scene.snapshot import Action, Gun, Settings, Snapshot, Token
from rules.core.slots import apply
from rules.core.text import Text
from rules.engine.next_turn import next_turn
from rules.engine.preview.choices import Preview, preview
from rules.engine.render import render
from rules.engine.resolve import resolve
from rules.engine.undo import Conflict, undo

__all__ = [
    "Action",
    "Armory",
    "Attack",
    "ChangeResource",
    "Clock",
    "Conflict",
    "Dice",
    "Grid",
    "Gun",
    "MoveToken",
    "Outcome",
    "PlaceArea",
    "Preview",
    "Questions",
    "Refusal",
    "RulesError",
    "Rulings",
    "SeededDice",
    "SetGun",
    "SetStatus",
    "SetWall",
    "Settings",
    "Snapshot",
    "StoreFact",
    "Text",
    "Token",
    "Victim",
    "Walls",
    "apply",
    "next_turn",
    "preview",
    "render",
    "resolve",
    "undo",
]
