"""Every kind of attack says what happened, as data."""

import pytest

from bridge.i18n.render import render
from tests.rules.faralchar.table import GUARD, game, move, settings, shoot, spray, throw
from tests.rules.playing import turn


def rows(attack):
    return [
        (row.token, row.result, row.damage, row.reason and render(row.reason))
        for row in attack.victims
    ]


def kinds(played):
    return [(a.shooter, a.weapon, a.mode, a.style, a.rounds) for a in played.last.attacks]


def test_a_shot_has_its_roll_what_it_was_against_and_whose_secret_each_is():
    played = game(shoot(d20=[9], d6=[4, 5]), b={"hp": 3, "temp_hp": 2, "dr": 1})
    (attack,) = played.last.attacks
    (row,) = attack.victims
    assert kinds(played) == [("a", "gun", "single", "shot", 1)]
    assert (attack.result, attack.origin, attack.landed) == ("hit", (0.5, 0.5), (4.5, 0.5))
    assert attack.roll == row.roll
    assert (row.roll.total, row.roll.against) == (14, 13)
    assert (row.roll.total_secret, row.roll.against_secret) == (("a",), ("b",))
    assert (row.damage, row.lost) == (9, {"temp_hp": 2, "hp": 6})
    assert (row.statuses, row.dropped, row.friendly) == (("dying",), True, False)
    assert {line.attack for line in played.lines("roll")} == {0}


@pytest.mark.parametrize(
    ("fired", "result", "row"),
    [
        (shoot(d20=[7]), "miss", ("miss", 0, None)),
        (shoot(d20=[1]), "miss", ("miss", 0, "Natural 1")),
        (shoot(d20=[2], cover="cover"), "miss", ("miss", 0, "Behind cover")),
        (shoot(d20=[8], d100=[5], concealment="partial"), "miss", ("miss", 0, "Concealment")),
        (shoot(d20=[9], calls={"target/b/hit": False}), "miss", ("miss", 0, "The GM's call")),
        (shoot(d20=[20, 8], d6=[1] * 10), "hit", ("critical", 10, "Natural 20")),
        (shoot("auto", mode="burst", d20=[13], d6=[1] * 6), "hit", ("hit", 6, "2 of 3 bullets")),
        (shoot("twin", mode="both_barrels", d20=[8], d4=[1] * 4), "hit", ("hit", 8, None)),
    ],
)
def test_a_row_gives_the_reason_for_its_result(fired, result, row):
    (attack,) = game(fired).last.attacks
    assert (attack.result, rows(attack)) == (result, [("b", *row)])


def test_the_public_parts_of_a_row_give_away_neither_dr_nor_the_gms_figure():
    soaked = game(shoot(d20=[8], d6=[1, 1]), b={"dr": 9})
    assert rows(soaked.last.attacks[0]) == [("b", "hit", 2, None)]
    ruled = shoot(d20=[8], d6=[1, 1], calls={"target/b/damage": 7})
    assert rows(game(ruled).last.attacks[0]) == [("b", "hit", 7, None)]


def test_a_grenade_has_a_row_with_the_save_of_each_victim():
    others = {"c": {"at": [5, 0], "side": "crew"}, "d": {"at": [6, 0], "evasion": True}}
    played = game(throw(d20=[5, 2, 14, 14], d10=[5, 5]), **others)
    (attack,) = played.last.attacks
    assert kinds(played) == [("a", "egg", "single", "throw", 1)]
    assert (attack.roll.total, attack.roll.against, attack.roll.against_secret) == (10, 10, ())
    assert attack.area.origin == attack.landed == (4.5, 0.5)
    assert rows(attack) == [
        ("b", "hit", 10, None),
        ("c", "saved", 5, "Half damage"),
        ("d", "saved", 0, "Evasion"),
    ]
    save = attack.victims[1].roll
    assert (render(save.label), save.total, save.against) == ("Reflex", 14, 14)
    assert (save.total_secret, save.against_secret) == (("c",), ())
    assert [row.friendly for row in attack.victims] == [False, True, False]


