"""Tokens that share a name are numbered, and the numbers give nothing away."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bridge.i18n.render import render
from bridge.secrets.audience import Audience
from rules import Snapshot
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


@settings(derandomize=True, max_examples=100, deadline=None)
@given(casts)
def test_the_gm_can_tell_all_apart_and_players_names_depend_on_no_secret(cast):
    assert len(set(names(*cast, gm=True))) == len(cast)
    seen = [
        name for name, one in zip(names(*cast, gm=False), cast, strict=True) if one[1] != HIDDEN
    ]
    known = [("Other" if marks else name, marks) for name, marks in cast if marks != HIDDEN]
    assert seen == names(*known, gm=False)
