"""Rates how hard a fight is for the players' side. The bands are our own, and no book's."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Literal, get_args

from rules.core.scene.snapshot import Token

Difficulty = Literal["easy", "hard", "deadly", "hopeless"]
#: The easiest first.
BANDS: tuple[Difficulty, ...] = get_args(Difficulty)

#: Of a normal distribution, for 95%.
_Z = 1.96


def party_of(tokens: Sequence[Token]) -> str:
    """Picks the side with the most players' characters, or else the first that is not `foes`."""
    players = Counter(token.side for token in tokens if token.player)
    return max((token.side for token in tokens), key=lambda side: (players[side], side != "foes"))


def difficulty_of(loses: float, any_down: float) -> Difficulty:
    """Names the band of a fight, from the shares in which a side loses and has somebody drop."""
    if loses < 0.05 and any_down < 0.25:
        return "easy"
    return "hard" if loses < 0.15 else "deadly" if loses < 0.5 else "hopeless"


def interval(share: float, fights: int) -> tuple[float, float]:
    """Gives Wilson's interval around a share, which has a width even at 0% and 100%."""
    pull = _Z**2 / fights
    middle = (share + pull / 2) / (1 + pull)
    half = _Z * math.sqrt((share * (1 - share) + pull / 4) / fights) / (1 + pull)
    return middle - half, middle + half
