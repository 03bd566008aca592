"""Rules that rulesets share: cover, statuses, healing, jams, overwatch, smoke and vehicles."""
