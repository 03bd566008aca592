"""M3 and M4: spells, breath and cures, the GM's other harm, and fire."""

import pytest

from rules import RulesError
from tests.rules.faralchar import table
from tests.rules.faralchar.table import GUARD, LOW_WALL, NEXT_ROUND, WALL, WEAPONS, asked, shoot
from tests.rules.playing import step, turn

POWERS = {
    "ball": {"damage": "2d6", "range": 9, "radius": 3, "save_dc": 14, "fire": True, "capacity": 2},
    "frost": {"damage": "2d6", "cone": 9, "save_dc": 14},
    "dart": {"damage": "1d4+1", "range": 9},
    "mend": {"damage": "1d8+1", "range": 1.5, "heals": True},
    "fog": {"range": 9, "radius": 3, "smoke": 2},
    "hold": {"range": 9, "status": "paralyzed", "save_dc": 14},
}
ARMORY = WEAPONS | {name: {"kind": "power", **keys} for name, keys in POWERS.items()}
BALL = shoot("ball", at=[4, 0], d6=[5, 6], d20=[2])
PATIENT = {"at": [1, 1], "ceilings": {"hp": 20}}


def game(*steps, a=None, top=None, **others):
    a = {"weapons": [*POWERS, "gun", "flamer"]} | (a or {})
    return table.game(*steps, top={"weapons": ARMORY} | (top or {}), a=a, **others)


def rows(played):
    return [(row.token, row.result, row.damage) for row in played.last.attacks[0].victims]


def test_m3_damage_is_rolled_once_and_each_saves_for_half():
    others = {"c": {"at": [5, 0]}, "d": {"at": [6, 0], "evasion": True}, "e": {"at": [7, 0]}}
    played = game(shoot("ball", at=[4, 0], d6=[5, 6], d20=[13, 14, 14]), b={"dr": 9}, **others)
    assert rows(played) == [("b", "hit", 11), ("c", "saved", 5), ("d", "saved", 0)]
    assert (played["b.hp"], played.last.attacks[0].style) == (89, "fireball")


def test_m3_a_cone_spares_its_user_and_ignores_dr():
    played = game(shoot("frost", d6=[5, 6], d20=[2]), b={"dr": 9}, c={"at": [-1, 0]})
    assert (rows(played), played["b.hp"]) == ([("b", "hit", 11)], 89)


def test_m3_walls_shield_and_cover():
    assert rows(game(shoot("frost"), top={"walls": [WALL]})) == [("b", "shielded", 0)]
    covered = game(shoot("frost", d6=[5, 6], d20=[12]), top={"walls": [LOW_WALL]})
    assert rows(covered) == [("b", "saved", 5)]


def test_m3_one_target_gets_no_save_without_a_dc():
    assert rows(game(shoot("dart", d4=[3]), c={"at": [5, 0]})) == [("b", "hit", 4)]


@pytest.mark.parametrize("power", ["ball", "dart"])
def test_m3_it_needs_the_range_and_no_wall_between(power):
    assert game(shoot(power, dice=None), b={"at": [6, 0]}).refusals == []
    assert game(shoot(power), b={"at": [7, 0]}).refusals == ["M3"]
    assert game(shoot(power), top={"walls": [WALL]}).refusals == ["M3"]


def test_m3_it_is_a_standard_action_that_provokes_nothing():
    assert game(BALL, shoot("gun"), shoot("dart")).refused == [2, 3]
    assert asked(game(shoot("dart", d4=[1]), a={"proficient": False}, b=GUARD)) == []


def test_m3_uses_run_out_until_a_rest():
    used = (BALL, *NEXT_ROUND, BALL, *NEXT_ROUND, shoot("ball"))
    assert (game(BALL)["a.ball.rounds"], game(*used).refusals) == (1, ["M3"])
    assert game(*used, {"do": "rest"})["a.ball.rounds"] == 2
    shown = {weapon.id: weapon for weapon in game(*used).preview().weapons}
    assert (shown["ball"].badge.values, shown["ball"].ready) == ({"left": 0, "capacity": 2}, False)
    assert (shown["dart"].badge, shown["dart"].ready) == (None, True)


def test_m3_it_may_lay_smoke_or_set_a_status():
    assert game(shoot("fog")).last.attacks[0].smoke
    assert game(shoot("hold", d20=[13]))["b.paralyzed"]
    assert rows(game(shoot("hold", d20=[14]))) == [("b", "resisted", 0)]


def test_m3_a_weapons_standing_bonus_is_not_a_powers():
    sheet = {"modifiers": [{"label": "Rage", "value": 2, "applies": "damage"}]}
    once = [{"label": "Empowered", "value": 3, "applies": "damage"}]
    assert game(shoot("dart", d4=[3], modifiers=once), a=sheet)["b.hp"] == 93


@pytest.mark.parametrize(
    ("hp", "after", "statuses"),
    [
        (5, 11, []),
        (18, 20, []),
        (25, 25, []),
        (-3, 3, []),
        (-6, 0, ["disabled"]),
        (-8, -2, ["dying"]),
    ],
)
def test_m3_a_cure_stops_at_the_maximum(hp, after, statuses):
    played = game(shoot("mend", d8=[5]), b=PATIENT | {"hp": hp})
    [row] = played.last.attacks[0].victims
    assert (played["b.hp"], list(played["b.statuses"])) == (after, statuses)
    assert (row.result, row.healing, row.restored, row.damage) == ("healed", 6, after - hp, 0)


