"""G1, G2, G7 and G8: where areas lie, how high they reach, and whom they pass over."""

from itertools import product
from types import SimpleNamespace

import pytest

from rules import Action, Refusal, Rulings, SeededDice, Settings, resolve
from rules.core.areas import Area
from rules.core.common.shielding import report_shielded
from tests.rules.toy import fight_on, scene, token

SQUARE = (5.5, 0.5)
UPSTAIRS = {"elevation": 1, "level": "upstairs"}


def aimed(*tokens, options=None, **keys):
    """The first token is the thrower."""
    fight = fight_on(scene(*tokens, **keys))
    thrower, *others = fight.fighters.values()
    fight.board.aiming(thrower, SimpleNamespace(**options or {}))
    return fight.board, thrower, *others


@pytest.mark.parametrize(
    ("under", "options", "lies"),
    [
        ([], {}, (10, None)),
        ([{"elevation": 0}, {"elevation": 4}], {}, (4, None)),
        ([{"elevation": 0}, {"elevation": 11}], {}, (11, None)),
        ([{"elevation": 0}, {"elevation": 11.5}], {}, (0, None)),
        ([{"elevation": 0, "scenery": True}], {}, (10, None)),
        ([{"elevation": 7, "level": "below"}], {}, (10, None)),
        ([{"elevation": 7, "level": "below"}], {"height": 7}, (7, "below")),
        ([{"elevation": 0}], {"height": 30}, (30, None)),
        ([{"elevation": 0}, {"elevation": 50, "level": "sky"}], {"target": "t1"}, (50, "sky")),
    ],
)
def test_g1_where_a_chosen_square_lies(under, options, lies):
    others = [token(f"t{n}", 6, n, **keys) for n, keys in enumerate(under)]
    board, *_ = aimed(token("a", elevation=10), *others, options=options)
    blast = board.circle(SQUARE, 3)
    assert (blast.elevation, *blast.levels) == lies
    landed = board.scatter((0, 0), SQUARE, 5, 3)
    assert (landed.elevation, landed.level) == lies


@pytest.mark.parametrize(
    ("shape", "x", "highest", "lowest"),
    [
        (lambda board, a: board.circle(SQUARE, 5), 5, 5, -6),
        (lambda board, a: board.circle(SQUARE, 5), 8, 4, -5),
        (lambda board, a: board.box(SQUARE, 4), 7, 2, -3),
        (lambda board, a: board.line(a, SQUARE, 1, 9), 5, 1.5, -1.5),
        (lambda board, a: board.cone(a, SQUARE, 9, 90), 5, 5.5, -5.5),
        (lambda board, a: board.cone(a, SQUARE, 9, 10), 1, 1.5, -1.5),
    ],
    ids=["sphere", "sphere, off center", "cube", "line", "cone", "thin cone"],
)
def test_g2_how_high_and_low_an_area_reaches(shape, x, highest, lowest):
    heights = (highest, lowest, highest + 0.1, lowest - 0.1)
    others = [token(f"t{n}", x, elevation=height) for n, height in enumerate(heights)]
    board, a, *others = aimed(token("a"), *others, options={"height": 0})
    assert board.inside(shape(board, a), others) == others[:2]


def test_g2_a_line_from_a_roof_comes_down_to_its_target_and_passes_over_those_nearer():
    board, a, *others = aimed(token("a", elevation=6), token("b", 8), token("c", 2))
    line = board.line(a, others[0], 1, None)
    assert board.inside(line, others) == others[:1]
    assert board.line(a, others[0], 1, 10).size == pytest.approx(8)


def test_g2_a_giant_is_tall_enough_to_be_caught_from_below():
    giant = token("b", 5, width=3, height=3, elevation=-4)
    board, _, b = aimed(token("a"), giant, options={"height": 0})
    assert board.inside(board.circle(SQUARE, 1), [b]) == [b]


def test_an_area_that_0_1_0_stored_reaches_every_height_and_level():
    area = Area.decode('1:{"shape":{"kind":"circle","origin":[5.5,0.5],"size":2.0},"live":true}')
    board, _, b = aimed(token("a"), token("b", 5, elevation=90, level="sky"))
    assert board.inside(area.shape, [b]) == [b]


