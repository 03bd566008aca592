"""G3 to G5: what each kind of wall does, and rooms with slanted and off-grid walls."""

import math
import pickle
import random
import weakref
from itertools import pairwise

import pytest
import shapely

from rules.core.errors import RulesError
from rules.core.geometry.sight import CLEAR, Sight
from rules.core.geometry.walls import Walls
from tests.rules.toy import fight_on, scene, token

SOLID, WINDOW = Sight(4, 4, 4, 0), Sight(0, 4, 0, 0)


def across(x, kind="solid", **traits):
    return (x, -20, x, 20, kind, traits)


def sights(*walls, a=None, b=None):
    """From `a` at (0, 0) to `b` at (5, 0), and back."""
    fight = fight_on(scene(token("a", **a or {}), token("b", 5, **b or {}), walls=walls))
    one, other = fight.fighters.values()
    return fight.board.sight(one, other), fight.board.sight(other, one)


@pytest.mark.parametrize(
    ("walls", "there", "back"),
    [
        ([across(0.9)], SOLID, SOLID),
        ([across(5.1)], SOLID, SOLID),
        ([across(0.4), across(5.6)], CLEAR, CLEAR),
        ([(-1, 0.1, 9, 0.1), (-1, 0.9, 9, 0.9)], CLEAR, CLEAR),
        ([across(3, "terrain")], CLEAR, CLEAR),
        ([across(3, "terrain"), across(3, "terrain", top=99)], CLEAR, CLEAR),
        ([(4, -9, 3, 0.02, "terrain"), (3, 0.02, 4, 9, "terrain")], CLEAR, CLEAR),
        ([across(2, "terrain"), across(3, "terrain")], SOLID, SOLID),
        ([across(3, open_side="right")], CLEAR, SOLID),
        ([across(3, open_side="left")], SOLID, CLEAR),
        ([across(3, bottom=1, top=2)], CLEAR, CLEAR),
        ([across(1, top=0.6)], CLEAR, WINDOW),
        ([across(3, top=0.7), across(3, bottom=0.7)], SOLID, SOLID),
        ([across(3, top=0.7), across(3, bottom=0.8)], WINDOW, WINDOW),
        ([across(3, "window", bottom=2)], CLEAR, CLEAR),
        ([(3, -20, 3, 0.97), (3, 1, 3, 20)], SOLID, SOLID),
        ([(3, -20, 3, 0.96), (-9, 1, 9, 1)], SOLID, SOLID),
        ([across(3, levels=["roof"])], CLEAR, CLEAR),
        ([(3, 0.5, 3, 0.5)], CLEAR, CLEAR),
        ([across(3, bottom=5, top=2)], SOLID, SOLID),
        ([across(3, bottom=math.nan, top="tall")], SOLID, SOLID),
    ],
    ids=[
        "through the shooter's square",
        "through the target's square",
        "behind both centers",
        "a narrow corridor",
        "one terrain wall",
        "one terrain wall drawn twice",
        "the point where two terrain walls meet",
        "two terrain walls",
        "one-way",
        "one-way, turned round",
        "overhead",
        "low",
        "one on top of another",
        "a slit",
        "a window overhead",
        "a hairline gap",
        "an end that stops short of another wall",
        "on another level",
        "no length",
        "a top under its bottom",
        "heights that are no numbers",
    ],
)
def test_g3_what_a_wall_does_from_each_side(walls, there, back):
    assert sights(*walls) == (there, back)


def test_g3_a_gap_of_a_twentieth_of_a_square_is_a_gap():
    assert sights((3, -20, 3, 0.94), (3, 1, 3, 20))[0].blocked < 4


def test_g3_a_tall_shooter_sees_over_a_wall_that_hides_a_short_one():
    wall = across(3, top=1.2)
    assert sights(wall)[0] == SOLID
    assert sights(wall, a={"width": 3, "height": 3})[0] == CLEAR


def test_g7_a_shot_between_levels_meets_the_walls_of_both():
    levels = {"a": {"level": "yard"}, "b": {"level": "roof"}}
    assert sights(across(3, levels=["yard"]), **levels)[0] == SOLID
    assert sights(across(3, levels=["roof"]), **levels)[0] == SOLID
    assert sights(across(3, levels=["cellar"]), **levels)[0] == CLEAR


def test_g4_a_center_on_a_wall_is_on_one_side_of_it():
    fight = fight_on(scene(token("a", -3), token("b"), token("c", 3), walls=[(-9, -9, 9, 9)]))
    a, b, c = fight.fighters.values()
    assert sorted(fight.board.sight(who, b).blocked for who in (a, c)) == [0, 4]


def test_g4_the_mark_covers_its_bearer_and_leaves_total_cover_total():
    marked = {"statuses": ["in_cover"]}
    assert sights(b=marked) == (Sight(0, 2, 0, 0), CLEAR)
    assert sights(across(3), b=marked)[0] == SOLID


