"""V1 to V3 in CyberDark: machines, shelter, and a throw through the hatch."""

import pytest

from tests.rules.playing import games, step, turn

CAST = {
    "a": {
        "at": [0, 0],
        "side": "crew",
        "hp": 20,
        "firearms": 8,
        "weapons": ["pistol", "smg", "grenade"],
    },
    "b": {"at": [6, 0], "hp": 20, "weapons": ["pistol"]},
}
game = games("cyberdark", CAST, {"hp": 20})
VAN = {"at": [6, 0], "span": 2, "shelter": "cover"}
TANK, INSIDE, MACHINE = VAN | {"shelter": "sealed"}, {"inside": "c"}, {"machine": True}
CREWED = {"b": INSIDE, "c": TANK, "d": {"at": [6, -1]}}
EIGHT = [4] * 8


def shoot(weapon="pistol", **keys):
    return step("shoot", **{"weapon": weapon, "target": "b", **keys})


def throw(**keys):
    return step("shoot", weapon="grenade", at=[6, 0], **keys)


def hp(played):
    return {
        name: token["hp"] for name, token in played.report["tokens"].items() if token["hp"] < 20
    }


def test_a_machine_takes_no_critical_in_its_odds_or_its_roll():
    assert game(shoot(d12=[3], d6=[6] * 4), b=MACHINE)["b.hp"] == 16
    assert game(b=MACHINE).preview(target="b").modes[0].prospect.odds.damage[-1][0] == 4


def test_a_machine_is_destroyed_with_no_chance_and_fires_no_more():
    steps = [shoot(d12=[3], d6=[4] * 4), turn("b"), shoot(by="b", target="a")]
    played = game(*steps, b=MACHINE | {"hp": 4, "chances": 2})
    assert (played.report["tokens"]["b"]["statuses"], played.steps[0].asked) == (["dead"], ())
    assert played.refused == [3]


def test_a_machine_follows_hit_points_that_are_typed():
    assert game(b=MACHINE | {"hp": 0})["b.dead"]
    assert game(step("changed", "b", hp=0), b=MACHINE)["b.dead"]
    assert not game(step("changed", "b", hp=5), b=MACHINE | {"hp": 0})["b.dead"]


def test_a_machine_is_never_suppressed():
    played = game(shoot("smg", mode="suppress", d12=[3]), b=MACHINE)
    assert not played["b.suppressed"]
    assert game(b=MACHINE).preview(weapon="smg", target="b").modes[-1].prospect.odds.hit == 0


def test_a_drone_dodges_and_a_vehicle_does_not():
    nimble = {"can_dodge": True, "dodge": 11}
    assert game(shoot(d12=[8, 1]), b=MACHINE | nimble)["b.hp"] == 20
    assert game(shoot(d12=[8], d6=[4] * 4), b=VAN | nimble)["b.hp"] == 16


def test_a_rider_has_cover_and_the_card_says_so():
    played = game(shoot(d12=[3, 9]), b=INSIDE, c=VAN)
    assert ("C6", -1) in played.modifiers() and "Inside c: cover" in played.said()


def test_autofire_from_a_van_spares_the_van():
    van = VAN | {"at": [0, 0]}
    assert hp(game(shoot("smg", mode="autofire", d12=[8, 8], d6=[4, 4]), a=INSIDE, c=van)) == {
        "b": 18
    }


@pytest.mark.parametrize("mode", ["single", "autofire", "suppress"])
def test_no_gunfire_goes_into_a_tank_or_out_of_one(mode):
    assert game(shoot("smg", mode=mode), b=INSIDE, c=TANK).refusals == ["V2"]
    assert game(shoot("smg", mode=mode), a=INSIDE, c=TANK | {"at": [0, 0]}).refusals == ["V2"]


def test_a_blast_on_the_hull_misses_the_crew():
    assert hp(game(throw(d12=[3], d6=EIGHT * 2), **CREWED)) == {"c": 12, "d": 12}


@pytest.mark.parametrize(("opening", "dice"), [("hatch", 3), ("visor", 4)])
def test_a_throw_through_the_hatch_reaches_only_the_crew(opening, dice):
    assert hp(game(throw(opening=opening, d12=[3] * dice, d6=EIGHT), **CREWED)) == {"b": 12}


def test_a_throw_that_misses_the_hatch_goes_wide():
    assert "b" not in hp(game(throw(opening="hatch", dice=None, calls={"hit": False}), **CREWED))


def test_the_hatch_is_offered_with_its_odds_only_where_there_is_one():
    def thrown(played):
        return played.preview(weapon="grenade", at=(6.5, 0.5), opening="hatch").modes[0]

    assert "opening" not in [field.key for field in thrown(game()).mode.fields]
    prospect = thrown(game(**CREWED)).prospect
    assert (prospect.targets, prospect.odds.hit) == (("b",), pytest.approx((8 / 12) ** 3))
    assert game(throw(opening="hatch")).refusals == ["V3"]
