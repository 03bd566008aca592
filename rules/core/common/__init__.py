"""Rules that rulesets share: statuses, healing, jams, overwatch, smoke and vehicles."""
