"""Gunfights from chapter 11, "Strzelanina", of CyberDark. See docs/rules/cyberdark.md."""

from rules.cyberdark.ruleset import CyberDark

RULESET = CyberDark()
