"""Universal VTT maps."""

import json

import pytest

from bridge.errors import BridgeError
from bridge.i18n.render import render
from bridge.scenarios.battle_map import read_battle_map
from rules import RulesError


def line(*ys):
    return [{"x": 14.5, "y": y} for y in ys]


def house(**changes):
    file = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 10, "y": 5}, "map_size": {"x": 12, "y": 8}},
        "line_of_sight": [line(5, 7, 7)],
        "objects_line_of_sight": None,
        "portals": [
            {"bounds": line(7, 8), "closed": False},
            {"bounds": line(8, 9), "closed": True},
        ],
        "lights": [{"range": 5}],
    }
    return json.dumps(file | changes)


def test_walls_are_counted_from_the_corner_of_the_picture():
    found = read_battle_map("house.uvtt", house())
    ends = [segment[:4] for segment in found.walls.segments]
    assert ends == [(4.5, 0, 4.5, 2), (4.5, 2, 4.5, 3), (4.5, 3, 4.5, 4)]
    assert found.bounds == (12, 8)


@pytest.mark.parametrize(
    ("name", "kind", "doors", "states"),
    [
        ("House.DD2VTT", "window", ["door-3"], {}),
        ("house.uvtt", "solid", ["door-2", "door-3"], {"door-2": "open"}),
    ],
)
def test_a_portal_that_is_not_closed_is_a_window_only_to_dungeondraft(name, kind, doors, states):
    found = read_battle_map(name, house())
    assert (found.walls.segments[1][4], [*found.walls.named], found.doors) == (
        kind,
        doors,
        states,
    )


@pytest.mark.parametrize(
    "part",
    [
        {"line_of_sight": [[{"x": "a"}]]},
        {"line_of_sight": [line(0, float("nan"))]},
        {"portals": 7},
        {"resolution": {"map_size": {"x": 0, "y": 8}}},
    ],
)
def test_a_damaged_part_is_named(part):
    with pytest.raises(RulesError) as refused:
        read_battle_map("house.uvtt", house(**part))
    assert f"“{next(iter(part))}”" in render(refused.value.text)


def test_more_walls_than_a_table_may_send_are_refused(monkeypatch):
    monkeypatch.setattr("bridge.limits.WALLS", 2)
    with pytest.raises(BridgeError) as refused:
        read_battle_map("house.uvtt", house())
    assert "walls" in render(refused.value.text)
