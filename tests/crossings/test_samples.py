"""The samples cover all that the rulesets list, so that nothing new escapes the crossings."""

from functools import cache

import pytest

from rules import Outcome
from rules.engine.looking import look_at
from rules.engine.registry import rulesets
from rules.engine.resolve import verbs_of
from tests.crossings.samples import SAMPLES, every
from tests.crossings.steps import HOMEBREW
from tests.crossings.table import Table

SHIPPED = [each for each in rulesets().values() if type(each).__module__.startswith("rules.")]
each_ruleset = pytest.mark.parametrize("ruleset", SHIPPED, ids=lambda ruleset: ruleset.id)
ADD_ONE = "add a sample to tests/crossings/samples.py"


@cache
def played(sample):
    table = Table(sample)
    table.play_sample()
    return table


def tables(ruleset):
    return [played(sample) for sample in SAMPLES if sample.ruleset is ruleset]


def modes(table, weapon):
    fight = look_at(table.scene, table.settings)
    return table.sample.ruleset.modes(fight, fight.fighters["doer"], fight.weapons[weapon])


@every()
def test_no_step_of_a_sample_is_refused(sample):
    for each in played(sample).played:
        assert isinstance(each.result, Outcome) and not each.result.stopped, each.result


def test_no_two_samples_share_a_name():
    assert len({sample.name for sample in SAMPLES}) == len(SAMPLES)


@each_ruleset
def test_every_verb_has_a_sample(ruleset):
    sampled = {table.sample.step.do for table in tables(ruleset)}
    assert verbs_of(ruleset).keys() - sampled == set(), ADD_ONE


@each_ruleset
def test_every_mode_of_every_weapon_has_a_sample(ruleset):
    weapons, sampled = [*ruleset.armory.weapons, *HOMEBREW[ruleset.id]], set()
    for table in tables(ruleset):
        step = table.sample.step
        offered = (
            modes(table, step.options["weapon"]) if step.options.get("weapon") in weapons else ()
        )
        fitting = [
            m for m in offered if m.do == step.do and m.options.items() <= step.options.items()
        ]
        if fitting:
            sampled.add(max(fitting, key=lambda mode: len(mode.options)).label.key)
    listed = {mode.label.key for weapon in weapons for mode in modes(table, weapon)}
    assert listed - sampled == set(), ADD_ONE


@each_ruleset
def test_every_timed_fact_is_left_by_a_sample(ruleset):
    left = {kind for table in tables(ruleset) for kind, _ in table.timed()}
    assert {fact.kind for fact in ruleset.timed_facts} - left == set(), ADD_ONE


@each_ruleset
def test_every_question_is_asked_by_a_sample(ruleset):
    prompts = [prompt for table in tables(ruleset) for prompt in table.played[-1].prompts]
    asked = {question.kind for prompt in prompts for question in prompt.questions}
    assert set(ruleset.questions) - asked == set(), ADD_ONE
