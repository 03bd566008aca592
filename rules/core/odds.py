"""Exact odds of an attack that has not been rolled."""

from collections.abc import Mapping
from fractions import Fraction

from pydantic import Field

from rules.core.model import Model


class Odds(Model):
    """The odds against the main target or an area's first victim. Null if secret or moot."""

    hit: float | None
    jam: float
    drop: float | None
    damage: tuple[tuple[int, float], ...] | None = Field(description="Amounts and their chances.")
    mean: float | None
    rounds: int = Field(description="Bullets spent.")
    check: float | None = Field(
        description="The chance that the shooter's roll passes, if the target has no say in it."
    )
    healing: tuple[tuple[int, float], ...] | None = Field(
        default=None, description="Of a cure: the hit points regained, and their chances."
    )

    def breaking(self, hp: int) -> "Odds":
        """Gives the same odds against a wall with `hp` left, which drops when it breaks."""
        return self.but(drop=min(sum(p for amount, p in self.damage or () if amount >= hp), 1.0))

    @classmethod
    def of(
        cls,
        *,
        hit: Fraction,
        damage: Mapping[int, Fraction],
        drop: Fraction,
        jam: Fraction = Fraction(0),
        rounds: int = 0,
        check: Fraction | None = None,
    ) -> "Odds":
        """Makes odds from exact chances. `damage` includes 0, so its chances add up to 1."""
        return cls(
            hit=float(hit),
            jam=float(jam),
            drop=float(drop),
            damage=tuple((n, float(chance)) for n, chance in sorted(damage.items()) if chance),
            mean=float(sum(amount * chance for amount, chance in damage.items())),
            rounds=rounds,
            check=None if check is None else float(check),
        )

    @classmethod
    def against_nobody(cls, check: Fraction | None, jam: float = 0, rounds: int = 0) -> "Odds":
        """Makes the odds of an attack on an area that holds no victim."""
        passes = None if check is None else float(check)
        return cls(
            hit=None, jam=jam, drop=None, damage=None, mean=None, rounds=rounds, check=passes
        )

    @classmethod
    def of_healing(cls, regained: Mapping[int, Fraction]) -> "Odds":
        healing = tuple((n, float(chance)) for n, chance in sorted(regained.items()))
        return cls.against_nobody(None).but(healing=healing)
