"""Counts of fights, turned into the shares that are shown."""

from collections import Counter

import pytest

from rules import Token
from rules.engine.rehearsal.results import Lineup, Totals

SIDES = tuple(Token(id=side, side=side, x=0, y=0, sheet={}) for side in "ab")
LINEUP = Lineup(SIDES, {}, party="a", over=False)


@pytest.mark.parametrize(
    ("counts", "shown"),
    [
        ((101, 99, 0), (0.51, 0.49, 0)),
        ((1, 1, 1), (0.34, 0.33, 0.33)),
        ((499, 1, 0), (0.999, 0.001, 0)),
        ((5, 0, 0), (1, 0, 0)),
        ((0, 0, 0), (0, 0, 0)),
    ],
)
def test_rounded_shares_add_up_to_a_hundred_percent(counts, shown):
    a, b, draws = counts
    totals = Totals(
        totals=Counter(fights=sum(counts), draws=draws),
        wins=Counter(a=a, b=b),
        losses=Counter(a=b, b=a),
        lengths=Counter(dict(enumerate(counts, 1))),
    )
    rounded = totals.figures(LINEUP).rounded
    assert (*rounded.wins.values(), rounded.draws) == rounded.lengths == shown
    assert rounded.loses == rounded.wins["b"]


@pytest.mark.parametrize(
    ("a", "b", "draws", "verdict"),
    [
        (19, 0, 0, "early"),
        (20, 0, 0, "easy"),
        (49, 0, 51, "stalemate"),
        (50, 0, 50, "easy"),
        (40, 20, 40, "deadly"),
    ],
)
def test_the_verdict_is_the_difficulty_once_enough_fights_have_ended(a, b, draws, verdict):
    totals = Totals(Counter(fights=a + b + draws, draws=draws), Counter(a=a, b=b), Counter(a=b))
    assert totals.figures(LINEUP).verdict == verdict


def test_a_draw_that_leaves_nobody_up_is_a_loss():
    totals = Totals(Counter(fights=20, draws=20), losses=Counter(a=20, b=20))
    assert totals.figures(LINEUP).verdict == "hopeless"


@pytest.mark.parametrize(
    ("lost", "dropped", "difficulty"),
    [
        (4, 24, "easy"),
        (4, 25, "hard"),
        (5, 5, "hard"),
        (14, 99, "hard"),
        (15, 15, "deadly"),
        (49, 99, "deadly"),
        (50, 50, "hopeless"),
    ],
)
def test_the_difficulty_is_for_the_players_side(lost, dropped, difficulty):
    losses, any_down = Counter(a=lost, b=100 - lost), Counter(a=dropped, b=100)
    totals = Totals(Counter(fights=100), losses=losses, any_down=any_down)
    assert totals.figures(LINEUP).difficulty == difficulty
