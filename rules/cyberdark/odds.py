"""Exact odds. Each attack walks its own outcomes with the functions that its real roll uses."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from rules.core import Odds, conditions
from rules.core.dice import check_size
from rules.core.ruleset import Impairment
from rules.cyberdark.attack import PlannedAttack
from rules.cyberdark.checks import Check, beats, dice_for, heavy_armor_dice, may_dodge
from rules.cyberdark.damage import (
    WOUNDS_FROM,
    Payload,
    critical_points,
    criticals_against,
    pool_against,
)
from rules.cyberdark.jams import jams_on
from rules.cyberdark.settings import Character, Gunfight, Skill, Weapon
from rules.cyberdark.wounds import can_fall

Chances = Mapping[int, Fraction]
NEVER = Fraction(0)


@lru_cache(maxsize=64)
def kept_die(net: int) -> Chances:
    # Slow to import, and a shot does not need it.
    import icepool  # type: ignore[import-untyped]

    count, keep = dice_for(net)
    check_size(count, 12)
    die = icepool.d12.lowest(count) if keep == "lowest" else icepool.d12.highest(count)
    return {face: Fraction(ways, die.denominator()) for face, ways in die.items()}


@lru_cache(maxsize=256)
def damage_of(pool: int, criticals: str | None) -> Chances:
    """C9 and C10: counts the rolls with so many sixes, and so many other dice that wound.

    icepool takes seconds over the largest pool that a player can ask about.
    """
    check_size(pool, 6)
    harmless, wounding = WOUNDS_FROM - 1, 6 - WOUNDS_FROM  # Faces, not counting the six.
    ways: dict[int, int] = defaultdict(int)
    for sixes in range(pool + 1):
        others, points = pool - sixes, sixes + critical_points(sixes, criticals)
        rolls = math.comb(pool, sixes) * harmless**others
        for wounds in range(others + 1):
            ways[points + wounds] += rolls
            rolls = rolls * ((others - wounds) * wounding) // ((wounds + 1) * harmless)
    return {damage: Fraction(count, 6**pool) for damage, count in ways.items()}


def main_first(victims: Sequence[Character], target: Character | None) -> list[Character]:
    """Puts the target first, since a preview's odds are against the first victim."""
    return sorted(victims, key=lambda who: who is not target)


class OddsCounter:
    """Adds up the ways to hit `victim`."""

    def __init__(self, attack: PlannedAttack, net: int, victim: Character | None) -> None:
        self._fight, self._victim = attack.fight, victim
        checks = _checks(attack.fight, attack.shooter, attack.skill, net)
        fired = [(c, chance) for c, chance in checks if not jams_on(attack.fight, attack.weapon, c)]
        #: Each check that passes without a jam, and its chance.
        self.passes = [(check, chance) for check, chance in fired if check.passed]
        self._passed = sum((chance for _, chance in self.passes), NEVER)
        self._jam = 1 - sum((chance for _, chance in fired), NEVER)
        #: The chance that the check fails without a jam.
        self.misses = 1 - self._passed - self._jam
        self._pools: dict[int, Fraction] = defaultdict(Fraction)

    def resisted(self, skill: Skill, attack: Check | None) -> Fraction:
        fight, victim = self._fight, self._victim
        if victim is None or conditions.is_helpless(victim):
            return NEVER
        checks = _checks(fight, victim, skill, heavy_armor_dice(fight, victim, skill))
        return sum((chance for check, chance in checks if beats(fight, check, attack)), NEVER)

    def undodged(self, attack: Check | None) -> Fraction:
        dodging = self._victim is not None and may_dodge(self._victim)
        return 1 - (self.resisted("dodge", attack) if dodging else NEVER)

    def hit(self, chance: Fraction, load: Payload | None) -> None:
        if self._victim:
            self._pools[pool_against(self._fight, load, self._victim) if load else 0] += chance

    def odds(self) -> Odds:
        if (victim := self._victim) is None:
            return Odds.against_nobody(self._passed, float(self._jam))
        hit = sum(self._pools.values(), NEVER)
        damage: dict[int, Fraction] = defaultdict(Fraction, {0: 1 - hit})
        for pool, chance in self._pools.items():
            for amount, share in damage_of(pool, criticals_against(self._fight, victim)).items():
                damage[amount] += chance * share
        felling = (c for amount, c in damage.items() if amount and amount >= victim.hp)
        drop = sum(felling, NEVER) if can_fall(victim) else NEVER
        return Odds.of(hit=hit, damage=damage, drop=drop, jam=self._jam, check=self._passed)


def odds_of(
    attack: PlannedAttack,
    net: int,
    victims: Sequence[Character],
    hits: Callable[[OddsCounter], None],
) -> Callable[[], Odds]:
    """Gives a plan's odds against the first of `victims`. `hits` lists the ways to hit it."""

    def odds() -> Odds:
        with attack.fight.untraced():
            hits(counter := OddsCounter(attack, net, victims[0] if victims else None))
            return counter.odds()

    return odds


def impairment(fight: Gunfight, weapon: Weapon, victim: Character) -> Impairment | None:
    """X2: gives a weapon's status, with the chance that the victim fails its check."""
    if not weapon.status or victim.token.is_machine:
        return None
    skill = weapon.save or "concentration"
    checks = _checks(fight, victim, skill, heavy_armor_dice(fight, victim, skill))
    failed = sum(chance for check, chance in checks if not check.passed)
    return Impairment(weapon.status, weapon.status_rounds or 1, float(failed))


def _checks(
    fight: Gunfight, who: Character, skill: Skill, net: int
) -> list[tuple[Check, Fraction]]:
    return [(Check.of(fight, who, skill, die), chance) for die, chance in kept_die(net).items()]
