"""C4, C5, C6 and C7."""

import pytest

from tests.rules.cyberdark.cast import game, setting, shoot, spray, suppress, throw, wounds
from tests.rules.playing import step, turn

BOOK = {
    "pistol": "4 +1 0 -2 x",
    "smg": "3 +1 0 -1 x",
    "shotgun": "5 +1 -1 x x",
    "assault_rifle": "5 0 +1 0 -1",
    "sniper_rifle": "6 -2 -1 0 +1",
    "grenade_launcher": "8 x 0 +1 -1",
    "grenade": "8 0 0 0 x",
    "rocket_launcher": "9 x 0 +1 0",
}
ONE_METER = {"grid": {"square": 1}}


@pytest.mark.parametrize("weapon", BOOK)
def test_c4_the_table_on_both_sides_of_each_limit(weapon):
    pool, *bands = BOOK[weapon].split()
    for meters, band in [(10, 0), (11, 1), (25, 1), (26, 2), (50, 2), (51, 3)]:
        scene = {"b": {"at": [meters, 0]}, "top": ONE_METER}
        if bands[band] == "x":
            assert game(shoot(weapon), **scene).refusals == ["C4"]
            continue
        net, dice = int(bands[band]), int(pool) - (weapon == "shotgun" and band == 1)
        played = game(shoot(weapon, d12=[2] * (1 + abs(net)), d6=wounds(dice)), **scene)
        assert played.modifiers() == [("C4", net)] * bool(net) + [("C4", dice)]
        assert played["b.hp"] == 15 - dice


def test_c4_height_counts():
    assert game(shoot(d12=[9, 9]), b={"at": [4, 0], "elevation": 6}).modifiers() == [("C4", 1)]
    assert game(shoot(d12=[9]), b={"at": [4, 0], "elevation": 6.1}).modifiers() == []


@pytest.mark.parametrize(
    ("split", "ammo", "column", "dice"),
    [
        ("range", "shot", 5, 5),
        ("range", "slug", 6, 4),
        ("ammo", None, 6, 5),
        ("ammo", "slug", 6, 5),
        ("ammo", "shot", 5, 4),
    ],
)
def test_c4_the_shotgun_split(split, ammo, column, dice):
    shot = shoot("shotgun", ammo=ammo, d12=[1, 1], d6=wounds(dice))
    played = game(shot, b={"at": [column, 0]}, top=setting(shotgun_split=split))
    assert played["b.hp"] == 15 - dice


def test_c4_waived_it_takes_the_nearest_band():
    shot = shoot(calls={"waive:cyberdark.refuse.range": True}, d12=[1, 1, 9])
    played = game(shot, b={"at": [40, 0]})
    assert (played.modifiers(), played.last.ruled) == ([("C4", -2)], True)


@pytest.mark.parametrize(
    "first",
    [
        shoot(d12=[9]),
        shoot("smg", d12=[12]),
        spray(d12=[9, 9]),
        suppress(d12=[9]),
        throw((8, 9), d12=[9], d8=[5]),
        step("spend"),
    ],
)
def test_c5_any_attack_makes_the_next_a_second_one(first):
    assert game(first, shoot(d12=[1, 9])).modifiers() == [("C5", -1)]
    assert game(first, shoot(d12=[1, 9]), shoot(), step("spend")).refusals == ["C5", "C5"]


def test_c5_a_refused_attack_is_not_counted():
    assert game(shoot("pistol", mode="autofire"), shoot(d12=[9])).modifiers() == []


def test_c5_is_counted_by_shooter_and_by_round():
    assert game(shoot(d12=[9]), turn("b"), shoot(by="b", target="a", d12=[9])).modifiers() == []
    spent = [shoot(d12=[9]), shoot(d12=[9, 9]), turn("b"), turn("a")]
    assert game(*spent, shoot(d12=[9])).modifiers() == []


def test_c5_outside_combat_every_attack_is_a_first():
    played = game(*[shoot(d12=[9])] * 3, top={"clock": False})
    assert (played.refused, played.modifiers(), played.snapshot.facts) == ([], [], {})


@pytest.mark.parametrize(
    ("wall", "cover"),
    [
        ([7.9, 0.5, 7.9, 4], True),
        ([9.1, -4, 9.1, 4], False),
        ([7, -9, 7, 9, "window"], True),
    ],
)
def test_c6_walls_propose_cover(wall, cover):
    played = game(shoot(d12=[9] * (1 + cover)), top={"walls": [wall]})
    assert played.modifiers() == [("C6", -1)] * cover


def test_c6_one_blocked_line_is_no_cover():
    played = game(shoot(d12=[9]), b={"at": [5, 5]}, top={"walls": [[4.95, 5.6, 3, 7.5]]})
    assert played.modifiers() == []


def test_c6_a_whole_wall_refuses_unless_the_gm_says_otherwise():
    wall = {"walls": [[4, -9, 4, 9]]}
    assert game(shoot(), spray(), top=wall).refusals == ["C6", "C6"]
    ruled = game(shoot(cover="none", d12=[9]), top=wall)
    assert (ruled.modifiers(), ruled.last.ruled) == ([], True)


def test_c6_the_gm_calls_it():
    assert game(shoot(cover="total")).refusals == ["C6"]
    assert game(shoot(cover="improved", d12=[9, 9])).modifiers() == [("C6", -1)]
    assert game(shoot(cover="none", from_player=True)).refused == [1]


def test_c6_creatures_give_none():
    assert game(shoot(d12=[9]), c={"at": [7, 0]}).modifiers() == []


@pytest.mark.parametrize(("armor", "dice"), [(0, 8), (3, 2), (4, 0), (6, 0)])
def test_c7_doubles_what_armor_leaves(armor, dice):
    assert (
        game(shoot(aim=True, d12=[7, 1], d6=wounds(dice)), b={"armor": armor})["b.hp"] == 15 - dice
    )


def test_c7_adds_to_range_cover_and_a_second_attack():
    aimed = shoot(aim=True, cover="cover", d12=[1] * 5 + [8])
    played = game(step("spend"), aimed, b={"at": [20, 0]})
    assert played.modifiers() == [("C4", -2), ("C6", -1), ("C5", -1), ("C7", -1)]


@pytest.mark.parametrize("aim", [{"at": [7, 0]}, {"target": "a"}, {"targets": ["b", "c"]}])
def test_a_shot_takes_exactly_one_other_token(aim):
    assert game(shoot(**aim), c={"at": [2, 2]}).refused == [1]


def test_a_gun_fired_at_a_square_takes_whoever_is_seen_to_fill_it():
    assert game(shoot(at=[8, 0], d12=[1], d6=wounds(4)))["b.hp"] == 11
    assert game(shoot(at=[8, 0]), b={"hidden": True}).refused == [1]


def test_each_extra_attack_of_a_boss_takes_the_second_attacks_die():
    later, boss = shoot(d12=[9, 9]), {"extra_attacks": 2}
    assert game(shoot(d12=[9]), later, later, later, a=boss).modifiers() == [("C5", -1)]
    assert game(shoot(d12=[9]), later, later, later, shoot(), a=boss).refused == [5]
