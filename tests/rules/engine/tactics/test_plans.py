"""The plans that a token is given."""

import random
from itertools import pairwise

import pytest

from bridge.scenarios import build_scenario
from rules import Outcome, Rulings, SeededDice, apply, resolve
from rules.core.outcome.results import Questions
from rules.engine.looking import look_at
from rules.engine.registry import find_ruleset, rulesets
from rules.engine.render import render
from rules.engine.tactics import SoFar, plans_for
from tests.rules.third.slingshots import RULESET as SLINGSHOTS

SHEETS = {
    "cyberdark": {"hp": 6, "firearms": 7, "concentration": 4, "melee": 7, "weapons": ["pistol"]},
    "faralchar": {"hp": 15, "ac": 13, "bab": 3, "weapons": ["pistol"]},
    "slingshots": {"hp": 3, "knack": 1, "weapons": ["slingshot"]},
}
ROOM = [[2, -9, 2, 0], [2, 1, 2, 9]]


def scene(ruleset="cyberdark", top=None, a=None, b=None, **others):
    tokens = {"a": {"side": "crew"} | (a or {}), "b": {"at": [8, 0]} | (b or {})} | others
    armed = {name: SHEETS[ruleset] | token for name, token in tokens.items()}
    return build_scenario({"ruleset": ruleset, "tokens": armed} | (top or {}))


def best(*given, so_far=None, **tokens):
    made = scene(*given, **tokens)
    return plans_for(made.snapshot, made.settings, "a", so_far or SoFar(), most=1)[0]


def verbs(plan):
    return [action.do for action in plan.actions]


def test_it_moves_behind_a_barrier_and_fires_and_says_so():
    behind = best("faralchar", {"walls": [[1, 2, 1, 6, "window"]]}, b={"at": [12, 2]})
    assert sorted(verbs(behind)) == ["move", "shoot"] and "cover" in render(behind.reason)
    assert "% to hit" in render(behind.reason)


@pytest.mark.parametrize(("tactics", "done"), [("careful", ["shoot", "move"]), ("odds", ["shoot"])])
def test_only_the_careful_fire_and_duck_away(tactics, done):
    plan = best("cyberdark", {"walls": [[1, 1, 1, 9]]}, {"tactics": tactics}, {"at": [4, -2]})
    assert verbs(plan) == done


def test_the_outnumbered_suppress_if_they_are_careful():
    mob = {f"m{n}": {"at": [8, 2 * n - 5]} for n in range(6)}
    plan = best(a={"weapons": ["smg"]}, **mob)
    assert plan.purpose == "suppress"
    assert best(a={"weapons": ["smg"], "tactics": "odds"}, **mob).purpose == "attack"


def test_a_blade_closes_in_and_a_launcher_steps_back():
    blade = best(a={"weapons": ["katana"]}, b={"at": [5, 0]})
    assert (verbs(blade), blade.path[-1]) == (["move", "shoot"], (4, 0))
    launcher = best(a={"weapons": ["rocket_launcher"]}, b={"at": [3, 0]})
    assert verbs(launcher) == ["move", "shoot"] and launcher.path[-1][0] < 0


@pytest.mark.parametrize(
    ("door", "opens"),
    [({"door": "closed"}, True), ({"door": "locked"}, False), ({"secret": True}, False)],
)
def test_it_opens_a_door_that_is_neither_locked_nor_secret(door, opens):
    walls = [*ROOM, {"id": "d", "line": [2, 0, 2, 1], "door": "closed"} | door]
    assert ("door" in verbs(best(top={"walls": walls}, so_far=SoFar(quiet_rounds=2)))) == opens


def test_it_watches_for_a_foe_round_the_corner_until_it_loses_patience():
    given = {"top": {"walls": [[1, -4, 1, 5]]}, "b": {"at": [1, 0]}, "a": {"speed": 3}}
    assert best("faralchar", **given).purpose == "watch"
    assert best("faralchar", **given, so_far=SoFar(quiet_rounds=2)).purpose == "advance"


def test_a_sniper_with_long_odds_aims():
    sniper = {"weapons": ["sniper_rifle"], "concentration": 12, "bab": 0, "speed": 0}
    assert best("faralchar", a=sniper, b={"ac": 20}).purpose == "aim"


