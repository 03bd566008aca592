"""A walk that the rules carry out, and a flight from the fight, in every ruleset."""

import pytest

from bridge.i18n.render import render
from rules import Action, apply, resolve
from rules.core.dice import NoDice
from rules.engine.rehearsal import Rehearsal, Setup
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


@pytest.mark.parametrize(
    ("combat", "order", "by", "back"),
    [
        ("next", ("a", "again"), None, True),
        (None, (), "again", True),
        ("next", ("a",), None, False),
        (None, (), None, False),
        ("same", ("a", "again"), "again", False),
    ],
)
@pytest.mark.parametrize("token", ["b", "again"])
def test_one_who_has_fled_is_back_for_the_next_fight(game, token, combat, order, by, back):
    """With `again`, the token was deleted, and its linked actor has a new one."""
    played = game(step("flee", "b"))
    (a, b), clock = played.snapshot.tokens, played.snapshot.clock
    order = tuple(token if listed == "again" else listed for listed in order)
    clock = combat and clock.but(combat=clock.combat if combat == "same" else combat, order=order)
    scene = played.snapshot.but(tokens=(a, b.but(id=token)), clock=clock)
    action = Action(id="next", do="rearmed" if by else "turn", by=by and token)
    now = apply(scene, resolve(scene, action, played.settings, NoDice()).effects).tokens[1]
    assert ("fled" not in now.statuses, not now.facts) == (back, back)


@pytest.mark.parametrize("running", [True, False])
def test_one_who_has_fled_is_rehearsed_once_its_combat_has_ended(game, running):
    played = game(step("flee", "b"), c={"at": [9, 3], "weapons": ["pistol"]})
    scene = played.snapshot if running else played.snapshot.but(clock=None)
    setup = Setup(snapshot=scene, settings=played.settings, shuffle=True, rounds=1, tactics="stand")
    assert Rehearsal(setup).fight(0).fled == ({"b"} if running else set())


@pytest.mark.parametrize("do", ["walk", "move"])
def test_a_reaction_rings_the_square_that_the_walker_has_come_to(game, do):
    played = game(step("overwatch", "b", weapon="pistol", at=[3, 2], radius=0.5), turn("a"))
    a, b = played.snapshot.tokens
    scene = played.snapshot.but(tokens=(a.but(x=3, y=3) if do == "move" else a, b))
    action = Action(id="off", do=do, by="a", options={"path": PATH})
    (asked,) = resolve(scene, action, played.settings, NoDice()).questions
    assert (asked.token, asked.area.origin, asked.area.size) == ("b", (3.5, 2.5), 0.5)
    assert render(asked.text).startswith("a is on the move, at the ring on your map. b has a")


@pytest.mark.parametrize("unseen", [{"hidden": True}, {"statuses": ["invisible"]}])
@pytest.mark.parametrize(
    ("at", "side", "stop"),
    [([3, 3], "foes", (2, 2)), ([1, 2], "foes", (0, 2)), ([1, 2], "neutral", (3, 3))],
)
def test_it_stops_on_a_free_square_short_of_an_unseen_token(game, unseen, at, side, stop):
    played = game(WALK, b={"at": at, "side": side} | unseen, c={"at": [3, 2], "side": "crew"})
    assert moves(played)["a"][-1] == stop
    told = [line for line in played.last.trace if "b" in line.about]
    assert [line.gm_only for line in told] == [True] * (side == "foes")


def test_an_unseen_foe_on_its_first_square_leaves_it_where_it_is(game):
    assert not moves(game(WALK, b={"at": [0, 1], "hidden": True}))
