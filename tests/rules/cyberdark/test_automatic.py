"""C16 and C17."""

import pytest

from tests.rules.cyberdark.cast import NIMBLE, game, setting, shoot, spray, suppress, wounds
from tests.rules.playing import step, turn

CALM = {"concentration": 8}


@pytest.mark.parametrize(("die", "dice"), [(8, 0), (7, 2), (6, 3), (1, 8)])
def test_c16_the_pool_comes_from_the_margin_and_is_not_dodged(die, dice):
    played = game(spray(d12=[1, die], d6=wounds(dice)), b=NIMBLE)
    assert played["b.hp"] == 15 - dice
    assert played.areas == [{"shape": "line", "at": [0, 0], "size": 16, "live": False}]


def test_c16_replaces_a_rifles_dice_too():
    assert game(shoot("assault_rifle", mode="autofire", d12=[7], d6=wounds(2)))["b.hp"] == 13


@pytest.mark.parametrize(("mode", "rule"), [("autofire", "C16"), ("suppress", "C17")])
def test_c16_c17_automatic_weapons_only_and_never_aimed(mode, rule):
    others = ["pistol", "shotgun", "sniper_rifle", "grenade", "grenade_launcher"]
    played = game(
        *(shoot(weapon, mode=mode) for weapon in others), shoot("smg", mode=mode, aim=True)
    )
    assert played.refusals == [rule] * 6


@pytest.mark.parametrize(
    ("at", "hit"),
    [([4, 0.5], True), ([4, 0.6], False), ([7, 0], True), ([9, 0], False), ([-1, 0], False)],
)
def test_c16_the_line_is_a_square_wide_and_ends_at_the_target(at, hit):
    played = game(spray(d12=[7, 7], d6=wounds(2 + 2 * hit)), c={"at": at})
    assert (played["b.hp"], played["c.hp"]) == (13, 15 - 2 * hit)


def test_c16_one_roll_at_the_targets_range_and_a_pool_each_nearest_first():
    played = game(spray(d12=[6, 6], d6=[5, 5, 1, 1, 4]), c={"at": [1, 0], "armor": 1})
    assert (played["c.hp"], played["b.hp"]) == (13, 14)


@pytest.mark.parametrize("friendly_fire", [False, True])
def test_c16_spares_the_shooters_side(friendly_fire):
    shot = spray(d12=[7, 7], d6=wounds(2 + 2 * friendly_fire))
    played = game(shot, c={"at": [3, 0], "side": "crew"}, top=setting(friendly_fire=friendly_fire))
    assert (played["a.hp"], played["c.hp"]) == (9, 15 - 2 * friendly_fire)


def test_c16_a_target_seen_only_round_a_corner_is_hit():
    played = game(spray(d12=[7, 7], d6=wounds(2)), top={"walls": [[1.1, 0.2, 1.1, 5]]})
    assert played["b.hp"] == 13


@pytest.mark.parametrize(
    ("die", "tie", "pinned"),
    [(5, "shooter", False), (6, "shooter", True), (6, "defender", False), (9, "defender", True)],
)
def test_c17_concentration_must_beat_the_roll(die, tie, pinned):
    played = game(suppress(d12=[5, die]), b=CALM, top=setting(tie=tie))
    assert (played["b.suppressed"], played["b.hp"], played.areas) == (pinned, 15, [])


def test_c17_a_failed_check_pins_nobody():
    assert not game(suppress(d12=[8]))["b.suppressed"]


def test_c17_the_farthest_sets_the_range_and_the_nearest_rolls_first():
    played = game(suppress("c", "b", "c", d12=[7, 7, 1, 12]), b=CALM, c=CALM | {"at": [13, 3]})
    assert played.modifiers() == [("C4", -1)]
    assert (played["b.suppressed"], played["c.suppressed"]) == (False, True)


def test_c17_every_target_must_be_in_range():
    assert game(suppress("b", "c"), c={"at": [26, 0]}).refusals == ["C4"]


def test_c17_ignores_cover_and_heavy_armor():
    shot, wall = suppress(d12=[7, 9]), {"walls": [[10, -9, 10, 1]]}
    assert game(shot, b={"heavy_armor": "metalgear"}, top=wall)["b.suppressed"]


def test_c17_stops_firing_but_nothing_else_until_its_next_turn_ends():
    pinned = [
        step("hack_jam", weapon="pistol"),
        step("hack_jam", "b", weapon="pistol"),
        suppress(d12=[7, 9]),
        turn("c"),
        turn("b"),
        step("clear_jam", "b", weapon="pistol"),
        shoot(by="b", target="a"),
        step("spend", "b"),
    ]
    played = game(*pinned, c={"at": [0, 5]})
    assert (played.refusals, played["b.suppressed"]) == (["C17"], True)
    assert not game(*pinned, turn("a"), c={"at": [0, 5]})["b.suppressed"]


def test_c17_reaches_into_the_next_round():
    played = game(turn("b"), turn("a"), suppress(d12=[7, 9]), turn("b"), shoot(by="b", target="a"))
    assert played.refusals == ["C17"]


def test_c17_resisting_a_second_burst_does_not_lift_the_first():
    assert game(suppress(d12=[7, 9]), suppress(d12=[7, 7, 1]), b=CALM)["b.suppressed"]


def test_c17_a_suppressed_target_still_dodges():
    assert game(suppress(d12=[7, 9]), shoot(d12=[7, 7, 1]), b=NIMBLE)["b.hp"] == 15


def test_c17_outside_combat_the_gm_ends_it():
    pinned, idle = [suppress(d12=[7, 9]), shoot(by="b", target="a")], {"clock": False}
    assert game(*pinned, top=idle).refusals == ["C17"]
    assert not game(*pinned, step("advance"), top=idle)["b.suppressed"]
