"""F10: the area burst."""

import pytest

from tests.rules.faralchar.table import (
    GUARD,
    LOW_WALL,
    NEXT_ROUND,
    WALL,
    game,
    load,
    move,
    reload,
    settings,
    shoot,
    spray,
    walls,
)
from tests.rules.playing import step, turn

#: Hits AC 10, and misses `b`.
LOW = spray(d20=[9])
OUTSIDE = {"at": [3, 6]}


def test_f10_one_roll_at_minus_four_and_meeting_the_ac_hits():
    assert game(spray(d20=[11]))["b.hp"] == 100
    played = game(spray(d20=[12, 2], d6=[3, 4]))
    assert (played["b.hp"], played["a.auto.rounds"]) == (93, 10)
    assert played.areas == [{"shape": "cone", "at": [0, 0], "size": 15, "live": True}]


def test_f10_the_setting_makes_it_beat_the_ac():
    strict = settings(area_must_exceed=True)
    assert game(spray(d20=[12]), top=strict)["b.hp"] == 100
    assert game(spray(d20=[13, 2], d6=[3, 4]), top=strict)["b.hp"] == 93


def test_f10_the_save_is_five_plus_the_bullets():
    assert game(spray(13, d20=[12, 18], d6=[4, 4]))["b.hp"] == 96
    assert game(spray(13, d20=[12, 17], d6=[4, 4]))["b.hp"] == 92


def test_f10_no_margin_dice_and_no_critical():
    assert game(spray(d20=[20, 2], d6=[1, 1]))["b.hp"] == 98


def test_f10_nearest_first_friends_too_and_no_cover_from_creatures():
    played = game(spray(d20=[12, 2, 2], d6=[1, 1, 6, 6]), c={"at": [3, 0], "side": "crew"})
    assert (played["c.hp"], played["b.hp"]) == (98, 88)


def test_f10_ninety_degrees_and_one_increment():
    tokens = {"edge": [3, 3], "wide": [3, 4], "tip": [10, 0], "past": [11, 0]}
    played = game(spray(d20=[9, 2, 2], d6=[1] * 4), **{t: {"at": at} for t, at in tokens.items()})
    assert [played[f"{token}.hp"] for token in tokens] == [98, 100, 98, 100]


def test_f10_a_shorter_cone_but_not_a_longer_one():
    assert game(spray(length=4.5, d20=[19])).areas[0]["size"] == 4.5
    assert game(spray(length=16)).refusals == ["F10"]


def test_f10_walls_give_cover_or_shield():
    assert game(spray(d20=[15]), top=walls(LOW_WALL))["b.hp"] == 100
    assert game(spray(d20=[16, 13], d6=[4, 4]), top=walls(LOW_WALL))["b.hp"] == 96
    assert game(spray(d20=[16, 12], d6=[4, 4]), top=walls(LOW_WALL))["b.hp"] == 92
    assert game(spray(d20=[20]), top=walls(WALL))["b.hp"] == 100


def test_f10_ten_bullets_from_an_automatic_weapon():
    assert game(spray(9)).refusals == ["F10"]
    assert game(load("auto", 11), spray(12)).refusals == ["F10"]
    assert game(load("auto", 10), LOW)["a.auto.rounds"] == 0
    assert game(shoot(mode="area")).refusals == ["F10"]
    assert game(spray(at=[0, 0])).refusals == ["G2"]


def test_f10_takes_the_full_round():
    assert game(reload(), spray()).refusals == ["F11"]
    assert game(LOW, reload()).refusals == ["F11"]


