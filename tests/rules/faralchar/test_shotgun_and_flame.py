"""F14-F17."""

import pytest

from tests.rules.faralchar.table import LOW_WALL, WALL, game, load, needs, shoot, spray, walls
from tests.rules.playing import step, turn

#: `b` is in the second increment, so a natural 10 hits it. It catches fire, for 3 more.
LIT = shoot("flamer", d20=[10, 14], d8=[2, 2], d6=[3])


def both(**keys):
    return shoot("twin", mode="both_barrels", **keys)


@pytest.mark.parametrize(
    ("column", "natural", "dice"), [(4, 8, 4), (5, 10, 2), (8, 10, 2), (9, 12, 1), (13, 14, 1)]
)
def test_f14_damage_by_increment(column, natural, dice):
    played = game(shoot("twin", d20=[natural], d4=[1] * dice), b={"at": [column, 0]})
    assert played["b.hp"] == 100 - dice


def test_f15_a_slug_is_at_minus_two_and_keeps_the_first_figure():
    assert needs(10, weapon="twin", options={"ammo": "slug"})
    assert game(shoot("twin", ammo="slug", d20=[14], d4=[1] * 4), b={"at": [9, 0]})["b.hp"] == 96


def test_f15_only_from_a_shotgun_and_only_if_carried():
    assert game(shoot(ammo="slug")).refusals == ["F15"]
    assert game(shoot("twin", ammo="slug"), a={"ammo": []}).refused == [1]


def test_f16_doubles_one_shell_with_margin_dice_after_dr():
    played = game(both(d20=[10], d4=[2] * 4, d6=[5]), b={"dr": 3})
    assert (played["b.hp"], played["a.twin.rounds"]) == (80, 0)
    assert game(both(d20=[10], d4=[2] * 4), b={"dr": 8})["b.hp"] == 100


def test_f16_is_one_attack_for_massive_damage():
    assert game(both(d20=[14, 14], d4=[4] * 4, d6=[3] * 3))["b.dead"]


def test_f16_needs_two_barrels_and_two_shells():
    assert game(shoot(mode="both_barrels")).refusals == ["F16"]
    assert game(load("twin", 1), both()).refusals == ["F16"]


def test_f17_one_square_wide_and_five_increments_long():
    tokens = {"beside": [3, 1], "tip": [10, 0], "past": [11, 0]}
    flames = shoot("flamer", d20=[19, 15, 15], d8=[2, 2])
    played = game(flames, **{token: {"at": at} for token, at in tokens.items()})
    assert [played[f"{token}.hp"] for token in ("b", *tokens)] == [96, 100, 96, 100]
    assert played.areas == [{"shape": "line", "at": [0, 0], "size": 15, "live": False}]
    assert played["a.flamer.rounds"] == 4


def test_f17_each_victim_has_its_own_range_and_nobody_gives_cover():
    far = {"at": [7, 0]}
    assert game(shoot("flamer", d20=[10, 15], d8=[2, 2]), c=far)["c.hp"] == 100
    assert game(shoot("flamer", d20=[11, 15, 15], d8=[2, 2]), c=far)["c.hp"] == 96


def test_f17_damage_that_reaches_nobody_is_not_rolled():
    assert game(shoot("flamer", d20=[9]))["b.hp"] == 100
    assert game(shoot("flamer", d20=[20]), top=walls(WALL))["b.hp"] == 100


def test_f17_no_margin_dice_no_critical_no_dr_and_no_evasion():
    played = game(shoot("flamer", d20=[20, 15], d8=[2, 2]), b={"dr": 10, "evasion": True})
    assert (played["b.hp"], played["b.burning"]) == (96, False)


def test_f17_a_failed_save_catches_fire():
    played = game(LIT, b={"dr": 10})
    assert (played["b.hp"], played["b.burning"]) == (93, True)


def test_f17_a_wall_helps_both_ac_and_the_save():
    assert game(shoot("flamer", d20=[13]), top=walls(LOW_WALL))["b.hp"] == 100
    assert not game(shoot("flamer", d20=[14, 13], d8=[2, 2]), top=walls(LOW_WALL))["b.burning"]


def test_f17_it_burns_each_turn_until_a_save():
    burns = (LIT, turn("b", d20=[14], d6=[6]), turn("a"))
    assert (game(*burns)["b.hp"], game(*burns)["b.burning"]) == (87, True)
    played = game(*burns, turn("b", d20=[15]), turn("a"), turn("b"))
    assert (played["b.hp"], played["b.burning"]) == (87, False)


def test_f17_putting_it_out_by_hand_or_resting_ends_it():
    assert game(LIT, step("changed", "b", statuses=[]), turn("b"))["b.hp"] == 93
    assert not game(LIT, step("rest", None), turn("b"))["b.burning"]


def test_f17_the_dying_burn_and_the_dead_do_not():
    played = game(LIT, turn("b", d20=[2], d6=[6]), turn("a"), turn("b"), b={"hp": 3})
    assert (played["b.hp"], played["b.dead"], played["b.burning"]) == (-10, True, False)


@pytest.mark.parametrize("attack", [shoot("flamer", dice=None), spray(at=[9, 1], dice=None)])
@pytest.mark.parametrize(("column", "reached"), [(12, True), (13, False)])
def test_a_big_shooters_flame_and_cone_go_their_full_length(attack, column, reached):
    (fired,) = game(attack, a={"span": 3}, b={"at": [column, 1]}).last.attacks
    assert bool(fired.victims) is reached
