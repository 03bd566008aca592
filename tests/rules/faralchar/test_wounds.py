"""F6: what damage does, whoever deals it."""

import pytest

from rules import apply, undo
from tests.rules.faralchar.table import game, homebrew, settings, shoot, spray, throw
from tests.rules.playing import step, turn

TEN = shoot(d20=[8], d6=[5, 5])


def statuses(played, token="b"):
    return played.report["tokens"][token]["statuses"]


def blow(damage, *saves):
    return shoot(d20=[8, *saves], d6=[1, 1], calls={"target/b/damage": damage})


@pytest.mark.parametrize(
    ("hp", "expected"),
    [(11, []), (10, ["disabled"]), (9, ["dying"]), (1, ["dying"]), (0, ["dead"])],
)
def test_f6_conditions(hp, expected):
    assert statuses(game(TEN, b={"hp": hp})) == expected


@pytest.mark.parametrize(("hp", "expected"), [(11, []), (10, ["dead"])])
def test_f6_undead_are_destroyed_at_zero(hp, expected):
    assert statuses(game(TEN, b={"hp": hp, "destroyed_at_zero": True})) == expected


@pytest.mark.parametrize(("temp", "left"), [(4, (0, 94)), (10, (0, 100)), (11, (1, 100))])
def test_f6_temporary_hit_points_go_first(temp, left):
    played = game(TEN, b={"temp_hp": temp})
    assert (played["b.temp_hp"], played["b.hp"]) == left


def test_f6_massive_damage_starts_at_fifty_and_the_save_at_fifteen():
    assert statuses(game(blow(49))) == []
    assert statuses(game(blow(50, 12), b={"fortitude": 3})) == []
    assert statuses(game(blow(50, 11), b={"fortitude": 3})) == ["dead"]


def test_f6_saves_have_natural_1s_and_20s():
    assert statuses(game(blow(50, 1), b={"fortitude": 30})) == ["dead"]
    assert statuses(game(blow(50, 20), b={"fortitude": -9})) == []


def test_f6_massive_damage_is_counted_after_dr():
    big = homebrew("gun", damage="2d6+48")
    assert game(shoot(d20=[8], d6=[1, 1]), top=big, b={"dr": 1})["b.hp"] == 51


def test_f6_no_massive_save_when_off_or_exempt_or_already_killed():
    assert statuses(game(blow(50), top=settings(massive_damage=False))) == []
    assert statuses(game(blow(50), b={"destroyed_at_zero": True})) == []
    assert statuses(game(blow(110))) == ["dead"]


def test_f6_a_lesser_wound_does_not_raise_the_dead():
    assert statuses(game(TEN, b={"hp": 5, "statuses": ["dead"]})) == ["dead"]


def test_f6_fire_ignores_dr():
    incendiary = homebrew("egg", fire=True)
    assert game(throw(d20=[5, 2], d10=[5, 5]), top=incendiary, b={"dr": 8})["b.hp"] == 90


def test_f6_halving_rounds_down_and_comes_before_dr():
    assert game(throw(d20=[5, 14], d10=[7, 8]), b={"dr": 3})["b.hp"] == 96


@pytest.mark.parametrize(
    ("sheet", "save", "lost"),
    [
        ({"evasion": True}, 14, 0),
        ({"evasion": True}, 13, 10),
        ({"improved_evasion": True}, 14, 0),
        ({"improved_evasion": True}, 13, 5),
        ({"evasion": True, "statuses": ["paralyzed"]}, 14, 5),
    ],
)
def test_f6_evasion(sheet, save, lost):
    assert game(throw(d20=[5, save], d10=[5, 5]), b=sheet)["b.hp"] == 100 - lost


@pytest.mark.parametrize("status", ["dying", "dead"])
def test_f6_the_fallen_do_nothing(status):
    tries = [shoot(), step("reload", weapon="gun"), step("aim", weapon="gun", target="b")]
    assert game(*tries, a={"statuses": [status]}).refusals == ["F6"] * 3


