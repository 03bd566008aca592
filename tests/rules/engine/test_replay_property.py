"""An undo or a correction ends as if the fight had been played that way."""

import os

import pytest

from bridge.i18n.render import render
from rules.engine.replay.notes import notes
from rules.engine.replay.summary import refusal_of
from tests.rules.engine.histories import History

#: For a longer run: HISTORIES=500 pytest tests/rules/engine/test_replay_property.py
COUNT = int(os.environ.get("HISTORIES", "20"))


def state(scene):
    """A gun that has gone leaves a stock of 0 behind, which a real table would not send."""
    tokens = {t.id: (t.model_dump(), t.carried()) for t in scene.tokens}
    for fields, guns in tokens.values():
        stock = [key for key in fields["sheet"] if key.startswith("stock:")]
        for key in stock:
            if key.removeprefix("stock:") not in guns:
                assert fields["sheet"].pop(key) == 0
    return tokens, scene.facts


@pytest.mark.parametrize("ruleset", ["cyberdark", "faralchar"])
def test_replay_agrees_with_straight_play(ruleset):
    verbs, changed, void, edits = set(), 0, 0, 0
    for seed in range(COUNT):
        history = History(ruleset, seed)
        for turns in (6, 3, 2):
            for _ in range(turns):
                history.take_a_turn()
            summary = history.revise()
            assert state(history.scene) == state(history.straight()), f"seed {seed}"
            for note in (*notes(summary), *(change.text for change in summary.net_changes)):
                assert "core.replay" not in render(note)
            changed, void = (
                changed + len(summary.changed),
                void + sum(bool(refusal_of(e.result)) for e in summary.changed),
            )
            edits += len(summary.replay.difference.hand_edits)
        verbs |= {entry.action.do for entry in history.entries if entry.outcome.effects}
    # The fights are worth comparing.
    assert verbs >= {
        "shoot",
        "give",
        "harm",
        "full_attack",
        "volley",
        "overwatch",
        "move",
        "changed",
    }
    assert min(changed, void, edits) > 0
