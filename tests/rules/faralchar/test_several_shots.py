"""F7-F9: further attacks, recoil and the short burst."""

import pytest

from rules import RulesError
from tests.rules.faralchar.table import (
    NEXT_ROUND,
    VETERAN,
    game,
    load,
    miss,
    needs,
    reload,
    shoot,
)
from tests.rules.playing import step, turn


def penalties(played, rule):
    return [
        sum(line.value for line in s.result.trace if line.kind == "modifier" and line.rule == rule)
        for s in played.steps
    ]


def burst(**keys):
    return shoot("auto", mode="burst", **keys)


@pytest.mark.parametrize(
    ("bab", "attacks"), [(0, 1), (5, 1), (6, 2), (10, 2), (11, 3), (15, 3), (16, 4), (21, 4)]
)
def test_f7_as_many_shots_as_attacks(bab, attacks):
    played = game(*[miss()] * attacks, shoot(), a={"bab": bab})
    assert (played.refused, played.refusals) == ([attacks + 1], ["F7"])


def test_f7_each_further_attack_is_at_minus_five():
    assert penalties(game(*[miss()] * 4, a={"bab": 16}), "F7") == [0, -5, -10, -15]


def test_f7_the_count_starts_again_with_its_next_turn():
    assert needs(8, miss(), *NEXT_ROUND)
    assert game(miss(), turn("b"), shoot()).refusals == ["T1"]


def test_f7_rapid_shot_adds_one_and_costs_two():
    played = game(*[miss(shots=3)] * 3, a=VETERAN | {"rapid_shot": True})
    assert penalties(played, "F7") == [-2, -2, -7]


def test_f7_rapid_shot_is_a_choice():
    quick = VETERAN | {"rapid_shot": True}
    assert penalties(game(miss(shots=2), miss(), a=quick), "F7") == [0, -5]
    assert penalties(game(miss(rapid_shot=True), miss(), a=quick), "F7") == [-2, -2]
    assert game(miss(), miss(), shoot(shots=3), a=quick).refusals == ["F7"]
    assert game(shoot(rapid_shot=True), a=VETERAN).refusals == ["F7"]


def test_f7_more_shots_than_attacks_cannot_be_declared():
    assert game(shoot(shots=3), a=VETERAN).refusals == ["F7"]


def test_f7_other_weapons_fire_once_a_turn():
    assert game(miss("scope"), shoot("scope"), a=VETERAN).refusals == ["F7"]
    assert game(miss("scope", shots=2), shoot("scope", shots=2), a=VETERAN).refused == [2]
    assert needs(13, miss(shots=2), weapon="scope", options={"shots": 2}, a=VETERAN)


def test_f7_declared_shots_may_start_with_a_weapon_that_fires_once():
    played = game(miss("twin", shots=2), miss("cannon", shots=2), a=VETERAN)
    assert played.refused == []
    assert (penalties(played, "F7"), penalties(played, "F8")) == ([0, -5], [0, 0])


def test_f7_a_sword_uses_up_an_attack():
    assert needs(13, step("spend", what="attack"), a=VETERAN)
    assert game(step("spend", what="attack"), shoot()).refusals == ["F7"]


@pytest.mark.parametrize(
    ("weapon", "size", "recoil"),
    [
        ("gun", "medium", 0),
        ("cannon", "medium", -2),
        ("auto", "medium", -4),
        ("auto", "large", -2),
        ("auto", "huge", 0),
        ("auto", "tiny", -4),
    ],
)
def test_f8_recoil_by_size_on_every_shot(weapon, size, recoil):
    played = game(miss(weapon, shots=2), miss(weapon), a=VETERAN | {"size": size})
    assert penalties(played, "F8") == [recoil, recoil]


def test_f8_an_undeclared_second_shot_is_refused_only_with_recoil():
    assert game(miss("cannon"), shoot("cannon"), a=VETERAN).refusals == ["F8"]
    assert game(miss("cannon"), shoot("cannon", shots=2), a=VETERAN).refusals == ["F8"]
    assert game(miss(), miss(), a=VETERAN).refusals == []


