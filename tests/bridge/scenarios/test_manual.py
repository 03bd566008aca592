"""The manual's example plays to the result that the manual shows."""

import json
import re
import tomllib
from pathlib import Path

from bridge.scenarios import build_scenario, play, report

PAGE = Path(__file__).parents[3] / "docs" / "reference" / "scenarios.md"


def test_the_example_and_its_result():
    blocks = dict(re.findall(r"(?s)```(toml|json)\n(.*?)```", PAGE.read_text(encoding="utf-8")))
    assert report(play(build_scenario(tomllib.loads(blocks["toml"])))) == json.loads(blocks["json"])
