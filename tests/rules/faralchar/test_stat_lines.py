"""M1: a stat line, as books print it and as people paste it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bridge.i18n.render import render
from bridge.protocol.requests import GetStatLine
from bridge.queries.catalog import stat_line
from rules import Token
from rules.core.errors import RulesError
from tests.rules.faralchar.table import game, move, shoot
from tests.rules.playing import step

OGRE = "Greatclub +8 (2d8+7)"
GARGOYLE = "2 Claws +6 (1d4+2), Bite +4 (1d6+1)"


def read(line):
    token = Token(id="a", x=0, y=0, sheet={"stat_line": line})
    return stat_line(GetStatLine(id=1, type="get_stat_line", ruleset="faralchar", token=token)).line


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("Greatclub +8 melee (2d8+7)", OGRE),
        ("  greatclub\u00a0+ 8 MELEE ( 2d8 + 7 ).\r\n", OGRE),
        ("Greatclub+8* melee(2D8+7)*", OGRE),
        ("Attack: Club +1 melee (1d6)\nFull Attack:\tGreatclub +8 melee (2d8+7)", OGRE),
        ("Melee greatclub +8 (2d8+7) Ranged javelin +1 (1d8+5)", OGRE),
        ("Greatclub +8 melee (2d8+7) or javelin +1 ranged (1d8+5)", OGRE),
        ("2 claws +6 melee (1d4+2) and bite +4 melee (1d6+1)", GARGOYLE),
        ("2 claws +6 melee (1d4+2), and\nbite +4 melee (1d6+1 plus poison)", GARGOYLE),
        ("Bite \u22121 melee (1d3\u20134)", "Bite -1 (1d3-4)"),
        ("Club +16/+11 melee (2d8+10) or 2 slams +15 melee (1d4+7)",
         "Club +16/+11 (2d8+10) or 2 Slams +15 (1d4+7)"),
        ("Scimitar +1 melee (1d6+1/18\u201320)", "Scimitar +1 (1d6+1/18-20)"),
        ("Scimitar +1 (1d6+1, 18-20)", "Scimitar +1 (1d6+1/18-20)"),
        ("+1 pick +9/+4 melee (1d6+4/19\u201320/\u00d74)", "+1 pick +9/+4 (1d6+4/19-20/x4)"),
        ("Ball and chain +5 melee (2d4, 10 ft.)", "Ball and chain +5 (2d4, 3 m)"),
        ("Bite +5 melee (1d8+1 plus 1d6 fire)", "Bite +5 (1d8+1 plus 1d6 fire)"),
        ("Bite +5 melee (1d8 fire plus 1d6 fire)", "Bite +5 (1d8 fire plus 1d6)"),
        ("Bite +5 (1d8 plus 1d6 fire plus 1d4 acid)", "Bite +5 (1d8 plus 1d4 plus 1d6 fire)"),
        ("Bite +5 melee (1d8+1 plus 1d4 Con)", "Bite +5 (1d8+1)"),
        ("Lash +5 melee (2d6 fire)", "Lash +5 (2d6 fire)"),
        ("Axe +9/+4 melee (1d8) and whip +8/+3 melee (1d4)",
         "Axe +9/+4 (1d8), Whip +8 (1d4), Whip +3 (1d4)"),
        ("Maczuga +8 wręcz (2k8+7) lub 2 pięści +7 wręcz (1k4+5)",
         "Maczuga +8 (2d8+7) or 2 Pięści +7 (1d4+5)"),
        ("Corpo a corpo: 2 garras +6 (dano: 1d4+2; dec. 19\u201320) e mordida +4 (dano: 1d6+1)",
         "2 Garras +6 (1d4+2/19-20), Mordida +4 (1d6+1)"),
        ("\u2014", ""),
    ],
)  # fmt: skip
def test_a_line_reads_as_the_book_means_it_and_as_sidearm_writes_it(line, meant):
    assert " or ".join(read(line).routines) == meant
    assert " or ".join(read(meant).routines) == meant


def test_what_is_passed_over_is_named():
    notes = read(
        "Bite +4 melee (1d6 plus poison) or web +5 ranged or touch +4 melee (1d6 Str)"
    ).notes
    assert [note.values["what"] for note in notes] == ["Bite (plus poison)", "web", "touch"]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("Greatclub", "attack bonus"),
        ("Greatclub (2d8+7)", "attack bonus"),
        ("Claw (1d4) and bite +4 melee (1d6)", "attack bonus"),
        ("Club +11/+16 melee (2d8)", "attack bonus"),
        ("Greatclub +8 melee", "damage"),
        ("Greatclub +8 melee (2d8+7", "damage"),
        ("Greatclub +8 melee (2d)", "damage"),
        ("Greatclub +8 melee (2d8+)", "damage"),
        ("Greatclub +8 melee (2d8+7/19)", "damage"),
        ("Greatclub +8 melee (9999d8)", "damage"),
        ("+8 melee (2d8+7)", "name"),
        ("and bite +4 melee (1d6)", "name"),
        ("Bite +4 melee (1d6) and", "name"),
        ("Greatclub +800 melee (2d8)", "Whole bonus"),
        ("Greatclub +8 melee (2d8/25-20)", "threat roll"),
        ("0 claws +8 melee (1d4)", "Strikes"),
        ("Javelin +1 ranged (1d8+5)", "no melee attack"),
        ("Bite +1 (1d4) and " * 100, "at most 1"),
    ],
)
def test_a_line_that_makes_no_sense_is_an_error_that_names_the_field(line, named):
    with pytest.raises(RulesError) as raised:
        read(line)
    assert render(raised.value.text).startswith("Stat line: ")
    assert named in render(raised.value.text)


PARTS = ["claw", "2", " ", "+8", "/", "-3", "(", ")", "1d6", " melee ", " or ", ",", "19-20", "x3"]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PARTS), max_size=12).map("".join))
def test_any_text_gives_weapons_or_an_error_for_the_user(line):
    try:
        assert read(f"claw +1 (1d4{line}").routines
    except RulesError as error:
        assert render(error.text).startswith("Stat line: ")


def monster(line, *steps):
    return game(
        *steps,
        a={"stat_line": line, "weapons": [], "missing": ["bab", "strength"]},
        b={"at": [1, 0]},
    )


def test_a_line_is_whole_and_asks_for_no_number():
    hit = monster(OGRE, shoot("own-greatclub", d20=[11], d8=[1, 1]))
    miss = monster(OGRE, shoot("own-greatclub", d20=[10]))
    assert (hit["b.hp"], miss["b.hp"]) == (91, 100)


def test_a_full_attack_keeps_to_one_side_of_an_or():
    line = (
        "2 claws +2 (1d4) and bite +0 (1d6); or club +7/+2 (1d8) and bite +0 (1d6);"
        " or 2 horns +1 (1d3) and tail -1 (1d2)"
    )
    routines = {
        one.id[4:]: [id[4:] for id in one.routine] for one in monster(line).preview().weapons
    }
    assert routines["claws"] == ["claws", "claws", "bite"]
    assert routines["club"] == ["club", "club", "bite"]
    assert routines["horns"] == ["horns", "horns", "tail"]


def test_it_threatens_fights_in_a_volley_and_cannot_be_handed_over():
    leaving = move("b", [4, 0], answers={"opportunity:a": True}, d20=[11], d8=[1, 1])
    assert monster(OGRE, step("turn", "b"), leaving)["b.hp"] == 91
    volley = step(
        "volley",
        None,
        shots=[{"by": "a", "options": {"target": "b", "weapon": "own-greatclub"}}],
        d20=[11],
        d8=[1, 1],
    )
    assert monster(OGRE, volley)["b.hp"] == 91
    assert monster(OGRE, step("give", weapon="own-greatclub", to="b")).refusals == ["X6"]


def test_a_scenario_with_a_wrong_line_does_not_open():
    with pytest.raises(RulesError, match="damage"):
        monster("Greatclub +8 melee")
