"""Seeds each action's dice."""

import secrets

from rules import Action, Dice, SeededDice


class DiceSource:
    """Takes each seed from the operating system. The demo and the tests override it."""

    def seed(self, action: Action) -> bytes:
        return secrets.token_bytes(16)

    def dice(self, seed: bytes) -> Dice:
        return SeededDice(seed)
