"""Each house rule changes the result, and is named on the card when it does."""

import pytest

from rules import RulesError
from tests.rules.faralchar.table import (
    GUARD,
    NEXT_ROUND,
    WEAPONS,
    asked,
    game,
    homebrew,
    miss,
    move,
    reload,
    settings,
    shoot,
    spray,
    throw,
)
from tests.rules.playing import step

MAXIMUM, MISFIRES = settings(criticals="maximum"), settings(misfire=2)
JAM, CLEAR = shoot(d20=[2]), step("clear_jam", weapon="gun")


def named(played):
    return [words for words in played.said() if words.startswith("House rule")]


@pytest.mark.parametrize(("cap", "dice", "lines"), [(0, 0, 1), (2, 2, 1), (5, 5, 0), (9, 5, 0)])
def test_margin_dice_may_be_capped(cap, dice, lines):
    played = game(shoot(d20=[18], d6=[1] * (2 + dice)), top=settings(margin_cap=cap))
    assert (played["b.hp"], len(named(played))) == (98 - dice, lines)


def test_a_critical_may_do_its_most_with_flat_bonuses_once():
    blessed = {"modifiers": [{"label": "Bless", "value": 1, "applies": "damage"}]}
    played = game(shoot(d20=[20, 20], d6=[1] * 6), top=MAXIMUM, a=blessed)
    assert played["b.hp"] == 100 - 12 - 1 - 6
    assert named(played) == ["House rule: a critical does the weapon's most, which is 12"]


def test_only_a_bursts_first_bullet_does_its_most():
    fired = shoot("auto", mode="burst", d20=[20, 20], d6=[1] * 10)
    assert game(fired, top=MAXIMUM)["b.hp"] == 100 - 12 - 4 - 6


def test_a_blades_critical_does_its_most_too():
    top = MAXIMUM | {"weapons": WEAPONS | {"axe": {"kind": "melee", "damage": "1d12"}}}
    cast = {"a": {"weapons": ["axe"], "strength": 3}, "b": {"at": [1, 0]}}
    assert game(shoot("axe", d20=[20, 20]), top=top, **cast)["b.hp"] == 100 - 12 - 3


@pytest.mark.parametrize(("burst", "landed", "lines"), [(2, 2, 1), (3, 3, 0), (5, 4, 1)])
def test_a_weapon_may_have_a_burst_of_its_own(burst, landed, lines):
    fired = shoot("auto", mode="burst", d20=[19], d6=[1] * (2 * landed + 8))
    played = game(fired, top=homebrew("auto", burst=burst), a={"attack_bonus": 5})
    assert (played["b.hp"], played["a.auto.rounds"]) == (92 - 2 * landed, 20 - burst)
    assert len(named(played)) == lines


def test_a_misfire_misses_whatever_the_bonus_and_jams_the_gun():
    played = game(JAM, top=MISFIRES, a={"attack_bonus": 20})
    assert (played["b.hp"], played["a.gun.rounds"], played["a.jammed"]) == (100, 7, True)
    assert (played.last.attacks[0].result, len(named(played))) == ("jam", 1)
    assert not game(shoot(d20=[3]), top=MISFIRES)["a.gun.jammed"]


def test_a_weapons_own_misfire_wins_over_the_tables():
    assert not game(JAM, top=MISFIRES | homebrew("gun", misfire=0))["a.gun.jammed"]
    assert game(shoot(d20=[4]), top=MISFIRES | homebrew("gun", misfire=4))["a.gun.jammed"]


@pytest.mark.parametrize(
    "fired", [spray(d20=[2]), *(shoot(w, d20=[2]) for w in ("flamer", "thumper", "rocket"))]
)
def test_nothing_leaves_a_weapon_that_misfires(fired):
    played = game(fired, top=MISFIRES)
    assert (played.areas, played["b.hp"], played["a.jammed"]) == ([], 100, True)


def test_a_throw_never_misfires():
    assert not game(throw(dice=None), top=settings(misfire=19))["a.jammed"]


def test_clearing_a_jam_is_a_standard_action():
    assert game(JAM, CLEAR, top=MISFIRES).refused == [2]
    played = game(JAM, *NEXT_ROUND, shoot(), CLEAR, shoot(), reload(), CLEAR, top=MISFIRES)
    assert (played.refused, played["a.jammed"]) == ([4, 6, 8], False)


def test_a_jammed_gun_offers_its_clearing_and_threatens_nobody():
    seen = game(JAM, top=MISFIRES).preview()
    assert [one.offer.do for one in seen.offers if one.offer.quick] == ["clear_jam"]
    assert [one.id for one in seen.weapons if not one.ready] == ["gun"]
    jammed = GUARD | {"weapons": [{"type": "gun", "jammed": True}]}
    assert [asked(game(move("a", [-4, 0]), b=b)) for b in (GUARD, jammed)] == [
        ["opportunity:b"],
        [],
    ]


@pytest.mark.parametrize("lifted", [{"do": "rest"}, step("correct", weapon="gun", jammed=False)])
def test_a_rest_or_the_gm_lifts_a_jam(lifted):
    assert not game(JAM, lifted, top=MISFIRES)["a.gun.jammed"]


def test_the_gm_may_rule_a_misfire_out():
    assert not game(miss(calls={"target/b/misfire": False}), top=MISFIRES)["a.jammed"]


def standing(**keys):
    return {"modifiers": [{"label": "Extra", **keys}]}


@pytest.mark.parametrize("fired", [miss(), throw(dice=None)])
@pytest.mark.parametrize(("within", "holds"), [(6, True), (5.9, False)])
def test_a_modifier_may_hold_only_within_some_meters(fired, within, holds):
    assert (("+", 1) in game(fired, a=standing(value=1, within=within)).modifiers()) == holds


@pytest.mark.parametrize(("within", "dice"), [(9, 3), (3, 0)])
def test_a_modifiers_dice_are_rolled_once_even_on_a_critical(within, dice):
    sneak = standing(dice="3k4", applies="damage", within=within)
    played = game(shoot(d20=[20, 20], d6=[1] * 10, d4=[2] * dice), a=sneak)
    assert played["b.hp"] == 90 - 2 * dice


@pytest.mark.parametrize(
    ("field", "changes"),
    [
        ("margin_cap", {"top": settings(margin_cap=-1)}),
        ("margin_cap", {"top": settings(margin_cap=False)}),
        ("criticals", {"top": settings(criticals="double")}),
        ("misfire", {"top": settings(misfire=20)}),
        ("misfire", {"top": homebrew("egg", misfire=1)}),
        ("burst", {"top": homebrew("auto", burst=1)}),
        ("burst", {"top": homebrew("gun", burst=4)}),
        ("within", {"a": standing(value=1, within=0)}),
        ("value", {"a": standing(within=9)}),
        ("dice", {"a": standing(dice="many", applies="damage")}),
        ("dice", {"a": standing(dice="1d6")}),
    ],
)
def test_nonsense_is_an_error_that_names_the_field(field, changes):
    with pytest.raises(RulesError, match=f"{field}”"):
        game(**changes)
