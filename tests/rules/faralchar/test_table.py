"""At the table: secrets, the GM's levers, a clock that misbehaves, and what the windows offer."""

import pytest

from bridge.i18n.render import render
from bridge.secrets.audience import Audience
from rules import Action, SeededDice, apply, resolve, undo
from rules.core.dice import NoDice
from tests.rules.faralchar.table import (
    GUARD,
    VETERAN,
    WALL,
    game,
    load,
    miss,
    move,
    settings,
    shoot,
    spray,
    throw,
    walls,
)
from tests.rules.playing import step, turn

PLAYER = {"player": True}
LIT = shoot("flamer", d20=[10, 2], d8=[2, 2], d6=[3])


def public(played):
    card = Audience(played.steps[-1].before, gm=False).card(played.last.title, played.last.trace)
    return [(render(line.text), line.value, line.roll) for line in card.lines]


@pytest.mark.parametrize(
    "attack",
    [
        shoot(d20=[13], d6=[4] * 4),
        spray(d20=[19, 2], d6=[4, 4]),
        throw(d20=[5, 2], d10=[5, 5]),
        shoot("flamer", d20=[19, 2], d8=[4, 4], d6=[4]),
        shoot("rocket", d20=[13], d6=[4] * 4, d10=[5, 5]),
    ],
    ids=["shot", "cone", "grenade", "flame", "rocket"],
)
def test_players_cannot_tell_two_foes_apart_by_the_card(attack):
    other = {"hp": 77, "temp_hp": 2, "ac": 16, "armor_bonus": 0, "dr": 3, "reflex": 4}
    assert public(game(attack, a=PLAYER)) == public(game(attack, a=PLAYER, b=other))


def test_players_see_a_foes_dice_but_not_its_bonuses():
    attack = shoot(d20=[7], d6=[1, 1])
    weak = public(game(attack, a={"bab": 4}, b=PLAYER))
    assert weak == public(game(attack, a={"bab": 1, "dex": 6}, b=PLAYER))
    assert [roll.faces for _, _, roll in weak if roll] == [(7,), (1, 1)]


@pytest.mark.parametrize(
    ("alone", "caught"),
    [
        (spray(d20=[19]), spray(d20=[19, 2], d6=[4, 4])),
        (throw(d20=[5]), throw(d20=[5, 2], d10=[5, 5])),
        (shoot("flamer", at=[4, 0], d20=[19]), shoot("flamer", at=[4, 0], d20=[19, 19], d8=[4, 4])),
    ],
    ids=["cone", "grenade", "flame"],
)
def test_a_hidden_victim_leaves_no_trace_and_concerns_the_gm(alone, caught):
    lurking = game(caught, a=PLAYER, b={"hidden": True})
    assert lurking["b.hp"] < 100
    assert lurking.last.concerns
    assert public(lurking) == public(game(alone, a=PLAYER, b={"at": [-30, 0]}))


def test_shared_damage_shows_once_someone_visible_takes_it():
    table = {"a": PLAYER, "c": {"at": [5, 0]}}
    both = game(throw(d20=[5, 2, 2], d10=[5, 5]), b={"hidden": True}, **table)
    assert public(both) == public(game(throw(d20=[5, 2], d10=[5, 5]), b={"at": [-30, 0]}, **table))


def test_the_gm_forces_a_hit_a_miss_cover_a_modifier_and_damage():
    assert game(shoot(d20=[2], d6=[1, 1], calls={"target/b/hit": True}))["b.hp"] == 98
    assert game(shoot(d20=[19], calls={"target/b/hit": False}))["b.hp"] == 100
    assert game(shoot(d20=[11], calls={"target/b/cover": "cover"}))["b.hp"] == 100
    assert game(shoot(d20=[8], d100=[9], calls={"target/b/concealment": "partial"}))["b.hp"] == 100
    assert game(shoot(d20=[6], d6=[1, 1], calls={"attack_modifier": 2}))["b.hp"] == 98
    assert game(shoot(d20=[8], d6=[1] * 4, calls={"target/b/critical": True}))["b.hp"] == 96
    ruled = game(shoot(d20=[8], d6=[1, 1], calls={"target/b/damage": 17}))
    assert (ruled["b.hp"], ruled.last.ruled) == (83, True)


