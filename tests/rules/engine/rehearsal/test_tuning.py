"""The search for a count, on fights whose figures are given."""

from collections import Counter

import pytest

from rules import Token
from rules.engine.rehearsal import Lineup, Search, Totals

SIDES = tuple(Token(id=side, side=side, x=0, y=0, sheet={}) for side in "ab")
#: By count: the shares in which the party loses, and has somebody drop. More lose every fight.
GRADUAL = {1: (0, 0), 2: (0, 0.05), 3: (0, 0.1), 4: (0.05, 0.6), 5: (0.3, 0.9), 6: (0.7, 1)}


def figures(curve, count, fights):
    lost, dropped = (round(share * fights) for share in curve.get(count, (1, 1)))
    totals = Totals(Counter(fights=fights), losses=Counter(a=lost), any_down=Counter(a=dropped))
    return totals.figures(Lineup(SIDES, {}, "a", over=not count))


def tuned(curve, present, band="hard", most=40):
    """Gives the advice, and the fights that each other count got."""
    search, tried = Search(band, most, 500), {present: figures(curve, present, 500)}
    while trial := search.next_trial(tried):
        tried[trial[0]] = figures(curve, *trial)
    advice = search.advice(tried)
    return (advice.count, advice.fit), {n: f.fights for n, f in tried.items() if n != present}


@pytest.mark.parametrize("present", [1, 4, 9, 40])
@pytest.mark.parametrize(
    ("band", "counts"), [("easy", (1, 2, 3)), ("hard", (4,)), ("deadly", (5,))]
)
def test_it_finds_the_band_from_either_side(present, band, counts):
    (count, fit), _ = tuned(GRADUAL, present, band)
    assert (count in counts, fit) == (True, "inside")


def test_the_hardest_band_gets_the_fewest_that_reach_it():
    assert tuned(GRADUAL, 1, "hopeless")[0] == (6, "inside")
    assert tuned(GRADUAL, 9, "hopeless") == ((9, "inside"), {})


def test_fights_go_only_where_the_answer_is_in_doubt():
    assert tuned(GRADUAL, 4) == ((4, "inside"), {})
    assert tuned(GRADUAL, 40)[1] == {20: 20, 10: 20, 5: 20, 2: 20, 4: 80}


def test_with_no_count_in_the_band_it_advises_the_most_that_are_easier():
    advice, fights = tuned(GRADUAL | {4: (0.2, 0.8)}, 6)
    assert (advice, fights[3], fights[4]) == ((3, "easier"), 80, 320)
    assert tuned(GRADUAL, 1, most=2)[0] == (2, "easier")


def test_it_says_when_even_one_is_too_many():
    assert tuned({}, 3)[0] == (1, "harder")


def test_a_count_at_the_edge_of_the_band_gives_way_to_one_well_inside():
    edge = GRADUAL | {5: (0.14, 0.9)}
    assert tuned(edge, 5)[0] == (4, "inside")
    assert tuned(edge | {4: (0, 0.1)}, 5)[0] == (5, "borderline")


def test_a_fight_that_is_over_or_a_kind_that_is_left_out_is_not_tuned():
    assert tuned(GRADUAL, 0) == ((0, "none"), {})
    assert tuned(GRADUAL, 2, most=0) == ((2, "none"), {})


@pytest.mark.parametrize(("fights", "early"), [(19, True), (20, False)])
def test_it_gives_no_advice_from_too_few_fights(fights, early):
    search, tried = Search("hard", 40, fights), {9: figures(GRADUAL, 9, fights)}
    assert (search.next_trial(tried) is None, search.advice(tried).fit == "early") == (early, early)
