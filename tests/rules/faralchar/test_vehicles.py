"""V1 to V3 in Faralchar: machines, shelter, and a throw through the hatch."""

import pytest

from tests.rules.playing import games, step, turn

WEAPONS = {
    "gun": {"kind": "firearm", "damage": "2d6", "increment": 30, "action": "auto", "capacity": 30},
    "torch": {"kind": "flamethrower", "damage": "2d6", "increment": 9, "capacity": 10},
    "lance": {
        "kind": "flamethrower",
        "damage": "1d6",
        "increment": 9,
        "capacity": 10,
        "dr_ignored": 6,
    },
    "frag": {"kind": "grenade", "damage": "2d6", "increment": 9, "radius": 3, "save_dc": 15},
    "stun": {"kind": "grenade", "increment": 9, "radius": 1, "save_dc": 15, "status": "stunned"},
}
CAST = {
    "a": {"at": [0, 0], "side": "crew", "hp": 60, "weapons": list(WEAPONS)},
    "b": {"at": [4, 0], "hp": 60},
}
game = games("faralchar", CAST, {"hp": 60}, weapons=WEAPONS)
VAN = {"at": [4, 0], "span": 2, "shelter": "cover"}
TANK, INSIDE, MACHINE = VAN | {"shelter": "sealed"}, {"inside": "c"}, {"machine": True}
CREWED = {"b": INSIDE, "c": TANK, "d": {"at": [4, -1]}, "e": INSIDE | {"at": [5, 1]}}


def shoot(weapon="gun", target="b", **keys):
    return step("shoot", weapon=weapon, target=target, **keys)


def at_square(weapon="frag", **keys):
    return step("shoot", **{"weapon": weapon, "at": [4, 0], **keys})


def hp(played):
    return {
        name: token["hp"] for name, token in played.report["tokens"].items() if token["hp"] < 60
    }


def test_a_machine_takes_no_critical_and_no_margin_dice_and_is_destroyed_at_0():
    played = game(shoot(d20=[20], d6=[3, 3]), b=MACHINE | {"hp": 6})
    assert (played.report["tokens"]["b"]["statuses"], played.said()[-1]) == (
        ["dead"],
        "b is destroyed.",
    )


def test_a_machine_is_not_stunned_and_rolls_nothing_against_it():
    played = game(at_square("stun", d20=[15]), b=MACHINE)
    assert not played["b.stunned"] and played.steps[-1].asked == ()


def test_a_machines_hardness_holds_against_fire_and_a_vehicle_does_not_burn():
    played = game(at_square("torch", d20=[15], d6=[4, 4]), b=VAN | {"dr": 5})
    assert (played["b.hp"], played["b.burning"]) == (57, False)


def test_a_flame_that_ignores_hardness_does_so_as_its_odds_say_but_catching_fire_does_not():
    turret = MACHINE | {"dr": 6}
    played = game(at_square("lance", d20=[15, 2], d6=[4, 6]), b=turret)
    odds = game(b=turret).preview(weapon="lance", at=[4.5, 0.5]).modes[0].prospect.odds
    assert (played["b.hp"], played["b.burning"]) == (56, True)
    assert odds.mean == pytest.approx(3.5 * odds.hit)


def test_a_turret_saves_and_a_vehicle_does_not():
    assert game(at_square(d20=[15, 19], d6=[4, 4]), b=MACHINE)["b.hp"] == 56
    assert game(at_square(d20=[15], d6=[4, 4]), b=VAN | {"improved_evasion": True})["b.hp"] == 52


@pytest.mark.parametrize(("shelter", "chance"), [("none", 0.55), ("cover", 0.35)])
def test_the_odds_against_a_rider_follow_its_shelter(shelter, chance):
    played = game(b=INSIDE, c=VAN | {"at": [3, 0], "shelter": shelter})
    assert played.preview(weapon="gun", target="b").modes[0].prospect.odds.hit == chance


def test_a_rider_has_cover_even_in_a_wreck_and_the_card_says_so():
    played = game(shoot(d20=[13]), b=INSIDE, c=VAN | {"hp": 0})
    assert played["b.hp"] == 60 and "Inside c: cover" in played.said()


def test_a_rider_has_cover_against_a_blast():
    assert game(at_square(d20=[15, 13], d6=[4, 4]), b=INSIDE, c=VAN)["b.hp"] == 56


def test_riders_of_one_tank_have_no_cover_from_each_other():
    tokens = {"a": INSIDE | {"at": [5, 1]}, "b": INSIDE, "c": TANK | {"side": "crew"}}
    assert game(shoot(d20=[10], d6=[1, 1]), **tokens)["b.hp"] == 58


