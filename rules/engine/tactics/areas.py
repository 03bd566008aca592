"""Weighs the attacks that meet several tokens at once: areas, and suppression."""

import math
from itertools import islice

from rules.core import Point, Shape
from rules.core.board.shelter import sealing, together
from rules.engine.tactics.forecasts import Forecast
from rules.engine.tactics.situation import Opponent, Situation

#: A friend within this many squares of a blast takes this share of its harm off its worth.
_SCATTER, _SCATTERED_ON = 2, 0.3
#: Suppression is weighed against this many of the nearest foes.
_MOST_PINNED = 10
#: Pinning a foe down for this many rounds is worth as much as dropping it.
_ROUNDS_A_DROP = 2.5
#: It is worth this many times more with a friend who can fire in the lull.
_WITH_A_FRIEND = 1.6


def _placed(area: Shape, start: Point, end: Point) -> Shape:
    """Moves an area so that it is aimed from one center at another."""
    if area.kind in ("circle", "square"):
        return area.but(origin=end)
    size = max(area.size, math.dist(start, end)) if area.kind == "line" else area.size
    direction = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    return area.but(origin=start, size=size, direction=direction)


def area_worth(now: Situation, at: Point, foe: Opponent, odds: Forecast, shape: Shape) -> float:
    """Adds up what an area attack is worth: nothing, if it would catch anyone living but foes."""
    who, pointed = now.who, shape.kind in ("cone", "line")
    area = _placed(
        shape, (at[0] + who.token.width / 2, at[1] + who.token.height / 2), foe.who.center
    )
    origin = (now.frame, at) if pointed else (foe.frame, foe.at)
    # The rules may aim at any square of a big foe, and a miss scatters.
    across = 0 if pointed else 1 if shape.kind == "circle" else 2
    sure = area.but(size=area.size + across * max(foe.frame.span - 1, 0) / 2) if across else area
    wide = sure.but(size=sure.size + across * _SCATTER) if across else area
    worth, reach = odds.worth(foe.target), wide.size + wide.width
    for other in now.fight.fighters.values():
        (x, y), token = at if other is who else other.position, other.token
        if other is foe.who or math.dist((x, y), area.origin) > reach + token.width + token.height:
            continue
        frame = now.terrain.frame(other)
        if not (cells := [p for a, b in frame.cells if wide.contains(p := (x + a, y + b))]):
            continue
        spared = sealing(other) or (pointed and (other is who or together(other, who)))
        absent = token.scenery or other.has("dead")
        if spared or absent or frame.level not in (now.frame.level, foe.frame.level):
            continue
        if now.ground.line(*origin, frame, (x, y)).blocked:
            continue
        if other.allied_with(who) or token.side == "neutral":
            if any(map(sure.contains, cells)):
                return 0
            worth -= _SCATTERED_ON * odds.worth(now.as_target(other))
        elif other.id in now.standing and any(map(area.contains, cells)):
            worth += odds.worth(now.as_target(other))
    return max(worth, 0)


def suppression(now: Situation, at: Point, odds: Forecast) -> dict[str, float]:
    """Gives what suppressing each foe is worth, in the 90° arc where that is the most."""
    (x, y), found, worst = now.frame.center(at), [], 0.0
    for who in islice(now.foes, _MOST_PINNED):
        back = now.ground.line(now.terrain.frame(who), who.position, now.frame, at)
        if back.blocked:
            continue
        foe, (to_x, to_y) = now.foe(who), who.center
        # A blade is not stopped by it.
        if not foe.arms.reach(now.itself) and (harm := foe.arms.threat(now.itself, back)):
            own = now.forecasts.of(odds.shot._replace(target=foe.target.kind), back.squares, False)
            if own and own.hit:
                found.append((math.atan2(to_y - y, to_x - x), who.id, own.hit * harm))
                worst = max(worst, harm)
    # With one foe and no friend to use the lull, it would only put the same fight off.
    if not found or len(now.foes) == now.friends == 1:
        return {}
    lull = _WITH_A_FRIEND if now.friends > 1 else 1
    scale = min(now.stakes, 1 / (worst * _ROUNDS_A_DROP)) * lull
    arcs = (
        {name: harm * scale for way, name, harm in found if (way - edge) % math.tau <= math.pi / 2}
        for edge, *_ in found
    )
    return max(arcs, key=lambda arc: sum(arc.values()))
