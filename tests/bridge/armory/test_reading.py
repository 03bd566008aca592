"""An armory reads the same however it was saved, and a wrong one says where and why."""

from pathlib import Path

import pytest

from bridge.armory import read_file, read_form
from bridge.armory.schema import gear_schemas
from bridge.i18n.locale import LANGUAGES
from bridge.i18n.render import render
from rules import RulesError
from rules.engine.registry import find_ruleset

CLEAN = """id,name,kind,damage,increment,capacity,magazine
colt,Colt Navy,firearm,4d6,12,6,false
coach,Coach gun,shotgun,3d6/2d6/1d6,4.5,2,true
"""
KEYS = ("name", "kind", "damage", "increment", "capacity", "magazine")
WEAPONS = {
    "colt": dict(zip(KEYS, ("Colt Navy", "firearm", "4d6", 12, 6, False), strict=True)),
    "coach": dict(zip(KEYS, ("Coach gun", "shotgun", "3d6/2d6/1d6", 4.5, 2, True), strict=True)),
}
TOML = """version = 1

[weapons.colt]
name = "Colt Navy"
kind = "firearm"
damage = "4d6"
increment = 12
capacity = 6
magazine = false
"""
SEMICOLONS = CLEAN.replace(",", ";").replace("4.5", "4,5")


def read(source, name="a.csv", ruleset="faralchar", encoding="utf-8"):
    languages = ["pl" if encoding == "cp1250" else "pt-BR"]
    return read_file(find_ruleset(ruleset), source.encode(encoding), name, languages).armory


def refusal(source, name="a.csv", ruleset="faralchar", language="en"):
    with pytest.raises(RulesError) as refused:
        read(source, name, ruleset)
    return render(refused.value.text, language)


FORMS = {
    "clean": CLEAN,
    "semicolons and decimal commas": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "a quoted decimal comma": CLEAN.replace("4.5", '"4,5"'),
    "Excel's separator line": "sep=;\n" + SEMICOLONS,
    "a title": "Broń, kampania druga;;;\n;;;\nName;Ola\n" + SEMICOLONS,
    "a title with quotes": '"Big" guns\n' + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n,,,\n  \n"),
    "an empty first and last column": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "spaces around values": CLEAN.replace(",", " , "),
    "spaces around quoted values": CLEAN.replace(",Colt Navy,", ', "Colt Navy" ,'),
    "a no-break space": CLEAN.replace("Colt Navy", "Colt\xa0Navy"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "capitals": CLEAN.upper().replace("COLT NAVY", "Colt Navy").replace("COACH GUN", "Coach gun"),
    "Polish dice": CLEAN.replace("4d6", "4k6").replace("3d6/2d6/1d6", "3K6 / 2k6 / k6"),
    "meters": SEMICOLONS.replace(";12;", ";12 m;").replace("4,5", "4,5m"),
    "feet": CLEAN.replace(",12,", ",40 ft,").replace("4.5", "15 pés"),
    "feet in the heading": CLEAN.replace("increment", "Increment (ft)")
    .replace(",12,", ",40,")
    .replace("4.5", "4.5 m"),
    "tak and nie": CLEAN.replace("true", "Tak").replace("false", "nie"),
    "sim and não": CLEAN.replace("true", "sim").replace("false", "NÃO"),
    "Excel's own words": CLEAN.replace("true", "VERDADEIRO").replace("false", "FAŁSZ"),
    "whole numbers with decimals": SEMICOLONS.replace(";6;", ";6,00;"),
    "a translated name column": CLEAN.replace("name", "Nazwa"),
    "a repeated header": CLEAN.replace("coach,", CLEAN.splitlines()[0] + "\ncoach,"),
    "a code fence": f"```csv\n{CLEAN}```\n",
}


@pytest.mark.parametrize("source", FORMS.values(), ids=FORMS)
def test_every_form_reads_as_the_clean_one(source):
    assert read(source).weapons == WEAPONS


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Żółć 🎯", "utf-8-sig"),
        ("Żółć 🎯", "utf-16"),
        ("Strzelba myśliwska, ręczna", "cp1250"),
        ("Canhão de três canos, lança-chamas", "cp1252"),
    ],
)
def test_names_survive_each_encoding(name, encoding):
    source = SEMICOLONS.replace("Colt Navy", name).replace("\n", "\r\n")
    assert read(source, encoding=encoding).weapons["colt"] == WEAPONS["colt"] | {"name": name}