def test_m3_a_cure_counts_from_below_the_hosts_floor():
    blow = step("harm", target="b", amount=9)
    played = game(blow, shoot("mend", d8=[5]), b=PATIENT | {"hp": 5, "floors": {"hp": 0}})
    assert (played["b.hp"], played["b.dying"]) == (2, False)


def test_m3_a_cure_reaches_its_user_but_not_the_dead():
    assert game(shoot("mend", target="a", d8=[5]))["a.hp"] == 106
    assert game(shoot("mend"), b=PATIENT | {"hp": -10}).refusals == ["M3"]


def test_x1_harm_takes_dice_several_targets_and_a_save():
    trap = step("harm", targets=["b", "c"], amount="2K6 + 1", save_dc=12, d6=[4, 4], d20=[11, 12])
    played = game(trap, b={"dr": 2}, c={"at": [9, 9]})
    assert (played["b.hp"], played["c.hp"]) == (93, 96)


def test_x1_a_spell_ignores_dr_and_is_no_fire():
    tough = {"dr": 5, "fire_immune": True}
    assert game(step("harm", target="b", amount=" 9", spell=True), b=tough)["b.hp"] == 91


def test_x1_harm_heals_all_but_the_dead():
    potion = step("harm", targets=["b", "c"], amount="1d8", heal=True, d8=[7])
    played = game(potion, b=PATIENT | {"hp": 16}, c={"at": [9, 9], "hp": -12})
    assert (played["b.hp"], played["c.hp"], played["c.dead"]) == (20, -12, True)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"amount": "0"}, "amount"),
        ({"amount": "lots"}, "lots"),
        ({"amount": 5, "heal": True, "save_dc": 9}, "save_dc"),
    ],
)
def test_x1_harm_that_makes_no_sense(options, named):
    with pytest.raises(RulesError, match=named):
        game(step("harm", **options))


@pytest.mark.parametrize(
    ("sheet", "save", "hp"),
    [
        ({"fire_resistance": 3}, 2, 92),
        ({"fire_resistance": 3}, 20, 98),
        ({"fire_immune": True}, 2, 100),
    ],
)
def test_m4_resistance_comes_after_the_save(sheet, save, hp):
    played = game(shoot("ball", d6=[5, 6], d20=[save]), b=sheet)
    assert (played["b.hp"], played.lines(rule="M4")[0].secret) == (hp, ("b",))


def test_m4_resistance_meets_a_flame_and_the_burning_apart():
    flame = shoot("flamer", d20=[15, 2], d8=[4, 4], d6=[6])
    played = game(flame, turn("b", d20=[2], d6=[4]), b={"fire_resistance": 5})
    assert (played["b.hp"], played["b.burning"]) == (96, True)


def test_m4_the_immune_never_burn():
    played = game(shoot("flamer", d20=[15], d8=[4, 4]), b={"fire_immune": True})
    assert (played["b.hp"], played["b.burning"]) == (100, False)


def test_m4_resistance_does_nothing_against_a_bullet():
    assert game(shoot("gun", d20=[8], d6=[3, 3]), b={"fire_resistance": 9})["b.hp"] == 94


def test_m3_a_cure_heals_no_undead():
    skeleton = PATIENT | {"hp": 5, "destroyed_at_zero": True}
    assert game(shoot("mend"), b=skeleton).last.text.key == "faralchar.refuse.cure_unliving"
    wave = {"weapons": ARMORY | {"ball": ARMORY["mend"] | {"range": 9, "radius": 1.5}}}
    assert game(shoot("ball", at=[4, 0]), b=skeleton | {"at": [4, 0]}, top=wave)["b.hp"] == 5


def test_m3_a_cure_mends_no_machine():
    drone = PATIENT | {"hp": 5, "machine": True, "side": "crew"}
    assert game(shoot("mend"), b=drone).refusals == ["M3"]
    assert game(a={"side": "crew"}, b=drone).preview(weapon="mend").modes[0].mode.friends == ("a",)
    wave = {"weapons": ARMORY | {"ball": ARMORY["mend"] | {"range": 9, "radius": 1.5}}}
    played = game(shoot("ball", at=[4, 0]), b=drone | {"at": [4, 0]}, top=wave)
    assert (played.refusals, played["b.hp"]) == ([], 5)
    wreck = game(step("harm", target="b", amount=5, heal=True), b=drone | {"hp": 0})
    assert wreck.said() == ["b is destroyed, and beyond repair."]


def test_m3_a_power_names_the_hull_and_the_hardness_that_it_meets():
    tank = {"at": [4, 0], "hp": 60, "shelter": "sealed", "dr": 5}
    assert game(shoot("dart"), b={"inside": "c"}, c=tank).refusals == ["V2"]
    assert "After hardness 5: 6." in game(shoot("ball", at=[4, 0], d6=[5, 6]), b=tank).said()