def room(chance):
    """The outline of a room with slanted walls, and those walls, whose ends miss each other."""
    count = chance.randint(4, 9)
    turns = ((step + chance.uniform(-0.3, 0.3)) * math.tau / count for step in range(count))
    reaches = ((turn, chance.uniform(2, 6)) for turn in turns)
    corners = [(reach * math.cos(turn), reach * math.sin(turn)) for turn, reach in reaches]

    def slipped(point):
        return tuple(axis + chance.uniform(-0.015, 0.015) for axis in point)

    walls = [(*slipped(a), *slipped(b)) for a, b in pairwise([*corners, corners[0]])]
    return shapely.Polygon(corners), walls


@pytest.mark.parametrize("seed", range(12))
def test_nothing_reaches_a_sealed_room(seed):
    chance = random.Random(seed)
    outline, walls = room(chance)
    tokens = [
        token(f"t{n}", chance.randint(-6, 5), chance.randint(-6, 5), width=size, height=size)
        for n, size in enumerate(chance.choices([0.5, 1, 1, 1, 2], k=45))
    ]
    fight = fight_on(scene(*tokens, walls=walls))
    board, sides = fight.board, {True: [], False: []}
    for who in fight.fighters.values():
        if outline.boundary.distance(center := shapely.Point(who.center)) > 0.05:
            sides[outline.contains(center)].append(who)
    assert all(sides.values())
    for inner, ours in sides.items():
        for who in ours[:6]:
            theirs = sides[not inner][:12]
            assert {board.sight(who, other).blocked for other in theirs} == {4}
            assert not any(board.within(who, other, 99) for other in theirs)
            assert board.inside(board.circle(who.center, 99), theirs) == []
            for face in range(1, 9):
                landed = shapely.Point(board.scatter((9, 9), who.center, face, 9))
                assert outline.boundary.distance(landed) < 0.05 or outline.contains(landed) is inner


@pytest.mark.parametrize("seed", range(12))
def test_a_clear_lane_gives_no_cover(seed):
    """Two walls run past both tokens at any slant, and may cut through their squares."""
    chance = random.Random(seed)
    for _ in range(20):
        x, y = chance.choice([-7, -3, -1, 2, 5]), chance.randint(-7, 7)
        nx, ny = -y / math.hypot(x, y), x / math.hypot(x, y)
        walls = []
        for side in (-1, 1):
            near, far = (side * chance.uniform(0.1, 0.9) for _ in range(2))
            ends = (-2, near), (3, far)
            walls.append(
                [n for t, off in ends for n in (0.5 + t * x + off * nx, 0.5 + t * y + off * ny)]
            )
        fight = fight_on(scene(token("a"), token("b", x, y), walls=walls))
        a, b = fight.fighters.values()
        assert fight.board.sight(a, b) == fight.board.sight(b, a) == CLEAR


def test_identical_walls_count_once():
    assert sights(*[(3, -9, 3, 9)] * 30_000) == (SOLID, SOLID)


def test_too_many_walls_in_the_way_are_refused_by_name_each_time():
    heap = scene(walls=[(3 + n / 1e5, -9, 3, 9, "window") for n in range(2000)])
    for _ in range(2):
        fight = fight_on(heap)
        with pytest.raises(RulesError) as refused:
            fight.board.sight(*fight.fighters.values())
        assert refused.value.text.key == "core.error.crowded"


def test_sight_is_worked_out_once_for_the_same_walls_and_squares():
    snapshot = scene(walls=[across(3)])
    fights = [fight_on(snapshot) for _ in range(2)]
    first, second = (fight.board.view(*fight.fighters.values()) for fight in fights)
    assert first.sight == SOLID
    assert second is first
    assert pickle.loads(pickle.dumps(snapshot.walls)) == snapshot.walls


def test_walls_that_are_let_go_are_freed_without_a_collection():
    lines = scene(walls=[across(3)]).walls.lines
    fight = fight_on(scene())
    bodies = map(fight.board._body, fight.fighters.values())
    assert lines.view(*bodies, frozenset(), "shot").sight == SOLID
    index = weakref.ref(lines.index)
    del lines
    assert index() is None


def test_segments_as_0_1_0_stored_them_read_and_write_unchanged():
    stored = '{"digest":"d","segments":[[0.0,0.0,1.0,0.0,"window"]]}'
    walls = Walls.model_validate_json(stored)
    assert walls.model_dump_json() == stored


def test_a_copy_with_other_segments_has_their_geometry():
    walled = scene(walls=[across(3)])
    assert walled.walls.lines
    moved = walled.walls.model_copy(update={"segments": ((9, -9, 9, 9, "solid"),)})
    copy = walled.model_copy(update={"walls": moved})
    for snapshot, sight in ((walled, SOLID), (copy, CLEAR)):
        fight = fight_on(snapshot)
        assert fight.board.sight(*fight.fighters.values()) == sight
