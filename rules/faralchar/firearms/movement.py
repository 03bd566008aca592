"""What a move sets off, square by square: aim (F12), cones (F10), overwatch, opportunity (F13)."""

from collections.abc import Sequence
from functools import partial

from rules.core import Point
from rules.core.common import interruptions, overwatch
from rules.faralchar.firearms import aim, area_burst, readied
from rules.faralchar.firearms.threat import threats
from rules.faralchar.settings import Creature, Fight
from rules.faralchar.srd import walking
from rules.faralchar.srd.provocation import Provocation


def moved(fight: Fight, who: Creature, path: Sequence[Point]) -> None:
    if who.has("dead") or who.token.scenery:
        return
    aimers, cones = aim.aims_at(fight, who), area_burst.awaiting(fight, who)
    watchers, provocation = overwatch.watchers(fight, who), Provocation(fight, who, path, threats)
    onlookers = len(aimers) + len(cones) + len(watchers) + len(provocation.enemies)
    squares = interruptions.squares_of(fight, path, onlookers)
    walking.record(fight, who, path)
    aim.follow(fight, who, path)
    interruptions.walk(who, squares[1:], lambda _: aim.keep_sight(fight, who))
    if not fight.is_down(who):
        entering = [partial(area_burst.enter, fight, shooter, who) for shooter in cones]
        interruptions.walk(
            who, squares, *entering, lambda _: readied.trigger(fight, who), provocation.on
        )
