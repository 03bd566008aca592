"""G1 to G8 as Faralchar's attacks meet them, and grenades that the GM moves."""

import pytest

from bridge.i18n.render import render
from rules import Action, Questions, RulesError, Rulings, SeededDice, resolve
from tests.rules.faralchar.table import (
    GUARD,
    NEXT_ROUND,
    WALL,
    asked,
    game,
    move,
    settings,
    shoot,
    spray,
    throw,
    walls,
)
from tests.rules.playing import turn

UPSTAIRS = {"level": "upstairs", "elevation": 3}
WINDOW = [3, -5, 3, 5, "window"]
AWAY = {"at": [30, 30]}


@pytest.mark.parametrize(
    "attack",
    [
        throw(at=[2, 0], d20=[5, 2], d10=[1, 1]),
        spray(d20=[19]),
        shoot("flamer", at=[4, 0], d20=[19]),
    ],
    ids=["grenade", "cone", "flame"],
)
def test_the_card_says_whom_a_wall_shielded(attack):
    played = game(attack, top=walls(WALL))
    assert [row.result for row in played.last.attacks[0].victims if row.token == "b"] == [
        "shielded"
    ]
    assert (len(played.lines(rule="G5")), played["b.hp"]) == (1, 100)


def test_a_long_fuse_explodes_on_the_floor_where_it_landed():
    steps = (throw(d20=[5]), turn("b"), turn("a", d20=[2], d10=[5, 5]))
    below = {"at": [4, 1]}
    played = game(*steps, top=settings(fuse="next_turn"), a=UPSTAIRS, b=UPSTAIRS, c=below)
    assert (played["b.hp"], played["c.hp"]) == (90, 100)
    assert [question.token for question in played.steps[0].asked] == ["b", "b"]


def test_a_grenade_that_scatters_is_moved_or_is_thrown_back_keeps_its_floor():
    table = {"a": UPSTAIRS, "b": UPSTAIRS}
    for thrown in (
        throw(d20=[2, 2], d8=[5], d10=[1, 1]),
        throw(d20=[5, 2], d10=[1, 1], calls={"blast": [5, 0]}),
        throw(answers={"throw_back:b": [0, 0]}, d20=[5, 20, 10, 2], d10=[1, 1]),
    ):
        area = game(thrown, **table).last.attacks[-1].area
        assert (area.elevation, area.levels) == (3, ("upstairs",))


def test_a_rocket_bursts_at_the_height_of_its_target():
    hit = shoot("rocket", d20=[8], d6=[1, 1], d10=[5, 5])
    played = game(hit, b={"elevation": 12}, c={"at": [4, 0]})
    assert (played["b.hp"], played["c.hp"]) == (88, 100)


def test_cones_and_opportunity_stay_on_their_level():
    assert not asked(game(move("a", [-5, 0]), b=GUARD | {"level": "cellar"}))
    walks = (spray(d20=[9]), turn("c"), move("c", [3, -6]))
    assert game(*walks, c={"at": [3, 6], **UPSTAIRS})["c.hp"] == 100


def test_an_ally_behind_a_wall_or_on_another_floor_makes_no_melee():
    friend = {"at": [5, 0], "side": "crew"}
    assert ("F1", -4) in game(shoot(d20=[1]), c=friend).modifiers()
    assert ("F1", -4) not in game(shoot(d20=[1]), c=friend, top=walls([5, -9, 5, 9])).modifiers()
    assert ("F1", -4) not in game(shoot(d20=[1]), c=friend | {"level": "cellar"}).modifiers()


def test_marked_as_in_cover_helps_the_ac_and_the_save():
    marked = {"statuses": ["in_cover"]}
    assert game(shoot(d20=[1]), b=marked).last.attacks[0].roll.against == 17
    assert game(throw(d20=[5, 12], d10=[5, 5]), b=marked)["b.hp"] == 95


@pytest.mark.parametrize(
    ("wall", "options", "ac"),
    [
        (WINDOW, {}, 14),
        (WINDOW, {"opening": "none"}, 10),
        (WINDOW, {"calls": {"opening": "visor"}}, 18),
        ([3, 0.4, 3, 5, "window"], {}, 10),
        (WALL, {}, 15),
    ],
)
def test_a_window_on_the_map_is_proposed_as_the_opening(wall, options, ac):
    played = game(throw(d20=[19], **options), top=walls(wall), b=AWAY)
    assert played.last.attacks[0].roll.against == ac


def test_only_throws_and_launchers_lob_over_a_solid_wall():
    table = {"top": walls(WALL), "b": AWAY}
    refused = game(shoot("rocket", at=[4, 0]), **table)
    assert (refused.refusals, refused["a.rocket.rounds"]) == (["F23"], 1)
    assert refused.last.waiver
    assert not game(shoot("thumper", at=[4, 0], d20=[19]), **table).refused
    assert not game(shoot("rocket", at=[4, 0], d20=[19]), top=walls(WINDOW), b=AWAY).refused


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"on_square": True}, {"on_square": True, "blast": [5.5, 0.5]}),
        ({"blast": [5.5, 0.5]}, {"blast": [5.5, 1.5]}),
        ({"blast": [5.5, 0.5]}, {"blast": [4.5, 0.5]}),
    ],
)
def test_a_yes_to_diving_holds_for_one_square(first, second):
    played = game()
    action = Action(id="1", do="shoot", by="a", options={"weapon": "egg", "at": (4.5, 0.5)})

    def ruled(calls, answers):
        rulings = Rulings(answers=answers, calls=calls)
        return resolve(played.snapshot, action, played.settings, SeededDice(b"dive"), rulings)

    answers = {question.key: question.kind == "dive" for question in ruled(first, {}).questions}
    assert ruled(first | {"victim/b/damage": 1}, answers).kind == "outcome"
    again = ruled(second, answers)
    assert isinstance(again, Questions)
    assert [question.kind for question in again.questions] == ["throw_back", "dive"]


def test_giants_are_followed_square_by_square_and_a_move_that_is_too_much_work_is_refused():
    def giants(count, apart):
        foes = {"span": 50, "weapons": ["gun"]}
        return {f"g{n}": foes | {"at": [n * apart, 50]} for n in range(count)} | {"b": AWAY}

    passing = game(move("a", [60, 0]), *NEXT_ROUND, a={"span": 50}, **giants(10, 5))
    assert len(passing.steps[0].asked) == 10
    with pytest.raises(RulesError) as error:
        game(move("a", [100, 0]), a={"span": 50}, **giants(100, 1))
    assert "shorter parts" in render(error.value.text)
