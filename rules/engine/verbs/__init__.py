"""The verbs that the engine gives every ruleset."""
