"""M1: the attacks of a D35E or pf1 actor, as the host maps send them."""

import pytest

from bridge.protocol.requests import GetStatLine
from bridge.queries.catalog import stat_line
from rules import Token
from tests.rules.faralchar.table import game, shoot

SWORD = {"id": "s", "name": "Sword", "damage": "sizeRoll(1, 8, @size)", "damage_ability": "str"}
BITE = SWORD | {"id": "b", "name": "Bite", "sort": "natural", "damage": "1d6", "share": -1}
CLAW = BITE | {"id": "c", "name": "Claw", "damage": "1d4", "primary": False}
CLAWS_FIRST = [{"routine": "r", "attack": "c", "count": 2}, {"routine": "r", "attack": "b"}]


def read(*attacks, feats=(), sheet=None, counted=(), **groups):
    items = {"attacks": attacks, "feats": [{"name": name} for name in feats], **groups}
    numbers = {"bab": 2, "strength": 3, "dex": 1} | (sheet or {})
    known = {key: value for key, value in numbers.items() if value is not None}
    token = Token(id="a", x=0, y=0, sheet=known, host_items=items, counted=counted)
    return stat_line(GetStatLine(id=1, type="get_stat_line", ruleset="faralchar", token=token)).line


@pytest.mark.parametrize(
    ("attack", "rest", "line"),
    [
        (SWORD, {}, "Sword +5 (1d8+3)"),
        (SWORD, {"sheet": {"size": "huge", "bab": 11}}, "Sword +12/+7/+2 (3d6+3)"),
        (SWORD, {"sheet": {"size": "small", "strength": -1}}, "Sword +2 (1d6-1)"),
        (SWORD, {"sheet": {"bab": None}}, "Sword +? (1d8+?)"),
        (SWORD | {"share": 1.5, "enhancement": 2, "masterwork": True}, {}, "Sword +7 (1d8+6)"),
        (SWORD | {"held": "oh", "masterwork": True, "bonus": "2"}, {}, "Sword +8 (1d8+1)"),
        (SWORD | {"proficient": False, "damage_ability": ""}, {}, "Sword +1 (1d8)"),
        (SWORD | {"ability": "dex", "range": "reach"}, {}, "Sword +3 (1d8+3, 3 m)"),
        (SWORD, {"reach_weapons": [{"name": "Sword"}]}, "Sword +5 (1d8+3, 3 m)"),
        (SWORD | {"threat": "19", "crit": "3", "broken": True}, {}, "Sword +3 (1d8+1)"),
        (
            SWORD | {"threat": "19"},
            {"feats": ["Weapon Focus (sword)", "Improved Critical (Sword)", "Weapon Focus (Axe)"]},
            "Sword +6 (1d8+3/17-20)",
        ),
        (
            SWORD,
            {"damage": [{"general": 1, "weapon": -2}], "counted": ["sickened"]},
            "Sword +5 (1d8+4)",
        ),
        (BITE, {}, "Bite +5 (1d6+4)"),
        (BITE | {"extra_dice": "1d4", "extra_type": "fire"}, {}, "Bite +5 (1d6+4 plus 1d4 fire)"),
        (BITE, {"feats": ["Weapon Finesse"], "sheet": {"dex": 5}}, "Bite +7 (1d6+4)"),
        (BITE | {"further": "1", "share": 1}, {}, "2 Bite +5 (1d6+3)"),
    ],
)
def test_an_attack_adds_up_as_its_game_system_would(attack, rest, line):
    assert read(attack, **rest).routines == (line,)


@pytest.mark.parametrize(("feats", "bite"), [([], "+0"), (["Multiattack"], "+3")])
def test_the_first_slot_of_a_full_attack_is_primary_whatever_is_marked(feats, bite):
    line = read(BITE, CLAW, SWORD, slots=CLAWS_FIRST, feats=feats)
    assert line.routines == (f"2 Claw +5 (1d4+3), Bite {bite} (1d6+1)", "Sword +5 (1d8+3)")


def test_a_weapon_counts_once_and_only_while_it_is_equipped():
    weapon = SWORD | {"id": "w", "type": "weapon"}
    stowed = weapon | {"id": "x", "name": "Axe", "equipped": False}
    assert read(weapon, SWORD | {"type": "attack", "bonus": 1}, stowed).routines == (
        "Sword +6 (1d8+3)",
    )


@pytest.mark.parametrize(
    "wrong",
    [{"damage": "(@cl)d6"}, {"bonus": "@str"}, {"touch": True}, {"threat": 99}, {"share": "inf"}],
)
def test_an_attack_that_cannot_be_read_is_named_and_spoils_no_other(wrong):
    line = read(SWORD | wrong, BITE)
    assert line.routines == ("Bite +5 (1d6+4)",)
    assert [note.values for note in line.notes] == [{"what": "Sword"}]


def test_the_sheet_corrects_the_actor_and_a_typed_line_replaces_it():
    def hit(weapon, **sheet):
        a = {"host_items": {"attacks": [SWORD]}, "strength": 3} | sheet
        return 100 - game(shoot(weapon, d20=[18], d8=[4]), a=a, b={"at": [1, 0]})["b.hp"]

    assert (hit("own-sword"), hit("own-sword", strength=5)) == (7, 9)
    assert hit("own-sword", stat_line="Sword +9 (1d8+1)") == 5


@pytest.mark.parametrize(("long", "refused"), [(False, []), (True, ["M1"])])
def test_a_long_creature_reaches_as_one_a_size_smaller(long, refused):
    a = {"host_items": {"attacks": [BITE]}, "size": "large", "long": long}
    assert game(shoot("own-bite", dice=None), a=a, b={"at": [2, 0]}).refusals == refused
