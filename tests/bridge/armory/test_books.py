"""Weapon tables as books print them and people keep them."""

import csv
import io
from datetime import date

import pytest

from bridge.armory import read_file
from bridge.armory.writing import as_csv, spelled_out
from bridge.i18n.render import render
from rules import RulesError
from rules.engine.registry import find_ruleset
from tests.bridge.armory.workbooks import ods, xls, xlsx

ENGLISH = [
    ["Weapon", "Damage", "Critical", "Damage Type", "Range Increment", "Rate of Fire", "Magazine"],
    [1911, "2d6", 20, "Ballistic", "30 ft.", "S", "7 box"],
    ["Ranger", "2d8", "19–20/×3", "Ballistic", "60 ft.", "S, A", "5 int."],
]
POLISH = [
    ["Broń", "Obrażenia", "Krytyk", "Typ", "Przyrost zasięgu (m)", "Szybkostrzelność", "Magazynek"],
    [1911, "2k6", "x2", "kłute", 9, "samopowtarzalna", "7 naboi"],
    ["Ranger", "2k8", "19-20 (x3)", "kłute", 18, "pojedynczy / ciągły", "5 wewn."],
]
PORTUGUESE = [
    ["Arma", "Dano", "Crítico", "Tipo de dano", "Alcance", "Cadência de tiro", "Pente"],
    [1911, "2d6", "—", "Balístico", "9 m (30 pés)", "Semi-automática", "7 caixa"],
    ["Ranger", "2d8", "19/x3", "Perfurante", "18m", "S ou A", "5 tambor"],
]
KEYS = ("kind", "damage", "threat", "crit", "increment", "action", "capacity", "magazine", "fire")
RIGHT = {
    "1911": ("firearm", "2d6", 20, 2, 9, "semi", 7, True, False),
    "ranger": ("firearm", "2d8", 19, 3, 18, "auto", 5, False, False),
}


def delimited(rows, separator=","):
    csv.writer(out := io.StringIO(), delimiter=separator).writerows(rows)
    return out.getvalue().encode()


def markdown(rows):
    head, *body = ([str(cell) for cell in row] for row in rows)
    body = [[f"**{name}**", *rest] for name, *rest in body]
    lines = (f"| {' | '.join(row)} |" for row in (head, [":---:"] * len(head), *body))
    return ("# Guns\n\n" + "\n".join(lines) + "\n\nAsk before you buy one.\n").encode()


FORMS = {
    "csv": delimited,
    "pasted cells": lambda rows: delimited(rows, "\t"),
    "markdown": markdown,
    "xlsx": lambda rows: xlsx({"Notes": [["See the next sheet."]], "Guns": [["Ours"], [], *rows]}),
    "ods": lambda rows: ods({"Guns": rows}),
    "xls": lambda rows: xls({"Notes": [], "Guns": [[], *rows]}),
}


def read(data, ruleset="faralchar", name="guns"):
    """The weapons with their defaults, and the notes."""
    rules = find_ruleset(ruleset)
    reading = read_file(rules, data if isinstance(data, bytes) else delimited(data), name)
    return spelled_out(rules, reading.armory, "en")["weapons"], list(map(render, reading.notes))


def refusal(data, ruleset="faralchar", name="guns", language="en"):
    with pytest.raises(RulesError) as refused:
        read(data, ruleset, name)
    return render(refused.value.text, language)


def one_gun(**cells):
    gun = {"Name": "Gun", "Damage": "2d6", "Increment": 9, "Capacity": 6} | cells
    return [list(gun), list(gun.values())]


@pytest.mark.parametrize("rows", [ENGLISH, POLISH, PORTUGUESE], ids=["en", "pl", "pt-BR"])
@pytest.mark.parametrize("form", FORMS)
def test_a_d20_table_reads_alike_in_every_language_and_form(form, rows):
    weapons, notes = read(FORMS[form](rows))
    assert {gun: tuple(figures[key] for key in KEYS) for gun, figures in weapons.items()} == RIGHT
    assert (weapons["1911"]["name"], notes) == ("1911", [])


