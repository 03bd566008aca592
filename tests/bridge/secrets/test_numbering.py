"""Tokens that share a name are numbered, and the numbers give nothing away."""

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


def test_only_a_shared_name_is_numbered():
    cast = [("Skeleton", {}), ("Ogre", {}), ("Skeleton", {})]
    assert names(*cast, gm=False) == ["Skeleton #1", "Ogre", "Skeleton #2"]
    assert names(*cast, gm=True) == names(*cast, gm=False)


def test_a_hidden_token_leaves_no_gap_and_comes_last_for_the_gm():
    cast = [("Rat", {}), ("Rat", HIDDEN), ("Rat", {})]
    assert names(*cast, gm=False) == ["Rat #1", "Someone", "Rat #2"]
    assert names(*cast, gm=True) == ["Rat #1", "Rat #3", "Rat #2"]
    assert names(*cast[:2], gm=False) == ["Rat", "Someone"]


def test_concealed_names_are_counted_together_and_the_gm_has_the_same_numbers():
    cast = [("Guard", MASKED), ("Baron", MASKED), ("Guard", MASKED)]
    assert names(*cast, gm=False) == ["Someone #1", "Someone #2", "Someone #3"]
    assert names(*cast, gm=True) == ["Guard #1", "Baron", "Guard #3"]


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
