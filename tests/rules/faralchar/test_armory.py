"""The starter armory, homebrew weapons, and the ruleset's words."""

import re
from pathlib import Path
from typing import get_args

import pytest

import rules.faralchar
from bridge.i18n.render import render
from rules import Armory, RulesError
from rules.engine.catalog import describe
from rules.faralchar import RULESET
from rules.faralchar.gear import Kind
from tests.rules.faralchar.table import WEAPONS, game, shoot

STARTERS = RULESET.gear(Armory())[0]
BASES = WEAPONS | {
    "sword": {"kind": "melee", "damage": "1d8"},
    "spell": {"kind": "power", "damage": "1d8", "range": 9},
}


def read(base, **changes):
    entry = {key: value for key, value in (BASES[base] | changes).items() if value is not None}
    return RULESET.gear(Armory(weapons={"mine": entry}))[0]["mine"]


def test_the_starters_cover_every_kind():
    assert {STARTERS[weapon].kind for weapon in STARTERS} == set(get_args(Kind))


@pytest.mark.parametrize("weapon", list(STARTERS))
def test_every_mode_of_a_starter_fires_and_reads_in_every_language(weapon):
    armed = {"weapons": [weapon], "bab": 12}
    near = {"at": [1 if STARTERS[weapon].melee or STARTERS[weapon].heals else 4, 0]}
    for entry in game(a=armed, b=near).preview(weapon=weapon, target="b").modes:
        played = game(shoot(weapon, dice=None, **entry.mode.options), a=armed, b=near)
        assert entry.prospect.odds.healing or entry.prospect.odds.hit > 0
        for language in RULESET.words:
            assert not re.search(r"(faralchar|core)\.|[{}]", " ".join(played.said(language)))


def test_spelling_is_tidied():
    weapon = read("twin", kind=" Shotgun", damage="3K6 / 2D6 / d6 + 1", size="LARGE")
    assert (weapon.kind, weapon.damage, weapon.size) == ("shotgun", "3d6/2d6/1d6+1", "large")


@pytest.mark.parametrize(
    ("base", "changes", "cause"),
    [
        ("gun", {"capacity": None}, "needs “capacity”"),
        ("egg", {"radius": None}, "needs “radius”"),
        ("rocket", {"save_dc": None}, "needs “save_dc”"),
        ("gun", {"damage": "2d6/1d6/1d4"}, "must be one figure"),
        ("twin", {"damage": "2d6/1d6"}, "must be one figure"),
        ("gun", {"damage": "lots"}, "is not dice"),
        ("gun", {"increment": 0}, "increment"),
        ("gun", {"increment": None}, "increment"),
        ("gun", {"reach": 3}, "no use for “reach”"),
        ("egg", {"heals": True}, "no use for “heals”"),
        ("sword", {"capacity": 6}, "no use for “capacity”"),
        ("sword", {"damage": None}, "“damage”"),
        ("sword", {"reach": -1}, "reach"),
        ("sword", {"natural": "third"}, "natural"),
        ("sword", {"to_hit": 8, "attack_bonus": 1}, "“attack_bonus” does not go"),
        ("sword", {"natural": "secondary", "two_handed": True}, "“two_handed” does not go"),
        ("spell", {"range": None}, "needs “range”"),
        ("spell", {"cone": 9}, "“range” does not go"),
        ("spell", {"heals": True, "fire": True}, "“fire” does not go"),
        ("spell", {"smoke": 2}, "needs “radius”"),
        ("spell", {"crit": 3}, "no use for “crit”"),
    ],
)
def test_a_weapon_that_could_not_be_played_is_rejected(base, changes, cause):
    with pytest.raises(RulesError) as error:
        read(base, **changes)
    assert cause in render(error.value.text)


def test_every_key_in_the_code_and_the_catalog_has_words():
    source = "".join(
        f.read_text("utf-8") for f in Path(rules.faralchar.__file__).parent.glob("*.py")
    )
    catalog = describe(RULESET).model_dump_json(exclude={"words"})
    menus = [game(a={"rapid_shot": True, "bab": 6}).preview(weapon=weapon) for weapon in WEAPONS]
    shown = catalog + "".join(menu.model_dump_json() for menu in menus)
    used = re.findall(r'(?:text\(\s*|"key":)"(faralchar\.[\w.]+)"', source + shown)
    assert set(used) - set(RULESET.words["en"]) == set()