def test_the_gm_moves_a_blast_and_picks_its_victims():
    moved = game(throw(d20=[5], calls={"blast": [9, 9]}))
    assert (moved["b.hp"], moved.areas[0]["at"]) == (100, [9, 9])
    swapped = game(throw(d20=[5, 2], d10=[5, 5], calls={"victims": ["a"]}))
    assert (swapped["a.hp"], swapped["b.hp"]) == (90, 100)
    grazed = shoot("rocket", d20=[8], d6=[2, 2], calls={"victims": []})
    assert game(grazed)["b.hp"] == 96


def test_dropping_a_victim_leaves_the_others_dice_alone():
    def lost(**calls):
        return game(throw(dice=None, calls={"on_square": True, **calls}), c={"at": [5, 0]})["c.hp"]

    assert lost() == lost(victims=["c"]) < 100


@pytest.mark.parametrize(
    ("before", "attempt", "table"),
    [
        ([], shoot(), {"top": walls(WALL)}),
        ([], shoot(), {"b": {"at": [70, 0]}}),
        ([load("gun", 0)], shoot(), {}),
        ([miss("cannon")], shoot("cannon"), {"a": VETERAN}),
        ([], shoot(mode="burst"), {}),
        ([], spray(5), {}),
        ([], throw(cover="total"), {}),
        ([load("gun", 0, spare=0)], step("reload", weapon="gun"), {}),
    ],
)
def test_a_waived_refusal_plays_on(before, attempt, table):
    waiver = game(*before, attempt, **table).last.waiver
    played = game(*before, attempt | {"dice": None, "calls": {waiver: True}}, **table)
    assert (played.refused, played.last.ruled) == ([], True)
    assert played["a.gun.rounds"] >= 0


def at_turn(scene, begun, active):
    """Reports a turn, with the clock set by hand. Returns the outcome and the scene after it."""
    clock = scene.clock.model_copy(update={"begun": begun, "turn": scene.clock.order.index(active)})
    scene = scene.model_copy(update={"clock": clock})
    outcome = resolve(scene, Action(id="t", do="turn"), game().settings, SeededDice(b"burn"))
    return outcome, apply(scene, outcome.effects)


def test_missed_repeated_and_stepped_back_turns_burn_once():
    lit = game(LIT, b={"reflex": -30}).snapshot
    burnt, scene = at_turn(lit, {"a": 3, "b": 3}, "b")
    assert [line.roll.sides for line in burnt.trace if line.roll] == [20, 6]
    for begun, active in (
        ({"a": 3, "b": 3}, "b"),
        ({"a": 3, "b": 2}, "a"),
        ({"a": 3, "b": 3}, "b"),
    ):
        again, scene = at_turn(scene, begun, active)
        assert again.empty


def test_an_aim_whose_turn_went_unreported_lapses_unrolled():
    aiming = game(step("aim", weapon="gun", target="b")).snapshot
    outcome, scene = at_turn(aiming, {"a": 2, "b": 2}, "b")
    assert (outcome.trace, scene.tokens[0].statuses) == ((), ())


def test_an_uneventful_move_says_nothing_and_is_empty_out_of_turn():
    walk, far = move("a", [0, 9]), GUARD | {"at": [9, 0]}
    assert game(walk, b=far).lines() == []
    assert game(turn("b"), walk, b=far).last.empty


@pytest.mark.parametrize(
    "action",
    [
        spray(d20=[19, 2], d6=[4, 4]),
        LIT,
        throw(answers={"dive:b": True}, d20=[7, 2], at=[4, 2]),
        step("aim", weapon="gun", target="b"),
    ],
)
def test_undo_restores_everything(action):
    played = game(action, top=settings(fuse="next_turn"), b={"hp": 5, "temp_hp": 1})
    undone = undo(played.snapshot, played.settings, [played.last])
    assert apply(played.snapshot, undone.effects) == played.steps[0].before


def test_each_kind_offers_its_own_modes():
    def modes(weapon):
        return [(m.mode.id, m.mode.aims) for m in game().preview(weapon=weapon).modes]

    assert modes("gun") == [("single", "token")]
    assert modes("auto") == [("single", "token"), ("burst", "token"), ("area", "point")]
    assert modes("twin") == [("single", "token"), ("both_barrels", "token")]
    assert modes("rocket") == [("single", "token"), ("square", "point")]
    assert modes("flamer") == modes("egg") == modes("thumper") == [("single", "point")]


