"""Each house rule changes the result, is named on the card when it does, and has exact odds."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules import RulesError
from tests.rules.branching import assert_exact_odds
from tests.rules.cyberdark.cast import NIMBLE, game, setting, shoot, wounds


def own(**keys):
    """`a` carries one homebrew weapon, `own`."""
    return {"top": {"weapons": {"own": {"damage": "2d6", **keys}}}, "a": {"weapons": ["own"]}}


def named(played):
    return len(played.lines(rule="HR"))


def test_a_check_may_have_to_be_under_the_skill():
    at = game(shoot(d12=[7]), top=setting(check="under"))
    assert (at["b.hp"], at.said()[-2]) == (15, "House rule: a die equal to the skill fails")
    assert at.lines(rule="HR")[0].secret == ("a",)
    under = game(shoot(d12=[6], d6=wounds(4)), top=setting(check="under"))
    assert (under["b.hp"], named(under)) == (11, 0)


def test_a_dodge_must_be_under_the_skill_too():
    top, b = setting(check="under", tie="defender"), NIMBLE | {"dodge": 1}
    assert game(shoot(d12=[6, 1], d6=wounds(4)), top=top, b=b)["b.hp"] == 11


@pytest.mark.parametrize(
    ("dice", "dodge", "hp", "lines"),
    [([3, 4], 11, 11, 1), ([3, 2], 3, 15, 1), ([3, 2], 11, 15, 0), ([3, 3], 11, 11, 1)],
)
def test_the_lower_of_two_passing_dice_may_win(dice, dodge, hp, lines):
    fired = shoot(d12=dice, d6=wounds(15 - hp))
    played = game(fired, top=setting(opposed="lowest"), b=NIMBLE | {"dodge": dodge})
    assert (played["b.hp"], named(played)) == (hp, lines)


@pytest.mark.parametrize(("die", "jammed", "lines"), [(9, False, 0), (10, True, 1), (12, True, 0)])
def test_a_table_may_jam_sooner(die, jammed, lines):
    played = game(shoot(d12=[die]), top=setting(jam_on=10))
    assert (played["a.pistol.jammed"], named(played)) == (jammed, lines)


def test_a_weapons_own_jam_wins_over_the_tables_and_over_a_pass():
    assert game(shoot("own", d12=[6]), **own(jam_on=6))["a.own.jammed"]
    reliable = own(jam_on=12)
    reliable["top"] |= setting(jam_on=8)
    assert not game(shoot("own", d12=[11]), **reliable)["a.own.jammed"]


def test_autofire_may_have_a_pool_of_its_own():
    fired = shoot("own", mode="autofire", d12=[6, 6], d6=wounds(5))
    played = game(fired, **own(kind="automatic", autofire_dice=4))
    assert played["b.hp"] == 10
    assert "House rule: autofire starts from 4d6" in played.said()


def test_a_blast_may_have_a_side_of_its_own():
    fired = shoot("own", at=[8, 0], d12=[3], d6=wounds(4))
    played = game(fired, **own(kind="grenade", blast=6), c={"at": [9, 1]}, d={"at": [10, 0]})
    assert [played[f"{who}.hp"] for who in "bcd"] == [13, 13, 15]
    assert "House rule: the blast is 6 m across" in played.said()


@pytest.mark.parametrize(
    ("field", "changes"),
    [
        ("check", {"top": setting(check="over")}),
        ("opposed", {"top": setting(opposed="highest")}),
        ("jam_on", {"top": setting(jam_on=13)}),
        ("jam_on", own(jam_on=0)),
        ("jam_on", own(kind="grenade", jam_on=11)),
        ("autofire_dice", own(autofire_dice=3)),
        ("blast", own(blast=6)),
        ("blast", own(kind="grenade", blast=0)),
    ],
)
def test_nonsense_is_an_error_that_names_the_field(field, changes):
    with pytest.raises(RulesError, match=f"“{field}”"):
        game(**changes)


def falls(count, sides):
    """Lists one set of faces for each result that the rules tell apart, and its chance."""
    if sides == 6:
        every = (
            sorted((1, 1, 1, 4, 4, 6)[n] for n in fall) for fall in product(range(6), repeat=count)
        )
    else:
        every = map(sorted, product(range(1, sides + 1), repeat=count))
    ways = Counter(map(tuple, every))
    return [(list(faces), Fraction(n, sides**count)) for faces, n in ways.items()]


@pytest.mark.parametrize(
    ("mode", "settings", "weapon"),
    [
        ("single", {"check": "under"}, {}),
        ("single", {"opposed": "lowest"}, {}),
        ("single", {"opposed": "lowest", "tie": "defender"}, {}),
        ("single", {"jam_on": 10}, {}),
        ("single", {"jam_on": 10}, {"jam_on": 3}),
        ("autofire", {}, {"kind": "automatic", "autofire_dice": 1, "to_25m": 1}),
        ("blast", {"jam_on": 9}, {"kind": "launcher", "damage": "1d6"}),
        ("blast", {}, {"kind": "grenade", "blast": 14, "damage": "1d6"}),
    ],
)
def test_the_odds_are_what_the_dice_do(mode, settings, weapon):
    def odds(settings, weapon):
        top = own(**weapon)["top"] | setting(**settings)
        a = {"weapons": ["own"], "firearms": 4}
        return game(top=top, a=a, b={"can_dodge": mode == "single", "dodge": 3, "hp": 99})

    ours = assert_exact_odds(odds(settings, weapon), mode, falls, weapon="own")
    plain = {k: v for k, v in weapon.items() if k not in ("jam_on", "autofire_dice", "blast")}
    by_the_book = odds({}, plain).preview(weapon="own", target="b").modes
    assert ours not in [entry.prospect.odds for entry in by_the_book]


@pytest.mark.parametrize(("within", "dice"), [(16, 5), (15, 4)])
def test_a_modifier_may_hold_only_within_some_meters(within, dice):
    near = {"modifiers": [{"label": "Near", "value": 1, "applies": "damage", "within": within}]}
    assert game(shoot(d12=[3], d6=wounds(dice)), a=near)["b.hp"] == 15 - dice


def test_a_modifier_with_dice_is_an_error_before_any_roll():
    with pytest.raises(RulesError, match="“Sneak” has “dice”"):
        game(shoot(), a={"modifiers": [{"label": "Sneak", "dice": "1d6", "applies": "damage"}]})
