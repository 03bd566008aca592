"""Rules that rulesets share: lasting statuses, smoke, overwatch and shielding."""