def test_a_van_hinders_no_shot_of_its_riders():
    van = VAN | {"at": [0, 0], "span": [4, 2], "side": "crew"}
    tokens = {"a": INSIDE, "c": van, "d": INSIDE | {"at": [1, 0], "side": "crew"}}
    assert hp(game(shoot(d20=[10], d6=[1, 1]), **tokens)) == {"b": 58}
    cone = game(**tokens).preview(weapon="gun", at=(4.5, 0.5)).modes[-1]
    assert (cone.mode.id, cone.prospect.targets) == ("area", ("b",))


def test_a_van_that_drives_on_does_not_enter_its_riders_cone():
    cone = at_square("gun", mode="area", d20=[1])
    played = game(cone, step("move", "c", to=[2, 0]), a=INSIDE, c=VAN | {"at": [0, 0]})
    assert (played.last.attacks, played["a.at"]) == ((), [2, 0])


def test_a_crew_neither_fires_out_nor_is_fired_at_but_the_tank_fires():
    tank = TANK | {"at": [0, 0], "side": "crew", "weapons": ["gun"]}
    steps = [shoot(), at_square(), turn("b"), shoot(by="b", target="a"), turn("c")]
    played = game(
        *steps, shoot(by="c", d20=[10], d6=[1, 1]), a=INSIDE, b={"weapons": ["gun"]}, c=tank
    )
    assert (played.refusals, hp(played)) == (["V2"] * 3, {"b": 58})


def test_the_gm_may_call_a_head_out_of_the_hatch():
    assert game(shoot(cover="cover", d20=[14], d6=[1, 1]), b=INSIDE, c=TANK)["b.hp"] == 58


def test_a_shot_at_a_tanks_square_is_at_the_tank():
    assert hp(game(at_square("gun", d20=[10], d6=[1, 1]), b=INSIDE, c=TANK)) == {"c": 58}


def test_a_rocket_on_the_hull_leaves_the_crew_unharmed():
    rocket = shoot("rocket_launcher", "c", dice=None, calls={"hit": True})
    played = game(rocket, a={"weapons": ["rocket_launcher"]}, b=INSIDE, c=TANK)
    row = next(row for row in played.last.attacks[0].victims if row.token == "b")
    assert (list(hp(played)), row.result, row.reason.key) == (
        ["c"],
        "shielded",
        "core.vehicle.unharmed",
    )


def test_a_crew_takes_no_opportunity_and_no_readied_shot():
    crew = INSIDE | {"weapons": ["gun"]}
    walk = step("move", to=[3, 6])
    played = game(
        step("overwatch", "b", weapon="gun", target="a"), walk, a={"at": [3, 0]}, b=crew, c=TANK
    )
    assert (played.refusals, played.steps[-1].asked) == (["V2"], ())


def test_a_van_provokes_but_not_its_riders_and_not_from_them():
    gunman = INSIDE | {"side": "crew", "weapons": ["gun"], "at": [5, 1]}
    played = game(step("move", "c", to=[12, 0]), a={"at": [3, 0]}, b=INSIDE, c=VAN, d=gunman)
    assert [(q.token, {*q.text.tokens()}) for q in played.steps[-1].asked] == [("a", {"a", "c"})]


@pytest.mark.parametrize(("opening", "needed"), [("hatch", 16), ("visor", 18)])
def test_a_throw_through_the_hatch_reaches_every_rider_and_nobody_else(opening, needed):
    played = game(at_square(opening=opening, d20=[needed, 2, 15], d6=[4, 4]), **CREWED)
    assert (hp(played), played.steps[-1].asked) == ({"b": 52, "e": 56}, ())
    assert "It goes off inside c." in played.said()


def test_a_throw_that_misses_the_hatch_stays_outside_even_on_that_square():
    throw = at_square(opening="hatch", d20=[15, 2], d8=[1], d6=[4, 4])
    played = game(throw, top={"settings": {"scatter_per_increment": 0}}, **CREWED)
    assert hp(played) == {"c": 52, "d": 52}


def test_the_odds_of_the_hatch_are_against_a_rider():
    prospect = game(**CREWED).preview(weapon="frag", target="c", opening="hatch").modes[0].prospect
    assert (prospect.targets, prospect.odds.hit) == (("b", "e"), 0.25)


def test_a_lit_grenade_drives_off_with_the_tank():
    steps = [at_square(opening="hatch", d20=[16]), turn("c"), step("move", "c", to=[20, 9])]
    top = {"settings": {"fuse": "next_turn"}}
    played = game(*steps, turn("a", d20=[2, 2], d6=[4, 4]), top=top, **CREWED)
    assert hp(played) == {"b": 52, "e": 52}


def test_a_throw_that_the_gm_moves_off_the_tank_goes_off_outside():
    throw = at_square(opening="hatch", d20=[16, 2], d6=[4, 4], calls={"blast": [4, -3]})
    assert hp(game(throw, **CREWED)) == {"d": 52}
