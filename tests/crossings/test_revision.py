"""An action is corrected or undone, rounds later: all is as if it had been played that way.

A fight whose sample has several steps is then exported from the journal too.
"""

from collections import Counter

from bridge.journal.database import visit
from bridge.scenarios import build_scenario, play
from bridge.scenarios.reading import parse
from bridge.tools.fight import fight_scenario, latest
from rules import Outcome, apply
from tests.crossings.bridged_table import BridgedTable
from tests.crossings.samples import every
from tests.crossings.table import Table, settle, state


class StraightTable(Table):
    """Plays only the `kept` actions, with the GM's `calls`, by the actions' ids."""

    def __init__(self, sample, name, kept, calls):
        super().__init__(sample, name)
        self._kept, self._calls = kept, calls

    def act(self, action):
        if action.id in self._kept:
            result = settle(
                self.scene, action, self.settings, calls=self._calls.get(action.id)
            ).result
            if isinstance(result, Outcome):
                self.scene = apply(self.scene, result.effects)


def fight(table):
    """Plays the sample and what follows, and returns the id of the sample's last action."""
    table.act(action := table.set_up())
    table.shoot_out()
    return action.id


def overruled(levers):
    """A ruling that turns the first yes into a no, or else raises the first number."""
    flags = [{lever.key: not lever.value} for lever in levers if lever.kind == "flag"]
    numbers = [{lever.key: lever.value + 3} for lever in levers if lever.kind == "number"]
    return next(iter(flags + numbers), {})


def exported(folder):
    """Plays the latest fight as `sidearm replay --scenario` writes it out of the journal."""
    with visit(folder) as database:
        written = fight_scenario(database, latest(database, None))
    return play(build_scenario(parse(written.encode())))


def guns(scene):
    return Counter(gun for token in scene.tokens for gun in token.carried().values())


@every()
def test_a_correction_and_undos_end_as_if_played_that_way(ask, sample):
    table = BridgedTable(ask, sample, "revised")
    opening, last = table.scene, fight(table)
    kept = {name for name, reply in table.replies.items() if reply.type != "refusal"}
    landed = [name for name, reply in table.replies.items() if reply.type == "outcome"]
    calls = {}

    def check():
        fight(straight := StraightTable(sample, table.name, kept, calls))
        assert state(table.scene) == state(straight.scene)
        assert guns(table.scene) == guns(opening)

    if last in landed:
        review = table.begin_correction(last)
        calls[last] = overruled(review.review.levers)
        assert table.rule(review, calls[last]).type == "outcome"
        check()
    for action in dict.fromkeys([landed[0], last] if last in landed else landed[:1]):
        assert table.undo(action).type == "outcome"
        kept.remove(action)
        check()
    if sample.set_up:
        assert state(exported(ask.folder).snapshot) == state(table.scene)
