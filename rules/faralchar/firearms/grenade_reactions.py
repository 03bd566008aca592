"""F21 and F22: throwing a grenade back, and diving on it."""

import math
from contextlib import nullcontext
from statistics import fmean

from rules.core import Model, Point, Spot
from rules.core.outcome.questions import Question
from rules.core.text import text
from rules.faralchar.firearms.throw import at_square
from rules.faralchar.settings import SQUARE, Creature, Fight, Shoot
from rules.faralchar.srd import ranges, reactions, saves, targeting
from rules.faralchar.srd.attack import PlannedAttack, prepare

THROW_BACK_DC = 20
DIVE_DC = 15
#: The GM is not asked for the missing speed of anyone farther off than this, in meters.
LIKELY_DIVE = 9


class Landing(Model):
    """Where a grenade has come to rest, and who is on top of it."""

    at: Point
    returned: bool = False
    #: All who dived, and so get no save.
    divers: tuple[str, ...] = ()
    #: The one who covered it, if any did. The fuse fact stores this name, so it stays.
    martyr: str = ""
    #: Who threw it back.
    returner: str = ""

    def still_on(self, fight: Fight, spot: Spot) -> tuple[list[Creature], Creature | None]:
        """Gives the divers who still lie on the grenade, and the one of them who covers it."""
        divers = filter(None, map(fight.fighters.get, self.divers))
        on_it = {who.id: who for who in divers if lies_on(who, spot)}
        return list(on_it.values()), on_it.get(self.martyr)


def lies_on(who: Creature, spot: Point) -> bool:
    return any(math.dist(cell, spot) < 0.5 for cell in who.cells)


def _can_get_to(fight: Fight, who: Creature, spot: Spot, reach: float) -> bool:
    able = fight.board.within(who, spot, reach) and reactions.can_react(fight, who)
    return able and fight.board.sight(who, spot, "hand").covered < 4


def _may_throw_back(fight: Fight, who: Creature, spot: Spot) -> bool:
    """F21: whether `who` is within 1.5 m, and was aware of the grenade before it landed."""
    return not who.token.flat_footed and _can_get_to(fight, who, spot, SQUARE)


def _may_dive(fight: Fight, who: Creature, spot: Spot) -> bool:
    """F22: whether the grenade is within half the speed of `who`."""
    if "speed" not in who.token.sheet and not _can_get_to(fight, who, spot, LIKELY_DIVE):
        return False
    reach = who.speed / 2
    return reach > 0 and _can_get_to(fight, who, spot, reach)


def resolve_reactions(
    attack: PlannedAttack, aim: Spot, spot: Spot, returned: bool = False
) -> tuple[Landing, Spot]:
    """Asks everyone eligible at once, and plays attempts nearest first until one succeeds."""
    fight = attack.fight
    # An answer holds for one square. Anywhere but on the expected one, the square is part of the
    # questions' keys, so that they are asked again if the GM moves the grenade.
    expected = lies_on(attack.shooter, spot) if returned else spot == aim
    square = f"at/{round(spot[0] * 100)},{round(spot[1] * 100)}"
    with nullcontext() if expected else fight.scope(square):
        questions = _questions(attack, aim, spot, returned)
    divers: list[str] = []
    martyr = ""
    for question, answer in zip(questions, fight.ask(*questions), strict=True):
        who = fight.fighters[question.token or ""]
        if answer is False or not reactions.can_react(fight, who):
            continue
        reactions.spend(fight, who)
        if isinstance(answer, bool):
            divers.append(who.id)
            if _dive(fight, who, spot):
                martyr = who.id
                break
        elif elsewhere := _throw_back(attack, who, answer):
            with fight.scope("returned"):
                landing, spot = resolve_reactions(attack, aim, elsewhere, returned=True)
            return landing.but(returner=who.id), spot
    return Landing(at=spot, returned=returned, divers=tuple(divers), martyr=martyr), spot


def _within_a_dive(fight: Fight, spot: Spot) -> list[Creature]:
    """Picks the living whom the fastest speed on the scene could take to `spot`."""
    present = [who for who in fight.fighters.values() if not (who.token.scenery or who.left_out)]
    by_speed = {who.token.sheet.get("speed"): who for who in present}
    dives = (who.speed / 2 for speed, who in by_speed.items() if speed is not None)
    near = fight.board.near(present, [spot], max([LIKELY_DIVE, *dives]))
    return [who for who in near if not who.token.is_machine]


