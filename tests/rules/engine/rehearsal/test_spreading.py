"""Where the copies of a what-if stand, and who goes when there are fewer."""

import math
from itertools import combinations

import pytest

from rules import RulesError
from rules.engine.rehearsal import WhatIf
from tests.rules.engine.rehearsal.scenes import rehearsal

HERO = {"side": "crew", "hp": 10, "weapons": ["pistol"]}
THUG = {"at": [12, 1], "hp": 4, "weapons": ["pistol"]}


def cell(kind="solid", door=None):
    """Walls around the squares [12, 1] and [13, 1]."""
    front = {"line": [12, 1, 12, 2], "kind": kind} | ({"door": door} if door else {})
    return [front, [12, 1, 14, 1], [14, 1, 14, 2], [12, 2, 14, 2]]


def changes(count, top=None, **others):
    tokens, what_if = {"a": HERO, "b": THUG} | others, WhatIf(counts={"b": count})
    return rehearsal("cyberdark", tokens, top, what_if=what_if).version.changes


def squares(*asked, **others):
    return [copy.at for copy in changes(*asked, **others).added]


@pytest.mark.parametrize(("meters", "apart"), [(2, 5), (1, 10)])
def test_they_stand_farther_apart_than_a_blast_and_keep_back_from_their_foes(meters, apart):
    found = squares(4, {"bounds": [30, 20], "grid": {"square": meters}})
    assert min(math.dist(*pair) for pair in combinations([*found, (12, 1)], 2)) >= apart
    assert min(math.dist(at, (0, 0)) for at in found) >= 8


@pytest.mark.parametrize(
    ("ruleset", "bomb"),
    [
        ("faralchar", {"radius": 12, "save_dc": 15, "increment": 3}),
        ("cyberdark", {"blast": 24, "to_10m": 0}),
    ],
)
def test_a_wider_blast_spreads_them_farther(ruleset, bomb):
    top = {"bounds": [40, 40], "weapons": {"bomb": {"kind": "grenade", "damage": "2d6"} | bomb}}
    tokens, what_if = {"a": HERO | {"weapons": ["bomb"]}, "b": THUG}, WhatIf(counts={"b": 3})
    added = rehearsal(ruleset, tokens, top, what_if=what_if).version.changes.added
    found = [(12, 1), *(copy.at for copy in added)]
    assert min(math.dist(*pair) for pair in combinations(found, 2)) > 8


def test_on_a_map_with_no_edge_they_stay_where_the_range_shows_them():
    assert all(0 <= x < 20 and 0 <= y < 12 for x, y in squares(12))


def test_they_pass_a_door_that_they_can_open_but_no_window():
    assert len(set(squares(4, {"walls": cell(door="closed")}))) == 3
    assert squares(2, {"walls": cell("window")}) == [(13, 1)]
    with pytest.raises(RulesError, match="at most 2 of b"):
        changes(3, {"walls": cell("window")})


def test_none_stands_on_a_bystander():
    with pytest.raises(RulesError, match="at most 1 of b"):
        changes(2, {"walls": cell("window")}, cook={"at": [13, 1], "side": "neutral"})


def test_one_that_is_cut_off_is_neither_joined_nor_removed():
    locked_in, free = {"walls": cell(door="locked")}, THUG | {"at": [6, 6]}
    [copy] = changes(3, locked_in, c=free).added
    assert (copy.of, copy.at == (13, 1)) == ("c", False)
    assert changes(1, locked_in, c=free).removed == ("c",)
