"""An action waits for an answer or a review while the table moves on."""

import pytest

from bridge.errors import BridgeError
from rules import Action
from tests.crossings.bridged_table import BridgedTable
from tests.crossings.samples import SAMPLES, SHOT, every
from tests.crossings.steps import next_turn_of, walk
from tests.crossings.table import Table, hits, state


def can_wait(sample):
    played = Table(sample).play_sample()
    reviewed = not sample.verb.any_time and sample.step.do != "walk"  # A quiet walk has no review.
    return played.prompts or getattr(played.result, "attacks", ()) or reviewed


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


@every([sample for sample in WAITING if sample.step.by])
def test_its_token_can_spend_nothing_until_it_has_landed(ask, sample):
    table, prompt = waiting(ask, sample, "spends")
    shot = Action(id=f"{prompt.action}-and", do="shoot", by=sample.step.by, options=SHOT)
    with pytest.raises(BridgeError, match=r"still waiting|not settled"):
        table.begin(shot)
    assert table.finish(prompt).type == "outcome"


@every([sample for sample in WAITING if sample.step.do == "move"])
@pytest.mark.parametrize("hp", [1, 60])
def test_a_second_drag_is_the_rest_of_a_walk_that_waits(ask, sample, hp):
    walker, name = sample.step.by, f"drags-{hp}"
    whole, table = Table(sample, name), BridgedTable(ask, sample, name)
    one, first = whole.set_up(), table.set_up()
    for each in (whole, table):
        each.edit(walker, sheet=each.token(walker).sheet | {"hp": hp})
    table.begin(first, review="always")
    second = table.prepare(walk(walker, (4, 9)))
    prompt = table.begin(second, review="always")
    assert prompt.action == first.id
    assert table.begin(second).type == "done"  # It was sent twice.
    table.finish(prompt)
    whole.edit(walker, x=4, y=9)
    whole.act(one.but(options={"path": [*one.options["path"], (4, 9)]}))
    assert state(table.scene) == state(whole.scene)
    assert table.undo(first.id).type == "outcome"


@every([sample for sample in WAITING if sample.step.do in ("full_attack", "volley")])
def test_a_walk_that_lands_first_takes_nothing_from_it(ask, sample):
    judged = Table(sample, "walks").play_sample().result
    table, prompt = waiting(ask, sample, "walks")
    doer = table.token("doer")
    table.play(walk("doer", (doer.x, doer.y + 8)))
    assert hits(table.finish(prompt).gm_card.attacks) == hits(judged.attacks)
