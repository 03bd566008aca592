"""Replays where the game system marks wounds itself, along with the hit points, as D35E does."""

import pytest

from rules import Action, Rulings, Settings, apply, resolve
from rules.engine.replay import Entry, Revision, replay
from tests.rules.toy import Loaded, edited, find, scene, token

SETTINGS = Settings(ruleset="faralchar")


def without_the_shot(shot, sword, sheet=None, **marks):
    """An orc of 8 hit points is shot and then cut, and the shot is undone."""
    entries = []

    def play(before, **fields):
        action, dice = Action(by="orc", **fields), Loaded()
        outcome = resolve(before, action, SETTINGS, dice)
        entries.append(
            Entry(action.id, before, action, SETTINGS, dice, Rulings(), outcome, outcome)
        )
        return apply(before, outcome.effects)

    table = scene(token("orc", sheet={"hp": 8} | (sheet or {})))
    table = play(table, id="shot", do="harm", options={"amount": shot})
    table = edited(table, "orc", hp=8 - shot - sword, **marks)
    table = play(table, id="sword", do="changed", options={"hp_before": 8 - shot})

    undone = replay(entries, Revision(target="shot", undone=("shot",)), table)
    orc = find(apply(table, undone.effects), "orc")
    return orc.sheet["hp"], orc.statuses


@pytest.mark.parametrize(
    ("shot", "sword", "marked", "statuses"),
    [
        (4, 6, ("dying",), ()),
        (11, 9, ("dead",), ("dying",)),
        (11, 9, ("dead", "dying"), ("dying",)),
        (4, 1, ("dead",), ("dead",)),
    ],
    ids=["never dropped", "only dying", "the old mark lingers", "killed by the GM's word"],
)
def test_undoing_a_shot_before_a_sword_blow(shot, sword, marked, statuses):
    assert without_the_shot(shot, sword, statuses=marked) == (8 - sword, statuses)


def test_an_undead_that_the_system_marked_as_dying_gets_up_again():
    marks = {"statuses": ("dying", "unconscious"), "implied": {"unconscious": "dying"}}
    hp, statuses = without_the_shot(4, 6, {"destroyed_at_zero": True}, **marks)
    assert (hp, {"dying", "dead"} & set(statuses)) == (2, set())
