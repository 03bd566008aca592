"""Named dice. A face depends only on the seed, the roll's label and its place in the roll."""

import re
import struct
from dataclasses import dataclass
from hashlib import shake_128
from typing import Annotated, Protocol

from pydantic import AfterValidator, Field

from rules.core.errors import Interruption, RulesError
from rules.core.text import Text, dice, text

MAX_DICE = 500
MAX_SIDES = 1000
_NOTATION = re.compile(r"([0-9]{0,6})[dk]([0-9]{1,6})(?:([+-])([0-9]{1,4}))?")


class Dice(Protocol):
    def faces(self, label: str, sides: int, count: int) -> list[int]:
        """Rolls dice. The same label gives the same faces, and a bigger pool keeps its first."""
        ...


@dataclass(frozen=True)
class SeededDice:
    seed: bytes

    def faces(self, label: str, sides: int, count: int) -> list[int]:
        stream = shake_128(b"%d:%b:%d:%b" % (len(self.seed), self.seed, sides, label.encode()))
        # 64 bits a die leave the remainder's bias below one part in 10**16.
        return [n % sides + 1 for n in struct.unpack(f">{count}Q", stream.digest(8 * count))]


def check_size(count: int, sides: int) -> None:
    if count > MAX_DICE:
        raise RulesError(text("core.error.too_many_dice", count=count, limit=MAX_DICE))
    if not 2 <= sides <= MAX_SIDES:
        raise RulesError(text("core.error.sides", sides=sides, limit=MAX_SIDES))


@dataclass(frozen=True)
class Pool:
    """Dice of one size and a flat bonus, such as 2d6+1."""

    count: int
    sides: int
    bonus: int = 0

    @classmethod
    def parse(cls, notation: str) -> "Pool":
        """Reads `2d6`, `4K6`, `d8` and `2d6 + 1`."""
        tidy = re.sub(r" ?([dk+-]) ?", r"\1", " ".join(notation[:100].lower().split()))
        match = _NOTATION.fullmatch(tidy)
        if not match or int(match[1] or 1) == 0:
            raise RulesError(text("core.error.notation", notation=notation[:40]))
        pool = cls(int(match[1] or 1), int(match[2]), int(match[3] + match[4]) if match[3] else 0)
        check_size(pool.count, pool.sides)
        return pool

    def times(self, factor: int) -> "Pool":
        return Pool(self.count * factor, self.sides, self.bonus * factor)

    @property
    def text(self) -> Text:
        plain = dice(self.count, self.sides)
        return text("core.dice_plus", dice=plain, bonus=self.bonus) if self.bonus else plain

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")


#: Dice as a field of a model, such as a weapon's `damage`. `Pool.parse` reads it.
Notation = Annotated[str, Field(max_length=100), AfterValidator(lambda dice: str(Pool.parse(dice)))]


class NeedsDice(Interruption):
    """Raised by `NoDice`."""


class NoDice:
    """Stops a preview when it comes to a roll."""

    def faces(self, label: str, sides: int, count: int) -> list[int]:
        raise NeedsDice(label)
