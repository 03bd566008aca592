"""Gunfights from chapter 11, "Strzelanina", of CyberDark. See docs/rules/cyberdark.md."""

from rules.cyberdark.ruleset import CyberDark

__all__ = ["RULESET", "CyberDark"]

RULESET = CyberDark()
