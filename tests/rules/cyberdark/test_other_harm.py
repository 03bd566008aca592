"""X1 to X4, and counted grenades: what is not a bullet."""

import pytest

from rules import RulesError
from tests.rules.cyberdark.cast import NIMBLE, game, shoot, throw, wounds
from tests.rules.playing import step, turn

HOMEBREW = {
    "weapons": {
        "katana": {"kind": "melee", "damage": "3d6", "armor_ignored": 1},
        "flashbang": {"kind": "grenade", "status": "stunned", "status_rounds": 2},
        "smoke": {"kind": "grenade", "smoke": 2},
    },
    "ammo": {"screen": {"smoke": 1}, "shock": {"status": "dazed", "save": "athletics"}},
}
ARMED = {"weapons": ["katana", "flashbang", "smoke", "pistol", "grenade"], "melee": 9}


def play(*steps, a=None, top=None, **tokens):
    return game(*steps, top=HOMEBREW | (top or {}), a=ARMED | (a or {}), **tokens)


def test_harm_goes_through_armor_and_offers_a_chance():
    blow = step("harm", target="b", pool=4, d6=[4, 5, 1], answers={"chance:b": True})
    played = play(blow, b={"hp": 2, "armor": 1, "chances": 1})
    assert (played["b.hp"], played["b.chances"], played["b.unconscious"]) == (0, 0, False)
    [attack] = played.last.attacks
    assert (attack.shooter, attack.style) == ("a", "harm")
    assert attack.victims[0].lost == {"hp": 2, "chances": 1}


def test_a_fall_has_no_attacker_and_needs_no_turn():
    played = play(turn("a"), step("harm", "b", pool=2, d6=wounds(2)))
    assert (played["b.hp"], played.last.attacks[0].shooter) == (13, None)


def test_only_the_gm_deals_harm():
    assert play(step("harm", target="b", pool=2, from_player=True)).refused == [1]


def test_a_blade_rolls_its_own_skill_with_no_dice_for_range():
    played = play(shoot("katana", d12=[9], d6=wounds(2)), b={"at": [1, 1], "armor": 2})
    assert played["b.hp"] == 13


def test_a_blade_never_jams_can_be_dodged_and_counts_as_an_attack():
    played = play(
        shoot("katana", d12=[12]),
        shoot("katana", d12=[8, 2, 1]),
        shoot("katana"),
        b={"at": [1, 0], **NIMBLE},
    )
    assert (played["a.jammed"], played["b.hp"], played.refusals) == (False, 15, ["C5"])


@pytest.mark.parametrize(("at", "walls"), [([2, 0], []), ([1, 0], [[1, -5, 1, 5]])])
def test_a_blade_reaches_only_what_is_adjacent(at, walls):
    assert play(shoot("katana"), b={"at": at}, top={"walls": walls}).refusals == ["X4"]


def flash(*faces):
    return shoot("flashbang", at=[8, 0], d12=[3, *faces])


def test_a_flashbang_stuns_those_who_fail_and_hurts_nobody():
    played = play(flash(9, 2), b={"concentration": 5}, c={"at": [8, 1], "concentration": 5})
    assert (played["b.stunned"], played["c.stunned"], played["b.hp"]) == (True, False, 15)
    rows = played.last.attacks[0].victims
    assert [(row.result, row.statuses) for row in rows] == [("hit", ("stunned",)), ("saved", ())]


def test_the_stunned_lose_as_many_turns_as_it_lasts():
    answer = step("shoot", "b", weapon="pistol", target="a", dice=None)
    rounds = [turn("b"), answer, turn("a")] * 3
    assert play(flash(9), *rounds).refused == [3, 6]


def test_a_status_that_was_there_before_is_not_lifted():
    played = play(flash(9), *[turn("b"), turn("a")] * 3, b={"statuses": ["stun"]})
    assert (played["b.stun"], played["b.stunned"]) == (True, False)


def test_a_status_lifted_by_hand_and_set_again_is_the_gms():
    edits = [step("changed", "b", statuses=now) for now in ([], ["stunned"])]
    assert play(flash(9), *edits, *[turn("b"), turn("a")] * 3)["b.stunned"]


def test_ammunition_adds_its_status_to_the_damage():
    played = play(shoot(ammo="shock", d12=[3, 7], d6=wounds(4)), b={"athletics": 6})
    assert (played["b.hp"], played["b.dazed"]) == (11, True)


def smoked(*later, at=(4, 0), **keys):
    return play(shoot("smoke", at=list(at), d12=[3]), *later, **keys)


