"""F1-F5: the attack roll, range, cover, margin dice and criticals."""

import pytest

from rules import Action, Questions, SeededDice, resolve
from tests.rules.faralchar.table import LOW_WALL, WALL, game, homebrew, miss, needs, shoot, walls


def test_f1_meeting_the_ac_without_armor_and_shield_hits():
    assert game(shoot(d20=[8], d6=[2, 5]))["b.hp"] == 93


def test_f1_one_under_misses_and_spends_the_bullet():
    played = game(shoot(d20=[7]))
    assert (played["b.hp"], played["a.gun.rounds"]) == (100, 7)


def test_f1_natural_1_misses_and_natural_20_hits():
    assert game(shoot(d20=[1]), a={"dex": 30})["b.hp"] == 100
    assert game(shoot(d20=[20, 19], d6=[1, 2]), b={"ac": 50})["b.hp"] == 97
    assert game(shoot(d20=[19]), b={"ac": 50})["b.hp"] == 100


@pytest.mark.parametrize(
    ("tokens", "natural"),
    [
        ({"a": {"proficient": False}}, 12),
        ({"a": {"size": "small"}}, 7),
        ({"a": {"size": "colossal"}}, 16),
        ({"a": {"attack_bonus": 3}}, 5),
        ({"a": {"modifiers": [{"label": "Bless", "value": 1}]}}, 7),
        ({"b": {"statuses": ["prone"]}}, 12),
        ({"b": {"dex": 3}}, 8),
        ({"b": {"dex": 3, "flat_footed": True}}, 5),
        ({"b": {"dex": -2, "flat_footed": True}}, 8),
        ({"b": {"dex": 3, "flat_footed": True, "flat_footed_ac": 15}}, 4),
        ({"c": {"at": [5, 1], "side": "crew"}}, 12),
        ({"c": {"at": [6, 0], "side": "crew"}}, 8),
        ({"c": {"at": [5, 1]}}, 8),
        ({"c": {"at": [5, 1], "side": "crew", "statuses": ["dying"]}}, 8),
        ({"c": {"at": [5, 1], "side": "crew"}, "a": {"precise_shot": True}}, 8),
        ({"b": {"at": [1, 0]}}, 8),
    ],
)
def test_f1_modifiers(tokens, natural):
    assert needs(natural, **tokens)


def test_f1_the_weapons_own_bonus():
    assert needs(6, top=homebrew("gun", attack_bonus=2))


def test_f1_every_modifier_names_its_rule():
    played = game(miss(), a={"proficient": False}, b={"at": [7, 0]})
    assert played.modifiers() == [("F1", 3), ("F1", 2), ("F1", -4), ("F2", -2)]


def test_f1_a_square_stands_for_whoever_fills_it():
    assert game(shoot(at=[4, 0], d20=[8], d6=[1, 1]))["b.hp"] == 98


@pytest.mark.parametrize("aim", [{"at": [3, 3]}, {"target": "a"}, {"targets": ["a", "b"]}])
def test_f1_needs_one_target_other_than_the_shooter(aim):
    assert game(shoot(**aim)).refusals == ["F1"]


def test_f1_a_missing_number_is_asked_for():
    played = game()
    a, b = played.snapshot.tokens
    blank = b.model_copy(update={"sheet": {"hp": 5}})
    scene = played.snapshot.model_copy(update={"tokens": (a, blank)})
    action = Action(id="1", do="shoot", by="a", options={"weapon": "gun", "target": "b"})
    result = resolve(scene, action, played.settings, SeededDice(b""))
    assert isinstance(result, Questions)
    assert [(q.token, q.field) for q in result.questions] == [("b", "ac")]


@pytest.mark.parametrize(("column", "natural"), [(6, 8), (7, 10), (12, 10), (13, 12)])
def test_f2_a_limit_is_in_the_nearer_increment(column, natural):
    assert needs(natural, b={"at": [column, 0]})


def test_f2_height_counts():
    assert needs(10, b={"elevation": 7})


@pytest.mark.parametrize(
    ("weapon", "column", "refusals"),
    [
        ("gun", 60, []),
        ("gun", 61, ["F2"]),
        ("egg", 20, []),
        ("egg", 21, ["F2"]),
        ("thumper", 40, []),
        ("thumper", 41, ["F2"]),
    ],
)
def test_f2_ten_increments_or_five_when_thrown(weapon, column, refusals):
    assert game(shoot(weapon, dice=None), b={"at": [column, 0]}).refusals == refusals


@pytest.mark.parametrize(("cover", "natural"), [("none", 8), ("cover", 12), ("improved", 16)])
def test_f3_called_cover(cover, natural):
    assert needs(natural, options={"cover": cover})


def test_f3_a_creature_that_the_shot_passes_over_or_under_is_no_cover():
    assert needs(8, c={"at": [2, 0], "elevation": 1.5})
    assert needs(8, a={"elevation": 6}, c={"at": [2, 0]})
    assert needs(12, a={"elevation": 6}, c={"at": [2, 0], "elevation": 3})
    assert needs(12, a={"elevation": 3}, c={"at": [2, 0], "span": 2})
    upstairs = {"elevation": 6}
    assert needs(12, a=upstairs, b=upstairs, c=upstairs | {"at": [2, 0]})


