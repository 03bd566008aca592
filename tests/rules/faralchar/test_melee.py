"""M1 and M2. `a` strikes at +7 with Strength +3, and `b` stands beside it with a whole AC of 19."""

import pytest

from rules import RulesError
from rules.engine.looking import look_at
from rules.faralchar import RULESET
from tests.rules.faralchar import table
from tests.rules.faralchar.table import WEAPONS, asked, move, shoot
from tests.rules.playing import step

BLADES = {
    "sword": {"damage": "1d8", "threat": 19},
    "maul": {"damage": "1d8", "two_handed": True},
    "pike": {"damage": "1d8", "reach": 3},
    "claw": {"damage": "1d8", "natural": "primary", "strikes": 2},
    "bite": {"damage": "1d8", "natural": "secondary"},
    "club": {"damage": "1d8+7", "to_hit": 16, "strikes": 2},
    "fang": {"damage": "1d8+1", "to_hit": 3, "natural": "secondary"},
}
ARMORY = WEAPONS | {name: {"kind": "melee", **keys} for name, keys in BLADES.items()}
FRIEND = {"side": "crew", "weapons": ["sword"]}
SWORDSMAN = {"at": [1, 0], "weapons": ["sword"], "bab": 2, "strength": 1}


def game(*steps, a=None, b=None, top=None, **others):
    a = {"bab": 4, "strength": 3, "weapons": [*BLADES, "gun"]} | (a or {})
    top = {"weapons": ARMORY} | (top or {})
    return table.game(*steps, top=top, a=a, b={"at": [1, 0]} | (b or {}), **others)


def rolled(weapon="sword", **tokens):
    """The attack's bonus, and the AC that it is against."""
    roll = game(shoot(weapon, d20=[1]), **tokens).last.attacks[0].roll
    return roll.total - 1, roll.against


def full_attack(*weapons, **dice):
    return step("full_attack", shots=[{"weapon": one, "target": "b"} for one in weapons], **dice)


def bonuses(*weapons, **tokens):
    played = game(full_attack(*weapons, d20=[1] * len(weapons)), **tokens)
    return [attack.roll.total - 1 for attack in played.last.attacks]


def routine(played, weapon, by="a"):
    fight = look_at(played.snapshot, played.settings)
    who = fight.fighters[by]
    return [one.id for one in RULESET.routine(fight, who, fight.weapon(who, weapon))]


@pytest.mark.parametrize(
    ("sheet", "bonus"),
    [
        ({}, 7),
        ({"size": "large", "attack_bonus": 2}, 8),
        ({"attack_bonus": 2, "melee_bonus": 0}, 7),
        ({"proficient": False, "dex": 9}, 7),
        ({"statuses": ["prone"]}, 3),
        ({"statuses": ["prone"], "counted": ["prone"]}, 7),
    ],
)
def test_m1_a_blow_takes_strength_against_the_whole_ac(sheet, bonus):
    assert rolled(a=sheet) == (bonus, 19)


@pytest.mark.parametrize(
    ("statuses", "ac"), [(["prone"], 15), (["helpless"], 10), (["prone", "sleep"], 10)]
)
def test_m1_the_prone_and_the_helpless_are_easier_to_strike(statuses, ac):
    assert rolled(b={"statuses": statuses})[1] == ac


@pytest.mark.parametrize(
    ("weapon", "strength", "damage"),
    [
        ("sword", 3, 7),
        ("maul", 3, 8),
        ("claw", 3, 7),
        ("bite", 3, 5),
        ("maul", -2, 2),
        ("bite", -2, 2),
        ("sword", -5, 1),
        ("club", 3, 11),
    ],
)
def test_m1_damage_adds_strength_and_no_margin_dice(weapon, strength, damage):
    played = game(shoot(weapon, d20=[18], d8=[4]), a={"strength": strength}, b={"ac": 5})
    assert played["b.hp"] == 100 - damage


def test_m1_a_critical_multiplies_strength_and_dr_comes_off_once():
    played = game(shoot("sword", d20=[19, 12], d8=[4, 5]), b={"dr": 5})
    [attack] = played.last.attacks
    assert (played["b.hp"], attack.victims[0].result) == (90, "critical")
    assert (attack.style, attack.rounds) == ("melee", 0)


def test_m1_a_stat_line_asks_for_nothing_of_the_sheet():
    bare = {"missing": ["bab", "strength", "dex"], "size": "large", "attack_bonus": 5}
    assert bonuses("club", "club", "fang", a=bare) == [16, 11, 3]


@pytest.mark.parametrize(
    ("weapon", "sheet", "farthest"),
    [
        ("sword", {}, 1),
        ("pike", {}, 2),
        ("sword", {"size": "huge"}, 3),
        ("sword", {"size": "large", "reach": 1.5}, 1),
    ],
)
def test_m1_reach(weapon, sheet, farthest):
    for at in ([1, 1], [farthest, 0]):
        assert game(shoot(weapon, d20=[1]), a=sheet, b={"at": at}).refusals == []
    assert game(shoot(weapon), a=sheet, b={"at": [farthest + 1, 0]}).refusals == ["M1"]


