"""On any scene, a planned turn is legal and uses nothing that its side has not seen."""

import math
import random
from itertools import pairwise, product

import pytest

from bridge.scenarios import build_scenario
from rules import Outcome, Rulings, SeededDice, apply, resolve
from rules.core.outcome.results import Questions
from rules.engine.looking import look_at
from rules.engine.registry import find_ruleset
from rules.engine.render import render
from rules.engine.tactics import SoFar, plans_for
from rules.engine.tactics.terrain import Terrain

COLUMNS, ROWS = 15, 12


def played(scene, settings, action):
    """The scene after an action that nobody reacts to, which the rules must allow."""
    answers, dice = {}, SeededDice(action.id.encode())
    while True:
        result = resolve(scene, action, settings, dice, Rulings(answers=answers))
        if not isinstance(result, Questions):
            assert isinstance(result, Outcome) and not result.stopped, (action, result)
            return apply(scene, result.effects)
        answers |= {question.key: False for question in result.questions}


def any_scene(ruleset, chance):
    """Ready foes among walls and doors, of whom the last two are hidden and invisible."""
    ready = [foe for foe in find_ruleset(ruleset).foes.values() if "shelter" not in foe.sheet]
    places = chance.sample(list(product(range(0, COLUMNS, 3), range(0, ROWS, 3))), 6)
    tokens = {
        f"t{n}": foe.sheet | {"weapons": list(foe.weapons), "span": foe.span, "at": list(places[n])}
        for n, foe in enumerate(chance.choices(ready, k=6))
    }
    tokens["t0"] |= {"side": "crew", "tactics": chance.choice(["careful", "careful", "odds"])}
    tokens["t1"] |= {"side": "crew"}
    tokens["t4"] |= {"hidden": True}
    tokens["t5"] |= {"statuses": ["invisible"]}
    walls = []
    for n in range(5):
        x, y = chance.randrange(3, COLUMNS, 3), chance.randrange(9)
        kind = chance.choice([{}, {"kind": "window"}, {"id": f"d{n}", "door": "closed"}])
        walls.append({"line": [x, y, x, y + 4]} | kind)
    file = {"ruleset": ruleset, "tokens": tokens, "walls": walls, "bounds": [COLUMNS, ROWS]}
    return build_scenario(file)


def check_walk(scene, settings, path):
    """A walk is paid for, stays on the map and clear of walls, and ends on nobody."""
    fight = look_at(scene, settings)
    who, board = fight.fighters["t0"], fight.board
    assert board.path_length(path) <= fight.ruleset.walks(fight, who)[-1].meters + 1e-5
    for start, (x, y) in pairwise(path):
        who.position = start
        steps = [(cell, (cell[0] + x - start[0], cell[1] + y - start[1])) for cell in who.cells]
        assert not any(board.sight_along(*step).covered for step in steps)
        assert all(0 < end[0] < COLUMNS and 0 < end[1] < ROWS for _, end in steps)
    upright = (other for other in fight.others(who) if not fight.is_down(other))
    assert {end for _, end in steps}.isdisjoint(cell for one in upright for cell in one.cells)


def after(scene, settings, actions):
    """The rules refuse a shot that the walk has left no time for, as in a full attack."""
    for action in actions:
        if action.do == "walk":
            check_walk(scene, settings, action.options["path"])
        scene = played(scene, settings, action)
    return scene


