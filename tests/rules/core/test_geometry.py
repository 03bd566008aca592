import math

import pytest

from rules.core.geometry.sight import Sight
from rules.core.outcome.questions import NeedsAnswers
from tests.rules.toy import fight_on, scene, token

ROW = math.sqrt(3) / 2


def stage(*tokens, **keys):
    fight = fight_on(scene(*tokens, **keys))
    return fight.board, *fight.fighters.values()


@pytest.mark.parametrize(
    ("diagonals", "squares"),
    [
        ("equidistant", 4),
        ("exact", 5),
        ("approximate", 5.5),
        ("rectilinear", 7),
        ("alternating_1", 5),
        ("alternating_2", 6),
    ],
)
def test_g1_follows_the_diagonal_rule(diagonals, squares):
    board, a, b = stage(token("a"), token("b", 4, 3), grid={"diagonals": diagonals})
    assert board.distance(a, b) == squares


@pytest.mark.parametrize(
    ("kind", "x", "y", "squares"),
    [("hex_rows", 0, 2 * ROW, 2), ("hex_rows", 2.5, ROW, 3), ("hex_columns", ROW, 2.5, 3)],
)
def test_g1_counts_hexes(kind, x, y, squares):
    board, a, b = stage(token("a"), token("b", x, y), grid={"kind": kind})
    assert board.distance(a, b) == squares


def test_g1_ignores_the_diagonal_rule_without_a_grid():
    grid = {"kind": "gridless", "diagonals": "equidistant"}
    board, a, b = stage(token("a"), token("b", 0.3, 0.4), grid=grid)
    assert board.distance(a, b) == 0.5


def test_g1_runs_between_the_nearest_squares_with_height():
    board, a, b = stage(token("a", width=3, height=3), token("b", 6, 1, elevation=3))
    assert board.distance(a, b) == 5


@pytest.mark.parametrize(
    ("distance", "unit"),
    [(5, "ft"), (5, "Ft."), (5, "feet"), (5, "pés"), (1.5, "metry"), (1.5, " M"), (5 / 3, "yd")],
)
def test_g1_meets_a_limit_exactly_in_any_unit(distance, unit):
    board, a, b = stage(token("a"), token("b", 8), grid={"distance": distance, "unit": unit})
    assert board.distance(a, b) == 12


@pytest.mark.parametrize("unit", ["", "cubits"])
def test_an_unknown_unit_is_asked_for_until_the_gm_has_said(unit):
    board, a, b = stage(grid={"unit": unit})
    with pytest.raises(NeedsAnswers) as needed:
        board.distance(a, b)
    assert [question.kind for question in needed.value.questions] == ["unit"]
    board, a, b = stage(grid={"unit": unit, "unit_means": "yd"})
    assert board.distance(a, b) == 4.5


@pytest.mark.parametrize(("x", "y", "adjacent"), [(1, 1, True), (0, 1, True), (2, 0, False)])
def test_adjacent_includes_diagonals(x, y, adjacent):
    board, a, b = stage(token("a"), token("b", x, y))
    assert board.adjacent(a, b) is adjacent


@pytest.mark.parametrize(
    ("shape", "inside", "outside"),
    [
        (lambda board, a: board.circle(a.center, 5), (3, 4), (4, 4)),
        (lambda board, a: board.box(a.center, 4), (2, -2), (3, 0)),
        (lambda board, a: board.cone(a, (9.5, 0.5), 6, 90), (3, 3), (3, 4)),
        (lambda board, a: board.cone(a, (9.5, 0.5), 6, 90), (6, 0), (7, 0)),
        (lambda board, a: board.line(a, (4.5, 0.5), 1, None), (4, 0), (5, 0)),
        (lambda board, a: board.line(a, (4.5, 0.5), 1, 9), (9, 0), (-1, 0)),
        (lambda board, a: board.line(a, (4.5, 4.5), 1, None), (2, 2), (2, 3)),
    ],
)
def test_g2_the_edge_is_inside(shape, inside, outside):
    board, a, b, c = stage(token("a"), token("b", *inside), token("c", *outside))
    assert board.inside(shape(board, a), [b, c]) == [b]


def test_g2_one_square_of_a_large_token_is_enough():
    board, a, b = stage(token("a"), token("b", 2, -2, width=3, height=3))
    assert board.inside(board.circle(a.center, 2), [b]) == [b]


@pytest.mark.parametrize(
    ("kind", "sight"),
    [("solid", Sight(4, 4, 4, 0)), ("window", Sight(0, 4, 0, 0)), ("curtain", Sight(0, 0, 4, 4))],
)
def test_g3_kinds_of_wall(kind, sight):
    board, a, b = stage(walls=[(3, -9, 3, 9, kind)])
    assert board.sight(a, b) == sight


@pytest.mark.parametrize(
    ("wall", "blocked"),
    [((4.9, 0.5, 4.9, 3), 2), ((6, -9, 6, 9), 0), ((-9, 1, 9, 1), 0), ((1, 0.5, 1, 9), 0)],
    ids=["half", "behind", "beside", "the shooter leans out"],
)
def test_g4_counts_from_the_best_corner(wall, blocked):
    board, a, b = stage(walls=[wall])
    assert board.sight(a, b).blocked == blocked


@pytest.mark.parametrize(
    ("wall", "caught"),
    [((3, -9, 3, 9), False), ((3, 0.5, 3, 9), True), ((3, -9, 3, 9, "window"), True)],
)
def test_g5_only_four_solid_lines_shield(wall, caught):
    board, a, b = stage(walls=[wall])
    assert (b in board.inside(board.circle(a.center, 9), [b])) is caught


@pytest.mark.parametrize(
    ("face", "landing"),
    [(1, (2.5, 0.5)), (2, (2.5, -2.5)), (3, (5.5, -2.5)), (5, (8.5, 0.5)), (8, (2.5, 3.5))],
)
def test_g6_one_points_back_and_the_rest_go_clockwise(face, landing):
    board, a, b = stage()
    assert board.scatter(a, b.center, face, 3) == landing


@pytest.mark.parametrize(("kind", "x"), [("solid", 6.5), ("window", 8.5)])
def test_g6_a_solid_wall_stops_it(kind, x):
    board, a, b = stage(walls=[(7, -9, 7, 9, kind)])
    assert board.scatter(a, b.center, 5, 3) == (x, 0.5)


@pytest.mark.parametrize(("at", "between"), [((2, 2), True), ((2, 1), False), ((5, 5), False)])
def test_a_creature_between(at, between):
    board, a, b, c = stage(token("a"), token("b", 4, 4), token("c", *at))
    assert board.between(a, b, [a, b, c]) == [c] * between


def test_a_walk_passes_every_square_and_mirrors():
    board, *_ = stage()
    assert board.walk([(0, 0), (2, 1), (2, 3)]) == [(0, 0), (1, 1), (2, 1), (2, 2), (2, 3)]
    assert board.walk([(0, 0), (2, -1)]) == [(0, 0), (1, -1), (2, -1)]


@pytest.mark.parametrize(("x", "distance"), [(9, 4), (4, 5)], ids=["empty", "someone below"])
def test_g1_a_square_lies_at_the_throwers_height_unless_someone_stands_there(x, distance):
    board, a, _ = stage(token("a", elevation=3), token("b", x))
    board.aiming(a)
    assert board.distance(a, (4.5, 0.5)) == distance
