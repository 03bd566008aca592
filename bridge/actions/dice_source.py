"""Where dice come from."""

import secrets

from rules import Action, Dice, SeededDice


class DiceSource:
    """A seed from the operating system for each action. The demo and tests put in their own."""

    def seed(self, action: Action) -> bytes:
        return secrets.token_bytes(16)

    def dice(self, seed: bytes) -> Dice:
        return SeededDice(seed)
