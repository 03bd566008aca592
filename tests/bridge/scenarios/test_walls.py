"""Walls, levels and the mark of cover in scenario files."""

import math
import tomllib

import pytest

from bridge.i18n.render import render
from bridge.scenarios import build_scenario, play, record, report, to_toml
from rules import Action, RulesError, Rulings, SeededDice, Settings, Snapshot, resolve
from tests.rules.cyberdark.cast import game, shoot
from tests.rules.playing import step

LINE = [2, -9, 2, 9]


@pytest.mark.parametrize(
    ("keys", "blocks"),
    [
        ({}, True),
        ({"kind": "terrain"}, False),
        ({"open_from": [0, 0]}, False),
        ({"open_from": [2, 0]}, True),
        ({"bottom": 3, "top": 6}, False),
        ({"bottom": math.nan, "top": math.inf}, True),
        ({"levels": [1]}, True),
        ({"door": "open"}, False),
        ({"door": "closed", "secret": True}, True),
        ({"door": "locked"}, True),
        ({"levels": ["roof"]}, False),
    ],
)
def test_a_wall_as_a_table(keys, blocks):
    walls = {"walls": [{"line": LINE, **keys}]}
    played = game(shoot(dice=None), top=walls, a={"level": 1}, b={"level": "1"})
    assert played.refused == [1] * blocks


@pytest.mark.parametrize(
    ("wall", "words"),
    [
        ({"line": LINE, "botom": 1}, "Wall 1: Unknown key “botom”. Did you mean “bottom”?"),
        ({"top": 1}, "Wall 1: “line” is missing."),
        ({"line": [0.5, 0, 0.5, 3], "open_from": [0, 7]}, "not in line with it"),
        ({"line": LINE, "secret": True}, "Only a door can be secret"),
        ({"line": LINE, "door": "ajar"}, "“door”"),
        (7, "Wall 1 is not valid"),
    ],
)
def test_a_wrong_wall_is_named(wall, words):
    with pytest.raises(RulesError) as caught:
        game(top={"walls": [wall]})
    assert words in render(caught.value.text)


def test_two_walls_cannot_share_an_id():
    with pytest.raises(RulesError) as caught:
        game(top={"walls": [{"line": LINE, "id": "d"}] * 2})
    assert "Wall 2: Two walls have the id “d”" in render(caught.value.text)


def test_a_step_may_open_a_door_by_hand_and_the_result_lists_it():
    file = {
        "ruleset": "cyberdark",
        "walls": [{"line": LINE, "id": "gate", "door": "locked"}],
        "tokens": {"a": {"weapons": ["pistol"]}, "b": {"at": [4, 0], "hp": 50}},
    }
    shot = {"do": "shoot", "by": "a", "weapon": "pistol", "target": "b"}
    steps = [shot, shot | {"scene": {"doors": {"gate": "open"}}}]
    result = report(play(build_scenario(file | {"steps": steps})))
    assert result["refused"] == [1]
    assert result["walls"] == {"gate": {"door": "open", "hp": None, "broken": False}}

    with pytest.raises(RulesError) as caught:
        play(build_scenario(file | {"steps": [shot | {"scene": {"doors": {"gat": "open"}}}]}))
    assert "Did you mean “gate”?" in render(caught.value.text)


def test_the_mark_of_cover_ends_with_a_move():
    marked = {"statuses": ["in_cover"]}
    assert ("C6", -1) in game(shoot(dice=None), b=marked).modifiers()
    assert not game(step("move", "b", to=[3, 3]), b=marked)["b.in_cover"]


def test_walls_levels_and_heights_in_feet_are_written_out_in_meters():
    traits = [{"open_side": "left"}, {"open_side": "right", "top": 10, "levels": ["up"]}]
    sheet = {"hp": 50, "firearms": 12, "armor": 0}
    snapshot = Snapshot(
        grid={"distance": 5, "unit": "ft"},
        walls={"segments": [(20, 1.5, 21.3, 1.6, "terrain", each) for each in traits]},
        tokens=[
            {"id": "a", "x": 0, "y": 0, "sheet": sheet, "weapons": ["grenade"]},
            {"id": "b", "x": 6, "y": 0, "sheet": sheet, "elevation": 30, "level": "up"},
        ],
    )
    options = {"weapon": "grenade", "at": [6.5, 0.5], "height": 30}
    action = Action(id="x", do="shoot", by="a", options=options)
    inputs = snapshot, action, Settings(ruleset="cyberdark"), SeededDice(b"1"), Rulings()

    scenario = build_scenario(tomllib.loads(to_toml(record(*inputs))))
    read = [
        segment[5].model_dump(exclude_defaults=True) for segment in scenario.snapshot.walls.segments
    ]
    assert read == [{"open_side": "left"}, {"open_side": "right", "top": 3, "levels": ("up",)}]
    outcome = resolve(*inputs)
    assert any(effect.kind == "resource" for effect in outcome.effects)
    assert play(scenario).steps[0].result.trace == outcome.trace
