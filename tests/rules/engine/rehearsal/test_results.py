"""Counts of fights, turned into the shares that are shown."""

from collections import Counter

import pytest

from rules import Token
from rules.engine.rehearsal.results import Totals

SIDES = [Token(id=side, side=side, x=0, y=0, sheet={}, player=side == "a") for side in "ab"]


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
        lengths=Counter(dict(enumerate(counts, 1))),
    )
    rounded = totals.figures(SIDES, {}).rounded
    assert (*rounded.wins.values(), rounded.draws) == rounded.lengths == shown


@pytest.mark.parametrize(
    ("a", "b", "draws", "verdict"),
    [
        (19, 0, 0, "early"),
        (49, 0, 51, "stalemate"),
        (60, 40, 0, "even"),
        (39, 61, 0, "leaning"),
        (84, 16, 0, "leaning"),
        (85, 15, 100, "one_sided"),
        (20, 0, 0, "one_sided"),
    ],
)
def test_the_verdict_follows_the_lead_among_fights_that_were_won(a, b, draws, verdict):
    totals = Totals(totals=Counter(fights=a + b + draws, draws=draws), wins=+Counter(a=a, b=b))
    assert totals.figures(SIDES, {}).verdict == verdict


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
    wins = Counter(a=100 - lost, b=lost)
    totals = Totals(totals=Counter(fights=100), wins=wins, any_down=Counter(a=dropped, b=100))
    assert totals.figures(SIDES, {}).difficulty == difficulty
