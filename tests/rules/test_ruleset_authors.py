"""What docs/reference/adding-a-ruleset.md promises, beyond what Slingshots uses."""

import ast
import re
import sys
from importlib import import_module
from pathlib import Path

import pytest

from bridge.armory import read_file
from rules import RulesError
from rules.engine.catalog import describe
from rules.engine.registry import rulesets
from rules.engine.render import merge
from rules.faralchar import RULESET as FARALCHAR
from tests.rules import snowballs
from tests.rules.playing import games, step, turn

PAGE = (Path(__file__).parents[2] / "docs/reference/adding-a-ruleset.md").read_text(
    encoding="utf-8"
)
KID = {"hp": 5, "weapons": ["snowball"]}
game = games("snowballs", {"a": KID | {"side": "crew"}, "b": KID | {"at": [4, 0]}})


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    monkeypatch.setitem(rulesets(), "snowballs", snowballs.RULESET)


def throw(by="a", **keys):
    return step("shoot", by, weapon="snowball", target="b" if by == "a" else "a", **keys)


def test_snowballs_imports_only_what_is_promised():
    table = PAGE.partition("## What is promised")[2].partition("\n## ")[0]
    source = ast.parse(Path(snowballs.__file__).read_text(encoding="utf-8"))
    for line in source.body:
        if isinstance(line, ast.ImportFrom) and line.module.startswith("rules"):
            for name in (alias.name for alias in line.names):
                assert re.search(rf"`{line.module}(\.{name}`|`.*`{name}`)", table), name


def test_dice_are_read_from_the_armory_and_a_field_is_offered():
    assert game(throw(run_up=2, d6=[2], d4=[3]))["b.hp"] == 1
    (field,) = game().preview().modes[0].mode.fields
    assert (field.key, field.maximum) == ("run_up", 2)
    with pytest.raises(RulesError, match="is not dice"):
        game(top={"weapons": {"slush": {"damage": "lots"}}})


def test_a_fact_is_recalled_until_a_quick_offer_ends_it():
    (offer,) = (one.offer for one in game(throw(d6=[1])).preview().offers if one.offer.quick)
    mended = step(offer.do, **offer.options)
    assert game(throw(d6=[1]), throw(), mended, throw(d6=[1])).refused == [2]


def test_a_timed_fact_ends_at_its_deadline():
    hit = throw(d6=[4], d4=[1])
    assert game(hit, turn("b"), throw("b", d6=[4])).modifiers() == [("N3", -1)]
    assert not game(hit, turn("b"), turn("a"))["b.chilled"]


@pytest.mark.parametrize("provoking", [step("move", "b", to=[9, 0]), throw("b")])
def test_a_readied_throw_comes_first_and_stops_whom_it_drops(provoking):
    answered = provoking | {"answers": {"overwatch:a": True}, "dice": {"d6": [4], "d4": [4]}}
    played = game(step("overwatch", weapon="snowball", target="b"), turn("b"), answered)
    assert (played["b.unconscious"], played["b.at"], played["a.hp"]) == (True, [4, 0], 5)


def test_the_gm_deals_other_harm():
    played = game(step("harm", targets=["a", "b"], amount=2))
    assert [row.lost for row in played.last.attacks[0].victims] == [{"hp": 2}] * 2


@pytest.fixture
def gritty(tmp_path, monkeypatch):
    """The manual's example, as a package with a weapon and a host map of its own."""
    files = {
        "__init__.py": re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1],
        "lang/en.json": re.search(r"`(\{\"gritty.name.*?)`", PAGE)[1],
        "armory.toml": '[weapons.shiv]\nkind = "melee"\ndamage = "1d3"',
        "hosts/D35E.json": '{"fields": {"dr": "system.grit"}}',
    }
    for name, content in files.items():
        (file := tmp_path / "gritty" / name).parent.mkdir(exist_ok=True)
        file.write_text(content, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(rulesets(), "gritty", ruleset := import_module("gritty").RULESET)
    yield ruleset
    del sys.modules["gritty"]


def test_the_manuals_faralchar_with_one_change_plays(gritty):
    duel = games("gritty", {"a": {"weapons": ["pistol"]}, "b": {"at": [4, 0], "hp": 20}})
    hits = [duel(a={"hp": hp}).preview(target="b").modes[0].prospect.odds.hit for hp in (6, 5)]
    assert hits == [0.55, 0.45]
    missed = duel(step("shoot", weapon="pistol", target="b", d20=[11]), a={"hp": 5})
    assert missed["b.hp"] == 20


def test_an_extension_inherits_the_armory_foes_host_maps_and_words(gritty):
    ours, theirs = describe(gritty), describe(FARALCHAR)
    assert [one.id for one in ours.weapons] == [*(one.id for one in theirs.weapons), "shiv"]
    assert [foe.id for foe in ours.foes] == [foe.id for foe in theirs.foes]
    assert ours.hosts["D35E"]["fields"] == theirs.hosts["D35E"]["fields"] | {"dr": "system.grit"}
    polish = merge([gritty.words], "pl")
    labels = (ours.label, ours.weapons[0].label, ours.settings[-1].book)
    expected = (theirs.weapons[0].label, theirs.settings[-1].book)
    assert [polish[one.key] for one in labels] == ["Gritty", *(polish[one.key] for one in expected)]


def test_an_extension_reads_the_books_weapon_tables(gritty):
    table = (
        b"Weapon;Damage;Critical;Range Increment;Rate of Fire;Magazine\nColt;2d6;20;30 ft.;S;7 box"
    )
    assert (
        read_file(gritty, table, "guns.csv").armory
        == read_file(FARALCHAR, table, "guns.csv").armory
    )
