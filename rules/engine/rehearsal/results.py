"""Counts what happened in rehearsed fights, and turns the counts into shares and averages."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pydantic import Field

from rules.core import conditions
from rules.core.model import Model
from rules.core.scene.snapshot import Token
from rules.engine.rehearsal.difficulty import Difficulty, difficulty_of, interval
from rules.engine.rehearsal.idle import Idleness
from rules.engine.rehearsal.rehearsed_fight import RehearsedFight

#: With fewer fights than this, the figures are shown but not summed up.
_ENOUGH_FIGHTS = 20

#: The difficulty, or why there is none to tell. `stalemate`: most fights are draws.
Verdict = Literal["over", "early", "stalemate", Difficulty]


class Idle(Model):
    name: str
    why: Idleness


class Lineup(NamedTuple):
    """Who a rehearsal's figures are about."""

    #: The idle among them.
    tokens: tuple[Token, ...]
    idle: Mapping[str, Idleness]
    #: The players' side.
    party: str
    #: All of the players' side, or of all the others, are down or left out.
    over: bool

    def left_out(self) -> dict[str, Idle]:
        idle = (token for token in self.tokens if token.id in self.idle)
        return {t.id: Idle(name=t.name or t.id, why=self.idle[t.id]) for t in idle}


class TokenFigures(Model):
    name: str
    side: str
    down: float = Field(description="The share of fights that it ends down or dead.")
    dead: float
    damage: float = Field(description="Hit points taken from its foes, in an average fight.")
    ammunition: float = Field(description="Bullets and grenades spent, where they are counted.")


class Rounded(Model):
    """Shares in whole percents, for showing. `wins` and `draws` add up to 1, as `lengths` do."""

    wins: dict[str, float]
    draws: float
    lengths: tuple[float, ...]
    loses: float = Field(description="Of the players' side, as `any_down` is.")
    any_down: float


class Figures(Model):
    fights: int
    wins: dict[str, float] = Field(description="A share, by side.")
    margins: dict[str, float] = Field(description="Of each share of `wins`, at 95%.")
    draws: float
    rounds: float = Field(description="The average length.")
    lengths: tuple[float, ...] = Field(description="The share that lasted 1 round, 2, and so on.")
    rounded: Rounded
    verdict: Verdict = Field(description="If it is `over`, there are no fights and no shares.")
    party: str = Field(description="The players' side.")
    loses: dict[str, float] = Field(description="By side: the share that leaves none of it up.")
    any_down: dict[str, float] = Field(description="By side: the share in which anybody drops.")
    difficulty: Difficulty | None = Field(description="For `party`. Null if over, or mostly draws.")
    left_out: tuple[str, ...] = Field(description="The tokens that the figures are not about.")
    idle: dict[str, Idle] = Field(description="The name of each of those, and why it is left out.")
    attacks: int = Field(description="The number resolved in all.")
    tokens: dict[str, TokenFigures]
    first_wins: dict[str, int] = Field(description="By side: the number of its first win, from 0.")
    first_draw: int | None


