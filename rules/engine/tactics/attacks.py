"""Weighs attacks: from where a token stands, after a walk, and before ducking away."""

import math
from collections.abc import Iterable, Iterator

from rules.core import Point
from rules.core.board.shelter import sealing, together
from rules.engine.tactics.arms import Way, over_a_turn
from rules.engine.tactics.choice import Choice, Deed, Purpose
from rules.engine.tactics.forecasts import Forecast, aimed
from rules.engine.tactics.situation import Foe, Situation, Square, is_there_for

#: Every way to attack is weighed from this many of the best squares that a walk leads to.
_SQUARES_WEIGHED = 2
#: A round of aiming can double a shot's worth only if its chance to hit is below this.
_LONG_ODDS = 0.4


def standing_still(now: Situation) -> Iterator[Choice]:
    """Fires the first weapon's plain mode at the nearest foe, whatever the odds."""
    if not (now.carried and now.exposed and (left := now.attacks_with(now.carried[0]))):
        return
    weapon, nearest = now.carried[0].id, now.exposed[0]
    for mode in list(now.forecasts.modes(now.kind, weapon).values())[:1]:
        if not mode.friends:
            deed = _deed(now, Way(weapon, mode, left), left, nearest.id)
            yield Choice(0, "attack", deed, about=nearest)


def attacks(now: Situation, squares: Iterable[Square]) -> Iterator[Choice]:
    """Weighs the attacks from the best of `squares`, and from its own if that is among them."""
    if not now.arms.ways or sealing(now.who):
        return
    hopes = []
    for square in squares:
        if not square.path:
            yield from _from_here(now)
        elif square.attacks != 0 and (harm := now.harm_from(square)):
            hopes.append((harm - now.cost(square), square))
    weighed = 0
    for _, square in sorted(hopes, key=lambda hope: -hope[0]):
        found = [
            Choice(
                over_a_turn(worth, count) - now.cost(square),
                purpose,
                _deed(now, way, count, *targets),
                square.path,
                about=foe.who,
            )
            for foe, way, _, count, worth, purpose, targets in _shots(now, square)
        ]
        yield from found
        if (weighed := weighed + bool(found)) == _SQUARES_WEIGHED:
            return


def _from_here(now: Situation) -> Iterator[Choice]:
    """Pairs each attack with the safest square that it leaves time to reach."""
    refuges = sorted(now.squares, key=now.cost) if now.careful else [now.here]
    for foe, way, odds, count, worth, purpose, targets in _shots(now, now.here):
        hurried = not now.arms.takes_the_turn(odds)
        for made in dict.fromkeys((count, 1)):
            refuge = next(
                square
                for square in refuges
                if square.attacks is None or (hurried and square.attacks >= made)
            )
            if made == count or refuge.attacks is not None:
                score = over_a_turn(worth, made) - now.cost(refuge)
                deed = _deed(now, way, made, *targets)
                yield Choice(score, purpose, deed, refuge.path, False, foe.who, last=made == 1)


def _deed(now: Situation, way: Way, count: int, *targets: str) -> Deed:
    """Makes the first of `count` attacks, and declares the rest if its mode can."""
    options = aimed(way.mode, way.weapon, *targets)
    if count > 1:
        declared = now.fight.ruleset.declared(now.fight, now.who, count)
        options |= {f.key: declared[f.key] for f in way.mode.fields if f.key in declared}
    return Deed(way.mode.do, options)


def _shots(
    now: Situation, square: Square
) -> Iterator[tuple[Foe, Way, Forecast, int, float, Purpose, list[str]]]:
    """Lists each attack from a square that is worth anything, and how often it can be made."""
    ruleset = now.fight.ruleset
    aims = {w.id: aim for w in now.ready if (aim := ruleset.aiming(now.fight, now.who, w))}
    for foe in now.weighed:
        squares, covered, blocked = now.line_to(foe, square.at)
        if blocked:
            continue
        for way, odds, count in now.arms.shots(foe.target.kind, squares, covered, square.attacks):
            worth = odds.worth(foe.target.hp)
            if odds.has_area:
                worth = worth and _area_worth(now, square.at, foe, odds)
            elif way.mode.aims == "tokens" and not worth:
                pinned = _pinned(now, square.at, foe, odds) if now.careful else {}
                if pinned:
                    yield foe, way, odds, count, sum(pinned.values()), "suppress", list(pinned)
            elif (aim := aims.get(way.weapon)) and aim.target == foe.who.id:
                worth = _steadied(now, foe, odds, aim.bonus)
            if worth:
                yield foe, way, odds, count, worth, "attack", [foe.who.id]


