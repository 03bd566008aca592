"""C17: suppressive fire."""

from itertools import combinations

from rules.core import Plan, Timed, conditions
from rules.core.common import vehicles
from rules.core.geometry.grid import EPSILON
from rules.core.text import text
from rules.cyberdark.attack import PlannedAttack
from rules.cyberdark.checks import Check, resists
from rules.cyberdark.odds import OddsCounter, odds_of
from rules.cyberdark.settings import Character, Gunfight


class Suppressed(Timed):
    kind = "suppressed"
    status = "suppressed"
    wording = text("cyberdark.fact.suppressed")

    def expire(self, fight: Gunfight, holder: Character, name: str) -> None:
        fight.result("C17", text("cyberdark.result.unpinned", who=holder.name))


def plan_suppression(attack: PlannedAttack) -> Plan:
    fight, shooter, named = attack.fight, attack.shooter, attack.foes()
    fight.title = text("cyberdark.title.suppress", who=shooter.name, weapon=attack.weapon.label)
    attack.require_automatic("C17")
    for target in named:
        vehicles.refuses_as_sealed(fight, shooter, target)
    picked = set(named)
    targets = fight.board.nearest_first((w for w in fight.others(shooter) if w in picked), shooter)
    *nearer, farthest = (fight.board.distance(shooter, target) for target in targets)
    for distance in nearer:
        attack.require_in_range(distance)
    _require_in_the_way(fight, shooter, targets)
    with fight.concerning(targets[-1]):
        _, net = attack.reach(farthest)  # Cover is ignored.
        net += attack.unseen_dice(targets[-1])
    net += attack.shooters_dice()

    def run() -> None:
        with attack.firing(net, "suppress", "burst", targets[-1].center) as fired:
            if not fired.hit:
                attack.aimed_at(fired, targets)
                fight.result("C17", text("cyberdark.result.nobody_pinned"), "miss")
                return
            pinned = fight.gm.victims("victims", text("cyberdark.lever.victims"), targets)
            attack.aimed_at(fired, pinned)
            for target in pinned:
                with fight.scope("victim", about=target):
                    _pin_down(fight, target, fired.check)

    def hits(counter: OddsCounter) -> None:
        for check, chance in () if named[0].token.is_machine else counter.passes:
            counter.hit(chance * (1 - counter.resisted("concentration", check)), None)

    return Plan(run, odds_of(attack, net, named, hits), targets=named)


def _require_in_the_way(fight: Gunfight, shooter: Character, targets: list[Character]) -> None:
    """W2: refuses targets that are not within one 90° arc, or over a step from the line of fire."""
    (x, y), board = shooter.center, fight.board
    ways = [(who.center[0] - x, who.center[1] - y) for who in targets]
    one_arc = all(ax * bx + ay * by >= -EPSILON for (ax, ay), (bx, by) in combinations(ways, 2))
    fight.require(one_arc, "W2", text("cyberdark.refuse.arc"))
    for who in targets:
        exposed = board.sight(shooter, who).blocked < 4 or any(
            board.sight(shooter, step).blocked < 4 for step in board.steps_from(who)
        )
        fight.require(exposed, "W2", text("cyberdark.refuse.out_of_line", who=who.name))


def _pin_down(fight: Gunfight, target: Character, attack: Check) -> None:
    if target.has("dead") or vehicles.shrugs_off(fight, target, "suppressed"):
        return
    if not conditions.is_helpless(target) and resists(fight, target, "concentration", attack):
        fight.victim(target).result = "resisted"
        fight.result("C17", text("cyberdark.result.steady", who=target.name), "miss")
        return
    fight.memory.remember(Suppressed(due=fight.deadline(target, "end")), target)
    fight.result("C17", text("cyberdark.result.pinned", who=target.name), "hit")