@dataclass
class Totals:
    """Counts in whole numbers, so that batches of fights add up to the same in any order."""

    #: `fights`, `draws` and `attacks`.
    totals: Counter[str] = field(default_factory=Counter)
    wins: Counter[str] = field(default_factory=Counter)
    losses: Counter[str] = field(default_factory=Counter)
    any_down: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    down: Counter[str] = field(default_factory=Counter)
    dead: Counter[str] = field(default_factory=Counter)
    damage: Counter[str] = field(default_factory=Counter)
    ammunition: Counter[str] = field(default_factory=Counter)
    #: The lowest number of a fight that each side has won. None stands for a draw.
    firsts: dict[str | None, int] = field(default_factory=dict)

    @property
    def fights(self) -> int:
        return self.totals["fights"]

    def count(self, number: int, rehearsed: RehearsedFight) -> None:
        sides, fighters = rehearsed.sides_standing, rehearsed.fight.fighters.values()
        self.losses.update({who.token.side for who in fighters} - sides)
        self.any_down.update(rehearsed.bloodied)
        self.totals.update(fights=1, draws=int(len(sides) != 1), attacks=rehearsed.attacks)
        self.wins.update(sides if len(sides) == 1 else ())
        self._note_first(min(sides) if len(sides) == 1 else None, number)
        self.lengths[rehearsed.rounds] += 1
        is_down = rehearsed.fight.is_down
        self.down.update(who.id for who in fighters if is_down(who) or conditions.is_helpless(who))
        self.dead.update(who.id for who in fighters if who.has("dead"))
        self.damage.update(rehearsed.damage)
        self.ammunition.update(rehearsed.ammunition)

    def add(self, other: "Totals") -> None:
        for name, counts in vars(other).items():
            if isinstance(counts, Counter):
                getattr(self, name).update(counts)
        for winner, number in other.firsts.items():
            self._note_first(winner, number)

    def _note_first(self, winner: str | None, number: int) -> None:
        self.firsts[winner] = min(number, self.firsts.get(winner, number))

    def _difficulty(self, party: str) -> Difficulty | None:
        """Rates the fight, unless most fights are draws that the party lives through."""
        if not self.fights:
            return None
        band = difficulty_of(self.losses[party] / self.fights, self.any_down[party] / self.fights)
        return None if self.totals["draws"] > self.fights / 2 and band != "hopeless" else band

    def _verdict(self, lineup: Lineup) -> Verdict:
        if lineup.over:
            return "over"
        if self.fights < _ENOUGH_FIGHTS:
            return "early"
        return self._difficulty(lineup.party) or "stalemate"

    def _in_percents(self, sides: list[str], lengths: list[int], party: str) -> Rounded:
        def percent(count: int) -> float:
            # A count that is also another side's wins reads the same in both places.
            alike = (shares[side] for side in sides if side != party and self.wins[side] == count)
            return next(alike, _rounded([count, self.fights - count])[0])

        *wins, draws = _rounded([*(self.wins[side] for side in sides), self.totals["draws"]])
        shares = dict(zip(sides, wins, strict=True))
        return Rounded(
            wins=shares,
            draws=draws,
            lengths=_rounded(lengths),
            loses=percent(self.losses[party]),
            any_down=percent(self.any_down[party]),
        )

    def figures(self, lineup: Lineup) -> Figures:
        tokens = [t for t in lineup.tokens if not (lineup.over or t.id in lineup.idle)]
        fights, sides = max(self.fights, 1), dict.fromkeys(token.side for token in tokens)
        lengths = [self.lengths[length] for length in range(1, max(self.lengths, default=0) + 1)]
        return Figures(
            fights=self.fights,
            wins={side: self.wins[side] / fights for side in sides},
            margins={side: _margin(self.wins[side] / fights, fights) for side in sides},
            draws=self.totals["draws"] / fights,
            rounds=sum(length * count for length, count in self.lengths.items()) / fights,
            lengths=tuple(count / fights for count in lengths),
            rounded=self._in_percents([*sides], lengths, lineup.party),
            verdict=self._verdict(lineup),
            party=lineup.party,
            loses={side: self.losses[side] / fights for side in sides},
            any_down={side: self.any_down[side] / fights for side in sides},
            difficulty=None if lineup.over else self._difficulty(lineup.party),
            left_out=tuple(lineup.idle),
            idle=lineup.left_out(),
            attacks=self.totals["attacks"],
            tokens={
                token.id: TokenFigures(
                    name=token.name or token.id,
                    side=token.side,
                    down=self.down[token.id] / fights,
                    dead=self.dead[token.id] / fights,
                    damage=self.damage[token.id] / fights,
                    ammunition=self.ammunition[token.id] / fights,
                )
                for token in tokens
            },
            first_wins={side: self.firsts[side] for side in sides if side in self.firsts},
            first_draw=self.firsts.get(None),
        )


def _rounded(counts: Sequence[int]) -> tuple[float, ...]:
    """Rounds each count's share to a whole percent. The largest remainders are rounded up.

    Only what is certain becomes 0 or 1: a rare result keeps a thousandth, and reads "<1%".
    """
    total = sum(counts) or 1
    percents = [100 * count // total for count in counts]
    by_remainder = sorted(range(len(counts)), key=lambda at: -(100 * counts[at] % total))
    for at in by_remainder[: 100 * sum(counts) // total - sum(percents)]:
        percents[at] += 1
    return tuple(
        percent / 100 if count in (0, total) else min(max(percent / 100, 0.001), 0.999)
        for count, percent in zip(counts, percents, strict=True)
    )


def _margin(share: float, fights: int) -> float:
    """Measures to the farther end of the share's interval."""
    return max(abs(end - share) for end in interval(share, fights))
