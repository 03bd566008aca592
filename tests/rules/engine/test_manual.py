import re
from importlib import import_module
from pathlib import Path

import pytest

import rules

DOCS = Path(__file__).parents[3] / "docs"
PAGE = (DOCS / "reference" / "python.md").read_text(encoding="utf-8")


def test_the_manuals_example_wounds_the_guard(capsys):
    names = {}
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], names)
    assert names["after"].tokens[1].sheet["hp"] < 6
    assert "guard takes" in capsys.readouterr().out


def test_the_manual_names_everything_that_is_public():
    assert [name for name in rules.__all__ if not re.search(rf"`{name}\b", PAGE)] == []


def test_every_name_promised_to_a_rulesets_author_is_there():
    page = (DOCS / "reference" / "adding-a-ruleset.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (`rules\..*?) \| (.*) \|$", page, re.MULTILINE)
    assert len(rows) > 10
    for modules, names in rows:
        offered = {
            n for module in re.findall("`(.*?)`", modules) for n in dir(import_module(module))
        }
        assert set(re.findall("`(.*?)`", names)) <= offered


def test_next_turn_goes_round_and_needs_a_combat():
    clock = rules.Clock(combat="c", round=1, turn=1, order=["a", "b"], begun={"a": 1, "b": 1})
    scene = rules.Snapshot(grid={"distance": 2}, tokens=[], clock=clock)
    after = rules.next_turn(scene).clock
    assert (after.round, after.active, after.turns_begun("a")) == (2, "a", 2)
    with pytest.raises(rules.RulesError, match="clock"):
        rules.next_turn(scene.model_copy(update={"clock": None}))