def test_every_button_that_is_offered_works():
    played = game(load("gun", 1), a={"weapons": ["gun", "egg"]})
    offers = played.preview(target="b").offers
    expected = ["reload", "reload", "aim", "overwatch", "overwatch", "correct", "correct"]
    expected += [*["spend"] * 5, "harm", "harm"]
    assert [entry.offer.do for entry in offers] == expected
    for entry in offers:
        action = Action(id="2", do=entry.offer.do, by="a", options=entry.prospect.options)
        assert resolve(played.snapshot, action, played.settings, NoDice()).trace


def test_a_sheet_reads_the_rounds_without_the_bridge():
    (stored,) = game(load("gun", 3, spare=20)).last.effects
    assert (stored.key, render(stored.label)) == ("rounds:gun", "Loaded: 3, Spare: 20")


def test_a_foes_kept_roll_and_aim_stay_out_of_the_scenes_facts():
    def after(*steps, **a):
        return game(*steps, a={"hidden": True, **a}, b={"ac": 60}).snapshot

    assert after(spray(d20=[9])).facts == after(spray(d20=[17]), dex=7).facts
    aims = (step("aim", weapon="gun", target="b"), turn("b"))
    assert after(*aims, turn("a", d20=[15])).facts == after(*aims, turn("a", d20=[19])).facts
    for steps in ([spray(d20=[9])], [*aims, turn("a", d20=[19])]):
        assert [key for key in after(*steps).tokens[0].facts if key.startswith("kept")]
        ended = after(*steps, turn("b"), turn("a")).tokens[0].facts or {}
        assert not [key for key in ended if key.startswith(("kept:cone", "kept:aim"))]


@pytest.mark.parametrize(
    "action",
    [
        spray(dice=None),
        shoot("flamer", dice=None),
        shoot(dice=None),
        step("aim", weapon="gun", target="b"),
        step("overwatch", weapon="gun", target="b"),
        step("overwatch", weapon="gun", at=[5, 5]),
        step("reload", weapon="twin", one_handed=True),
    ],
)
def test_the_scenes_facts_tell_neither_a_hidden_tokens_place_nor_its_weapon(action):
    def facts(at):
        return game(action, a={"hidden": True, "at": at}, b={"ac": 60}).snapshot.facts

    assert facts([0, 0]) == facts([1, 3])
    assert action["weapon"] not in str(facts([0, 0]))
    assert "origin" not in str(facts([0, 0])) and "target" not in str(facts([0, 0]))


def test_a_hidden_foes_cone_is_drawn_tests_whoever_enters_and_leaves_nothing_behind():
    steps = (spray(d20=[9]), turn("c"), move("c", [3, 2], d20=[2], d6=[2, 3]))
    tokens = {"a": {"hidden": True}, "c": {"at": [3, 6]}}
    played = game(*steps, **tokens)
    assert (played["c.hp"], played.areas) == (95, game(*steps, c=tokens["c"]).areas)
    ended = game(*steps, turn("a"), **tokens)
    assert sorted(ended.snapshot.facts) == ["turn:a:", "turn:c:", "walked:c:"]
    assert set(ended.snapshot.tokens[0].facts) == {"rounds:auto", "kept:turn-a"}


def test_a_foes_roll_as_0_2_0_kept_it_still_counts():
    old = {"kept:cone-a": '1:{"natural":9,"bonus":1}'}
    played = game(spray(d20=[1]), turn("c"), c={"at": [3, 6]})
    a, b, c = played.snapshot.tokens
    tokens = (a.model_copy(update={"facts": old}), b, c.model_copy(update={"y": 2}))
    walk = Action(id="walk", do="move", by="c", options={"path": [(3, 6), (3, 2)]})
    scene = played.snapshot.model_copy(update={"tokens": tokens})
    (attack,) = resolve(scene, walk, played.settings, SeededDice(b"")).attacks
    assert (attack.roll.total, attack.result) == (10, "hit")


def test_a_cone_that_holds_its_own_roll_still_tests_whoever_enters():
    """A player's does, and so did every cone that 0.1.0 stored."""
    enters = move("c", [3, 2], d20=[2], d6=[2, 3])
    played = game(spray(d20=[9]), turn("c"), enters, a=PLAYER, c={"at": [3, 6]})
    assert '"roll":{"natural":9,"total":10}' in played.snapshot.facts["cone:a:"]
    assert played["c.hp"] == 95
