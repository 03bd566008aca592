"""M5: what a turn holds, with a walk in it. `a` has a speed of 9 m, which is six squares."""

import pytest

from rules import Action, Outcome, SeededDice, render, resolve
from rules.engine.looking import look_at
from tests.rules.faralchar.table import (
    NEXT_ROUND,
    VETERAN,
    WEAPONS,
    game,
    move,
    reload,
    shoot,
    spray,
)
from tests.rules.playing import step

STEP, WALK, RUN = (move("a", [0, squares]) for squares in (1, 3, 9))
BLADES = {
    "sword": {"kind": "melee", "damage": "1d8"},
    "club": {"kind": "melee", "damage": "1d8", "to_hit": 9},
    "claw": {"kind": "melee", "damage": "1d4", "natural": "primary", "strikes": 2},
    "zap": {"kind": "power", "damage": "1d4", "range": 30},
}


def fire(weapon="gun", **keys):
    return shoot(weapon, dice=None, **keys)


def brawl(*steps, **a):
    cast = {"a": {"weapons": list(BLADES), **a}, "b": {"at": [1, 0]}}
    return game(*steps, top={"weapons": WEAPONS | BLADES}, **cast)


@pytest.mark.parametrize(
    ("steps", "refused"),
    [
        ([STEP, fire(shots=2), fire()], []),
        ([move("a", [1, 1]), fire(shots=2)], []),
        ([fire(shots=2), STEP, fire()], []),
        ([STEP, move("a", [0, 2]), fire(shots=2)], [3]),
        ([WALK, fire(shots=2)], [2]),
        ([WALK, spray()], [2]),
        ([WALK, fire(), fire()], [3]),
        ([fire(), WALK, fire()], [3]),
        ([WALK, reload(), fire()], [3]),
        ([WALK, move("a", [0, 6]), fire()], []),
        ([WALK, move("a", [0, 7]), fire()], [3]),
        ([RUN, reload()], [2]),
        ([spray(d20=[1]), RUN], []),
        ([RUN, *NEXT_ROUND, fire(shots=2)], []),
        ([NEXT_ROUND[0], RUN, NEXT_ROUND[1], fire(shots=2)], []),
    ],
)
def test_a_walk_is_never_refused_but_what_no_longer_fits_is(steps, refused):
    assert game(*steps, a=VETERAN).refused == refused


def test_the_refusal_says_how_far_it_walked():
    refusal = game(RUN, shoot()).last
    assert (refusal.rule, "has walked 13.5 m" in render(refusal.text)) == ("M5", True)
    assert game(RUN, fire(calls={refusal.waiver: True})).refused == []


def test_a_walk_costs_nothing_with_no_combat():
    assert game(RUN, fire(), top={"clock": False}).refused == []


def test_a_walk_that_is_undone_on_the_map_is_given_back():
    played = game(WALK, RUN)
    a, *others = played.snapshot.tokens
    shot = Action(id="x", do="shoot", by="a", options={"weapon": "gun", "target": "b"})

    def may_fire_from(y):
        scene = played.snapshot.but(tokens=(a.but(y=y), *others))
        return isinstance(resolve(scene, shot, played.settings, SeededDice(b"")), Outcome)

    assert [may_fire_from(y) for y in (9, 8, 3, 0)] == [False, False, True, True]


@pytest.mark.parametrize(
    ("steps", "refused"),
    [
        ([STEP, fire()], []),
        ([fire(shots=2)], [1]),
        ([fire(), fire()], [2]),
        ([fire(), reload()], [2]),
        ([WALK, fire()], [2]),
    ],
)
def test_the_disabled_have_one_move_or_standard_action(steps, refused):
    assert game(*steps, a=VETERAN | {"hp": 0}).refused == refused


def test_extra_attacks_are_at_the_best_bonus_and_need_a_full_attack():
    hasted = VETERAN | {"extra_attacks": 1}
    places = [game(*[fire()] * count, a=hasted).modifiers() for count in (2, 3)]
    assert [("F7", -5) in modifiers for modifiers in places] == [False, True]
    assert game(*[fire()] * 4, a=hasted).refused == [4]
    assert game(WALK, fire(), fire(), a=hasted).refused == [3]


@pytest.mark.parametrize(("weapon", "count"), [("sword", 2), ("club", 2), ("claw", 3)])
def test_an_extra_attack_is_one_more_blow(weapon, count):
    listed = brawl(extra_attacks=1).preview().weapons
    assert next(one.attacks_left for one in listed if one.id == weapon) == count
    assert brawl(*[fire(weapon)] * (count + 1), extra_attacks=1).refused == [count + 1]


def test_a_blade_and_a_claw_share_one_extra_attack():
    claws, swords = [fire("claw")] * 3, [fire("sword")] * 2
    assert brawl(*claws, *swords, extra_attacks=1).refused == [5]
    assert brawl(*swords, *claws, extra_attacks=1).refused == [5]


def test_blades_and_powers_pay_for_a_walk_too():
    assert brawl(move("a", [2, 1]), fire("claw"), fire("claw")).refused == [3]
    assert brawl(RUN, shoot("zap")).refused == [2]


@pytest.mark.parametrize(
    ("steps", "walks", "left"),
    [
        ([], [(1.5, None), (9, 1), (18, 0)], ["2 attacks, or one and a move action"]),
        ([STEP], [(7.5, 1), (16.5, 0)], ["2 attacks, or one and a move action"]),
        ([WALK], [(4.5, 1), (13.5, 0)], ["1 attack or a move action", "4.5 m more to walk"]),
        ([RUN], [(4.5, 0)], ["4.5 m more to walk"]),
        ([fire()], [(1.5, None), (9, 0)], ["1 attack or a move action"]),
        ([fire(), WALK], [(4.5, 0)], ["4.5 m more to walk"]),
        ([fire(shots=2)], [(1.5, None)], ["1 attack"]),
        ([WALK, fire()], [], ["no actions left"]),
    ],
)
def test_the_ruleset_says_what_is_left_of_the_turn(steps, walks, left):
    played = game(*steps, a=VETERAN)
    fight = look_at(played.snapshot, played.settings)
    assert fight.ruleset.walks(fight, fight.fighters["a"]) == walks
    assert [render(words) for words in played.preview().left] == left


def test_several_shots_are_not_offered_after_a_walk():
    def offered(*steps):
        single = game(*steps, a=VETERAN).preview(weapon="gun").modes[0].mode
        return "shots" in [field.key for field in single.fields]

    assert (offered(STEP), offered(WALK)) == (True, False)


def test_a_spent_move_action_leaves_one_for_walking():
    assert game(step("spend", what="move"), WALK, shoot()).refused == [3]
