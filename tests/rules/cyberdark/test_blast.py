"""C18 and C19."""

import pytest

from tests.rules.cyberdark.cast import NIMBLE, game, shoot, throw, wounds


@pytest.mark.parametrize(
    ("at", "inside"), [([10, 2], True), ([6, -2], True), ([11, 0], False), ([8, -3], False)]
)
def test_c18_five_squares_by_five(at, inside):
    played = game(throw(d12=[7], d6=wounds(8 * inside)), b={"at": at})
    assert played["b.hp"] == 15 - 8 * inside
    assert played.areas == [{"shape": "square", "at": [8, 0], "size": 10, "live": False}]


def test_c18_is_ten_meters_on_any_grid():
    played = game(throw(d12=[7], d6=wounds(8)), b={"at": [13, 0]}, top={"grid": {"square": 1}})
    assert (played["b.hp"], played.areas[0]["size"]) == (7, 10)


def test_c18_catches_friend_and_thrower_nearest_the_center_first():
    faces = [5] * 8 + [5] * 2 + [1] * 6
    played = game(throw((2, 0), d12=[7], d6=faces), c={"at": [3, 0], "side": "crew"})
    assert (played["c.hp"], played["a.hp"]) == (7, 7)


def test_c18_the_range_is_the_squares():
    rocket = shoot("rocket_launcher", at=[6, 0], d12=[7], d6=wounds(9))
    assert game(rocket, b={"at": [4, 0]})["b.hp"] == 6
    assert game(shoot("rocket_launcher", at=[5, 0]), b={"at": [7, 0]}).refusals == ["C4"]


def test_c18_a_target_means_its_square():
    shot = shoot("grenade", d12=[7], d6=wounds(8))
    assert game(shot).areas[0]["at"] == [8, 0]
    assert game(shot, b={"span": 3}).areas[0]["at"] == [9, 1]


def test_c18_cover_does_not_apply():
    played = game(throw(d12=[7], d6=wounds(8)), top={"walls": [[4, -9, 4, 9]]})
    assert played["b.hp"] == 7


@pytest.mark.parametrize(("wall", "dice"), [([7.5, -9, 7.5, 9], 0), ([7.9, 0.5, 7.9, 9], 8)])
def test_c18_only_a_whole_wall_shields(wall, dice):
    assert game(throw((6, 0), d12=[7], d6=wounds(dice)), top={"walls": [wall]})["b.hp"] == 15 - dice


@pytest.mark.parametrize(("die", "dice"), [(5, 0), (6, 8)])
def test_c18_a_dodge_must_beat_a_good_throw(die, dice):
    assert game(throw(d12=[5, die], d6=wounds(dice)), b=NIMBLE)["b.hp"] == 15 - dice


@pytest.mark.parametrize(("die", "dice"), [(8, 0), (9, 8)])
def test_c18_any_passed_dodge_escapes_a_miss(die, dice):
    wide = throw((6, 0), d12=[12, die], d8=[5], d6=wounds(dice))
    assert game(wide, a={"firearms": 15}, b=NIMBLE)["b.hp"] == 15 - dice


def test_c18_aiming_doubles_only_a_hit():
    tough = {"armor": 2}
    assert game(throw(aim=True, d12=[7, 7], d6=wounds(12)), b=tough)["b.hp"] == 3
    assert game(throw((6, 0), aim=True, d12=[7, 8], d8=[5], d6=wounds(6)), b=tough)["b.hp"] == 9


@pytest.mark.parametrize(
    ("face", "at"),
    list(enumerate([[5, 0], [5, -3], [8, -3], [11, -3], [11, 0], [11, 3], [8, 3], [5, 3]], 1)),
)
def test_c19_three_squares_off(face, at):
    played = game(throw(d12=[8], d8=[face]))
    assert (played.areas[0]["at"], played["b.hp"], len(played.last.concerns)) == (at, 15, 1)


def test_c19_a_wall_stops_it():
    played = game(throw(d12=[8], d8=[5], d6=wounds(8)), top={"walls": [[10, -9, 10, 9]]})
    assert (played.areas[0]["at"], played["b.hp"]) == ([9, 0], 7)


def test_c19_the_gm_may_move_it():
    played = game(throw(d12=[8], d8=[5], d6=wounds(8), calls={"blast": [7, 1]}))
    assert (played.areas[0]["at"], played["b.hp"]) == ([7, 1], 7)


@pytest.mark.parametrize("launcher", ["grenade_launcher", "rocket_launcher"])
def test_c19_a_jammed_launcher_fires_nothing(launcher):
    assert game(shoot(launcher, d12=[12])).areas == []
    assert len(game(shoot(launcher, d12=[11], d8=[5])).areas) == 1
