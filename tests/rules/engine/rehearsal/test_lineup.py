"""Whose fight it is, when it is over, and how the party fights with no care."""

import pytest

from tests.rules.engine.rehearsal.scenes import figures, rehearsal

GUNMAN = {"hp": 4, "firearms": 6, "weapons": ["pistol"]}


def scene(*sides, **changes):
    tokens = {side: GUNMAN | {"side": side, "at": [3 * n, 0]} for n, side in enumerate(sides)}
    return rehearsal("cyberdark", {s: token | changes.get(s, {}) for s, token in tokens.items()})


def test_the_party_has_the_players_characters_or_else_is_not_the_foes():
    assert scene("a", "b", b={"player": True}).lineup.party == "b"
    assert scene("foes", "a", "b").lineup.party == "a"


@pytest.mark.parametrize("gone", [{"hp": 0}, {"weapons": []}])
def test_it_is_over_without_the_party_though_two_other_sides_are_left(gone):
    found = figures(scene("a", "b", "c", a=gone), 0)
    assert (found.verdict, found.difficulty, found.wins, found.loses) == ("over", None, {}, {})
    assert not scene("a", "b", "c", c=gone).lineup.over


def test_only_the_party_gives_up_its_care_and_one_that_stands_goes_on_standing():
    def tactics(**changes):
        opening = scene("a", "b", **changes).fight(0, careless=True).opening
        return [token.tactics for token in opening.tokens]

    assert tactics() == ["odds", None]
    assert tactics(a={"tactics": "stand"}) == ["stand", None]
