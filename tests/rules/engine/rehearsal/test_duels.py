"""Duels whose answer has a closed form. Each seeded figure is within four standard errors of it."""

import math

import pytest

from tests.rules.engine.rehearsal.scenes import figures, rehearsal

FIGHTS = 200
#: One hit drops, and neither runs dry.
MUSKET = {"musket": {"kind": "firearm", "damage": "2d6", "increment": 30, "capacity": 999}}
#: It never jams, and any hit takes the one hit point but for once in a million.
SABER = {"saber": {"kind": "melee", "damage": "20d6"}}
A_FIRST = {"order": ["a", "b"]}


def near(share):
    return pytest.approx(share, abs=4 * math.sqrt(share * (1 - share) / FIGHTS))


def duel(ruleset, a, b, top, **chosen):
    both = {"hp": 1, "weapons": list(top["weapons"])}
    tokens = {"a": both | {"side": "crew"} | a, "b": both | {"at": [1, 0]} | b}
    return figures(rehearsal(ruleset, tokens, top, tactics="stand", **chosen), FIGHTS)


def first_wins(own, other):
    """The chance that whoever goes first wins, from each one's chance in a turn."""
    return own / (1 - (1 - own) * (1 - other))


def test_muskets_in_the_trackers_order():
    a, b = 8 / 20, 4 / 20  # Against AC 13 and AC 17.
    found = duel("faralchar", {"ac": 17}, {"ac": 13}, {"weapons": MUSKET, "clock": A_FIRST})
    assert found.wins["crew"] == near(first_wins(a, b))
    assert found.tokens["b"].down == found.wins["crew"]
    assert found.rounds == pytest.approx(1 / (1 - (1 - a) * (1 - b)), abs=0.35)
    spent = sum(token.ammunition for token in found.tokens.values())
    assert found.attacks == round(spent * FIGHTS)


def test_sabers_in_a_shuffled_order_with_two_attacks_a_round():
    def turn(skill):  # The second attack takes a penalty die.
        return 1 - (1 - skill / 12) * (1 - (skill / 12) ** 2)

    a, b = turn(6), turn(3)
    found = duel("cyberdark", {"melee": 6}, {"melee": 3}, {"weapons": SABER})
    assert found.wins["crew"] == near((first_wins(a, b) + 1 - first_wins(b, a)) / 2)


def test_a_draw_after_the_stated_rounds():
    found = duel("faralchar", {"ac": 17}, {"ac": 17}, {"weapons": MUSKET}, rounds=2)
    assert found.draws == near(0.8**4)
    assert found.draws + sum(found.wins.values()) == pytest.approx(1)
    assert len(found.lengths) == 2
    assert found.margins["crew"] == pytest.approx(0.064, abs=0.007)
