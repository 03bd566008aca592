"""F21 and F22: throwing a grenade back, and diving on it."""

import math
from contextlib import nullcontext
from statistics import fmean

from rules.core.geometry.shapes import Spot
from rules.core.model import Model, Point
from rules.core.outcome.questions import Question
from rules.core.text import text
from rules.faralchar.creature import Creature
from rules.faralchar.firearms import reports
from rules.faralchar.firearms.throw import at_square
from rules.faralchar.options import Shoot
from rules.faralchar.settings import SQUARE, Fight
from rules.faralchar.srd import reactions, saves, targeting
from rules.faralchar.srd.attack import PlannedAttack, longest_range, prepare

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


def lies_on(who: Creature, spot: Point) -> bool:
    return any(math.dist(cell, spot) < 0.5 for cell in who.cells)


def _can_get_to(fight: Fight, who: Creature, spot: Spot, reach: float) -> bool:
    return (
        fight.board.within(who, spot, reach)
        and reactions.can_react(fight, who)
        and fight.board.sight(who, spot).covered < 4
    )


def _may_throw_back(fight: Fight, who: Creature, spot: Spot) -> bool:
    """F21: within 1.5 m, and aware of it before it landed."""
    return not who.token.flat_footed and _can_get_to(fight, who, spot, SQUARE)


def _may_dive(fight: Fight, who: Creature, spot: Spot) -> bool:
    """F22: within half its speed."""
    if "speed" not in who.token.sheet and not _can_get_to(fight, who, spot, LIKELY_DIVE):
        return False
    reach = who.speed / 2
    return reach > 0 and _can_get_to(fight, who, spot, reach)


def resolve_reactions(
    attack: PlannedAttack, aim: Spot, spot: Spot, returned: bool = False
) -> tuple[Landing, Spot]:
    """Everyone eligible is asked at once, and attempts run nearest first until one succeeds."""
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
            return landing.model_copy(update={"returner": who.id}), spot
    return Landing(at=spot, returned=returned, divers=tuple(divers), martyr=martyr), spot


def _questions(attack: PlannedAttack, aim: Spot, spot: Spot, returned: bool) -> list[Question]:
    fight, asked = attack.fight, []
    everyone = [w for w in fight.fighters.values() if not (w.token.scenery or w.left_out)]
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
    return [question.model_copy(update={"area": blast}) for question in asked]


def _back(attack: PlannedAttack, who: Creature, aim: Point) -> Point:
    """The square to suggest: the thrower's, or for a friend the one that was meant."""
    thrower = attack.shooter
    if who.allied_with(thrower):
        return aim
    square = _away(attack, who) if thrower.token.hidden else targeting.square_of(thrower, who)
    return _in_range(attack, who, square)


def _away(attack: PlannedAttack, who: Creature) -> Point:
    """Finds a full throw away from the friends of `who`, which points at no hidden thrower."""
    fight, (x, y) = attack.fight, who.center
    friends = [
        f.center for f in fight.fighters.values() if f.allied_with(who) and not f.token.hidden
    ]
    middle_x, middle_y = map(fmean, zip(*friends or [who.center], strict=True))
    heading = math.atan2(y - middle_y, x - middle_x)
    reach = longest_range(attack.weapon) / fight.board.square
    return x + reach * math.cos(heading), y + reach * math.sin(heading)


def _in_range(attack: PlannedAttack, who: Creature, square: Point) -> Point:
    """`square`, or the farthest one on the way there that a throw can reach."""
    board, reach = attack.fight.board, longest_range(attack.weapon)
    (x, y), apart = who.center, math.dist(who.center, square)
    squares = min(apart, 2 * reach / board.square + who.token.width + who.token.height)
    while squares > 0:
        part = squares / apart
        nearer = board.grid.snap((x + (square[0] - x) * part, y + (square[1] - y) * part))
        if board.distance(who, board.spot(who).moved(nearer)) <= reach:
            return nearer
        squares -= max(0.5, squares / 100)
    return board.grid.snap((x, y))


def _throw_back(attack: PlannedAttack, who: Creature, square: Point) -> Spot | None:
    """F21: Reflex DC 20, then a normal F18 roll. A failed save leaves it there."""
    fight, weapon = attack.fight, attack.weapon
    with fight.scope("throw_back", who):
        if not saves.saves(fight, who, "throw_back", "F21", THROW_BACK_DC):
            fight.result("F21", text("faralchar.fumbles", who=who.name), "miss")
            return None
        fight.result("F21", text("faralchar.throws_back", who=who.name), "alert")
        own = prepare(fight, who, weapon, Shoot(weapon=weapon.id), bullets=0, reaction="throw_back")
        fight.board.aiming(who)
        spot = fight.board.locate(_in_range(attack, who, square), radius=weapon.radius or 0)
        with reports.of(own) as report:
            report.follow_up = True
            return at_square(own, spot, any_range=True).land(report)


def _dive(fight: Fight, who: Creature, spot: Point) -> bool:
    """F22: Reflex DC 15. The diver moves to the grenade's square either way."""
    nearest = min(who.cells, key=lambda cell: math.dist(cell, spot))
    x, y = who.position
    who.move_to((x + spot[0] - nearest[0], y + spot[1] - nearest[1]))
    with fight.scope("dive", who):
        covers = saves.saves(fight, who, "dive", "F22", DIVE_DC)
        words = text("faralchar.dives" if covers else "faralchar.dives_late", who=who.name)
        fight.result("F22", words, "alert" if covers else "miss")
    return covers
