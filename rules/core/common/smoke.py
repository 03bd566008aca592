"""X3: smoke, which hides what is in it or behind it until it clears."""

import math
from typing import Any

from rules.core.board.footprints import Place
from rules.core.common.lasting import Lasting
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.geometry.shapes import Shape
from rules.core.model import Point
from rules.core.text import text

#: How many points along a line are tried, for each side of its nearest approach to the smoke.
_STEPS = 16


class Smoke(Lasting):
    """Times an area of smoke, under the area's id. List it among the ruleset's `facts`."""

    kind = "smoke"
    outlives_holder = True
    wording = text("core.smoke")

    def end(self, fight: Any, holder: Any, name: str) -> None:
        fight.result("X3", text("core.smoke.clears"))


def lay(fight: AnyFight, who: Fighter, area: str, rounds: int) -> None:
    """Fills a placed area. It clears as a turn of `who` starts, `rounds` from now."""
    smoke = Smoke(due=fight.deadline(who, "start"), area=area)
    fight.memory.remember(smoke.for_rounds(fight, who, rounds), who, area)
    fight.result("X3", text("core.smoke.laid", count=rounds), "alert")


def obscures(fight: AnyFight, shooter: Fighter, target: Place) -> bool:
    """Whether a shot goes into smoke, out of it or through it."""
    areas = (fight.memory.area(name) for _, name, _ in fight.memory.every(Smoke))
    return any(area and _crosses(fight, area.shape, shooter, target) for area in areas)


def _crosses(fight: AnyFight, shape: Shape, a: Fighter, b: Place) -> bool:
    board = fight.board
    if board.inside(shape, [who for who in (a, b) if isinstance(who, Fighter)]):
        return True
    start, end, middle = board.spot(a), board.spot(b), board.spot(shape.spot)
    if start.level not in shape.levels and end.level not in shape.levels:
        return False
    for share in _shares_near(shape, start, end):
        point = (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share)
        elevation = start.elevation + (end.elevation - start.elevation) * share
        above = (elevation - (shape.elevation or 0)) / board.grid.distance
        reached = shape.contains(point) and shape.reaches(point, above, above + 1)
        # Smoke does not pass through a solid wall, any more than a blast does.
        if reached and not board.sight_along(middle, middle.moved(point)).blocked:
            return True
    return False


def _shares_near(shape: Shape, start: Point, end: Point) -> list[float]:
    """Lists places on the line from `start` (0) to `end` (1), where it could be inside `shape`."""
    (x, y), length = start, math.dist(start, end)
    if not length:
        return [0]
    nearest = ((shape.origin[0] - x) * (end[0] - x) + (shape.origin[1] - y) * (end[1] - y)) / length
    along = (nearest + shape.size * step / _STEPS for step in range(-_STEPS, _STEPS + 1))
    return list(dict.fromkeys(min(max(distance / length, 0), 1) for distance in along))