def _area_worth(now: Situation, at: Point, foe: Foe, odds: Forecast) -> float:
    """Adds up what an area attack is worth: nothing, if it would catch anyone living but foes."""
    who, (x, y) = now.who, at
    area = now.forecasts.area(odds.shot, (round(foe.at[0] - x, 2), round(foe.at[1] - y, 2)))
    if area is None:
        return 0
    pointed = area.kind in ("cone", "line")
    origin = (now.frame, at) if pointed else (foe.frame, foe.at)
    worth = odds.worth(foe.target.hp)
    for other in now.fight.fighters.values():
        frame, there = now.terrain.frame(other), at if other is who else other.position
        dx, dy = there[0] - x, there[1] - y
        if other is foe.who or not any(area.contains((dx + a, dy + b)) for a, b in frame.cells):
            continue
        spared = sealing(other) or (pointed and (other is who or together(other, who)))
        absent = other.token.scenery or other.has("dead") or not is_there_for(who, other)
        if spared or absent or frame.level not in (now.frame.level, foe.frame.level):
            continue
        if other.allied_with(who) or other.token.side == "neutral":
            return 0
        if other.id in now.standing and not now.ground.line(*origin, frame, there).blocked:
            worth += odds.worth(other.hp)
    return worth


def _pinned(now: Situation, at: Point, main: Foe, odds: Forecast) -> dict[str, float]:
    """Gives the harm that suppressing prevents, by each foe within 45° of `main`."""

    def bearing(foe: Foe) -> float:
        (x, y), (to_x, to_y) = now.frame.center(at), foe.who.center
        return math.atan2(to_y - y, to_x - x)

    prevented = {}
    for foe in map(now.foe, now.exposed):
        if math.cos(bearing(foe) - bearing(main)) < math.sqrt(0.5):
            continue
        if (line := now.line_to(foe, at)).blocked:
            continue
        own = now.forecasts.of(odds.shot._replace(target=foe.target.kind), line.squares, False)
        back = now.ground.line(foe.frame, foe.at, now.frame, at)
        if own and (harm := own.hit * now.arms_of(foe).threat(now.as_target, back)):
            prevented[foe.who.id] = harm * now.stakes
    return prevented


def _steadied(now: Situation, foe: Foe, odds: Forecast, bonus: int) -> float:
    """Gives what a shot from its own square is worth with the bonus of an aim."""
    squares, covered, _ = now.line_to(foe, now.here.at)
    better = now.forecasts.of(odds.shot._replace(bonus=bonus), squares, covered)
    return (better or odds).worth(foe.target.hp)


def aiming(now: Situation) -> Iterator[Choice]:
    """Weighs a round of aiming, which makes one attack of two turns."""
    if now.pressing or now.so_far.walked or now.so_far.attacked:
        return
    for weapon in now.ready:
        aim = now.fight.ruleset.aiming(now.fight, now.who, weapon)
        if not aim or aim.target or not aim.bonus:
            continue
        for foe in now.weighed:
            squares, covered, blocked = now.line_to(foe, now.here.at)
            shots = () if blocked else now.arms.shots(foe.target.kind, squares, covered, None)
            plain = next((odds for way, odds, _ in shots if way.weapon == weapon.id), None)
            if (
                plain
                and plain.hit < _LONG_ODDS
                and (worth := _steadied(now, foe, plain, aim.bonus))
            ):
                deed = Deed(aim.do, {"weapon": weapon.id, "target": foe.who.id})
                yield Choice(worth / 2 - now.cost(now.here), "aim", deed, about=foe.who)
