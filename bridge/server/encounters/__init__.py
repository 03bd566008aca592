"""The firing range's encounters: the scenario files beside this one, as their opening scenes."""

import json
from functools import cache
from pathlib import Path

from bridge.i18n.locale import LANGUAGES
from bridge.i18n.render import render
from bridge.scenarios import read_scenario
from rules.core.text import text


@cache
def encounters() -> bytes:
    """Lists the encounters as JSON, each with its title and hint in every language."""
    listed = []
    for file in sorted(Path(__file__).parent.glob("*.toml")):
        scenario = read_scenario(file)
        keys = {
            "title": f"encounters.{file.stem}",
            "hint": f"encounters.{file.stem}.hint",
            "ruleset": f"{scenario.settings.ruleset}.name",
        }
        listed.append(
            {
                "id": file.stem,
                "words": {
                    language: {part: render(text(key), language) for part, key in keys.items()}
                    for language in LANGUAGES
                },
                "snapshot": scenario.snapshot.model_dump(mode="json"),
                "settings": scenario.settings.model_dump(mode="json"),
                "has_tracker": scenario.has_tracker,
            }
        )
    return json.dumps(listed).encode()