def _questions(attack: PlannedAttack, aim: Spot, spot: Spot, returned: bool) -> list[Question]:
    fight, asked = attack.fight, []
    everyone = _within_a_dive(fight, spot)
    # It can be returned only once.
    throwers = {who for who in everyone if not returned and _may_throw_back(fight, who, spot)}
    only_smoke = attack.harmless and not attack.extras.afflictions
    divers = {who for who in everyone if not only_smoke and _may_dive(fight, who, spot)}
    eligible = (who for who in everyone if who in throwers or who in divers)
    for who in fight.board.nearest_first(eligible, spot):
        if who in throwers:
            words = text("faralchar.ask.throw_back", who=who.name, dc=THROW_BACK_DC)
            asked.append(fight.question("throw_back", "F21", words, who, _back(attack, who, aim)))
        if who in divers:
            words = text("faralchar.ask.dive", who=who.name, dc=DIVE_DC)
            asked.append(fight.question("dive", "F22", words, who))
    blast = fight.board.circle(spot, attack.weapon.radius or 0)
    return [question.but(area=blast) for question in asked]


def _back(attack: PlannedAttack, who: Creature, aim: Point) -> Point:
    """Suggests a square: the thrower's, or for a friend the one that was meant."""
    thrower = attack.shooter
    if who.allied_with(thrower):
        return aim
    square = _away(attack, who) if thrower.token.hidden else targeting.square_of(thrower, who)
    return _in_range(attack, who, square)


def _away(attack: PlannedAttack, who: Creature) -> Point:
    """Finds a full throw away from the friends of `who`, which points at no hidden thrower."""
    fight, (x, y) = attack.fight, who.center
    seen = (other for other in fight.fighters.values() if not other.token.hidden)
    friends = [other.center for other in seen if other.allied_with(who)]
    middle_x, middle_y = map(fmean, zip(*friends or [who.center], strict=True))
    heading = math.atan2(y - middle_y, x - middle_x)
    reach = ranges.longest(attack.weapon) / fight.board.square
    return x + reach * math.cos(heading), y + reach * math.sin(heading)


def _in_range(attack: PlannedAttack, who: Creature, square: Point) -> Point:
    """Gives `square`, or the farthest one on the way there that a throw can reach."""
    board, reach = attack.fight.board, ranges.longest(attack.weapon)
    (x, y), apart = who.center, math.dist(who.center, square)
    squares = min(apart, 2 * reach / board.square + who.token.width + who.token.height)
    while squares > 0:
        part = squares / apart
        nearer = board.grid.snap((x + (square[0] - x) * part, y + (square[1] - y) * part))
        there = board.spot(who).moved(nearer)
        if board.distance(who, there) <= reach and not board.sealed_off(who, there):
            return nearer
        squares -= max(0.5, squares / 100)
    return board.grid.snap((x, y))


def _throw_back(attack: PlannedAttack, who: Creature, square: Point) -> Spot | None:
    """F21: rolls Reflex DC 20, then a normal F18 throw. A failed save leaves the grenade."""
    fight, weapon = attack.fight, attack.weapon
    with fight.scope("throw_back", who):
        if not saves.saves(fight, who, "throw_back", "F21", THROW_BACK_DC):
            fight.result("F21", text("faralchar.fumbles", who=who.name), "miss")
            return None
        fight.result("F21", text("faralchar.throws_back", who=who.name), "alert")
        fight.board.aiming(who)
        aim = Shoot(weapon=weapon.id, at=square)
        own = prepare(fight, who, weapon, aim, bullets=0, reaction="throw_back")
        spot = fight.board.locate(_in_range(attack, who, square), radius=weapon.radius or 0)
        with own.reported() as report:
            report.follow_up = True
            return at_square(own, spot, any_range=True).land(report)


def _dive(fight: Fight, who: Creature, spot: Point) -> bool:
    """F22: rolls Reflex DC 15. The diver moves to the grenade's square either way."""
    nearest = min(who.cells, key=lambda cell: math.dist(cell, spot))
    x, y = who.position
    who.move_to((x + spot[0] - nearest[0], y + spot[1] - nearest[1]))
    with fight.scope("dive", who):
        covers = saves.saves(fight, who, "dive", "F22", DIVE_DC)
        words = text("faralchar.dives" if covers else "faralchar.dives_late", who=who.name)
        fight.result("F22", words, "alert" if covers else "miss")
    return covers
