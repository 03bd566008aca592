"""A rehearsed fight ends as it would at a table that applied each of its actions in turn."""

from collections import Counter

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from bridge.scenarios import build_scenario
from rules import Outcome, Rulings, apply, resolve
from rules.core.dice import SeededDice
from rules.engine.looking import look_at
from rules.engine.rehearsal import Rehearsal, Setup
from tests.bench.skirmish import skirmish
from tests.rules.gunfights import gunfights, rarely
from tests.rules.test_properties import both, quickly


def at_a_table(bout, rules):
    """The scene after the bout's steps, and the attacks that their outcomes list."""
    scene, attacks = bout.opening, []
    for number, (clock, action, answers) in enumerate(bout.steps, 1):
        scene = scene.model_copy(update={"clock": clock})
        if path := action.options.get("path"):
            fight = look_at(scene, rules)
            walks = fight.ruleset.walks(fight, fight.fighters[action.by])
            assert fight.board.path_length(path) <= max(walk.meters for walk in walks) + 1e-5
            x, y = path[-1]
            moved = {"x": x, "y": y}
            tokens = (t.model_copy(update=moved) if t.id == action.by else t for t in scene.tokens)
            scene = scene.model_copy(update={"tokens": tuple(tokens)})
        dice = SeededDice(f"{bout.seed}/{number}".encode())
        outcome = resolve(scene, action, rules, dice, Rulings(answers=answers))
        assert isinstance(outcome, Outcome), (action, outcome)
        scene = apply(scene, outcome.effects)
        attacks += outcome.attacks
    return scene, attacks


def state(scene):
    """Without the template of a past blast, which a bout removes only with its next action."""
    tokens = {t.id: (t.x, t.y, t.sheet, set(t.statuses), t.facts or {}) for t in scene.tokens}
    return tokens, {key: fact for key, fact in scene.facts.items() if '"spent"' not in fact}


def check(snapshot, rules, fights, **chosen):
    rehearsal = Rehearsal(Setup(snapshot=snapshot, settings=rules, **chosen))
    for bout in map(rehearsal.fight, range(fights)):
        scene, attacks = at_a_table(bout, rules)
        assert state(bout.snapshot) == state(scene)
        spent, dealt = Counter(), Counter()
        for attack in (attack for attack in attacks if attack.shooter):
            spent[attack.shooter] += attack.rounds
            foes = (v for v in attack.victims if not v.friendly and v.token != attack.shooter)
            dealt[attack.shooter] += sum(victim.lost.get("hp", 0) for victim in foes)
        assert (bout.ammunition, bout.damage) == (spent, dealt)


@both
@pytest.mark.parametrize("tactics", ["careful", "stand"])
def test_a_skirmish_among_walls(ruleset, tactics):
    scenario = build_scenario(skirmish(ruleset) | {"clock": False})
    check(scenario.snapshot, scenario.settings, 1, tactics=tactics)


@both
@settings(quickly, phases=[Phase.generate], max_examples=5)  # Shrinking a fight takes minutes.
@given(data=st.data())
def test_any_gunfight(ruleset, data):
    file = data.draw(gunfights(ruleset))
    for token in file["tokens"].values():
        carried = st.lists(st.sampled_from(token["weapons"]), min_size=1, max_size=2, unique=True)
        token["weapons"] = data.draw(carried)
    scenario = build_scenario(file | {"steps": [], "clock": False})
    a, b, c, d = scenario.snapshot.tokens
    if data.draw(rarely):  # Two tokens of one actor.
        b = b.model_copy(update={"actor": "twins"})
        d = b.model_copy(update={"id": d.id, "x": d.x, "y": d.y})
    as_a_host_has_it = {
        "flat_footed": data.draw(st.sampled_from([None, False])),
        "floors": data.draw(st.sampled_from([None, {"hp": 0}])),
    }
    tokens = tuple(token.model_copy(update=as_a_host_has_it) for token in (a, b, c, d))
    snapshot = scenario.snapshot.model_copy(update={"tokens": tokens})
    check(snapshot, scenario.settings, 1, rounds=3, seed=str(file["seed"]))
