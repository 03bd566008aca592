"""Exact chances, for the `odds` beside each kind of attack. Nobody is assumed to react."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

from rules.core.dice import Pool
from rules.core.odds import Odds
from rules.faralchar.creature import Creature
from rules.faralchar.firearms import damage
from rules.faralchar.firearms.defense import Defense, Target
from rules.faralchar.settings import Fight
from rules.faralchar.srd import saves, wounds
from rules.faralchar.srd.attack import D20, PlannedAttack

#: Past these, exact odds take too long to be worth showing. The attack itself is not limited.
MOST_DAMAGE = 500
MOST_MARGIN = 80

Outcomes = list[tuple[int, Fraction]]
#: Amounts, and how many of the equally likely rolls give each.
Ways = Collection[tuple[int, int]]


class Chances(defaultdict[int, Fraction]):
    """Amounts of damage and their chances. Any chance that is left over is of no damage."""

    def __init__(self) -> None:
        super().__init__(Fraction)


def if_tractable(
    count: Callable[[], Odds],
    attack: PlannedAttack,
    target: Target | None = None,
    dice: Pool | None = None,
) -> Callable[[], Odds] | None:
    """Gives `count`, unless the dice or the margin on `target` are too big to count quickly."""
    margin = 20 + attack.bonus + target.modifier - target.defense.ac if target else 0
    pools = (dice or attack.area_damage, *attack.extras.pools)
    highest = sum(pool.count * pool.sides for pool in pools)
    return count if highest <= MOST_DAMAGE and margin <= MOST_MARGIN else None


def d20(bonus: int) -> list[D20]:
    return [D20(natural=face, total=face + bonus) for face in range(1, 21)]


def chance_to_meet(bonus: int, number: int) -> Fraction:
    return Fraction(sum(roll.meets(number) for roll in d20(bonus)), 20)


def chance_to_save(victim: Creature, cover: int, dc: int) -> Fraction:
    """The chance to make a Reflex save. The dead make none."""
    return Fraction(0) if victim.has("dead") else chance_to_meet(victim.reflex + cover, dc)


def hitting(bonus: int, defense: Defense) -> list[tuple[D20, Fraction]]:
    """Each roll that hits, and the chance of making it and getting past concealment."""
    chance = Fraction(100 - defense.miss_chance, 20 * 100)
    return [(roll, chance) for roll in d20(bonus) if roll.meets(defense.ac)]


def any_of(hits: Iterable[tuple[D20, Fraction]]) -> Fraction:
    return sum((chance for _, chance in hits), Fraction(0))


@lru_cache(maxsize=256)
def _ways(dice: Pool) -> dict[int, int]:
    """The number of ways to roll each total, as `damage.roll_damage` counts it."""
    # Slow to import, and a shot does not need it.
    import icepool  # type: ignore[import-untyped]

    if not dice.count:
        return {0: 1}
    return dict((dice.count @ icepool.d(dice.sides) + dice.bonus).clip(1, None).items())


def rolling(*pools: Pool) -> Outcomes:
    return list(mixture([(Fraction(1), _plus([(0, 1)], pools))]).items())


def mixture(cases: Iterable[tuple[Fraction, Ways]]) -> Chances:
    """Adds up cases that each have a chance. Whole numbers are far quicker than fractions."""
    each = [(chance / sum(count for _, count in ways), ways) for chance, ways in cases]
    common, counts = math.lcm(*(one.denominator for one, _ in each)), Counter[int]()
    for one, ways in each:
        weight = int(one * common)
        for amount, count in ways:
            counts[amount] += weight * count
    return scaled(counts.items(), Fraction(1, common))


def with_margin(dice: Pool, victim: Creature, margin: int, dr: int, *then: Pool) -> Ways:
    """`dice`, the margin dice where they count (F4), and `then` a blast or extra dice."""
    extra = _ways(damage.margin_dice(margin))
    dropped = {0: sum(extra.values())}
    ways = Counter[int]()
    for rolled, count in _ways(dice).items():
        _add(ways, rolled, count, dropped if damage.margin_dropped(victim, rolled, dr) else extra)
    return _plus(ways.items(), then)


def _plus(ways: Ways, pools: Iterable[Pool]) -> Ways:
    for dice in pools:
        summed = Counter[int]()
        for rolled, count in ways:
            _add(summed, rolled, count, _ways(dice))
        ways = summed.items()
    return ways


def _add(ways: Counter[int], rolled: int, count: int, more: dict[int, int]) -> None:
    for amount, times in more.items():
        ways[rolled + amount] += count * times


def saving_for_half(
    victim: Creature, pools: Sequence[Pool], dc: int, cover: int, dr: int
) -> Outcomes:
    """The damage taken, after the save and DR."""
    saved, totals = chance_to_save(victim, cover, dc), rolling(*pools)
    return [
        (wounds.damage_taken(rolled, dr, saves.share(victim, passed)), chance * p)
        for passed, chance in ((True, saved), (False, 1 - saved))
        for rolled, p in totals
    ]


def scaled(
    outcomes: Iterable[tuple[int, Fraction | int]], chance: Fraction, into: Chances | None = None
) -> Chances:
    taken = Chances() if into is None else into
    for amount, p in outcomes:
        taken[amount] += chance * p
    return taken


def _state(fight: Fight, victim: Creature, amount: int) -> str | None:
    return wounds.condition(victim, wounds.hp_after(fight, victim, amount))


def _killed(fight: Fight, victim: Creature, amount: int) -> Fraction:
    if victim.has("dead") or _state(fight, victim, amount) == "dead":
        return Fraction(1)
    massive = wounds.is_massive(fight, victim, amount)
    return 1 - chance_to_meet(victim.fortitude, wounds.MASSIVE_DC) if massive else Fraction(0)


def summary(
    attack: PlannedAttack,
    victim: Creature,
    hit: Fraction,
    taken: Chances,
    *,
    afterwards: Outcomes | None = None,
    check: Fraction | None = None,
) -> Odds:
    """Sums chances up as `Odds`. `afterwards` is the damage of catching fire after a hit."""
    fight, total, drop = attack.fight, Chances(), Fraction(0)
    for amount, chance in taken.items():
        killed = chance * _killed(fight, victim, amount) if amount else Fraction(0)
        total[amount] += killed
        drop += killed
        for more, p in afterwards or [(0, Fraction(1))]:
            total[amount + more] += (chance - killed) * p
            if amount + more and _state(fight, victim, amount + more) in wounds.DOWN:
                drop += (chance - killed) * p
    total[0] += 1 - sum(total.values())
    drop = Fraction(0) if fight.is_down(victim) else drop
    return Odds.of(hit=hit, damage=total, drop=drop, rounds=attack.bullets, check=check)


def against_nobody(attack: PlannedAttack, check: Fraction | None = None) -> Odds:
    passes = None if check is None else float(check)
    return Odds(
        hit=None, jam=0, drop=None, damage=None, mean=None, rounds=attack.bullets, check=passes
    )
