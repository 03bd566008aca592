"""Weighs attacks: from where a token stands, after a walk, and before ducking away."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from rules.core.board.shelter import sealing
from rules.core.fighter import Fighter
from rules.engine.tactics.areas import area_worth, suppression
from rules.engine.tactics.arms import Way, over_a_turn
from rules.engine.tactics.choice import Deed, Purpose, TurnChoice
from rules.engine.tactics.forecasts import Forecast, aimed
from rules.engine.tactics.situation import Opponent, Situation, Square

#: Every way to attack is weighed from this many of the best squares that a walk leads to.
_SQUARES_WEIGHED = 2
#: A round of aiming can double a shot's worth only if its chance to hit is below this.
_LONG_ODDS = 0.4


class _Attack(NamedTuple):
    worth: float
    #: How often it can be made in this turn.
    times: int
    way: Way
    odds: Forecast
    purpose: Purpose
    about: Fighter
    targets: tuple[str, ...]


def standing_still(now: Situation) -> Iterator[TurnChoice]:
    """Fires the first weapon's plain mode at the nearest foe in view, whatever the odds."""
    if not (now.carried and (left := now.attacks_with(now.carried[0]))):
        return
    weapon = now.carried[0].id
    for mode in islice(now.forecasts.modes(now.kind, weapon).values(), 1):
        for nearest in () if mode.friends else islice(now.in_view(), 1):
            deed = _deed(now, Way(weapon, mode, left), left, nearest.id)
            yield TurnChoice(0, "attack", deed, about=nearest)


def can_attack(now: Situation) -> bool:
    return bool(now.arms.ways) and not (now.who.vehicle and sealing(now.who))


def from_here(now: Situation, squares: list[Square]) -> Iterator[TurnChoice]:
    """Pairs each attack from its own square with the safest that it leaves time to reach."""
    refuges = sorted(squares, key=now.cost) if now.careful else [now.here]
    free = next(square for square in refuges if square.attacks is None)
    for worth, times, way, odds, purpose, about, targets in _attacks(now, now.here):
        plans = [(times, free)]
        if refuges[0] is not free and not now.arms.takes_the_turn(odds):
            safer = next(square for square in refuges if square.attacks != 0)
            plans += [(min(times, safer.attacks), safer)] if safer.attacks else []
        for made, refuge in plans:
            last = refuge is not free or made == now.arms.most_attacks
            score, deed = (
                over_a_turn(worth, made) - now.cost(refuge),
                _deed(now, way, made, *targets),
            )
            yield TurnChoice(score, purpose, deed, refuge.path, False, about, made, last)


def after_a_walk(now: Situation, squares: Iterable[Square]) -> Iterator[TurnChoice]:
    """Weighs the attacks from the best of `squares`."""
    hopes = [
        (harm - now.cost(square), square)
        for square in squares
        if square.path and square.attacks != 0 and (harm := now.harm_from(square))
    ]
    weighed = 0
    for _, square in sorted(hopes, key=lambda hope: -hope[0]):
        found, cost = list(_attacks(now, square)), now.cost(square)
        for worth, times, way, _, purpose, about, targets in found:
            deed = _deed(now, way, times, *targets)
            score = over_a_turn(worth, times) - cost
            last = times == min(now.arms.most_attacks, square.attacks or now.arms.most_attacks)
            yield TurnChoice(score, purpose, deed, square.path, True, about, times, last)
        if (weighed := weighed + bool(found)) == _SQUARES_WEIGHED:
            return


def _deed(now: Situation, way: Way, times: int, *targets: str) -> Deed:
    """Makes the first of so many attacks, and declares the rest if its mode can."""
    options = aimed(way.mode, way.weapon, *targets)
    if times > 1 and (declared := now.fight.ruleset.declared(now.fight, now.who, times)):
        options |= {f.key: declared[f.key] for f in way.mode.fields if f.key in declared}
    return Deed(way.mode.do, options)


def _attacks(now: Situation, square: Square) -> Iterator[_Attack]:
    """Lists each attack from a square that is worth anything."""
    fight, tried_pinning = now.fight, set()
    for foe in now.weighed:
        squares, covered, blocked = now.shot_at(foe, square.at)
        shots = () if blocked else now.arms.shots(foe.target.kind, squares, covered, square.attacks)
        for way, odds, times in shots:
            worth = odds.worth(foe.target)
            if odds.area:
                worth = worth and area_worth(now, square.at, foe, odds, odds.area)
            elif worth and (bonus := now.bonuses.get((way.weapon, foe.who.id))):
                worth = _with_a_bonus(now, foe, square, odds, bonus)
            if worth:
                yield _Attack(worth, times, way, odds, "attack", foe.who, (foe.who.id,))
            elif way.mode.aims == "tokens" and now.wary and way.weapon not in tried_pinning:
                tried_pinning.add(way.weapon)
                if pinned := suppression(now, square.at, odds):
                    worth, first = sum(pinned.values()), fight.fighters[next(iter(pinned))]
                    yield _Attack(worth, times, way, odds, "suppress", first, tuple(pinned))


def _with_a_bonus(
    now: Situation, foe: Opponent, square: Square, odds: Forecast, bonus: int
) -> float:
    """Gives what a shot is worth with something added to it, as by an aim."""
    squares, covered, _ = now.shot_at(foe, square.at)
    better = now.forecasts.of(odds.shot._replace(bonus=bonus), squares, covered)
    return (better or odds).worth(foe.target)


def aiming(now: Situation) -> Iterator[TurnChoice]:
    """Weighs a round of aiming, which makes one attack of two turns."""
    if now.pressing or now.so_far.walked or now.so_far.attacked:
        return
    for weapon, aim in now.aims.items():
        if aim.target or not aim.bonus:
            continue
        for foe in now.weighed:
            squares, covered, blocked = now.shot_at(foe, now.here.at)
            shots = () if blocked else now.arms.shots(foe.target.kind, squares, covered, None)
            plain = next((odds for way, odds, _ in shots if way.weapon == weapon), None)
            if plain and plain.hit < _LONG_ODDS and plain.worth(foe.target):
                bonus = aim.bonus + now.bonuses.get((weapon, foe.who.id), 0)
                worth = _with_a_bonus(now, foe, now.here, plain, bonus)
                deed = Deed(aim.do, {"weapon": weapon, "target": foe.who.id})
                yield TurnChoice(worth / 2 - now.cost(now.here), "aim", deed, about=foe.who)