@pytest.mark.parametrize("name", ["a.toml", "A.TOML", "pasted.txt"])
def test_toml_takes_the_same_spellings(name):
    typed = (
        TOML.replace("4d6", "4K6")
        .replace("= 12", '= "40 ft"')
        .replace("false", '"nie"')
        .replace("kind", "Kind")
    )
    assert read(typed, name).weapons == read(TOML, name).weapons == {"colt": WEAPONS["colt"]}


def test_a_toml_number_with_three_decimals_is_not_ambiguous():
    assert read(TOML.replace("12", "1.125"), "a.toml").weapons["colt"]["increment"] == 1.125


def test_ids_are_made_from_names():
    armory = read("name,damage\nŻółć .45,4d6\n🎯,4d6\n=1+1,4d6\n", ruleset="cyberdark")
    assert [w["name"] for w in armory.weapons.values()] == ["Żółć .45", "🎯", "=1+1"]
    assert {"zolc_45", "1_1"} < set(armory.weapons)


def test_a_choice_may_be_in_the_rulesets_own_words_and_a_band_as_the_book_has_it():
    armory = read(
        "id;kind;damage;to_10m;to_50m\nuzi;Automatyczna;3k6;+1,00E+00;−2\n", ruleset="cyberdark"
    )
    assert armory.weapons == {
        "uzi": {"kind": "automatic", "damage": "3d6", "to_10m": 1, "to_50m": -2}
    }


@pytest.mark.parametrize(
    "source",
    [
        "id,damage,armor_ignored,section\ngun,4d6,,\nap,,2,Ammo\n",
        "id,damage\ngun,4d6\n\nid,armor_ignored\nap,2\n",
    ],
    ids=["by section", "as a second table"],
)
def test_ammunition_shares_the_file(source):
    armory = read(source, ruleset="cyberdark")
    assert (armory.weapons, armory.ammo) == (
        {"gun": {"damage": "4d6"}},
        {"ap": {"armor_ignored": 2}},
    )


