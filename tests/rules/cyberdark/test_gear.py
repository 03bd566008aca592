"""Homebrew weapons, as people write them."""

import pytest

from bridge.armory import read_file
from rules import RulesError
from rules.cyberdark import RULESET
from rules.cyberdark.gear import Weapon
from tests.rules.cyberdark.cast import game, shoot, wounds


def test_rows_written_like_the_books_read_as_the_shipped_weapons():
    rows = (
        "id;damage;to_10m;to_25m;to_50m;over_50m\n"
        "pistol;4k6;bonus;–;2 karne;✗\n"
        "shotgun;5K6 / 4K6;+1;−1;X;x"
    )
    homebrew, _ = RULESET.gear(read_file(RULESET, rows.encode(), "bronie.csv").armory)
    for weapon in ("pistol", "shotgun"):
        shipped = Weapon.model_validate(RULESET.armory.weapons[weapon])
        assert homebrew[weapon].model_dump() == shipped.model_dump()


@pytest.mark.parametrize("damage", ["4d8", "4d6+1", "51d6", "0d6", "4", "", "d6/d6/d6/d6/d6"])
def test_damage_is_plain_d6(damage):
    with pytest.raises(RulesError):
        Weapon(damage=damage)


@pytest.mark.parametrize("band", ["far", "1.5", 10, True, ""])
def test_a_band_is_a_few_dice_or_x(band):
    with pytest.raises(RulesError):
        Weapon(damage="4d6", to_10m=band)


def test_a_homebrew_weapon_plays():
    top = {"weapons": {"minigun": {"kind": "automatic", "damage": "7k6", "to_25m": 1}}}
    steps = [shoot("minigun", d12=[9, 1], d6=wounds(7)), shoot("minigun", mode="suppress", d12=[9])]
    played = game(*steps, a={"weapons": ["minigun"]}, top=top)
    assert (played["b.hp"], played.refused) == (8, [])
