"""Faralchar's firearms (F1-F23), on top of D&D 3.5. See docs/rules/faralchar.md."""

from rules.faralchar.ruleset import Faralchar

__all__ = ["RULESET", "Faralchar"]

RULESET = Faralchar()