@pytest.mark.parametrize(
    ("heading", "cell", "figures"),
    [
        ("crit", "3", {"crit": 3, "threat": 20}),
        ("Critical", "18-20", {"crit": 2, "threat": 18}),
        ("Critical", "19", {"crit": 2, "threat": 19}),
        ("Critical", "20/×4", {"crit": 4, "threat": 20}),
        ("Threat Range", "19–20", {"threat": 19}),
        ("RoF", "SA", {"action": "semi"}),
        ("RoF", "S/A", {"action": "auto"}),
        ("RoF", "Single", {"action": "single"}),
        ("magazine", "1", {"magazine": True, "capacity": 6}),
        ("Magazine", "6 cyl.", {"magazine": False, "capacity": 6}),
        ("Capacity", "belt (typically 50)", {"magazine": False, "capacity": 50}),
        ("Size", "Med", {"size": "medium"}),
        ("Rozmiar", "Duża", {"size": "large"}),
        ("Damage Type", "Fire", {"fire": True}),
        ("Type", "Strzelba", {"kind": "shotgun"}),
        ("Damage", "3k6 ogień", {"damage": "3d6", "fire": True}),
        ("Type", "Pistol", {"kind": "firearm"}),
        ("To Hit", "+1", {"attack_bonus": 1}),
        ("Attack", "+1", {"attack_bonus": 1}),
        ("Misfire", "1", {"misfire": 1}),
        ("Misfire", "1–2 (5 ft.)", {"misfire": 2}),
        ("Misfire", "—", {"misfire": None}),
        ("Damage", "3d8**", {"damage": "3d8"}),
        ("Damage", "2d6¹", {"damage": "2d6"}),
        ("Magazine", "Linked", {"magazine": False, "capacity": 6}),
    ],
)
def test_a_cell_in_the_books_notation(heading, cell, figures):
    assert figures.items() <= read(one_gun(**{heading: cell}))[0]["gun"].items()


@pytest.mark.parametrize(
    ("heading", "cell", "message"),
    [
        ("Critical", "17-19", "Row 2, column E (Critical): “17-19” is not"),
        ("Rate of Fire", "S, B", "Row 2, column E (Rate of Fire): “S, B” is not one of"),
        ("Magazine", "15 box", "Row 2, column E (Magazine): This gives “capacity” another value"),
        ("Damage Type", "Acid", "Row 2, column E (Damage Type): The rules tell apart only fire"),
        ("Size", "M", "Row 2, column E (Size): “M” is not one of"),
        (
            "Critcal",
            "x3",
            "Row 1, column E (Critcal): There is no such column. Did you mean “crit”",
        ),
        ("Max range", "90", "Row 1, column E (Max range): This column seems to bear on the rules"),
        ("Odrzut", "2", "Row 1, column E (Odrzut): This column seems to bear on the rules"),
    ],
)
def test_what_bears_on_the_rules_is_refused_if_it_cannot_be_read(heading, cell, message):
    assert refusal(one_gun(**{heading: cell})).startswith(message)


@pytest.mark.parametrize("heading", ["Purchase DC", "Weight", "#Recoil", "Damage notes", "Ammo"])
def test_other_columns_are_passed_over_aloud(heading):
    (note,) = read(one_gun(**{heading: "9"}))[1]
    assert f"“{heading}”" in note


@pytest.mark.parametrize(
    "blast",
    [
        {"Burst / Reflex DC": "20 ft / DC 15"},
        {"Radius / DC (ft)": "20/15"},
        {"Blast radius in ft": 20, "CD": 15},
    ],
)
def test_a_blast_is_read_and_never_taken_for_a_firearm(blast):
    grenade = read(one_gun(Name="Grenade", **blast))[0]["grenade"]
    assert (grenade["kind"], grenade["radius"], grenade["save_dc"]) == ("grenade", 6, 15)
    assert refusal(one_gun(Name="M79", **blast)) == "Row 2: “kind” is missing."


def test_captions_are_passed_over_and_kinds_guessed_aloud():
    rows = [ENGLISH[0], ["Longarms"], ["Pump shotgun", *ENGLISH[1][1:]]]
    weapons, notes = read(rows)
    assert [(gun, figures["kind"]) for gun, figures in weapons.items()] == [
        ("pump_shotgun", "shotgun")
    ]
    assert ("“Longarms”" in notes[0], "“shotgun”" in notes[1]) == (True, True)


@pytest.mark.parametrize(
    "rows",
    [
        "Broń|OBR|≤10m|≤25m|≤50m|>50m\nGranatnik|8k6|✗|–|bonus|1 karna",
        "Weapon|Damage|<=10 m|11-25 m|Up to 50 m|50+ m\nGrenade launcher|8d6|x|0|+1|1 penalty",
        "Arma|Dano|Até 10 m|Até 25 m|Até 50 m|Mais de 50 m\nLançador|8d6|x|-|Bônus|1 penalidade",
    ],
    ids=["pl", "en", "pt-BR"],
)
def test_cyberdarks_table_gives_the_shipped_figures(rows):
    (weapon,) = read(rows.encode(), "cyberdark")[0].values()
    shipped = spelled_out(find_ruleset("cyberdark"), None, "en")["weapons"]["grenade_launcher"]
    assert weapon | {"name": ""} == shipped | {"name": ""}


