"""Dice whose faces a scenario lists, by die size, in the order that the rules roll them."""

import re
from collections import deque
from collections.abc import Mapping, Sequence

from rules import Dice, Refusal, RulesError
from rules.core.text import text


def _sides(die: str, faces: Sequence[int]) -> int:
    if not re.fullmatch(r"[dk][0-9]{1,4}", die.lower()):
        raise RulesError(text("scenario.error.die", name=die[:40]))
    sides = int(die[1:])
    if any(not 1 <= face <= sides for face in faces):
        raise RulesError(text("scenario.error.face", sides=sides))
    return sides


class ScriptedDice:
    """Deals the listed faces out. A roll keeps its own when a step is resolved again."""

    def __init__(self, script: Mapping[str, Sequence[int]]) -> None:
        self._left: dict[int, deque[int]] = {}
        self.dealt: dict[tuple[str, int], list[int]] = {}
        for die, faces in script.items():
            self._left.setdefault(_sides(die, faces), deque()).extend(faces)

    def faces(self, label: str, sides: int, count: int) -> list[int]:
        dealt, left = self.dealt.setdefault((label, sides), []), self._left.get(sides, deque())
        if (short := count - len(dealt) - len(left)) > 0:
            raise RulesError(text("scenario.error.too_few", sides=sides, count=short, roll=label))
        dealt += [left.popleft() for _ in range(count - len(dealt))]
        return dealt[:count]

    def check_used_up(self, refusal: Refusal | None) -> None:
        """Raises if a face was never rolled. The step's `refusal` may be the reason."""
        for sides, left in self._left.items():
            if left:
                cause = text("scenario.error.left_over", sides=sides, count=len(left))
                if refusal:
                    cause = text("scenario.error.as_refused", cause=cause, refusal=refusal.text)
                raise RulesError(cause)


class ListedDice:
    """Gives the faces listed for a label and a die size, and takes any more from `others`."""

    def __init__(self, listed: Mapping[tuple[str, int], Sequence[int]], others: Dice) -> None:
        self._listed, self._others = listed, others

    @classmethod
    def of(cls, rolls: Mapping[str, Mapping[str, Sequence[int]]], others: Dice) -> "ListedDice":
        """Reads a step's `rolls`."""
        every = ((die, label, faces) for die in rolls for label, faces in rolls[die].items())
        return cls({(label, _sides(die, faces)): faces for die, label, faces in every}, others)

    def faces(self, label: str, sides: int, count: int) -> list[int]:
        listed = self._listed.get((label, sides), ())[:count]
        return [*listed, *self._others.faces(label, sides, count)[len(listed) :]]


class WatchedDice:
    """Writes down what other dice show, as a step's `dice` (`script`) and its `rolls`."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.script: dict[str, list[int]] = {}
        self.rolls: dict[str, dict[str, list[int]]] = {}

    def faces(self, label: str, sides: int, count: int) -> list[int]:
        faces = self._dice.faces(label, sides, count)
        self.script.setdefault(f"d{sides}", []).extend(faces)
        by_label = self.rolls.setdefault(f"d{sides}", {})
        by_label[label] = max(by_label.get(label, []), faces, key=len)
        return faces