def test_m1_no_blow_goes_through_a_wall_or_a_floor():
    assert game(shoot("sword"), top={"walls": [[1, -5, 1, 5]]}).refusals == ["M1"]
    assert game(shoot("sword"), b={"level": "roof"}).refusals == ["M1"]


def test_m1_a_creature_in_between_covers_against_a_long_weapon():
    assert rolled("pike", b={"at": [2, 0]}, c={"at": [1, 0]})[1] == 23


@pytest.mark.parametrize(
    ("target", "friend", "flanks"),
    [
        ({}, {"at": [2, 0]}, True),
        ({}, {"at": [2, 1]}, False),
        ({"at": [1, 1]}, {"at": [2, 2]}, True),
        ({"at": [1, 1]}, {"at": [2, 1]}, False),
        ({"span": 2}, {"at": [3, 1]}, True),
        ({"span": 2}, {"at": [2, 2]}, False),
        ({}, {"at": [2, -1], "span": 2}, True),
        ({}, {"at": [3, 0]}, False),
        ({}, {"at": [3, 0], "weapons": ["gun"]}, True),
        ({}, {"at": [2, 0], "weapons": []}, False),
        ({}, {"at": [2, 0], "side": "foes"}, False),
        ({}, {"at": [2, 0], "statuses": ["stunned"]}, False),
        ({}, {"at": [2, 0], "hidden": True}, False),
    ],
)
def test_m1_flanking(target, friend, flanks):
    assert rolled(b=target, c=FRIEND | friend)[0] == 7 + 2 * flanks


def test_m1_natural_weapons_strike_whatever_the_base_attack():
    assert bonuses("claw", "claw", "bite") == [7, 7, 2]
    veteran = {"bab": 11, "strength": 0}
    assert bonuses("sword", "bite", "sword", a=veteran) == [11, 6, 6]
    assert game(shoot("bite", d20=[1]), shoot("bite"), a=veteran).refusals == ["M1"]


def test_m1_several_natural_strikes_are_a_full_attack():
    moved = step("spend", what="move")
    assert game(moved, shoot("claw", d20=[1]), shoot("claw")).refused == [3]


def test_m1_rapid_shot_gives_no_blow():
    archer = {"rapid_shot": True, "weapons": ["sword"]}
    assert game(shoot("sword", shots=2), a=archer).refusals == ["F7"]


def test_m1_the_full_attack_that_is_offered():
    fresh, clawed = game(), game(shoot("claw", d20=[1]))
    assert routine(fresh, "claw") == ["claw", "claw", "bite", "fang"]
    assert routine(fresh, "club") == ["club", "club", "bite", "fang"]
    assert (routine(clawed, "claw"), routine(clawed, "club")) == (["claw", "bite", "fang"], [])
    assert routine(game(step("spend", what="move")), "claw") == ["claw"]


def test_m1_the_dragon_strikes_six_times():
    dragon = RULESET.foes["dragon"]
    sheet = {**dragon.sheet, "weapons": list(dragon.weapons)}
    weapons = routine(game(a=sheet), "dragon_bite")
    assert bonuses(*weapons, a=sheet) == [27, 22, 22, 22, 22, 22]


@pytest.mark.parametrize("verb", ["reload", "correct"])
def test_m1_a_blade_has_no_rounds(verb):
    assert game(step(verb, weapon="sword")).refusals == ["F11"]


def test_m1_a_blade_is_not_aimed_or_loaded_with_slugs():
    assert game(step("aim", weapon="sword", target="b")).refusals == ["F12"]
    with pytest.raises(RulesError, match="ammo"):
        game(shoot("sword", ammo="slug"))


def test_a_natural_weapon_does_not_change_hands():
    assert game(step("give", weapon="bite", to="b")).refusals == ["X6"]
    assert "sword" in game(step("give", weapon="sword", to="b"))["b.weapons"]


def test_m2_the_first_weapon_that_reaches_takes_the_opportunity():
    leave = move("a", [-3, 0], answers={"opportunity:b": True}, d20=[7], d8=[4])
    armed = SWORDSMAN | {"weapons": ["sword", "pike"]}
    for at, weapon in (([1, 0], "sword"), ([2, 0], "pike")):
        played = game(leave, b=armed | {"at": at})
        assert (played.last.attacks[0].weapon, played["a.hp"]) == (weapon, 95)


def test_m2_a_shot_provokes_a_swordsman_and_a_blow_does_not():
    untrained = {"proficient": False}
    assert asked(game(shoot("gun", d20=[1]), a=untrained, b=SWORDSMAN)) == ["opportunity:b"]
    assert asked(game(shoot("sword", d20=[1]), a=untrained, b=SWORDSMAN)) == []


@pytest.mark.parametrize(
    ("sheet", "taken"),
    [({}, 8), ({"dr": 5}, 5), ({"fire_resistance": 2}, 6), ({"fire_immune": True, "dr": 1}, 2)],
)
def test_m4_a_blows_fire_dice_meet_resistance_and_the_rest_meets_dr(sheet, taken):
    hound = {"stat_line": "Bite +9 melee (1d8 plus 1d6 fire)"}
    assert (
        game(shoot("own-bite", d20=[15], d8=[3], d6=[5]), a=hound, b=sheet)["b.hp"] == 100 - taken
    )
