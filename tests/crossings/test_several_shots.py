"""An action is part of a volley, a full attack or a reaction: it gives the same result as alone."""

import re

import pytest

from rules import Action, SeededDice, apply
from tests.crossings.samples import SAMPLES, SHOT, every
from tests.crossings.steps import do, next_turn_of
from tests.crossings.table import Table, hits, settle, state

ORDERS = {
    "volley": lambda shot: (None, {"shots": [shot.model_dump(include={"by", "do", "options"})]}),
    "full_attack": lambda shot: (shot.by, {"verb": shot.do, "shots": [shot.options]}),
}
IN_TURN = [s for s in SAMPLES if s.step.do in s.ruleset.verbs and not s.verb.any_time]


class SameDice:
    """Gives a roll the same faces inside an order or a reaction as outside."""

    def __init__(self, scope):
        self._scope = re.compile(scope)

    def faces(self, label, sides, count):
        return SeededDice(b"same").faces(self._scope.sub("", label), sides, count)


def lasting(table, outcome):
    """The tokens after an outcome, with the timed facts and the areas."""
    tokens, facts, *walls = state(apply(table.scene, outcome.effects))
    kinds = ("area:", *(f"{fact.kind}:" for fact in table.sample.ruleset.timed_facts))
    return tokens, walls, {key: fact for key, fact in facts.items() if key.startswith(kinds)}


@every(IN_TURN)
@pytest.mark.parametrize("clock", [True, False], ids=["combat", "no-combat"])
def test_an_order_of_one_shot_ends_as_that_shot_does(sample, clock):
    table, dice = Table(sample, clock=clock), SameDice("^shot/0/")
    shot = table.set_up()
    alone = settle(table.scene, shot, table.settings, dice).result
    for order in ORDERS if alone.attacks else ["volley"]:
        by, options = ORDERS[order](shot)
        ordered = Action(id=shot.id, do=order, by=by, options=options)
        within = settle(table.scene, ordered, table.settings, dice).result
        assert hits(within.attacks) == hits(alone.attacks), order
        assert lasting(table, within) == lasting(table, alone), order


def can_be_readied(sample):
    """Whether the sample is one plain shot, with a weapon that the ruleset lets watch."""
    if sample.set_up or sample.step.do != "shoot" or sample.step.options.keys() != SHOT.keys():
        return False
    table = Table(sample)
    return table.play(do("overwatch", **sample.step.options)).result.kind == "outcome"


@every([sample for sample in IN_TURN if can_be_readied(sample)])
def test_a_readied_shot_does_what_the_same_shot_does_in_turn(sample):
    table, dice = Table(sample), SameDice("^overwatch/doer/")
    alone = settle(table.scene, table.prepare(sample.step), table.settings, dice).result
    table.play(do("overwatch", **sample.step.options))
    table.play(next_turn_of("victim"))
    fires = Action(id="fires", do="shoot", by="victim", options=SHOT | {"target": "doer"})
    reaction = settle(table.scene, fires, table.settings, dice).result
    assert hits(reaction.attacks, ["victim"]) == hits(alone.attacks, ["victim"]) != []
