"""Tokens that share a name are numbered, and the numbers give nothing away."""

import json
import random
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bridge.i18n.render import render
from bridge.secrets.audience import Audience
from bridge.secrets.numbering import numbers
from rules import Snapshot, Token
from rules.core.text import token_name

HIDDEN, MASKED = {"hidden": True}, {"concealed_name": True}


def names(*tokens, gm):
    listed = [
        {"id": f"t{index}", "name": name, "x": 0, "y": 0, "sheet": {}, **marks}
        for index, (name, marks) in enumerate(tokens)
    ]
    reader = Audience(Snapshot(grid={"distance": 2}, tokens=listed), gm=gm)
    return [render(reader.text(token_name(token["id"]))) for token in listed]


CASES = json.loads(Path(__file__).with_name("numbering.json").read_text())


@pytest.mark.parametrize("case", CASES)
def test_what_players_and_the_gm_call_each_token(case):
    tokens, for_players, for_the_gm = zip(*CASES[case], strict=True)
    cast = [(token["name"], token) for token in tokens]
    assert (names(*cast, gm=False), names(*cast, gm=True)) == ([*for_players], [*for_the_gm])


casts = st.lists(
    st.tuples(st.sampled_from(["Rat", "Bat"]), st.sampled_from([{}, HIDDEN, MASKED])), max_size=7
)


@settings(max_examples=100)
@given(casts)
def test_the_gm_can_tell_all_apart_and_players_names_depend_on_no_secret(cast):
    assert len(set(names(*cast, gm=True))) == len(cast)
    seen = [
        name for name, one in zip(names(*cast, gm=False), cast, strict=True) if one[1] != HIDDEN
    ]
    known = [("Other" if marks else name, marks) for name, marks in cast if marks != HIDDEN]
    assert seen == names(*known, gm=False)


MODULE = Path(__file__).parents[3] / "foundry-module"
IN_NODE = """
import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";
const entryPoints = ["src/contracts/token-numbers.ts"];
const [{ text }] = buildSync({ entryPoints, format: "esm", write: false }).outputFiles;
const { tokenNumbers } = await import(`data:text/javascript,${encodeURIComponent(text)}`);
const both = (cast) => [false, true].map((gm) => Object.fromEntries(tokenNumbers(cast, gm)));
console.log(JSON.stringify(JSON.parse(readFileSync(0)).map(both)));
"""


def test_the_module_numbers_tokens_as_the_bridge_does():
    luck = random.Random(0)

    def token(index):
        marks = luck.choice([{}, {}, HIDDEN, MASKED, HIDDEN | MASKED])
        named = {"name": luck.choice(["Rat", "Bat"]), "number": luck.choice([None, None, 1, 2, 5])}
        return {"id": f"t{index}", "x": 0, "y": 0, "sheet": {}, **named, **marks}

    scenes = [[token(index) for index in range(luck.randint(1, 7))] for _ in range(500)]
    command = ["node", "--input-type=module", "--eval", IN_NODE]
    printed = subprocess.check_output(command, cwd=MODULE, input=json.dumps(scenes), text=True)
    casts = [[Token(**each) for each in scene] for scene in scenes]
    assert json.loads(printed) == [[numbers(c, gm=gm) for gm in (False, True)] for c in casts]