def test_f6_the_disabled_may_act():
    assert game(TEN, a={"hp": 0, "statuses": ["disabled"]})["b.hp"] == 90


@pytest.mark.parametrize(
    ("hp", "expected"), [(1, []), (0, ["disabled"]), (-1, ["dying"]), (-10, ["dead"])]
)
def test_f6_statuses_follow_a_potion_or_a_sword(hp, expected):
    assert statuses(game(TEN, step("changed", "b", hp=hp), b={"hp": 5})) == expected


def test_f6_a_status_removed_by_hand_stays_removed():
    edits = [step("changed", "b", statuses=[]), *(step("changed", "b", hp=n) for n in (-6, -2))]
    assert statuses(game(TEN, *edits, turn("b"), b={"hp": 5})) == []


def test_f6_death_by_massive_damage_lifts_only_with_healing():
    assert statuses(game(blow(50, 2), step("changed", "b", hp=-1))) == ["dead"]
    assert statuses(game(blow(50, 2), step("changed", "b", hp=60))) == []


@pytest.mark.parametrize("edit", [{"hp": -1}, {"statuses": ["unconscious"]}])
def test_f6_being_dropped_by_something_else_ends_a_cone_and_an_aim(edit):
    assert not game(spray(d20=[2]), step("changed", **edit)).areas[0]["live"]
    aiming = step("aim", weapon="gun", target="b")
    assert not game(aiming, step("changed", **edit), turn("b"), turn("a"))["a.aiming"]


FLOORED = {"floors": {"hp": 0}}


def harm(amount):
    return step("harm", target="b", amount=amount)


@pytest.mark.parametrize(
    ("wounds", "expected"),
    [([5], "disabled"), ([6], "dying"), ([8, 6], "dying"), ([8, 7], "dead"), ([15], "dead")],
)
def test_f6_hit_points_below_a_game_systems_floor_still_count(wounds, expected):
    played = game(*map(harm, wounds), b=FLOORED | {"hp": 5})
    assert (played["b.hp"], statuses(played)) == (0, [expected])


def test_f6_what_lies_below_the_floor_is_kept_on_the_actor_unlabelled_and_can_be_undone():
    played = game(harm(8), b=FLOORED | {"hp": 5})
    (fact,) = [effect for effect in played.last.effects if effect.kind == "fact"]
    assert (fact.token, fact.label) == ("b", None)
    undone = undo(played.snapshot, played.settings, [played.last])
    assert apply(played.snapshot, undone.effects) == played.steps[0].before


@pytest.mark.parametrize("edit", [{"hp": 2}, {"statuses": []}])
def test_f6_healing_or_lifting_the_status_starts_again_from_the_floor(edit):
    played = game(harm(14), step("changed", "b", **edit), harm(9), b=FLOORED | {"hp": 5})
    assert statuses(played) == ["dying"]


def test_f6_the_destroyed_stay_dead_when_the_game_system_marks_them_dying():
    undead = {"hp": -3, "destroyed_at_zero": True}
    assert statuses(game(harm(2), b=undead | {"statuses": ["dead", "dying"]})) == ["dead"]
    sword = step("changed", "b", hp=-5)
    assert statuses(game(sword, b=undead | {"statuses": ["dying"]})) == ["dead"]


@pytest.mark.parametrize(
    ("also", "hp", "expected"),
    [
        ([], 3, []),
        ([], 0, ["disabled"]),
        ([], -1, ["dying", "helpless", "unconscious"]),
        (["paralyzed"], 3, ["helpless", "paralyzed"]),
    ],
)
def test_f6_healed_to_zero_or_more_the_dying_wake(also, hp, expected):
    fallen = {"hp": -4, "statuses": ["dying", "helpless", "unconscious", *also]}
    assert statuses(game(step("changed", "b", hp=hp), b=fallen)) == expected
