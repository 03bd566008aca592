"""An action waits for an answer or a review while the table moves on."""

import pytest

from tests.crossings.bridged_table import BridgedTable
from tests.crossings.samples import SAMPLES, every
from tests.crossings.steps import next_turn_of
from tests.crossings.table import Table, hits


def can_wait(sample):
    played = Table(sample).play_sample()
    return played.prompts or getattr(played.result, "attacks", ()) or not sample.verb.any_time


WAITING = [sample for sample in SAMPLES if can_wait(sample)]


def waiting(ask, sample, name):
    """Returns a table on which the sample's last step waits, and that step's prompt."""
    table = BridgedTable(ask, sample, name)
    prompt = table.begin(table.set_up(), review="always")
    assert prompt.type == "prompt"
    return table, prompt


@every(WAITING)
@pytest.mark.parametrize("token", ["doer", "victim"])
def test_it_lands_as_it_was_judged_whoever_is_up_by_then(ask, sample, token):
    judged = Table(sample, f"waits-{token}").play_sample().result
    table, prompt = waiting(ask, sample, f"waits-{token}")
    table.play(next_turn_of(token))
    landed = table.finish(prompt)
    assert landed.type == "outcome"
    assert hits(landed.gm_card.attacks) == hits(judged.attacks)
    # Nothing is left waiting in the bridge, so the rules alone can play on.
    afterwards = Table(sample)
    afterwards.scene = table.scene
    assert afterwards.wait_out() == []


@every(WAITING)
@pytest.mark.parametrize("token", ["doer", "victim"])
def test_it_ends_though_a_token_is_deleted_meanwhile(ask, sample, token):
    table, prompt = waiting(ask, sample, f"deleted-{token}")
    table.delete(token)
    ended = table.finish(prompt)
    assert token not in [getattr(effect, "token", None) for effect in getattr(ended, "effects", ())]
    assert prompt.action not in [each.action for each in ask("list_pending").prompts]
