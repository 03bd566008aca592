"""Whatever is done to a file, it is either read into something the rules accept, or refused."""

import json
import random

import pytest

from bridge.armory import read_file
from bridge.armory.writing import as_csv, as_toml, spelled_out
from bridge.i18n.locale import LANGUAGES
from bridge.i18n.render import render
from rules import RulesError
from rules.engine.registry import find_ruleset

JUNK = [
    *"\",;\t\n\r[]{}=.-\0'\\#٣²½İ🎯\ufeff",
    *("nan", "inf", "-1", "1e308", "1e999", "9" * 400, "0x" + "f" * 4000, "x" * 300, "ﷺ" * 30),
    *("9999999d6", "1d0", "0d6", "id", "name"),
    *("true", "[1, 2]", "{a = 1}", "1979-05-27", '"\\ud800"'),
]


def mutated(data, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(data) + 1)
        junk = rng.choice(JUNK).encode()
        match rng.randrange(5):
            case 0:
                data = data[:start]
            case 1:
                data = data[:start] + rng.randbytes(rng.randint(1, 4)) + data[start + 2 :]
            case 2:
                data = data[:start] + junk + data[start + rng.randrange(6) :]
            case _:
                mark, end = (b"= ", b"\n") if b"= " in data else (b";", b";")
                front, found, back = data[start:].partition(mark)
                data = data[:start] + front + found + junk + end + back.partition(end)[2]
    return data


@pytest.mark.parametrize("name", ["a.csv", "a.toml"])
@pytest.mark.parametrize("ruleset", ["cyberdark", "faralchar"])
def test_a_mangled_file_is_read_or_refused_in_words(ruleset, name, effort):
    ruleset, rng = find_ruleset(ruleset), random.Random(1)
    shipped = spelled_out(ruleset, None, "pl")
    few = {section: dict(list(entries.items())[::4]) for section, entries in shipped.items()}
    sample = as_csv(few, "pl") if name == "a.csv" else as_toml(ruleset, few)
    ends = set()
    for _ in range(150 * effort):
        try:
            armory = read_file(ruleset, mutated(sample, rng), name, ["pl"]).armory
        except RulesError as error:
            ends.add("refused")
            assert "armory." not in render(error.text, rng.choice(LANGUAGES))
        else:
            ends.add("read")
            json.dumps(
                spelled_out(ruleset, armory, "en"), allow_nan=False, ensure_ascii=False
            ).encode()
    assert ends == {"read", "refused"}
