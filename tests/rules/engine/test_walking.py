"""A walk that the rules carry out, and a flight from the fight, in every ruleset."""

import pytest

from bridge.i18n.render import render
from rules.engine.verbs.walking import with_waypoints
from tests.rules.playing import games, step, turn

CAST = {
    "a": {"at": [0, 0], "side": "crew", "hp": 20, "weapons": ["pistol"]},
    "b": {"at": [9, 0], "hp": 20, "weapons": ["pistol"]},
}
PATH = [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2], [3, 2], [3, 3]]
WALK = step("walk", path=PATH)


@pytest.fixture(params=["cyberdark", "faralchar"])
def game(request):
    return games(request.param, CAST, {"hp": 20})


def moves(played):
    effects = with_waypoints(played.steps[-1].action, played.last.effects)
    return {e.token: (*e.via, e.to) for e in effects if e.kind == "move"}


def test_it_comes_to_the_same_as_the_report_of_that_move(game):
    walked, moved = game(WALK), game(step("move", path=PATH, to=PATH[-1]))
    assert walked.snapshot == moved.snapshot
    assert moves(walked) == {"a": ((0, 2), (3, 2), (3, 3))}


def test_a_walker_who_drops_goes_only_as_far_as_that():
    watch = step("overwatch", "b", weapon="pistol", at=[3, 2], radius=0.5)
    fired_on = step("walk", path=PATH, answers={"overwatch:b": True}, d12=[1], d6=[6] * 4)
    played = games("cyberdark", CAST)(watch, turn("a"), fired_on, a={"hp": 1}, b={"firearms": 10})
    assert moves(played) == {"a": ((0, 2), (3, 2))}


def test_riders_go_the_same_way(game):
    played = game(WALK, a={"span": 2, "shelter": "cover"}, c={"at": [1, 1], "inside": "a"})
    assert moves(played)["c"] == ((1, 3), (4, 3), (4, 4))


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"a": {"at": [1, 0]}}, "does not stand where this walk begins"),
        ({"a": {"statuses": ["stunned"]}}, "cannot act"),
        ({"a": {"statuses": ["dead"]}}, "in no state to walk"),
        ({"top": {"walls": [{"id": "d", "line": [2, 2, 2, 3], "door": "closed"}]}}, "shut door"),
    ],
)
def test_it_is_refused_if_the_scene_no_longer_allows_it(game, changes, why):
    assert why in render(game(WALK, **changes).last.text)


def test_a_player_cannot_order_it(game):
    assert game(WALK | {"from_player": True}).refused


def test_one_who_has_fled_cannot_act_or_be_robbed_until_a_rest(game):
    fled = step("flee", "b")
    shoot = step("shoot", "b", weapon="pistol", target="a", dice=None)
    assert "cannot act: Fled" in render(game(fled, shoot).last.text)
    take = step("take", weapon="pistol", holder="b", from_player=True)
    assert game(fled, turn("a"), take, b={"at": [1, 0]}).refused
    assert not game(fled, step("rest", None))["b.fled"]
