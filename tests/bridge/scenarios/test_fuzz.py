"""Whatever a scenario file holds, it plays or is refused in words."""

import copy
import json
import random
import tomllib
from pathlib import Path

import pytest

from bridge.i18n.render import render
from bridge.scenarios import build_scenario, play, report
from bridge.scenarios.reading import parse
from rules import RulesError

EXAMPLES = sorted((Path(__file__).parents[2] / "scenarios").glob("*.toml"))
ODD = [
    *(float("nan"), float("inf"), -1, 0, 0.5, 1e-300, 1e6, -1e6, 1e308, 10**400, 2**63, 999),
    *(True, None, "", "a:b", "ana", "\x00", "9" * 5000, "999999d6", "[/]"),
    *([], [[]], [1e6, -1e6], [0, 0], [float("nan"), 0], ["a", "b"], [None], [10**400, 1]),
    *({}, {"": {}}, {"at": []}, {"by": "ana", "options": {"at": 1}}, {"round:ana:": "1:{"}),
]
KEYS = """version title seed settings weapons ammo grid walls clock facts at span cells elevation
    name actor statuses floors modifiers hp id by do dice answers calls to path target targets
    shots rounds square order begun turn""".split()  # noqa: SIM905
VERBS = ["move", "changed", "turn", "rest", "advance", "volley", "pin", "resume", "correct"]
RUNS = 100


def verdict(data):
    try:
        return json.dumps(report(play(build_scenario(parse(data)))), allow_nan=False)
    except RulesError as error:
        said = render(error.text)
        assert len(said.encode()) < 2000
        return said


def containers(value):
    if isinstance(value, dict | list):
        yield value
        for part in value.values() if isinstance(value, dict) else value:
            yield from containers(part)


def mutate(file, chance):
    holder, odd = chance.choice(list(containers(file))), copy.deepcopy(chance.choice(ODD))
    if isinstance(holder, list):
        place = chance.randint(0, len(holder))
        holder[place : place + 1] = [odd]
    elif "do" in holder and chance.random() < 0.2:
        by = holder.get("by")
        holder.clear()
        holder.update({"by": by, "do": chance.choice(VERBS), chance.choice(KEYS): odd})
    else:
        holder[chance.choice(list(holder) * 3 + KEYS[: 1 + len(KEYS) * chance.randint(0, 1)])] = odd


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_odd_values_anywhere(example, effort):
    chance, verdicts = random.Random(example.name), set()
    original = tomllib.loads(example.read_text(encoding="utf-8"))
    for run in range(RUNS * effort):
        file = copy.deepcopy(original)
        for step in file["steps"] if run % 2 else ():  # Seeded, it plays on past the change.
            step.pop("dice", None)
        mutate(file, chance)
        verdicts.add(verdict(json.dumps(file).encode()))
    assert {said.startswith("{") for said in verdicts} == {True, False}


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_cut_and_garbled_files(example, effort):
    chance, data = random.Random(example.name), example.read_bytes()
    for _ in range(RUNS * effort // 4):
        place = chance.randrange(len(data))
        assert verdict(data[:place])
        assert verdict(data[:place] + chance.randbytes(2) + data[place + 1 :])


@pytest.mark.parametrize(
    ("source", "named"),
    [
        (" \n", "empty"),
        ("x = " + "[" * 5000, "nested too deeply"),
        ('{"x": ' + "[" * 200_000, "nested too deeply"),
        ("a." * 100_000 + "b = 1", "nested too deeply"),
        ('"a" . ' * 100_000 + "b = 1", "nested too deeply"),
        ("seed = 0x" + "f" * 5000, "not valid TOML"),
        ('{"seed": ' + "9" * 5000 + "}", "not valid JSON"),
        ('{"title": "\\ud800"}', "not valid JSON"),
        ('{"tokens": {"a": {}, "a": {}}}', "“a” is given twice"),
        ("#" * (16 * 2**20 + 1), "The limit is 16 MB"),
    ],
    ids=lambda value: value[:12],
)
def test_hostile_sizes_are_named(source, named):
    assert named in verdict(source.encode())
