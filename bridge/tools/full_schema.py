"""What `sidearm schema` prints: the messages, each action's options, and the bridge's limits."""

from typing import Any

from bridge import limits
from bridge.protocol import schema
from rules.engine.registry import rulesets
from rules.engine.resolve import verbs_of


def full_schema() -> dict[str, Any]:
    """Adds the limits to the messages' schema, and a schema for each ruleset's actions."""
    options = {
        name: {
            do: {"$id": f"options/{name}/{do}", **verb.options.model_json_schema()}
            for do, verb in verbs_of(ruleset).items()
        }
        for name, ruleset in rulesets().items()
    }
    figures = {name.lower(): limit for name, limit in vars(limits).items() if name.isupper()}
    return schema() | {"x-options": options, "x-limits": figures}