@pytest.mark.parametrize("ruleset", ["cyberdark", "faralchar"])
@pytest.mark.parametrize("seed", range(8))
def test_every_plan_of_a_whole_turn_is_legal_and_blind_to_the_unseen(ruleset, seed):
    made = any_scene(ruleset, chance := random.Random(seed))
    scene, unseen = made.snapshot.but(tokens=made.snapshot.tokens[:4]), made.snapshot.tokens[4:]
    so_far, settings = SoFar(quiet_rounds=chance.choice([0, 0, 2])), made.settings
    for step in range(12):
        plans = plans_for(scene, settings, "t0", so_far, most=3)
        # The unseen stand anywhere, and once just where the best plan leads.
        goal = next((plan.path[-1] for plan in plans if plan.path), (1, 1))
        places = goal, (chance.randrange(COLUMNS), chance.randrange(ROWS))
        moved = (t.but(x=x, y=y) for t, (x, y) in zip(unseen[:: (-1) ** step], places, strict=True))
        watched = scene.but(tokens=(*scene.tokens, *moved))
        assert plans == plans_for(watched, settings, "t0", so_far, most=3)
        assert [plan.score for plan in plans] == sorted((p.score for p in plans), reverse=True)
        for plan in plans:
            assert "core." not in render(plan.reason)
            after(scene, settings, plan.actions)
        if not plans or plans[0].ends_turn:
            assert step or plans
            return
        scene = after(scene, settings, [first := plans[0].actions[0].but(id=f"step-{step}")])
        done = {"walk": "walked", "shoot": "attacked"}.get(first.do)
        so_far = so_far._replace(**{done: True}) if done else so_far
    pytest.fail("The turn does not end.")


@pytest.mark.parametrize("grid", ["square", "hex_rows"])
@pytest.mark.parametrize("ruleset", ["cyberdark", "faralchar"])
def test_the_quick_lines_and_steps_are_those_of_the_rules(ruleset, grid):
    chance, walls = random.Random(ruleset + grid), []
    for n in range(8):
        x, y = (chance.choice([chance.randrange(12), chance.uniform(0, 12)]) for _ in "xy")
        kind = chance.choice([{}, {}, {}, {"kind": "window"}, {"id": f"d{n}", "door": "open"}])
        end = chance.choice([(x, y + 4), (x + 3, y), (x + chance.uniform(-4, 4), y + 2.7)])
        walls += [{"line": [x, y, *end]} | kind, [end[0] + 0.03, end[1], end[0] + 2, end[1] + 1]]
    tokens = {"small": {"hp": 1}, "big": {"hp": 1, "span": 2, "at": [3, 3]}}
    made = build_scenario(
        {"ruleset": ruleset, "tokens": tokens, "walls": walls, "grid": {"kind": grid}}
    )
    fight = look_at(made.snapshot, made.settings)
    terrain, seen = Terrain(made.snapshot, fight.ruleset), set()
    ground, (small, big) = terrain.ground(fight), fight.fighters.values()
    for _ in range(150):
        a, b = chance.sample([small, big], 2)
        a.position, b.position = ((chance.randrange(12), chance.randrange(12)) for _ in "ab")
        fight.board.next_action()
        line = ground.line(terrain.frame(a), a.position, terrain.frame(b), b.position)
        seen.add(cover := fight.ruleset.cover_from(fight.board.sight(a, b)))
        assert (line.covered, line.blocked) == (cover != "none", cover == "total")
        (x, y), start = small.position, small.center
        for end in ground.steps(terrain.frame(small), (x, y), False):
            assert math.dist(end, (x, y)) < 1.5
            assert not fight.board.sight_along(start, (end[0] + 0.5, end[1] + 0.5)).covered
    assert seen == {"none", "cover", "total"}


@pytest.mark.parametrize("rounding", [-0.005, 0.005])
def test_no_walk_ends_on_a_hex_whose_token_was_rounded_to_whole_pixels(rounding):
    blade = {"hp": 6, "melee": 7, "weapons": ["katana"], "side": "crew", "tactics": "odds"}
    taken = (2.5 + rounding, 0.866)
    tokens = {"a": blade, "friend": blade | {"at": taken}, "b": {"hp": 6, "at": [3.5, 0.866]}}
    # The friend has the only hex beside the foe that the walls leave.
    walls = [[1.6, 0.9, 9, 0.9], [1.6, 1.8, 9, 1.8]]
    file = {"ruleset": "cyberdark", "grid": {"kind": "hex_rows"}, "bounds": [5, 3], "walls": walls}
    made = build_scenario(file | {"tokens": tokens})
    ends = [plan.path[-1] for plan in plans_for(made.snapshot, made.settings, "a") if plan.path]
    assert ends and all(math.dist(end, taken) > 0.5 for end in ends)
