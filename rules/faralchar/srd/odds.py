"""Exact chances, for the `odds` beside each kind of attack. Nobody is assumed to react."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

from rules.core import Odds, Pool
from rules.core.ruleset import Impairment
from rules.faralchar.settings import Creature, Fight, Weapon
from rules.faralchar.srd import extras, saves, wounds
from rules.faralchar.srd.attack import D20, PlannedAttack
from rules.faralchar.srd.hits import Defense

#: Past these, exact odds take too long to be worth showing. The attack itself is not limited.
MOST_DAMAGE = 500
MOST_MARGIN = 80

#: Amounts of damage, and how many of the equally likely rolls give each.
Ways = Collection[tuple[int, int]]
#: What may happen: each case's chance, and its damage. Any chance left over is of no damage.
Cases = Sequence[tuple[Fraction, Ways]]
NO_DAMAGE: Ways = [(0, 1)]


def if_tractable(
    count: Callable[[], Odds],
    attack: PlannedAttack,
    ac: float = math.inf,
    dice: Pool | None = None,
    also: Sequence[Pool] = (),
) -> Callable[[], Odds] | None:
    """Gives `count`, unless the dice or the best margin over `ac` are too big to count quickly."""
    pools = (dice or attack.area_damage, *attack.extras.pools, *also)
    highest = sum(pool.count * pool.sides for pool in pools)
    return count if highest <= MOST_DAMAGE and 20 + attack.bonus - ac <= MOST_MARGIN else None


def d20(bonus: int) -> list[D20]:
    return [D20(natural=face, total=face + bonus) for face in range(1, 21)]


def chance_to_meet(bonus: int, number: int) -> Fraction:
    return Fraction(sum(roll.meets(number) for roll in d20(bonus)), 20)


def chance_to_save(victim: Creature, cover: int, dc: int) -> Fraction:
    """Gives the chance to make a Reflex save. The dead and vehicles make none."""
    if victim.has("dead") or victim.token.is_vehicle:
        return Fraction(0)
    return chance_to_meet(saves.bonus_of(victim, "reflex") + cover, dc)


def impairment(fight: Fight, weapon: Weapon, victim: Creature) -> Impairment | None:
    """X2: gives a weapon's status, with the chance that the victim fails its save."""
    for each in () if victim.token.is_machine else extras.of(weapon, None).afflictions:
        saved = chance_to_meet(saves.bonus_of(victim, each.save), each.dc)
        return Impairment(each.status, each.rounds, float(1 - saved))
    return None


def hitting(bonus: int, defense: Defense, misfire_on: int = 0) -> list[tuple[D20, Fraction]]:
    """Lists each roll that hits, and the chance of making it and getting past concealment."""
    chance = Fraction(100 - defense.miss_chance, 20 * 100)
    return [(roll, chance) for roll in d20(bonus)[misfire_on:] if roll.meets(defense.ac)]


def any_of(hits: Iterable[tuple[D20, Fraction]]) -> Fraction:
    return sum((chance for _, chance in hits), Fraction(0))


@lru_cache(maxsize=256)
def ways_of(dice: Pool) -> Ways:
    """Counts the ways to roll each total, as `damage.roll_damage` rolls it."""
    # Slow to import, and a shot does not need it.
    import icepool  # type: ignore[import-untyped]

    if not dice.count:
        return [(dice.bonus, 1)]
    return list((dice.count @ icepool.d(dice.sides) + dice.bonus).clip(1, None).items())


def added(cases: Iterable[tuple[int, int, Ways]]) -> Ways:
    """Adds further damage to each amount, which is given with its own number of ways."""
    summed = Counter[int]()
    for rolled, count, more in cases:
        for amount, times in more:
            summed[rolled + amount] += count * times
    return summed.items()


def rolling(*pools: Pool, on_top_of: Ways = NO_DAMAGE) -> Ways:
    for dice in pools:
        on_top_of = added((rolled, count, ways_of(dice)) for rolled, count in on_top_of)
    return on_top_of


def reduced(ways: Ways, off: int, share: Fraction = saves.ALL) -> Ways:
    """Gives what is taken of each amount, after a save and DR or fire resistance."""
    return [(wounds.damage_taken(rolled, off, share), count) for rolled, count in ways]


def saving_for_half(
    caught: Fraction, victim: Creature, pools: Sequence[Pool], dc: int, cover: int, dr: int
) -> Cases:
    """Gives the damage after the save and DR, for a victim that is `caught` with that chance."""
    saved, totals = chance_to_save(victim, cover, dc), rolling(*pools)
    shares = ((saved, saves.share(victim, True)), (1 - saved, saves.share(victim, False)))
    return [(caught * chance, reduced(totals, dr, share)) for chance, share in shares]


def by_amount(cases: Cases) -> list[tuple[int, Fraction]]:
    """Adds up the chance of each amount. Whole numbers are far quicker than fractions."""
    each = [(chance / sum(count for _, count in ways), ways) for chance, ways in cases]
    common = math.lcm(*(one.denominator for one, _ in each))
    counts = added((0, int(one * common), ways) for one, ways in each)
    return [(amount, Fraction(count, common)) for amount, count in counts]


def _state(fight: Fight, victim: Creature, amount: int) -> str | None:
    return wounds.condition(victim, wounds.hp_after(fight, victim, amount))


def _killed(fight: Fight, victim: Creature, amount: int) -> Fraction:
    if victim.has("dead") or _state(fight, victim, amount) == "dead":
        return Fraction(1)
    if not wounds.is_massive(fight, victim, amount):
        return Fraction(0)
    return 1 - chance_to_meet(saves.bonus_of(victim, "fortitude"), wounds.MASSIVE_DC)


def summary(
    attack: PlannedAttack,
    victim: Creature,
    hit: Fraction,
    taken: Cases,
    *,
    afterwards: Cases = ((Fraction(1), NO_DAMAGE),),
    check: Fraction | None = None,
) -> Odds:
    """Sums chances up as `Odds`. `afterwards` is the damage of catching fire after a hit."""
    fight, total, drop = attack.fight, defaultdict[int, Fraction](Fraction), Fraction(0)
    further = by_amount(afterwards)
    for amount, chance in by_amount(taken):
        killed = chance * _killed(fight, victim, amount) if amount else Fraction(0)
        total[amount] += killed
        drop += killed
        for more, p in further:
            total[amount + more] += (chance - killed) * p
            if amount + more and _state(fight, victim, amount + more) in wounds.DOWN:
                drop += (chance - killed) * p
    total[0] += 1 - sum(total.values())
    drop = Fraction(0) if fight.is_down(victim) else drop
    jam = attack.misfire_chance
    return Odds.of(hit=hit, damage=total, drop=drop, jam=jam, rounds=attack.bullets, check=check)


def against_nobody(attack: PlannedAttack, check: Fraction | None = None) -> Odds:
    return Odds.against_nobody(check, float(attack.misfire_chance), attack.bullets)