def test_it_lays_smoke_when_it_is_outgunned():
    top = {"weapons": {"can": {"kind": "grenade", "smoke": 3, "to_10m": 0}}}
    assert best(top=top, a={"weapons": ["can", "pistol"]}, b={"armor": 9}).purpose == "smoke"


def test_it_walks_to_a_dying_friend_and_heals_it():
    cure = {"kind": "power", "heals": True, "damage": "2d8+5", "range": 1.5}
    dying = {"at": [0, 3], "side": "crew", "hp": -2}
    plan = best("faralchar", {"weapons": {"cure": cure}}, {"weapons": ["pistol", "cure"]}, c=dying)
    assert (plan.purpose, verbs(plan)) == ("heal", ["move", "shoot"])


def test_it_leaves_a_grenade_that_has_yet_to_go_off():
    area = '1:{"shape":{"kind":"circle","origin":[0.5,0.5],"size":4},"live":true}'
    plan = best("faralchar", {"facts": {"area::egg": area}}, b={"at": [30, 0]})
    assert sum(axis**2 for axis in plan.path[-1]) > 16


def test_one_that_flees_runs_once_half_of_its_side_is_down():
    def purpose(hp):
        friend = {"at": [9, 9], "side": "crew", "hp": hp}
        return best(top={"bounds": [20, 20]}, a={"flees": True, "at": [7, 7]}, c=friend).purpose

    assert (purpose(1), purpose(0)) == ("attack", "flee")


def test_a_third_ruleset_gets_plans_with_no_code_of_its_own(monkeypatch):
    monkeypatch.setitem(rulesets(), "slingshots", SLINGSHOTS)
    assert verbs(best("slingshots", b={"at": [15, 0]})) == ["move", "shoot"]


def any_scene(ruleset, chance):
    """Ready foes among walls and doors, of whom the last two are hidden and invisible."""
    ready = [foe for foe in find_ruleset(ruleset).foes.values() if "shelter" not in foe.sheet]
    places = chance.sample([(x, y) for x in range(0, 15, 3) for y in range(0, 12, 3)], 6)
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
        x, y = chance.randrange(3, 15, 3), chance.randrange(9)
        kind = chance.choice([{}, {"kind": "window"}, {"id": f"d{n}", "door": "closed"}])
        walls.append({"line": [x, y, x, y + 4]} | kind)
    file = {"ruleset": ruleset, "tokens": tokens, "walls": walls, "bounds": [15, 12]}
    return build_scenario(file)


def walked(snapshot, settings, path):
    """Checks that a walk is paid for, and stays on the map and clear of walls."""
    fight = look_at(snapshot, settings)
    who, board = fight.fighters["t0"], fight.board
    assert path[0] == who.position
    assert board.path_length(path) <= fight.ruleset.walks(fight, who)[-1].meters + 1e-5
    for start, (x, y) in pairwise(path):
        who.position = start
        ends = [(cell, (cell[0] + x - start[0], cell[1] + y - start[1])) for cell in who.cells]
        assert not any(board.sight_along(*line).covered for line in ends)
        assert all(0 < end[0] < 15 and 0 < end[1] < 12 for _, end in ends)
    return snapshot.but(tokens=(snapshot.tokens[0].but(x=x, y=y), *snapshot.tokens[1:]))


@pytest.mark.parametrize("ruleset", ["cyberdark", "faralchar"])
@pytest.mark.parametrize("seed", range(6))
def test_every_plan_is_legal_and_uses_nothing_that_its_side_has_not_seen(ruleset, seed):
    made = any_scene(ruleset, random.Random(seed))
    seen = made.snapshot.but(tokens=made.snapshot.tokens[:4])
    plans = plans_for(made.snapshot, made.settings, "t0")
    assert plans and plans == plans_for(seen, made.settings, "t0")
    for plan in plans:
        assert "core." not in render(plan.reason)
        now = seen
        for action in plan.actions:
            if action.do == "move":
                now = walked(now, made.settings, plan.path)
            answers, dice = {}, SeededDice(b"plan")
            while isinstance(
                result := resolve(now, action, made.settings, dice, Rulings(answers=answers)),
                Questions,
            ):
                answers |= {question.key: False for question in result.questions}
            assert isinstance(result, Outcome), (plan, result)
            now = apply(now, result.effects)
