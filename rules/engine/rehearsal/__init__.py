"""Plays a scene to its end many times, by the real rules."""

from rules.core.scene.snapshot import Tactics
from rules.engine.rehearsal.difficulty import Difficulty
from rules.engine.rehearsal.kinds import Kind, kinds_of
from rules.engine.rehearsal.missing import missing_numbers, of_everyone
from rules.engine.rehearsal.rehearsal import Rehearsal, Setup
from rules.engine.rehearsal.rehearsed_fight import PlayedAction, RehearsedFight
from rules.engine.rehearsal.results import Figures, Idle, Lineup, Totals
from rules.engine.rehearsal.tuning import Advice, Goal, Search
from rules.engine.rehearsal.what_ifs import Changes, WhatIf

__all__ = [
    "Advice",
    "Changes",
    "Difficulty",
    "Figures",
    "Goal",
    "Idle",
    "Kind",
    "Lineup",
    "PlayedAction",
    "Rehearsal",
    "RehearsedFight",
    "Search",
    "Setup",
    "Tactics",
    "Totals",
    "WhatIf",
    "kinds_of",
    "missing_numbers",
    "of_everyone",
]
