from collections import Counter

import pytest

from rules import RulesError, SeededDice
from rules.core.dice import Pool
from rules.core.text import literal
from tests.rules.toy import fight_on, scene

DICE = SeededDice(b"seed")


def test_a_seed_gives_the_same_faces_in_every_release():
    assert DICE.faces("attack", 20, 6) == [5, 2, 10, 14, 11, 15]


def test_a_bigger_pool_keeps_its_first_faces():
    assert DICE.faces("damage", 6, 11)[:4] == DICE.faces("damage", 6, 4)


def test_another_label_or_seed_gives_other_faces():
    faces = DICE.faces("a", 20, 12)
    assert faces != DICE.faces("b", 20, 12)
    assert faces != SeededDice(b"other").faces("a", 20, 12)


def test_faces_are_even():
    counts = Counter(face for n in range(120) for face in DICE.faces(str(n), 12, 100))
    assert sorted(counts) == list(range(1, 13))
    assert all(900 < count < 1100 for count in counts.values())


@pytest.mark.parametrize(
    ("notation", "pool"),
    [("2d6", "2d6"), ("4K6", "4d6"), ("d8", "1d8"), (" 2 d 6 + 1", "2d6+1"), ("1d4-1", "1d4-1")],
)
def test_notation(notation, pool):
    assert str(Pool.parse(notation)) == pool


@pytest.mark.parametrize(
    ("notation", "cause"),
    [
        *((bad, "notation") for bad in ["", "6", "0d6", "2d", "nan", "1 2d6", "9" * 99 + "d6"]),
        ("501d6", "too_many_dice"),
        ("2d1", "sides"),
        ("2d1001", "sides"),
    ],
)
def test_bad_notation_names_its_cause(notation, cause):
    with pytest.raises(RulesError) as caught:
        Pool.parse(notation)
    assert caught.value.text.key == f"core.error.{cause}"


@pytest.mark.parametrize(
    ("how", "counted", "total"),
    [
        ({"bonus": 1}, (True, True, True), 13),
        ({"keep": "lowest"}, (False, True, False), 2),
        ({"keep": "highest"}, (False, False, True), 6),
        ({"count_from": 4}, (True, False, True), 2),
    ],
)
def test_a_roll_marks_the_dice_that_count(how, counted, total):
    roll = fight_on(scene(), **{"r:faces": [4, 2, 6]}).roll("r", "P", literal("r"), 3, 6, **how)
    assert (roll.counted, roll.total) == (counted, total)


def test_typed_dice_replace_only_the_first_faces():
    roll = fight_on(scene(), **{"r:faces": [6]}).roll("r", "P", literal("r"), 3, 6)
    assert roll.faces == (6, 3, 3)


def test_a_typed_face_must_be_on_the_die():
    with pytest.raises(RulesError):
        fight_on(scene(), **{"r:faces": [7]}).roll("r", "P", literal("r"), 1, 6)