@pytest.mark.parametrize(("heading", "section"), [("name", "ammo"), ("Weapon", "weapons")])
def test_columns_that_fit_both_sections(heading, section):
    data = f"{heading},damage,Armor ignored\nHEAT,9d6,2".encode()
    assert list(getattr(read_file(find_ruleset("cyberdark"), data, "a").armory, section)) == [
        "heat"
    ]


def test_a_d20_table_is_not_taken_for_cyberdarks():
    assert "(Range Increment): This column seems" in refusal(ENGLISH, "cyberdark")


def test_every_visible_sheet_is_read_and_the_others_are_named():
    sheets = {
        "Guns": one_gun(Increment=1.125),
        "Old": one_gun(),
        "Ammo": [["Ammunition", "Attack"], ["Match", 1]],
        "Loot": [["Rope", 5]],
    }
    reading = read_file(find_ruleset("faralchar"), xlsx(sheets, hidden=["Old"]), "a.xlsx")
    assert reading.armory.weapons["gun"]["increment"] == 1.125
    assert reading.armory.ammo == {"match": {"name": "Match", "attack_bonus": 1}}
    assert [note.values["sheet"] for note in reading.notes] == ["Old", "Loot"]


def test_a_wrong_workbook_says_where_and_why():
    wrong = xlsx({"Guns": one_gun(Damage="lots")}, first_row=5)
    assert refusal(wrong).startswith("Sheet “Guns”, Row 6, column B (Damage): “lots”")
    assert "into a date" in refusal(ods({"Guns": one_gun(Critical=date(2020, 3, 19))}))
    assert "cannot be read" in refusal(wrong[:200])
    assert "cannot be read" in refusal(xls({"Guns": one_gun()})[:1600])
    assert "more cells" in refusal(xlsx({"Guns": one_gun()}, first_row=1_000_000))


@pytest.mark.parametrize("names", [("ガス", "カス"), ("ปืน", "ปูน"), ("बंदूक", "बदक")])
def test_names_that_differ_by_a_mark_get_their_own_ids(names):
    rules = find_ruleset("cyberdark")
    armory = read_file(
        rules, delimited([["name", "damage"], *([n, "2d6"] for n in names)]), "a"
    ).armory
    assert tuple(armory.weapons) == names
    exported = as_csv(spelled_out(rules, armory, "en"), "en")
    assert tuple(read(exported, "cyberdark")[0]) == names


@pytest.mark.parametrize("line", ["a = one", "version = 1", "[weapons.a", 'a = "far', "a: 1"])
def test_a_toml_syntax_error_shows_its_line(line):
    message = refusal(f"version = 1\n{line}".encode(), name="a.toml", language="pl")
    assert message.startswith(f"Wiersz 2: „{line}” nie jest poprawnym TOML")


def test_a_belt_without_a_length_gets_one_aloud():
    weapons, notes = read([ENGLISH[0], [*ENGLISH[1][:-1], "Linked"]])
    assert (weapons["1911"]["capacity"], weapons["1911"]["magazine"]) == (50, False)
    assert notes[0].startswith("Row 2, column G (Magazine): The belt's length is not given")


@pytest.mark.parametrize(
    "data",
    [
        markdown(ENGLISH) + markdown([["Load", "Weight"], ["Ball", 4]]),
        delimited([*ENGLISH, [], ["Load", "Cost"], ["Ball", 4]]),
    ],
    ids=["markdown", "csv"],
)
def test_another_table_below_is_passed_over_aloud(data):
    weapons, (note,) = read(data)
    assert (list(weapons), "begins with “Load”" in note) == (["1911", "ranger"], True)


@pytest.mark.parametrize(
    ("small", "medium"),
    [("Dmg (S)", "Dmg (M)"), ("Obr. (M)", "Obr. (Ś)"), ("Dano (P)", "Dano (M)")],
)
def test_of_two_sizes_damage_the_medium_one_is_read(small, medium):
    rows = [["Firearm", small, medium, "Range", "Capacity"], ["Fowler", "1d6", "1d8", "20 ft", 1]]
    assert read(rows)[0]["fowler"]["damage"] == "1d8"


def test_a_first_column_of_weapon_types_holds_the_names():
    weapons, _ = read([["Typ broni", "OBR"], ["Kolt", "3k6"], ["Mały PM", "3k6"]], "cyberdark")
    assert [(w["name"], w["kind"]) for w in weapons.values()] == [
        ("Kolt", "gun"),
        ("Mały PM", "automatic"),
    ]


