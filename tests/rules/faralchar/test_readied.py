"""X5: overwatch as a readied action, and attacks that come in other orders than `shoot`."""

import pytest

from tests.rules.faralchar.table import (
    GUARD,
    NEXT_ROUND,
    VETERAN,
    WALL,
    asked,
    game,
    load,
    miss,
    move,
    reload,
    shoot,
    walls,
)
from tests.rules.playing import step, turn

YES = {"overwatch:a": True}
WATCH = step("overwatch", weapon="gun", target="b")
DOORWAY = step("overwatch", weapon="gun", at=[4, 4], radius=1.5)
ARMED = {"weapons": ["gun"]}


def test_x5_readying_is_a_standard_action_with_a_loaded_gun():
    assert game(WATCH, reload(), shoot(), reload()).refusals == ["F11", "F11"]
    assert game(miss(), WATCH).refusals == ["F11"]
    assert game(load("gun", 0), WATCH).refusals == ["F11"]
    assert game(WATCH | {"weapon": "egg"}).refusals == ["X5"]
    assert game(WATCH)["a.overwatch"]


def test_x5_the_watched_token_moves_and_draws_one_plain_shot():
    played = game(WATCH, turn("b"), move("b", [4, 3], answers=YES, d20=[10], d6=[1, 2, 3]))
    assert (played["b.hp"], played["b.at"], played["a.gun.rounds"]) == (94, [4, 3], 7)
    assert (played["a.overwatch"], played.last.attacks[0].mode) == (False, "overwatch")


def test_x5_one_who_declines_is_asked_once_a_move_and_keeps_watching():
    played = game(WATCH, turn("b"), move("b", [4, 5]))
    assert (asked(played), played["a.overwatch"]) == (["overwatch:a"], True)


def test_x5_an_area_is_fired_into_where_a_foe_enters_it():
    runs = move("b", [4, 9], answers=YES, d20=[8], d6=[3, 3])
    played = game(DOORWAY, turn("b"), runs, b={"hp": 2})
    assert (played["b.dying"], played["b.at"], played.areas[0]["live"]) == (True, [4, 3], False)
    assert not asked(game(DOORWAY, turn("b"), move("b", [9, 0])))
    assert not asked(game(DOORWAY, turn("b"), move("b", [4, 9]), b={"side": "crew"}))


def test_x5_the_readied_shot_comes_before_the_foes_and_can_stop_it():
    fires = {"by": "b", "target": "a", "answers": YES, "d6": [3, 3]}
    played = game(WATCH, turn("b"), shoot(**fires, d20=[8, 2]), b=ARMED)
    assert [attack.shooter for attack in played.last.attacks] == ["a", "b"]
    dropped = game(WATCH, turn("b"), shoot(**fires, d20=[8]), b=ARMED | {"hp": 2})
    assert (dropped["b.dying"], dropped["b.gun.rounds"]) == (True, 8)


@pytest.mark.parametrize(
    "table",
    [
        {"top": walls(WALL)},
        {"b": {"statuses": ["invisible"]}},
        {"b": {"level": "cellar"}},
        {"b": {"at": [70, 0]}},
    ],
)
def test_x5_nobody_is_asked_who_has_no_shot(table):
    to = [table.get("b", {}).get("at", [4])[0], 2]
    assert not asked(game(WATCH, turn("b"), move("b", to), **table))


def test_x5_it_ends_with_the_watchers_next_turn_or_when_the_watcher_drops():
    assert not game(WATCH, *NEXT_ROUND)["a.overwatch"]
    dropped = game(DOORWAY, step("harm", amount=6), a={"hp": 2})
    assert (dropped["a.overwatch"], dropped.areas[0]["live"]) == (False, False)


def test_x5_it_leaves_the_attack_of_opportunity():
    played = game(WATCH, turn("b"), move("b", [7, 0], answers=YES, d20=[1]), b=GUARD)
    assert asked(played) == ["overwatch:a", "opportunity:a"]


@pytest.mark.parametrize("top", [{}, {"clock": False}], ids=["in combat", "outside"])
def test_a_full_attack_counts_further_attacks_and_recoil(top):
    shots = [{"weapon": "cannon", "target": "b"}] * 2
    played = game(step("full_attack", shots=shots, d20=[1, 1]), top=top, a=VETERAN)
    assert [attack.roll.total for attack in played.last.attacks] == [4, -1]
    assert game(step("full_attack", shots=shots), top=top).refusals == ["F7"]


def test_the_game_systems_own_attacks_use_up_the_turn():
    sword = step("attacked")
    assert game(sword, shoot()).refusals == ["F7"]
    assert ("F7", -5) in game(sword, miss(), a=VETERAN).modifiers()
    assert not game(sword, reload()).refused
    assert game(step("attacked", count=9), reload()).refusals == ["F11"]
    assert all(line.gm_only for line in game(sword).lines())
    assert game(sword, top={"clock": False}).last.empty


def test_one_out_of_turn_is_its_attack_of_opportunity():
    sword = step("attacked", "b")
    assert not asked(game(turn("a"), sword, move("a", [-5, 0]), b=GUARD))
    assert game(turn("a"), sword, sword).last.empty