def test_a_scattered_grenade_is_a_miss_where_it_came_down():
    (attack,) = game(throw(d20=[2], d8=[4])).last.attacks
    assert (attack.result, attack.landed, attack.victims) == ("miss", (6.5, -1.5), ())


def test_a_grenade_thrown_back_is_two_throws_and_the_returners_blast():
    played = game(throw(answers={"throw_back:b": [0, 0]}, d20=[5, 20, 10, 2], d10=[5, 5]))
    assert kinds(played) == [
        ("a", "egg", "single", "throw", 1),
        ("b", "egg", "throw_back", "throw", 0),
        ("b", "egg", "blast", "blast", 0),
    ]
    assert [bool(attack.area) for attack in played.last.attacks] == [False, False, True]
    assert rows(played.last.attacks[2]) == [("a", "hit", 10, None)]


def test_a_long_fuse_is_a_throw_and_later_a_blast():
    steps = (throw(d20=[5]), turn("b"), turn("a", d20=[2], d10=[5, 5]))
    played = game(*steps, top=settings(fuse="next_turn"))
    assert played.steps[0].result.attacks[0].area is None
    assert kinds(played) == [("a", "egg", "blast", "blast", 0)]
    assert rows(played.last.attacks[0]) == [("b", "hit", 10, None)]


def test_a_rocket_hits_or_misses_its_main_target():
    (hit,) = game(shoot("rocket", d20=[8], d6=[1, 1], d10=[5, 5])).last.attacks
    assert (hit.style, hit.result) == ("rocket", "hit")
    assert rows(hit) == [("b", "hit", 12, "Direct hit, no save")]
    (near,) = game(shoot("rocket", d20=[7, 14], d10=[5, 5])).last.attacks
    assert (near.result, near.roll.against, near.roll.against_secret) == ("miss", 13, ("b",))
    assert rows(near) == [("b", "saved", 5, "Half damage")]


def test_a_cone_and_whoever_walks_into_it():
    enters = move("c", [3, 2], d20=[2], d6=[2, 3])
    played = game(spray(d20=[9]), turn("c"), enters, c={"at": [3, 6]})
    (fired,) = played.steps[0].result.attacks
    assert (fired.style, fired.rounds, fired.result, fired.roll.total) == ("cone", 10, "miss", 10)
    assert rows(fired) == [("b", "miss", 0, None)]
    assert kinds(played) == [("a", "auto", "entered_area", "cone", 0)]
    assert rows(played.last.attacks[0]) == [("c", "hit", 5, None)]


def test_hitting_only_a_hidden_creature_does_not_show_in_the_attacks_result():
    (attack,) = game(spray(d20=[19, 2], d6=[4, 4]), b={"hidden": True}).last.attacks
    assert (attack.result, rows(attack)) == ("miss", [("b", "hit", 8, None)])


def test_flame_and_each_turn_of_burning():
    lit = shoot("flamer", d20=[10, 2], d8=[2, 2], d6=[3])
    played = game(lit, turn("b", d20=[2], d6=[4]), turn("a"), turn("b", d20=[19]))
    flame, burning, out = (played.steps[n].result.attacks[0] for n in (0, 1, 3))
    assert (flame.style, flame.victims[0].statuses) == ("flame", ("burning",))
    assert rows(flame) == [("b", "hit", 7, "Burning")]
    assert (burning.shooter, burning.style) == (None, "harm")
    assert rows(burning) == [("b", "hit", 4, "Burning")]
    assert rows(out) == [("b", "saved", 0, "The fire is out")]


def test_an_attack_of_opportunity_comes_before_what_provoked_it():
    fired = shoot(answers={"opportunity:b": True}, d20=[2, 2])
    assert kinds(game(fired, a={"proficient": False}, b=GUARD)) == [
        ("b", "gun", "opportunity", "shot", 1),
        ("a", "gun", "single", "shot", 1),
    ]
