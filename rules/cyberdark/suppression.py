"""C17: suppressive fire."""

from rules.core import conditions
from rules.core.facts import Timed
from rules.core.odds import Odds
from rules.core.text import Text, text
from rules.core.verbs import Plan
from rules.cyberdark.attack import PlannedAttack
from rules.cyberdark.character import Character
from rules.cyberdark.checks import resists
from rules.cyberdark.odds import forecasting
from rules.cyberdark.settings import Gunfight


class Suppressed(Timed):
    kind = "suppressed"
    status = "suppressed"

    def label(self) -> Text:
        return text("cyberdark.fact.suppressed")

    def expire(self, fight: Gunfight, holder: Character, name: str) -> None:
        fight.result("C17", text("cyberdark.result.unpinned", who=holder.name))


def plan_suppression(attack: PlannedAttack) -> Plan:
    fight, shooter, named = attack.fight, attack.shooter, attack.foes()
    fight.title = text("cyberdark.title.suppress", who=shooter.name, weapon=attack.weapon.label)
    attack.require_automatic("C17")
    picked = set(named)
    targets = fight.board.nearest_first((w for w in fight.others(shooter) if w in picked), shooter)
    *nearer, farthest = (fight.board.distance(shooter, target) for target in targets)
    for distance in nearer:
        attack.require_in_range(distance)
    with fight.concerning(targets[-1]):
        _, net = attack.reach(farthest)  # Cover is ignored.
        net += attack.smoke_dice(targets[-1])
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
                    _pin_down(fight, target, fired.margin)

    def odds() -> Odds:
        with forecasting(attack, net, named[0]) as forecast:
            for check, chance in forecast.passes():
                forecast.hit(chance * (1 - forecast.resisted("concentration", check.margin)), None)
            return forecast.odds()

    return Plan(run, odds, targets=named)


def _pin_down(fight: Gunfight, target: Character, margin: int) -> None:
    if target.has("dead"):
        return
    if not conditions.is_helpless(target) and resists(fight, target, "concentration", margin):
        fight.victim(target).result = "resisted"
        fight.result("C17", text("cyberdark.result.steady", who=target.name), "miss")
        return
    fight.memory.remember(Suppressed(due=fight.deadline(target, "end")), target)
    fight.result("C17", text("cyberdark.result.pinned", who=target.name), "hit")