def test_f3_cover_is_proposed_from_walls_windows_and_creatures():
    assert needs(12, top=walls(LOW_WALL))
    assert needs(12, top=walls([*WALL, "window"]))
    assert needs(12, c={"at": [2, 0]})
    assert needs(12, top=walls(LOW_WALL), c={"at": [2, 0]})
    assert needs(8, c={"at": [2, 1]})
    assert needs(8, top=walls(LOW_WALL), options={"cover": "none"})


@pytest.mark.parametrize("blocker", [{"hidden": True}, {"statuses": ["dead"]}])
def test_f3_the_hidden_and_the_fallen_give_no_cover(blocker):
    assert needs(8, c={"at": [2, 0], **blocker})


def test_f3_total_cover_refuses():
    assert game(shoot(), top=walls(WALL)).refusals == ["F3"]
    assert game(shoot(cover="total")).refusals == ["F3"]


@pytest.mark.parametrize(("concealment", "chance"), [("partial", 20), ("total", 50)])
def test_f3_concealment_misses_at_or_under_the_chance(concealment, chance):
    assert game(shoot(concealment=concealment, d20=[20], d100=[chance]))["b.hp"] == 100
    seen = shoot(concealment=concealment, d20=[8], d100=[chance + 1], d6=[1, 1])
    assert game(seen)["b.hp"] == 98


def test_f3_a_miss_rolls_no_d100():
    assert game(shoot(concealment="total", d20=[7]))["b.hp"] == 100


def test_f3_a_curtain_conceals():
    assert game(shoot(d20=[8], d100=[50]), top=walls([*WALL, "curtain"]))["b.hp"] == 100
    part = walls([*LOW_WALL, "curtain"])
    assert game(shoot(d20=[8], d100=[21], d6=[1, 1]), top=part)["b.hp"] == 98


def test_f3_only_the_gm_calls_cover():
    assert game(shoot(cover="none", from_player=True)).refused == [1]


@pytest.mark.parametrize(("natural", "dice"), [(9, 2), (10, 3), (11, 3), (12, 4), (19, 7)])
def test_f4_a_d6_for_every_two_points(natural, dice):
    assert game(shoot(d20=[natural], d6=[1] * dice))["b.hp"] == 100 - dice


def test_f4_the_margin_is_over_the_ac_with_cover():
    assert game(shoot(cover="cover", d20=[14], d6=[1] * 3))["b.hp"] == 97


def test_f4_dropped_against_the_immune():
    played = game(shoot(d20=[14], d6=[3, 3]), b={"crit_immune": True})
    assert played["b.hp"] == 94
    assert "Margin dice dropped (3d6): the target is immune to criticals." in played.said()


def test_f4_dropped_only_if_dr_absorbs_all_of_the_weapons_dice():
    assert game(shoot(d20=[12], d6=[4, 4]), b={"dr": 8})["b.hp"] == 100
    assert game(shoot(d20=[12], d6=[4, 5, 6, 6]), b={"dr": 8})["b.hp"] == 87


def test_f4_critical_dice_count_against_dr():
    assert game(shoot(d20=[20, 8], d6=[3] * 4 + [1] * 6), b={"dr": 10})["b.hp"] == 92


def test_f5_the_second_roll_confirms_and_the_first_gives_the_margin():
    assert game(shoot(d20=[20, 8], d6=[5] * 4 + [1] * 6))["b.hp"] == 74
    assert game(shoot(d20=[20, 7], d6=[5] * 2 + [1] * 6))["b.hp"] == 84


def test_f5_the_confirmation_has_the_same_modifiers():
    far = {"at": [7, 0]}
    assert game(shoot(d20=[20, 10], d6=[1] * 9), b=far)["b.hp"] == 91
    assert game(shoot(d20=[20, 9], d6=[1] * 7), b=far)["b.hp"] == 93


def test_f5_threat_range_and_multiplier():
    keen = homebrew("gun", threat=19, crit=3)
    assert game(shoot(d20=[19, 8], d6=[1] * 11), top=keen)["b.hp"] == 89
    assert game(shoot(d20=[18], d6=[1] * 7), top=keen)["b.hp"] == 93
    assert game(shoot(d20=[19]), top=keen, b={"ac": 40})["b.hp"] == 100


def test_f5_no_confirmation_against_the_immune():
    assert game(shoot(d20=[20], d6=[1, 1]), b={"crit_immune": True})["b.hp"] == 98


def test_f5_flat_bonuses_are_multiplied_and_penalties_leave_one_point():
    def extra(value):
        return [{"label": "Charm", "value": value, "applies": "damage"}]

    tough = {"ac": 31}
    assert game(shoot(modifiers=extra(3), d20=[20, 20], d6=[1] * 4), b=tough)["b.hp"] == 90
    assert game(shoot(modifiers=extra(-9), d20=[8], d6=[1, 1]))["b.hp"] == 99
