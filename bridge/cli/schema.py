"""`sidearm schema`: the wire protocol, for whoever writes another client."""

import json

from bridge import limits, protocol
from rules.engine.registry import rulesets
from rules.engine.resolve import verbs_of


def schema() -> None:
    """Prints the messages' schema, with the limits and a schema for each ruleset's actions."""
    options = {
        name: {
            do: {"$id": f"options/{name}/{do}", **verb.options.model_json_schema()}
            for do, verb in verbs_of(ruleset).items()
        }
        for name, ruleset in rulesets().items()
    }
    figures = {name.lower(): limit for name, limit in vars(limits).items() if name.isupper()}
    print(json.dumps(protocol.schema() | {"x-options": options, "x-limits": figures}, indent=2))
