"""A token drops, leaves the tracker or is deleted: nothing is stuck, lost or left for ever."""

import pytest

from rules import Outcome
from tests.crossings.samples import KEPT_UP, SAMPLES, every
from tests.crossings.steps import by_hand, do, next_turn_of
from tests.crossings.table import MOST_ROUNDS, HighestDice, Table

WAYS = {
    "drops": lambda table, token: table.play(by_hand(token, hp=-20)),
    "leaves": Table.leave_tracker,
    "is-deleted": Table.delete,
}
each_way = pytest.mark.parametrize("way", WAYS)


def after(sample):
    table = Table(sample)
    table.play_sample()
    return table


LASTING = [sample for sample in SAMPLES if after(sample).leftovers()]


@every(LASTING)
@each_way
def test_all_that_lasts_comes_to_an_end_and_play_goes_on(sample, way):
    for token in ("doer", "victim", "bystander"):
        table = after(sample)
        WAYS[way](table, token)
        assert table.wait_out() == [], token
        target = "victim" if token == "doer" else "doer"
        shot = table.play(do("shoot", by="witness", weapon="pistol", target=target))
        assert isinstance(shot.result, Outcome), token


def course(table, kinds):
    """Lists, turn by turn of the witness, which of these kinds of fact are still stored."""
    seen, table.dice = [], HighestDice()
    while len(seen) < MOST_ROUNDS and (not seen or seen[-1]):
        table.play(next_turn_of("witness"))
        seen.append(kinds & {key.partition(":")[0] for key in table.scene.facts})
    return seen


@every(LASTING)
@each_way
def test_what_the_doer_has_set_off_keeps_its_time_without_the_doer(sample, way):
    stays, goes = after(sample), after(sample)
    kinds = {kind for kind, _ in stays.timed()} - KEPT_UP
    WAYS[way](goes, "doer")
    assert course(goes, kinds) == course(stays, kinds)


def timed_statuses(table):
    return set(table.leftovers()) & set(table.token("victim").statuses)


def returned(sample, **changes):
    """Deletes the victim's linked token after the sample, and gives its actor a new one."""
    table = Table(sample, victim={"actor": "victim"})
    table.play_sample()
    token, timed = table.token("victim"), timed_statuses(table)
    table.delete("victim")
    table.play(next_turn_of("witness"))
    again = token.model_copy(update={"id": "again", "statuses": (*token.statuses, "prone")})
    table.set(tokens=(*table.scene.tokens, again), **changes)
    return table, timed


SHOWN = [sample for sample in LASTING if timed_statuses(after(sample))]
ELSEWHERE = {"scene": "elsewhere", "facts": {}, "clock": None}


@every(SHOWN)
@pytest.mark.parametrize("ending", ["rounds", "rest", "acts-elsewhere"])
def test_a_linked_actors_timed_status_ends_without_its_token_and_one_set_by_hand_stays(
    sample, ending
):
    table, timed = returned(sample, **({} if ending == "rounds" else ELSEWHERE))
    assert timed
    if ending == "rounds":
        table.wait_out()
    else:
        table.play(do("rest", by=None) if ending == "rest" else do("attacked", by="again"))
    token = table.token("again")
    assert timed.isdisjoint(token.statuses)
    assert "prone" in token.statuses
    assert not any(key.startswith("timed_status:") for key in token.facts or ())