def dice_against_b(played):
    trace = played.preview(weapon="pistol", target="b").modes[0].prospect.trace
    return [line.rule for line in trace if line.kind == "modifier"]


@pytest.mark.parametrize(("at", "rules"), [((4, 0), ["X3"]), ((8, 1), ["X3"]), ((4, 4), [])])
def test_smoke_costs_a_die_into_it_and_through_it(at, rules):
    played = smoked(turn("b"), turn("a"), at=at)
    assert (dice_against_b(played), played["b.hp"]) == (rules, 15)


def test_a_shot_high_above_smoke_is_clear():
    high = {"elevation": 20}
    steps = [shoot("smoke", at=[4, 0], height=0, d12=[3]), turn("b"), turn("a")]
    assert dice_against_b(play(*steps, a=high, b=high)) == []


def test_smoke_clears_after_its_rounds():
    played = smoked(*[turn("b"), turn("a")] * 2)
    assert (dice_against_b(played), played.areas[0]["live"]) == ([], False)


def test_outside_combat_each_action_is_one_of_its_rounds():
    def live(count):
        return smoked(*[shoot(dice=None)] * count, top={"clock": False}).areas[0]["live"]

    assert (live(1), live(2)) == (True, False)


def test_a_smoke_round_does_not_explode():
    played = play(throw(ammo="screen", d12=[3]))
    assert (played["b.hp"], played.last.attacks[0].smoke) == (15, True)


@pytest.mark.parametrize("weapon", [{"kind": "gun"}, {"damage": "2d6", "smoke": 2}])
def test_a_weapon_must_do_something_that_it_can(weapon):
    with pytest.raises(RulesError, match=r"damage|smoke"):
        game(top={"weapons": {"odd": weapon}})


@pytest.mark.parametrize("count", ["spare", "stock"])
def test_counted_grenades_run_out(count):
    carried = {"weapons": [{"type": "grenade", count: 1}]}
    played = play(throw(dice=None), throw(), a=carried)
    assert (played["a.grenade.spare"], played.refusals) == (0, ["C12"])


def test_the_gm_can_stop_counting():
    carried = {"weapons": [{"type": "grenade", "spare": 0}]}
    played = play(step("correct", weapon="grenade", spare=-1), throw(dice=None), a=carried)
    assert played.refused == []


def test_c17_the_suppressed_may_still_use_a_blade():
    katana, pinned = {"weapons": {"katana": {"kind": "melee", "damage": "3d6"}}}, ["suppressed"]
    blow = shoot("katana", d12=[3], d6=wounds(3))
    played = game(
        blow,
        shoot(),
        top=katana,
        a={"statuses": pinned, "melee": 9, "weapons": ["katana", "pistol"]},
        b={"at": [1, 0]},
    )
    assert (played["b.hp"], played.refusals) == (12, ["C17"])


@pytest.mark.parametrize(
    ("action", "option"),
    [
        (throw(cover="cover"), "cover"),
        (shoot(height=3), "height"),
        (shoot(target="b", at=[3, 3]), "at"),
        (shoot("smg", mode="suppress", damage_dice=2), "damage_dice"),
        (step("overwatch", weapon="pistol", target="b", radius=9), "radius"),
    ],
)
def test_an_option_that_does_not_apply_is_an_error(action, option):
    with pytest.raises(RulesError, match=f"“{option}” does not apply"):
        game(action)


def test_harm_rolls_its_pool_for_each_target():
    fall = step("harm", targets=["b", "c"], pool=2, d6=[4, 5, 4])
    played = play(fall, b={"hp": 9}, c={"at": [9, 9], "hp": 9, "armor": 1})
    assert (played["b.hp"], played["c.hp"]) == (7, 8)


def test_healing_wakes_and_stops_at_the_maximum():
    kit = step("harm", targets=["b", "c"], heal=True, amount=3)
    played = play(kit, b={"hp": 0}, c={"at": [9, 9], "hp": 5, "ceilings": {"hp": 6}})
    assert (played["b.hp"], played["b.unconscious"], played["c.hp"]) == (3, False, 6)


@pytest.mark.parametrize(
    ("options", "named"),
    [({}, "pool"), ({"heal": True, "pool": 2}, "amount"), ({"pool": 2, "amount": 2}, "amount")],
)
def test_harm_takes_a_pool_and_healing_an_amount(options, named):
    with pytest.raises(RulesError, match=named):
        play(step("harm", **options))
