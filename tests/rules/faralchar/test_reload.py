"""F11: reloading, what a turn holds, and spare ammunition."""

import pytest

from tests.rules.faralchar.table import (
    NEXT_ROUND,
    game,
    homebrew,
    load,
    miss,
    reload,
    shoot,
    throw,
)
from tests.rules.playing import step


def spend(what):
    return step("spend", what=what)


def test_f11_the_last_bullet_fires_and_an_empty_weapon_is_refused():
    assert game(load("gun", 1), miss(), *NEXT_ROUND, shoot()).refused == [5]


def test_f11_a_magazine_is_a_move_action():
    assert game(load("gun", 0), reload(), miss())["a.gun.rounds"] == 7
    assert game(miss(), reload())["a.gun.rounds"] == 8


@pytest.mark.parametrize(
    "slow", [reload("twin"), reload("gun", one_handed=True)], ids=["no magazine", "one-handed"]
)
def test_f11_a_full_round_cannot_be_split(slow):
    assert game(miss(), slow).refusals == ["F11"]
    assert game(slow, shoot()).refusals == ["F11"]


def test_f11_two_rounds_take_a_reload_in_each():
    half = reload("twin", one_handed=True)
    assert game(load("twin", 0), half)["a.twin.rounds"] == 0
    assert game(load("twin", 0), half, half).refusals == ["F11"]
    assert game(load("twin", 0), half, *NEXT_ROUND)["a.twin.rounds"] == 0
    assert game(load("twin", 0), half, *NEXT_ROUND, half)["a.twin.rounds"] == 2


def test_f11_firing_abandons_a_reload():
    half = reload("twin", one_handed=True)
    played = game(load("twin", 1), half, *NEXT_ROUND, miss("twin"), *NEXT_ROUND, half)
    assert played["a.twin.rounds"] == 0


def test_f11_a_weapon_may_state_its_own_time():
    assert game(miss("twin"), reload("twin"), top=homebrew("twin", reload="move")).refusals == []
    assert game(reload(), shoot(), top=homebrew("gun", reload="standard")).refusals == ["F11"]
    slow, half = homebrew("gun", reload="two_rounds"), reload(one_handed=True)
    twice = (load("gun", 0), half, *NEXT_ROUND, half)
    assert game(*twice, top=slow)["a.gun.rounds"] == 0
    assert game(*twice, *NEXT_ROUND, half, top=slow)["a.gun.rounds"] == 8


@pytest.mark.parametrize(
    ("actions", "refused"),
    [
        (["standard", "move", "move"], [3]),
        (["move", "move", "standard"], [3]),
        (["move", "move", "move"], [3]),
        (["standard", "standard"], [2]),
        (["standard", "attack"], [2]),
        (["move", "full_round", "attack"], [2]),
        (["full_round", "move"], [2]),
    ],
)
def test_f11_what_a_turn_holds(actions, refused):
    assert game(*map(spend, actions)).refused == refused


def test_f11_with_no_combat_every_action_is_a_turn():
    played = game(miss("twin"), miss("twin"), reload("twin"), miss("twin"), top={"clock": False})
    assert (played.refusals, played["a.twin.rounds"]) == ([], 1)


@pytest.mark.parametrize(("spare", "left"), [(9, (8, 3)), (6, (8, 0)), (4, (6, 0))])
def test_f11_spare_ammunition_is_counted_once_it_has_a_number(spare, left):
    played = game(load("gun", 2, spare=spare), reload())
    assert (played["a.gun.rounds"], played["a.gun.spare"]) == left


def test_f11_no_spare_no_reload_until_the_gm_lifts_the_count():
    assert game(load("gun", 2, spare=0), reload()).refusals == ["F11"]
    assert game(load("gun", 2, spare=0), load("gun", spare=-1), reload())["a.gun.rounds"] == 8


def test_f11_grenades_are_counted_only_if_given_a_number():
    far = throw(at=[0, 4], d20=[5])
    assert game(far, *NEXT_ROUND, far).refusals == []
    assert game(load("egg", spare=1), far, *NEXT_ROUND, throw()).refusals == ["F11"]
    assert game(reload("egg")).refusals == ["F11"]


def test_f11_a_correction_is_the_gms_and_must_fit():
    assert game(load("gun", 9)).refused == [1]
    assert game(load("gun", 3, from_player=True)).refused == [1]


def test_f11_rest_reloads_from_what_there_is():
    played = game(load("gun", 0, spare=5), load("auto", 3), step("rest", None))
    assert (played["a.gun.rounds"], played["a.gun.spare"], played["a.auto.rounds"]) == (5, 0, 20)


@pytest.mark.parametrize(
    ("body", "rounds"),
    [({"hp": -12}, 1), ({"hp": -2}, 1), ({"hp": -2, "player": True}, 8), ({"hp": 5}, 8)],
)
def test_a_rest_leaves_a_fallen_foes_gun_alone(body, rounds):
    played = game({"do": "rest"}, b={"weapons": [{"type": "gun", "rounds": 1}], **body})
    assert played["b.gun.rounds"] == rounds
