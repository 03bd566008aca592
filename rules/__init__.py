"""Sidearm's rules. The names in `__all__` are public; everything else is private."""

from rules.core.armory import Armory
from rules.core.dice import Dice, SeededDice
from rules.core.effects import apply
from rules.core.errors import RulesError
from rules.core.questions import Rulings
from rules.core.results import Outcome, Questions, Refusal
from rules.core.snapshot import Action, Settings, Snapshot
from rules.engine.preview import Preview, preview
from rules.engine.render import render
from rules.engine.resolve import resolve
from rules.engine.undo import Conflict, undo

__all__ = [
    "Action",
    "Armory",
    "Conflict",
    "Dice",
    "Outcome",
    "Preview",
    "Questions",
    "Refusal",
    "RulesError",
    "Rulings",
    "SeededDice",
    "Settings",
    "Snapshot",
    "apply",
    "preview",
    "render",
    "resolve",
    "undo",
]
