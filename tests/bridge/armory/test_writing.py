import csv
import io

import pytest

from bridge.armory import read_file
from bridge.armory.writing import as_csv, as_toml, spelled_out
from bridge.i18n.locale import LANGUAGES
from rules import Armory
from rules.engine.registry import find_ruleset

NAMES = [
    "=1+1",
    "'=1+1",
    "-",
    "@a",
    "+1",
    "'tis",
    '"Big"; small, 12"',
    '"a" ,b',
    "<img src=x>",
    "[[/r 1d20]]",
    "Żółć 🎯",
    "name",
]


def files(ruleset, sections, language):
    return {"a.csv": as_csv(sections, language), "a.toml": as_toml(ruleset, sections)}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("ruleset", ["cyberdark", "faralchar"])
def test_the_shipped_armory_reads_back_the_same(ruleset, language):
    ruleset = find_ruleset(ruleset)
    sections = spelled_out(ruleset, None, language)
    assert len(sections["weapons"]) >= 8
    for name, data in files(ruleset, sections, language).items():
        assert spelled_out(ruleset, read_file(ruleset, data, name).armory, language) == sections


@pytest.mark.parametrize("language", LANGUAGES)
def test_names_come_back_as_typed_and_no_cell_is_a_formula(language):
    ruleset = find_ruleset("faralchar")
    gun = {"kind": "firearm", "damage": "2d6", "increment": 1.125, "capacity": 6}
    armory = Armory(weapons={f"w{n}": gun | {"name": name} for n, name in enumerate(NAMES)})
    written = files(ruleset, spelled_out(ruleset, armory, language), language)
    for name, data in written.items():
        weapons = read_file(ruleset, data, name).armory.weapons.values()
        assert [(w["name"], w["increment"]) for w in weapons] == [(name, 1.125) for name in NAMES]
    lines = io.StringIO(written["a.csv"].decode("utf-8-sig"))
    rows = csv.DictReader(lines, delimiter="," if language == "en" else ";")
    assert not {row["name"][0] for row in rows} & set("=+-@")


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("language", LANGUAGES)
def test_no_cell_is_a_formula_under_another_separator(language, separator):
    ruleset = find_ruleset("cyberdark")
    names = ["a;=1+1;", "a,=1+1,", 'a;"=1+1";', "a, '@b", "a;'=1"]
    armory = Armory(weapons={f"w{n}": {"damage": "2d6", "name": v} for n, v in enumerate(names)})
    data = as_csv(spelled_out(ruleset, armory, language), language)
    rows = csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator)
    assert [cell for row in rows for cell in row if cell.strip().startswith(("=", "@"))] == []
    assert [w["name"] for w in read_file(ruleset, data, "a.csv").armory.weapons.values()] == names