def test_a_column_of_the_tables_own_is_passed_over_aloud():
    reading = read_file(find_ruleset("cyberdark"), b"id,damage,Cena\ngun,4d6,200\n", "a.csv")
    assert reading.armory.weapons == {"gun": {"damage": "4d6"}}
    assert ["“Cena”" in render(note) for note in reading.notes] == [True]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (",12,", ",far,", "Row 2, column E (increment): “far” is not a number."),
        (",12,", ",NaN,", "Row 2, column E (increment): “NaN” is not a number."),
        (",12,", ",1e999,", "Row 2, column E (increment): “1e999” is not a number."),
        (",12,", ",1 2,", "Row 2, column E (increment): “1 2” is not a number."),
        (
            ",12,",
            ",1.200,",
            "Row 2, column E (increment): “1.200” is ambiguous: it may be thousands "
            "or a fraction. Write 1200 or 1.2.",
        ),
        (",12,", ",8 squares,", "Row 2, column E (increment): “squares” is not a unit"),
        (",12,", ",-3,", "Row 2, column E (increment): “increment” is not valid: it must be at le"),
        (",6,", ",6.5,", "Row 2, column F (capacity): “6.5” is not a whole number."),
        (
            ",6,",
            ",99999999,",
            "Row 2, column F (capacity): “capacity” is not valid: it must be at most",
        ),
        ("4d6", "lots", "Row 2, column D (damage): “lots” is not dice."),
        ("4d6", "", "Row 2: It needs a value for “damage”."),
        ("true", "maybe", "Row 3, column G (magazine): “maybe” is neither yes nor no."),
        ("shotgun", "sword", "Row 3, column C (kind): “sword” is not one of: firearm, shotgun"),
        ("2,true", "2,true,7", "Row 3, column H: “7” is in a column with no heading."),
        ("coach,", "COLT,", "Row 3: The id “colt” is already taken (Row 2)."),
        ("coach,", "a.b,", "Row 3, column A (id): “a.b” cannot be an id."),
        ("coach,Coach gun", ",", "Row 3: It has neither an id nor a name."),
        ("Coach gun", "Coach\x1b[0m", "Row 3, column B (name): “Coach [0m” has an invisible"),
        ("Coach gun", "x" * 201, "Row 3, column B (name): “name” is not valid: it may have at"),
        ("Colt Navy", '"Colt Navy', "Row 2: A quotation mark is never closed"),
        (
            "capacity",
            "capacty",
            "Row 1, column F (capacty): There is no such column. Did you mean “capacity”?",
        ),
        ("capacity", "Damage", "Row 2, column F (Damage): This gives “damage” another value"),
        ("id,name", "a,b", "No header row was found."),
        ("damage", "Siła", "The column “Siła” is not one of this ruleset's"),
    ],
)
def test_a_wrong_cell_is_named_with_its_cause(old, new, message):
    source = CLEAN.replace(old, new)
    assert refusal(source).startswith(message)
    assert len({refusal(source, language=language) for language in LANGUAGES}) == 3


def test_an_unquoted_decimal_comma_never_shifts_a_row_unnoticed():
    source = "id,kind,damage,increment,capacity,radius\nb,firearm,2d6,4,5,6,\n"
    assert refusal(source).startswith("Row 2: It has more cells than the header")