@pytest.mark.parametrize("hidden", [0, 4])
def test_f10_each_hit_uses_a_bullet_and_the_last_ends_it(hidden):
    def crowd(count):
        return {
            f"c{n}": {"at": [5 + n // 3, n % 3 - 1], "hidden": n < hidden} for n in range(count)
        }

    assert game(spray(d20=[9] + [2] * 9, d6=[1] * 18), **crowd(9)).areas[0]["live"]
    played = game(spray(d20=[9] + [2] * 10, d6=[1] * 20), **crowd(11))
    assert not played.areas[0]["live"]
    assert sum(played[f"c{n}.hp"] == 100 for n in range(11)) == 1


def test_f10_passing_through_counts_and_nobody_is_tested_twice():
    through, back = move("c", [3, -6], d20=[2], d6=[2, 3]), move("c", [3, 6])
    played = game(LOW, turn("c"), through, back, turn("b"), move("b", [6, 0]), c=OUTSIDE)
    assert (played["c.hp"], played["c.at"], played["b.hp"]) == (95, [3, 6], 100)


def test_f10_walking_past_it_or_being_its_shooter_is_safe():
    played = game(LOW, move("a", [2, 0]), turn("c"), move("c", [3, 4]), c=OUTSIDE)
    assert (played["a.hp"], played["c.hp"]) == (100, 100)


def test_f10_a_mover_who_drops_is_put_back_where_it_entered():
    played = game(LOW, turn("c"), move("c", [3, -6], d20=[2], d6=[2, 3]), c=OUTSIDE | {"hp": 2})
    assert (played["c.dying"], played["c.at"]) == (True, [3, 3])


def test_f10_it_ends_as_the_shooters_next_turn_starts():
    assert game(LOW, turn("b")).areas[0]["live"]
    played = game(LOW, *NEXT_ROUND, turn("c"), move("c", [3, 0]), c=OUTSIDE)
    assert (played.areas[0]["live"], played["c.hp"]) == (False, 100)


def test_f10_it_ends_if_the_shooter_drops():
    reply = shoot(by="b", target="a", d20=[10], d6=[2, 2])
    assert not game(LOW, turn("b"), reply, a={"hp": 3}, b=GUARD).areas[0]["live"]
    assert game(LOW, turn("b"), reply, a={"hp": 4}, b=GUARD).areas[0]["live"]


def test_f10_no_attack_of_opportunity_until_the_next_turn():
    flees = move("c", [-9, 0], answers={"opportunity:a": True}, dice=None)
    behind = {"at": [-1, 0]}
    assert game(LOW, turn("c"), flees, c=behind)["a.gun.rounds"] == 8
    assert game(LOW, *NEXT_ROUND, turn("c"), flees, c=behind)["a.gun.rounds"] == 7


def test_f10_with_no_combat_it_waits_for_the_gms_button():
    calm = {"clock": False}
    assert game(LOW, move("c", [3, 2], d20=[2], d6=[1, 1]), top=calm, c=OUTSIDE)["c.hp"] == 98
    assert not game(LOW, step("advance", None), top=calm).areas[0]["live"]


def test_f10_its_template_goes_as_it_ends():
    def templates(*steps):
        return [key for key in game(LOW, *steps).snapshot.facts if key.startswith("area:")]

    assert len(templates(turn("b"))) == 1
    assert templates(*NEXT_ROUND) == []


def test_f10_damage_is_rolled_for_a_victim_who_then_evades_it():
    fired = spray(d20=[12, 15, 2], d6=[6, 6, 1, 2])
    played = game(fired, b={"evasion": True}, c={"at": [6, 0]})
    assert (played["b.hp"], played["c.hp"]) == (100, 97)


def test_f10_the_scene_never_names_a_hidden_victim_whom_each_cone_tests_once():
    lurker, hit = {"at": [3, 0], "hidden": True}, spray(d20=[9, 2], d6=[2, 3])
    stirs = turn("lurker"), move("lurker", [3, 6]), move("lurker", [3, 1])
    played = game(hit, *stirs, lurker=lurker)
    assert (played["lurker.hp"], played.refusals) == (95, [])
    assert "lurker" not in played.snapshot.facts["cone:a:"]

    back = move("lurker", [3, 1], d20=[2], d6=[2, 3])
    played = game(hit, *stirs[:2], turn("a"), LOW, turn("lurker"), back, lurker=lurker)
    assert played["lurker.hp"] == 90