def test_a_sniper_rifle_is_told_by_its_name_unless_a_column_says():
    weapons, notes = read(one_gun(Name="Owl (sniper rifle)"))
    assert (weapons["owl_sniper_rifle"]["sniper"], "“sniper”" in notes[0]) == (True, True)
    assert not read(one_gun(Name="Owl sniper", Sniper=""))[0]["owl_sniper"]["sniper"]


def test_markdown_is_read_as_it_is_shown():
    (weapon,) = read(markdown(one_gun(Name=r"Hart \& [Son](a.md) \| no\. 2")))[0].values()
    assert weapon["name"] == "Hart & Son | no. 2"


@pytest.mark.parametrize("form", ["csv", "xlsx", "ods", "xls"])
@pytest.mark.parametrize("column", ["Name", "Attack"])
def test_a_formulas_error_is_refused_by_cell(form, column):
    message = refusal(FORMS[form](one_gun(**{column: "#REF!"})))
    assert f"({column}): This cell's formula gives the error “#REF!”" in message


@pytest.mark.parametrize(
    "data",
    [
        ods({"Guns": one_gun()}, repeats=(500_000, 40)),
        xlsx({"Guns": one_gun()}, stray="XFD1000000"),
    ],
    ids=["filled down", "a stray cell"],
)
def test_a_small_file_that_spans_millions_of_cells_is_refused_unopened(data, monkeypatch):
    monkeypatch.setattr("bridge.armory.workbooks.CalamineWorkbook", None)
    assert "more cells than the limit" in refusal(data)


#: Laid out as the 3.5 SRD's table is, with a footnote's mark in place of each `^`.
BLADES = [
    ["Simple Weapons", "Cost", "Dmg (S)", "Dmg (M)", "Critical", "Range Increment", "Type^"],
    ["Light Melee Weapons"],
    ["Dirk", "2 gp", "1d3", "1d4", "19–20/x2", "10 ft.", "Piercing or slashing"],
    ["Sap", "1 gp", "1d4^", "1d6^", "x2", "—", "Bludgeoning"],
    ["Two-Handed Melee Weapons"],
    ["Glaive^", "8 gp", "1d8", "1d10", "x3", "—", "Slashing"],
    ["Hooked hammer^", "20 gp", "1d6/1d4", "1d8/1d6", "x3/x4", "—", "Bludgeoning and piercing"],
    ["Ranged Weapons"],
    ["Longbow", "75 gp", "1d6", "1d8", "x3", "100 ft.", "Piercing"],
    ["Net", "20 gp", "—", "—", "10 ft.", "6 lb.", "—"],
]


@pytest.mark.parametrize("mark", ["", "²", "2"])
@pytest.mark.parametrize("form", ["csv", "pasted cells", "xlsx"])
def test_a_table_of_blades_reads_as_printed(form, mark):
    weapons, notes = read(
        FORMS[form]([[cell.replace("^", mark) for cell in row] for row in BLADES])
    )
    keys = ("kind", "damage", "threat", "crit", "two_handed", "reach")
    assert {name: tuple(figures[key] for key in keys) for name, figures in weapons.items()} == {
        "dirk": ("melee", "1d4", 19, 2, False, None),
        "sap": ("melee", "1d6", 20, 2, False, None),
        "glaive": ("melee", "1d10", 20, 3, True, 3),
        "hooked_hammer": ("melee", "1d8", 20, 3, True, None),
    }
    assert [note.split()[0] for note in notes if "is passed over: Sidearm" in note] == [
        "Longbow",
        "Net",
    ]


def test_range_and_to_hit_mean_what_suits_each_kind():
    weapons, _ = read(
        [
            ["Name", "Kind", "Damage", "Range", "To Hit", "Capacity"],
            ["Sword gun", "Firearm", "2d6", "30 ft", "+1", 6],
            ["Tusks", "Melee", "1d8+4", "—", "+9/+4", ""],
            ["Spark", "Power", "1d6", "Touch", "", 3],
        ]
    )
    assert (weapons["sword_gun"]["increment"], weapons["sword_gun"]["attack_bonus"]) == (9, 1)
    assert (weapons["tusks"]["to_hit"], weapons["tusks"]["strikes"]) == (9, 2)
    assert (weapons["spark"]["range"], weapons["spark"]["capacity"]) == (1.5, 3)


def test_a_caption_may_stand_in_the_column_of_names():
    rows = [(row + [""] * 6)[1:7] + row[:1] for row in BLADES[:4]]
    assert list(read([[cell.replace("^", "") for cell in row] for row in rows])[0]) == [
        "dirk",
        "sap",
    ]