def test_g7_areas_reach_and_creatures_cover_stay_on_their_level():
    board, a, b, c = aimed(token("a"), token("b", 1, **UPSTAIRS), token("c", 2))
    assert board.inside(board.circle(a.center, 9), [b, c]) == [c]
    assert not board.adjacent(a, b)
    assert (board.within(a, b, 9), board.within(a, c, 9)) == (False, True)
    assert board.between(a, c, [b]) == []


@pytest.mark.parametrize(("kind", "adjacent"), [("solid", False), ("window", True)])
def test_g7_a_solid_wall_parts_neighbors(kind, adjacent):
    board, a, b = aimed(token("a"), token("b", 1), walls=[(1, -9, 1, 9, kind)])
    assert board.adjacent(a, b) is board.within(a, b, 1) is adjacent


def test_g1_a_small_token_is_in_the_middle_of_its_square_only_on_a_grid():
    small = token("b", 3.5, 0.25, width=0.5, height=0.5)
    for kind, distance in (("square", 3), ("gridless", 3.25)):
        board, a, b = aimed(token("a"), small, grid={"kind": kind})
        assert board.distance(a, b) == distance


@pytest.mark.parametrize(
    "at", [(9, 1), (-3, -5.2), (4.4, -0.7), (-7, -9), (2, 2), (1.3, 6.4), (-2.5, 0.5)]
)
def test_g1_between_big_tokens_is_the_least_of_all_pairs_of_squares(at):
    board, a, b = aimed(token("a", width=5, height=4), token("b", *at, width=2.5, height=6))
    least = min(board.grid.squares(*pair) for pair in product(a.cells, b.cells))
    assert board.distance(a, b) == round(least, 6)


def grenade(*others, answers=None, **aim):
    sheet = {"hp": 50, "firearms": 12, "armor": 0}
    thrower = token("a", sheet=sheet, weapons=["grenade"], side="crew")
    snapshot = scene(thrower, *({"sheet": sheet} | other for other in others), grid={"distance": 2})
    options = {"weapon": "grenade"} | (aim or {"at": SQUARE})
    action = Action(id="x", do="shoot", by="a", options=options)
    rulings = Rulings(answers=answers or {}, calls={"attack:faces": [3], "hit": True})
    return resolve(snapshot, action, Settings(ruleset="cyberdark"), SeededDice(b"1"), rulings)


def hurt(outcome):
    return [effect.token for effect in outcome.effects if effect.kind == "resource"]


def test_g8_scenery_is_passed_over_and_a_token_with_no_numbers_can_be_left_out():
    victim, crate = {"id": "b", "x": 5, "y": 0}, {"id": "c", "x": 5, "y": 1, "sheet": {}}
    assert hurt(grenade(victim, crate | {"scenery": True})) == ["b"]
    question = grenade(victim, crate).questions[0]
    answers = {question.key: question.choices[0].value}
    assert hurt(grenade(victim, crate, answers=answers)) == ["b"]


def test_g8_leaving_out_the_one_who_acts_refuses_the_action():
    snapshot = scene(token("a", sheet={"hp": 9}, weapons=["pistol"]), token("b", 2))
    action = Action(id="x", do="shoot", by="a", options={"weapon": "pistol", "target": "b"})
    rulings = Rulings(answers={"sheet:a:firearms": "leave_out"})
    result = resolve(snapshot, action, Settings(ruleset="cyberdark"), SeededDice(b"1"), rulings)
    assert isinstance(result, Refusal)
    assert result.rule == "G8"


def test_g7_an_attack_into_another_level_is_a_concern():
    def concerns(**keys):
        outcome = grenade({"id": "b", "x": 5, "y": 0} | keys, target="b")
        assert hurt(outcome) == ["b"]
        return [concern.key for concern in outcome.concerns]

    assert concerns(**UPSTAIRS) == ["core.concern.levels"]
    assert concerns() == []


def test_g5_players_read_only_of_shielded_tokens_that_they_may_know_of():
    tokens = token("a"), token("b", 5), token("c", 5, 3, player=True), token("d", 6, 3)
    fight = fight_on(scene(*tokens, walls=[(3, -9, 3, 9), (3, 2, 20, 2)]))
    report_shielded(fight, fight.board.circle((0.5, 0.5), 9))
    told = [(line.rule, *line.about, line.gm_only) for line in fight.trace]
    assert told == [("G5", "b", True), ("G5", "c", False), ("G5", "d", False)]
