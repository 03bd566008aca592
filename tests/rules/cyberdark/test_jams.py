"""C13, C14 and C15."""

import pytest

from rules import apply, undo
from tests.rules.cyberdark.cast import game, shoot, spray, suppress, throw
from tests.rules.playing import step, turn

HACK, CLEAR = step("hack_jam", weapon="pistol"), step("clear_jam", weapon="pistol")


@pytest.mark.parametrize(
    ("column", "faces", "jams"),
    [
        (8, [11], False),
        (8, [12], True),
        (3, [12, 11], False),
        (3, [12, 12], True),
        (20, [11, 11, 11], False),
        (20, [1, 12, 1], True),
    ],
)
def test_c13_the_kept_die_decides(column, faces, jams):
    played = game(shoot(d12=faces), b={"at": [column, 0]})
    assert (played["a.pistol.jammed"], played["a.jammed"], played["b.hp"]) == (jams, jams, 15)


def test_c13_no_skill_is_too_high_to_jam():
    assert game(shoot(d12=[12]), a={"firearms": 15})["a.pistol.jammed"]


@pytest.mark.parametrize("attack", [spray(d12=[12, 1]), suppress(d12=[12])])
def test_c13_automatic_fire_jams(attack):
    played = game(attack)
    assert (played["a.smg.jammed"], played["b.hp"], played["b.suppressed"]) == (True, 15, False)


def test_c13_blocks_only_that_weapon():
    assert game(shoot(d12=[12]), shoot(), shoot("smg", d12=[9, 9])).refusals == ["C13"]


def test_c13_a_thrown_grenade_never_jams():
    played = game(throw(d12=[12], d8=[5]), step("hack_jam", weapon="grenade"))
    assert (played["a.grenade.jammed"], played.refusals) == (False, ["C13"])


def test_c13_the_status_lasts_while_any_weapon_is_jammed():
    both = [HACK, step("hack_jam", weapon="smg"), CLEAR]
    assert game(*both)["a.jammed"]
    assert not game(*both, step("clear_jam", weapon="smg"))["a.jammed"]


def test_c13_a_status_removed_by_hand_takes_the_jam_along():
    played = game(HACK, step("changed", statuses=[]), shoot(d12=[9]))
    assert (played["a.jammed"], played["a.pistol.jammed"], played.refused) == (False, False, [])
    assert game(HACK, step("changed", statuses=["jammed", "prone"]))["a.pistol.jammed"]


def test_c14_is_the_gms_at_any_time():
    hack = step("hack_jam", "b", weapon="pistol")
    assert game(shoot(d12=[9]), hack)["b.pistol.jammed"]
    assert not game(hack | {"from_player": True})["b.pistol.jammed"]


def test_c15_that_weapon_in_that_round_is_a_second_attack():
    assert game(HACK, CLEAR, shoot(d12=[9, 9])).modifiers() == [("C15", -1)]
    assert game(HACK, CLEAR, shoot("smg", d12=[9])).modifiers() == []
    assert game(HACK, CLEAR, turn("b"), turn("a"), shoot(d12=[9])).modifiers() == []


def test_c15_the_die_never_counts_twice():
    assert game(shoot(d12=[12]), CLEAR, shoot(d12=[9, 9])).modifiers() == [("C5", -1)]


def test_c15_the_shot_after_clearing_is_the_second_attack():
    assert game(HACK, CLEAR, shoot(d12=[9, 9]), shoot()).refusals == ["C5"]
    left = {weapon.id: weapon.attacks_left for weapon in game(HACK, CLEAR).preview().weapons}
    assert (left["pistol"], left["smg"]) == (1, 2)


def test_c15_clearing_is_not_an_attack():
    played = game(HACK, CLEAR, shoot("smg", d12=[9]), shoot(d12=[12, 9]), CLEAR, shoot())
    assert (played.refused, played["a.pistol.jammed"]) == ([6], False)


def test_c15_takes_a_jam_and_ones_own_turn():
    assert game(CLEAR, HACK, turn("b"), CLEAR).refusals == ["C15", "T1"]


def test_a_correction_costs_nothing():
    lifted = game(HACK, step("correct", weapon="pistol", jammed=False), shoot(d12=[9]))
    assert (lifted["a.jammed"], lifted.modifiers()) == (False, [])
    assert game(step("correct", weapon="pistol", jammed=True))["a.pistol.jammed"]


def test_a_rest_clears_everything():
    played = game(HACK, suppress(d12=[1, 9]), step("rest"))
    assert [played[key] for key in ("a.pistol.jammed", "a.jammed", "b.suppressed")] == [False] * 3
    assert played.snapshot.facts == {}


def test_c13_undoing_the_first_of_two_jams_keeps_the_status():
    played = game(step("hack_jam", weapon="smg"), step("hack_jam", weapon="pistol"))
    snapshot, statuses = played.snapshot, []
    for jam in played.steps:
        snapshot = apply(snapshot, undo(snapshot, played.settings, [jam.result]).effects)
        statuses.append(snapshot.tokens[0].statuses)
    assert statuses == [("jammed",), ()]
