"""Plays a scene to its end many times, by the real rules. Only the tactics are its own."""

from rules.engine.rehearsal.bout import Bout, Step
from rules.engine.rehearsal.cast import Kind, WhatIf, kinds_of
from rules.engine.rehearsal.figures import Figures, Tally
from rules.engine.rehearsal.missing import missing_numbers, of_everyone
from rules.engine.rehearsal.rehearsal import Rehearsal, Setup, Tactics

__all__ = [
    "Bout",
    "Figures",
    "Kind",
    "Rehearsal",
    "Setup",
    "Step",
    "Tactics",
    "Tally",
    "WhatIf",
    "kinds_of",
    "missing_numbers",
    "of_everyone",
]