def test_f8_one_shot_each_from_two_weapons_has_none():
    assert penalties(game(miss("cannon"), miss("auto"), a=VETERAN), "F8") == [0, 0]


def test_f8_a_burst_or_both_barrels_is_one_shot():
    assert penalties(game(burst(d20=[1])), "F8") == [0]
    assert penalties(game(miss("twin", mode="both_barrels")), "F8") == [0]


def test_f8_several_shots_take_the_whole_turn():
    assert game(reload(), shoot(shots=2), a=VETERAN).refusals == ["F11"]
    assert game(miss(), reload(), shoot(), a=VETERAN).refused == [3]
    assert game(miss(), miss(), reload(), a=VETERAN).refused == [3]


@pytest.mark.parametrize(
    ("margin", "weapon_dice", "margin_dice"),
    [(0, 2, 0), (4, 2, 2), (5, 4, 2), (9, 4, 4), (10, 6, 5), (15, 6, 7)],
)
def test_f9_every_five_points_land_another_bullet(margin, weapon_dice, margin_dice):
    played = game(burst(d20=[2 + margin], d6=[1] * (weapon_dice + margin_dice)), a={"dex": 8})
    rolled = [len(line.roll.faces) for line in played.lines("roll")[1:]]
    assert rolled == [count for count in (weapon_dice, margin_dice) if count]
    assert played["a.auto.rounds"] == 17


def test_f9_the_card_tells_why_it_was_11d6():
    played = game(burst(d20=[18], d6=[3] * 11))
    told = zip(played.lines(), played.said(), strict=True)
    assert [(line.rule, said) for line, said in told if line.kind in ("roll", "result")] == [
        ("F1", "Attack"),
        ("F1", "Hits b."),
        ("F9", "3 of 3 bullets land, 2d6 each."),
        ("F9", "Weapon damage, 6d6"),
        ("F4", "Margin dice, 5d6"),
        ("F6", "Damage to b: 33."),
    ]


def test_f9_a_critical_multiplies_only_the_first_bullet():
    assert game(burst(d20=[20, 8], d6=[1] * (8 + 6)))["b.hp"] == 86


def test_f9_the_immune_still_take_every_bullet():
    assert game(burst(d20=[18], d6=[1] * 6), b={"crit_immune": True})["b.hp"] == 94


def test_f9_two_bullets_land_at_most_two_and_one_is_refused():
    played = game(load("auto", 2), burst(d20=[18], d6=[1] * (4 + 5)))
    assert (played["b.hp"], played["a.auto.rounds"]) == (91, 0)
    assert game(load("auto", 1), burst()).refusals == ["F9"]


def test_f9_on_each_attack():
    played = game(burst(shots=2, d20=[1]), burst(d20=[17], d6=[1, 1]), a=VETERAN)
    assert (played["b.hp"], played["a.auto.rounds"]) == (98, 14)


@pytest.mark.parametrize("weapon", ["gun", "twin", "flamer", "egg"])
def test_f9_automatic_weapons_only(weapon):
    assert game(shoot(weapon, mode="burst")).refusals == ["F9"]


@pytest.mark.parametrize(
    ("action", "option"),
    [
        (shoot("auto", mode="burst", rounds=5), "rounds"),
        (shoot("auto", mode="burst", rounds=10), "rounds"),
        (shoot(length=3), "length"),
        (shoot(opening="door"), "opening"),
        (shoot("auto", mode="area", shots=2), "shots"),
        (shoot("flamer", no_sight=True), "no_sight"),
        (shoot("rocket", height=2), "height"),
        (shoot("egg", concealment="partial"), "concealment"),
    ],
)
def test_an_option_that_does_not_apply_is_an_error(action, option):
    with pytest.raises(RulesError, match=f"“{option}” does not apply"):
        game(action)


def test_a_call_that_names_no_victim_holds_for_any():
    assert game(shoot(d20=[1], d6=[2, 3], calls={"hit": True}))["b.hp"] == 95
    assert game(shoot(d20=[11], calls={"cover": "cover"}))["b.hp"] == 100
    assert game(shoot(d20=[1], calls={"hit": True, "target/b/hit": False}))["b.hp"] == 100
