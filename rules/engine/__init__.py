"""Runs rulesets: resolves, previews and undoes their actions. No ruleset imports it."""
