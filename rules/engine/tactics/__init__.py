"""Chooses a token's turn. It knows a ruleset only by what that describes, and rolls nothing."""

from rules.engine.tactics.choice import SoFar, TurnChoice
from rules.engine.tactics.chooser import Chooser, fighting, takes_part
from rules.engine.tactics.plans import TurnPlan, known_to, plans_for

__all__ = [
    "Chooser",
    "SoFar",
    "TurnChoice",
    "TurnPlan",
    "fighting",
    "known_to",
    "plans_for",
    "takes_part",
]
