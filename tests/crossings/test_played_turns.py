"""A turn is played for the GM while a sample's timed facts last, and is then undone as one."""

import pytest

from bridge.queries import workers
from tests.crossings.bridged_table import BridgedTable
from tests.crossings.samples import every
from tests.crossings.steps import next_turn_of
from tests.crossings.table import state
from tests.crossings.test_leaving import LASTING, after


@pytest.fixture(autouse=True)
def no_worker(monkeypatch):
    async def run(work, *arguments, share):
        return work(*arguments)

    monkeypatch.setattr(workers, "run", run)


@every([sample for sample in LASTING if after(sample).timed()])
def test_every_step_is_allowed_and_one_undo_takes_all_back(ask, sample):
    table = BridgedTable(ask, sample, "played")
    table.play_sample()
    table.play(next_turn_of("victim"))
    before, steps = state(table.scene), []
    while (reply := table.ask("get_plans", settings=table.settings)).state == "planned":
        action, played = reply.plans[0].actions[0], reply.plans[0].played
        sent = table.ask("act", action=action, settings=table.settings, played=played)
        assert table.finish(sent).type == "outcome"
        steps.append(action.id)
    assert reply.state in ("done", "over")
    if steps:
        assert list(table.undo(steps[-1]).undoes) == steps
        assert state(table.scene) == before
