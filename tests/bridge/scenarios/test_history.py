"""`undo` and `amend` steps."""

import pytest

from rules import RulesError
from tests.rules.playing import games, step, turn

SHOOTER = {"hp": 10, "firearms": 8, "weapons": ["pistol", "grenade"]}
cyberdark = games("cyberdark", {"a": SHOOTER | {"side": "crew"}, "b": SHOOTER | {"at": [6, 0]}})
SOLDIER = {"hp": 60, "bab": 6, "weapons": ["pistol", "assault_rifle", "flamethrower"]}
faralchar = games("faralchar", {"a": SOLDIER | {"side": "crew"}, "b": SOLDIER | {"at": [2, 0]}})
NEXT_ROUND = (turn("b"), turn("a"))


def hit(damage, by="a", target="b", **keys):
    faces = [4] * damage + [1] * (4 - damage)
    return step("shoot", by, weapon="pistol", target=target, d12=[2], d6=faces, **keys)


def undo(number, **keys):
    return {"do": "undo", "step": number, **keys}


def amend(number, calls, **keys):
    return {"do": "amend", "step": number, "calls": calls, **keys}


def test_a_foe_whom_a_later_hit_drops_alone_stays_down():
    played = cyberdark(hit(1), *NEXT_ROUND, hit(4), undo(1), b={"hp": 4})
    assert (played["b.hp"], played["b.unconscious"]) == (0, True)


@pytest.mark.parametrize("spends", [True, False])
def test_a_new_question_takes_the_undos_answer_or_its_default(spends):
    yes = {"chance:b": True}
    steps = hit(2, answers=yes), *NEXT_ROUND, hit(3), undo(1, answers=yes if spends else {})
    played = cyberdark(*steps, b={"hp": 2, "chances": 1})
    assert (played["b.unconscious"], played["b.chances"]) == (not spends, 0 if spends else 1)


def test_a_void_step_counts_as_refused_until_it_is_revived_or_waived():
    steps = hit(1), turn("b"), hit(2, "b", "a"), amend(1, {"victim/b/damage": 10})
    assert (cyberdark(*steps).refused, cyberdark(*steps)["a.hp"]) == ([3], 10)
    revived = cyberdark(*steps, undo(1))
    assert (revived.refused, revived["a.hp"], revived["b.hp"]) == ([], 8, 10)
    later = {"3": {"calls": {"waive:cyberdark.refuse.unconscious": True}}}
    assert cyberdark(*steps, amend(1, {}, later=later))["a.hp"] == 8


def test_amendments_add_up_and_new_dice_come_from_the_seed():
    miss = step("shoot", weapon="pistol", target="b", d12=[11])
    played = cyberdark(miss, amend(1, {"hit": True}), amend(1, {"damage_modifier": 2}))
    straight = cyberdark(
        miss | {"dice": None, "calls": {"hit": True, "damage_modifier": 2, "attack:faces": [11]}}
    )
    assert played.report == straight.report
    assert played["b.hp"] < 10


def test_an_undone_step_has_placed_no_area():
    blast = step("shoot", weapon="grenade", at=[6, 0], dice=None)
    assert (len(cyberdark(blast).areas), cyberdark(blast, *NEXT_ROUND, undo(1)).areas) == (1, [])


def test_correcting_the_first_of_two_shots_keeps_the_second():
    shots = [
        step("shoot", weapon="pistol", target="b", shots=2, d20=[d], d6=[2, 2]) for d in (5, 10)
    ]
    both, played = faralchar(*shots), faralchar(*shots, amend(1, {"target/b/hit": False}))
    assert (both["b.hp"], played["b.hp"]) == (52, 56)
    assert played["a.pistol.rounds"] == both["a.pistol.rounds"]


def test_an_unreported_edit_is_kept_as_an_amount():
    healed = {"tokens": {"b": SHOOTER | {"at": [6, 0], "hp": 7}}}
    assert cyberdark(hit(4), undo(1, scene=healed))["b.hp"] == 11


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ([undo(3)], "Step 3 does not come before"),
        ([{"do": "undo"}], "“step” is missing"),
        ([undo(1), undo(1)], "already been undone"),
        ([undo(1), undo(2)], "itself an undo"),
        ([step("shoot", "b", weapon="pistol", target="a"), undo(2)], "refused when it was played"),
        ([undo(1, calls={"hit": False})], "takes no calls"),
        ([amend(1, {}, dice={"d6": [1]})], "lists no dice"),
        ([amend(1, {"hti": False})], "Did you mean “hit”"),
        ([amend(1, {"hit": 3})], "does not fit"),
        ([{"do": "unod", "step": 1}], "Did you mean “undo”"),
    ],
)
def test_a_mistake_is_named(steps, words):
    with pytest.raises(RulesError, match=words):
        cyberdark(hit(1), *steps)


def test_one_undo_takes_back_several_steps():
    steps = hit(1), *NEXT_ROUND, hit(2), *NEXT_ROUND, hit(4)
    assert cyberdark(*steps, undo(1, also=[7]))["b.hp"] == cyberdark(hit(2))["b.hp"]
    for wrong in (undo(4, also=[1]), amend(1, {}, also=[4])):
        with pytest.raises(RulesError, match="goes with an undo"):
            cyberdark(*steps, wrong)