def test_every_problem_is_listed_up_to_a_screenful():
    lines = refusal(
        "id,damage\n" + "".join(f"w{n},?\n" for n in range(25)), ruleset="cyberdark"
    ).splitlines()
    assert [line.partition(",")[0] for line in lines[:20]] == [f"Row {n}" for n in range(2, 22)]
    assert lines[20:] == ["There are more problems after these."]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "capacity",
            "capacty",
            "Key weapons.colt.capacty: Unknown key “capacty”. Did you mean “capacity”?",
        ),
        ("= 6", "= [6]", "Key weapons.colt.capacity: “[6]” is not a plain number or word."),
        ("= 12", "= nan", "Key weapons.colt.increment: “nan” is not a number."),
        ("= 12", "= true", "Key weapons.colt.increment: “True” is not a number."),
        ('"4d6"', "4d6", "Line 6: “damage = 4d6” is not valid TOML"),
        ("version = 1", "version = 2", "This file has format “2”"),
        ("version = 1", 'ruleset = "cyberdark"', "This armory is for “cyberdark”"),
        (
            "[weapons.colt]",
            "[weapon.colt]",
            "Unknown key “weapon”. Did you mean “weapons”?",
        ),
        ("[weapons.colt]", "[[weapons]]", "Key weapons: Each entry needs a heading of its own"),
        ("= 6", "= " + "[" * 5000, "The file is nested too deeply"),
        ("capacity", "a." * 100_000 + "a", "The file is nested too deeply"),
        ("= 6", "= " + "9" * 5000, "This is not valid TOML: a number is too long"),
        ("= 6", "= 0x" + "f" * 5000, "This is not valid TOML: a number is too long"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_toml_line_is_named_with_its_cause(old, new, message):
    assert refusal(TOML.replace(old, new), "a.toml").startswith(message)


def test_an_empty_file_cannot_wipe_an_armory():
    for source, name in (("", "a.csv"), ("id,damage\n", "a.csv"), ("version = 1", "a.toml")):
        assert refusal(source, name) == "The file has no weapons and no ammunition in it."


def test_the_limits_are_named():
    rows = "id,damage\n" + "".join(f"w{n},4d6\n" for n in range(2000))
    assert len(read(rows, ruleset="cyberdark").weapons) == 2000
    assert "limit of 2000" in refusal(rows + "more,4d6\n", ruleset="cyberdark")
    assert "limit of 50000" in refusal(CLEAN + "\n" * 50_000)
    assert "limit of 1000" in refusal("id,damage" + ",note" * 1000)
    assert "limit of 1 MB" in refusal(" " * 1_000_001)


@pytest.mark.parametrize("name", ["Strzelba", "shotgun", "ESCOPETA"])
def test_a_shipped_weapons_name_in_any_language_replaces_it(name):
    reading = read_file(find_ruleset("cyberdark"), f"name,damage\n{name},6d6".encode(), "a.csv")
    assert reading.armory.weapons == {"shotgun": {"name": name, "damage": "6d6"}}
    assert f"“{name}” replaces the ruleset's own" in render(reading.notes[0])


def with_status(status, statuses):
    source = f"name,damage,status\nGas,2d6,{status}".encode()
    return read_file(find_ruleset("cyberdark"), source, "a.csv", statuses=statuses)


@pytest.mark.parametrize(
    ("status", "statuses", "nearest"),
    [("stuned", None, "stunned"), ("stuned", [], "stunned"), ("poison", ["poisoned"], "poisoned")],
)
def test_a_status_that_would_do_nothing_is_refused(status, statuses, nearest):
    with pytest.raises(RulesError, match=f"Row 2, column C .*Did you mean “{nearest}”"):
        with_status(status, statuses)


@pytest.mark.parametrize(
    ("status", "statuses", "notes"),
    [("stuned", ["stuned"], 0), ("blinded", [], 0), ("Asleep", [], 0), ("dazzled", None, 1)],
)
def test_a_status_of_the_rules_or_the_game_system_is_taken(status, statuses, notes):
    assert len(with_status(status, statuses).notes) == notes


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"damage": "lots"}, "Damage: “lots” is not dice"),
        ({"increment": 0}, "Range increment (m): “Range increment (m)” is not valid"),
        ({"kind": "rocket"}, "“Blast radius (m)”"),
        ({"status": "stuned", "save_dc": 12}, "Status on a failed save: Unknown status"),
    ],
)
def test_a_forms_problem_names_the_field_by_its_label(change, message):
    with pytest.raises(RulesError) as refused:
        read_form(find_ruleset("faralchar"), "weapons", WEAPONS["colt"] | change, [])
    assert message in str(refused.value)
    assert "colt_navy" not in str(refused.value)


def test_the_form_and_a_file_give_a_long_name_the_same_id():
    name = "Grandfather's engraved presentation revolver with the ivory grips"
    typed = read_form(find_ruleset("cyberdark"), "weapons", {"name": name, "damage": "4k6"}, [])
    assert typed.armory == read(f"name,damage\n{name},4d6", ruleset="cyberdark")


MANUAL = (Path(__file__).parents[3] / "docs" / "guide" / "homebrew.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("form", ["csv", "toml"])
def test_the_manuals_examples_are_read(form):
    example = MANUAL.partition(f"```{form}\n")[2].partition("```")[0]
    revolver = next(iter(read(example, f"a.{form}").weapons.values()))
    assert (revolver["name"], revolver["increment"]) == ("Navy revolver", 12)


@pytest.mark.parametrize("title", ["CyberDark", "Faralchar"])
def test_the_manual_lists_every_key(title):
    part = MANUAL.partition(f"## {title} keys")[2].partition("\n## ")[0]
    keys = [
        key for shape in gear_schemas(find_ruleset(title.lower())).values() for key in shape.keys
    ]
    assert [key for key in keys if f"`{key}`" not in part] == []
