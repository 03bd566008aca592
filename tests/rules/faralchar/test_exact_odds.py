"""Whole distributions: every way that the dice can fall, played through `resolve`."""

from fractions import Fraction
from functools import cache

import icepool
import pytest

from tests.rules.branching import assert_exact_odds
from tests.rules.faralchar.table import LOW_WALL, WEAPONS, game, walls

#: A d100 is only ever compared with 10, 20 or 50, so each stretch is played once, at its top.
D100 = [([10], 10), ([20], 10), ([50], 30), ([100], 50)]


@cache
def falls(count, sides):
    """One set of faces for each total, and its chance."""
    if sides == 100:
        return [(faces, Fraction(ways, 100)) for faces, ways in D100]
    return [
        ([total // count + (n < total % count) for n in range(count)], Fraction(ways, sides**count))
        for total, ways in (count @ icepool.d(sides)).items()
    ]


def small(weapon, damage="1d2", **changes):
    return {"weapons": WEAPONS | {weapon: WEAPONS[weapon] | {"damage": damage, **changes}}}


#: Only a natural 18 or better hits, which keeps the margin dice few.
HARD = {"ac": 29}
#: No scatter reaches the shooter, whose saves would multiply the cases.
FAR = {"at": [8, 0]}
PIERCING = {"extra_dice": "1d2", "dr_ignored": 1}
DUD = {"fits": "rocket", "harmless": True, "smoke": 1}
CURSE = {"modifiers": [{"label": "Curse", "value": -1, "applies": "damage"}]}


def own(kind, **keys):
    """Makes `gun` a weapon of another kind."""
    return "gun", "single", {"weapons": WEAPONS | {"gun": {"kind": kind, **keys}}}


SITUATIONS = {
    "blow": (
        own("melee", damage="1d3", threat=18, crit=3, reach=6, **PIERCING),
        {"ac": 19, "hp": 4, "dr": 2},
        CURSE | {"concealment": "partial"},
    ),
    "flaming stat line": (
        own("melee", damage="1d3+1", to_hit=2, reach=6, fire=True),
        {"hp": 2, "fire_resistance": 1, "dr": 9},
        {},
    ),
    "fire dice": (
        own("melee", damage="1d3", to_hit=2, reach=6, fire_dice="1d3"),
        {"hp": 2, "fire_resistance": 1, "dr": 2},
        {},
    ),
    "fireball": (
        own("power", damage="2d3", range=9, radius=1.5, save_dc=12, fire=True),
        {"hp": 2, "fire_resistance": 1, "statuses": ["shaken"]},
        {"cover": "cover"},
    ),
    "breath": (
        own("power", damage="2d3", cone=9, save_dc=12),
        {"hp": 2, "dr": 9, "evasion": True},
        {},
    ),
    "spell": (own("power", damage="1d2+48", range=9), {"statuses": ["sickened"]}, {}),
    "resisted flame": (
        ("flamer", "single", small("flamer", "1d4")),
        {"ac": 30, "hp": 2, "fire_resistance": 2},
        {},
    ),
    "resisted fiery bullet": (
        ("gun", "single", small("gun", fire=True, crit=1)),
        {"ac": 28, "hp": 2, "fire_resistance": 2},
        {},
    ),
    "DR and temporary hit points": (
        ("gun", "single", small("gun", "1d3", threat=19, crit=3)),
        HARD | {"hp": 2, "temp_hp": 2, "dr": 2},
        CURSE,
    ),
    "concealment and extra dice": (
        ("gun", "single", small("gun", **PIERCING)),
        HARD | {"hp": 3, "dr": 2},
        {"concealment": "partial"},
    ),
    "massive damage": (
        ("gun", "single", small("gun", "1d2+48", crit=1)),
        HARD | {"fortitude": 3},
        {},
    ),
    "burst": (("auto", "burst", small("auto", crit=1)), {"ac": 25, "hp": 9, "dr": 1}, {}),
    "both barrels": (("twin", "both_barrels", small("twin", "1d3")), HARD | {"dr": 1, "hp": 5}, {}),
    "cone": (
        ("auto", "area", small("auto", **PIERCING) | walls(LOW_WALL)),
        {"ac": 21, "hp": 1, "dr": 2, "evasion": True},
        {},
    ),
    "flame": (("flamer", "single", small("flamer")), {"ac": 30, "hp": 4, "dr": 5}, {}),
    "grenade": (
        ("thumper", "single", small("thumper", "1d2+2", increment=30)),
        FAR | {"hp": 1, "dr": 1},
        {},
    ),
    "rocket": (
        ("rocket", "single", small("rocket")),
        HARD | FAR | {"hp": 8, "dr": 3, "improved_evasion": True},
        {},
    ),
    "harmless round in a fire rocket": (
        ("rocket", "single", small("rocket", fire=True) | {"ammo": {"dud": DUD}}),
        HARD | FAR | {"hp": 8, "dr": 3, "fire_resistance": 1},
        {"ammo": "dud"},
    ),
}


@pytest.mark.parametrize("name", SITUATIONS)
def test_the_odds_are_what_the_dice_do(name):
    (weapon, mode, top), sheet, options = SITUATIONS[name]
    played = game(top=top, b=sheet)
    assert assert_exact_odds(played, mode, falls, weapon=weapon, **options).drop > 0


SNEAK = {"label": "Sneak", "dice": "1d2", "applies": "damage", "within": 6}
LASER = {"label": "Laser", "value": 1, "within": 6}
AXE = {"kind": "melee", "damage": "1d3", "reach": 6, "threat": 19}
#: Each has its weapon and mode, the table's settings, the weapon's keys, and the shot's options.
HOUSE_RULES = {
    "margin_cap": ("gun", "single", {"margin_cap": 0}, {}, {}),
    "margin_cap on a rocket": ("rocket", "single", {"margin_cap": 0}, {}, {}),
    "criticals": ("gun", "single", {"criticals": "maximum"}, {}, CURSE),
    "criticals in a burst": ("auto", "burst", {"criticals": "maximum", "margin_cap": 0}, {}, {}),
    "criticals with a blade": ("axe", "single", {"criticals": "maximum"}, {}, CURSE),
    "burst": ("auto", "burst", {"margin_cap": 0}, {"burst": 4}, {}),
    "misfire": ("gun", "single", {"misfire": 18}, {}, {}),
    "misfire in a cone": ("auto", "area", {"misfire": 3}, {"misfire": 19}, {}),
    "misfire of a flame": ("flamer", "single", {"misfire": 19}, {}, {}),
    "misfire of a launcher": ("thumper", "single", {"misfire": 3}, {"increment": 30}, {}),
    "misfire of a rocket": ("rocket", "single", {"misfire": 3}, {}, {}),
    "within and dice": ("gun", "single", {}, {}, {"modifiers": [SNEAK, LASER]}),
}


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_the_odds_of_a_house_rule_are_what_the_dice_do(name):
    weapon, mode, settings, keys, options = HOUSE_RULES[name]
    entry = (WEAPONS[weapon] | {"damage": "1d2"} if weapon in WEAPONS else AXE) | keys
    top = {"settings": settings, "weapons": {weapon: entry}}
    b = {"ac": 14} if mode == "burst" else HARD | (FAR if "radius" in entry else {})
    played = game(top=top, a={"weapons": [weapon]}, b=b)
    assert assert_exact_odds(played, mode, falls, weapon=weapon, **options).mean > 0
