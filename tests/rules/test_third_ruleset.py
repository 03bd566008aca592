"""A ruleset in a package of its own is found through its entry point, and plays."""

import json
import os
import subprocess
import sys

import pytest

from tests.rules.third.installing import environment

SCENARIO = """
ruleset = "slingshots"
tokens.kit = { at = [0, 0], hp = 3, knack = 1, weapons = ["slingshot"] }
tokens.bo = { at = [12, 0], hp = 2 }
tokens.far = { at = [13, 0], hp = 2 }
steps = [
  { by = "kit", do = "shoot", weapon = "slingshot", target = "bo", dice = { d6 = [3] } },
  { by = "kit", do = "shoot", weapon = "slingshot", target = "far" },
  { by = "kit", do = "shoot", weapon = "slingshot", target = "bo", dice = { d6 = [4] } },
]
"""


@pytest.fixture
def sidearm(tmp_path):
    (file := tmp_path / "yard.toml").write_text(SCENARIO)

    def run(*arguments, installed=True):
        variables = os.environ | (environment(tmp_path) if installed else {})
        command = [sys.executable, "-m", "bridge", *arguments, str(file)]
        return subprocess.run(command, env=variables, capture_output=True, encoding="utf-8").stdout

    return run


def test_it_plays_once_installed(sidearm):
    result = json.loads(sidearm("play", "--json"))
    assert result["tokens"]["bo"]["hp"] == 0
    assert result["tokens"]["bo"]["statuses"] == ["gone_home"]
    assert result["refused"] == [2]


def test_it_gets_doors_with_no_code_and_breaks_no_walls(sidearm, tmp_path):
    door = '{ id = "d", line = [1, 0, 1, 1], door = "closed", material = "wood" }'
    steps = """steps = [
      { by = "kit", do = "shoot", weapon = "slingshot", wall = "d" },
      { by = "kit", do = "door", wall = "d" },
    ]"""
    (tmp_path / "yard.toml").write_text(f"walls = [{door}]{SCENARIO.split('steps')[0]}{steps}")
    result = json.loads(sidearm("play", "--json"))
    assert result["walls"]["d"] == {"door": "open", "hp": None, "broken": False}
    assert result["refused"] == [1]


def test_it_is_unknown_until_then(sidearm):
    assert "slingshots" in json.loads(sidearm("play", "--json", installed=False))["error"]


def test_its_english_stands_in_for_a_language_that_it_lacks(sidearm):
    assert "bo is stung for 2" in sidearm("play", "--lang", "pl")


def test_it_has_odds(sidearm):
    assert "50%" in sidearm("odds", "--lang", "en")
