"""G9 in CyberDark."""

import pytest

from tests.rules.cyberdark.cast import NIMBLE, game, shoot, suppress, throw, wounds
from tests.rules.playing import step

STOPPED = ["dead", "sleep", "sleeping", "paralysis", "petrified", "helpless", "dying", "stun"]


@pytest.mark.parametrize("status", [*STOPPED, "dazed"])
def test_who_cannot_act_is_refused_and_the_gm_may_waive_it(status):
    refusal = game(shoot(), a={"statuses": [status]}).last
    assert refusal.rule == "G9"
    waived = shoot(calls={refusal.waiver: True}, d12=[3], d6=wounds(4))
    assert game(waived, a={"statuses": [status]})["b.hp"] == 11


@pytest.mark.parametrize("status", STOPPED)
def test_who_cannot_dodge_rolls_nothing(status):
    assert game(shoot(d12=[3], d6=wounds(4)), b=NIMBLE | {"statuses": [status]})["b.hp"] == 11


def test_the_dazed_still_dodge():
    assert game(shoot(d12=[6, 1]), b=NIMBLE | {"statuses": ["dazed"]})["b.hp"] == 15


def test_the_dead_get_no_new_status_and_blasts_pass_them_over():
    dead = {"hp": 1, "statuses": ["dead"]}
    for attack in (shoot(d12=[3], d6=wounds(4)), suppress(d12=[3]), throw(d12=[3])):
        assert game(attack, b=dead)["b.statuses"] == ["dead"]


def test_the_stunned_still_roll_checks_and_the_helpless_do_not():
    check = step("check", skill="athletics", dice=None)
    assert game(check, a={"statuses": ["stunned"]}).refused == []
    assert game(check, a={"statuses": ["sleep"]}).refusals == ["G9"]


def test_nothing_done_to_or_by_a_hidden_token_alone_has_a_public_line():
    for action in (
        step("hack_jam", weapon="pistol"),
        step("check", skill="stealth", dice=None),
        step("spend"),
        step("overwatch", weapon="pistol", target="b"),
    ):
        assert all("a" in line.about for line in game(action, a={"hidden": True}).lines())


CURTAIN = {"walls": [[4, -5, 4, 5, "curtain"]]}
BLIND, INVISIBLE = {"statuses": ["blinded"]}, {"statuses": ["invisible"]}


@pytest.mark.parametrize(
    ("changes", "rule"),
    [
        ({"a": BLIND}, "G9"),
        ({"b": INVISIBLE}, "G9"),
        ({"top": CURTAIN}, "G3"),
        ({"a": BLIND, "b": INVISIBLE, "top": CURTAIN}, "G9"),
    ],
)
def test_not_seeing_the_target_is_one_penalty_die(changes, rule):
    assert game(shoot(d12=[3, 9]), **changes).modifiers() == [(rule, -1)]
