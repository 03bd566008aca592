"""C3 and C7: one shot at one target, aimed or not. X4: or one blow."""

from rules.core import Plan
from rules.core.common.reach import require_reach
from rules.core.text import text
from rules.cyberdark.attack import PlannedAttack
from rules.cyberdark.checks import dodges
from rules.cyberdark.damage import strike, weapon_payload
from rules.cyberdark.odds import OddsCounter, odds_of


def plan_shot(attack: PlannedAttack) -> Plan:
    fight, shooter, target = attack.fight, attack.shooter, attack.foe()
    melee, mode = attack.weapon.kind == "melee", "aimed" if attack.options.aim else "single"
    title = f"cyberdark.title.{'blow' if melee else 'aimed' if attack.options.aim else 'shot'}"
    fight.title = text(title, who=shooter.name, target=target.name, weapon=attack.weapon.label)
    if melee:  # X4: adjacent only, with the first figure of damage and no dice for range.
        adjacent = fight.board.adjacent(shooter, target)
        too_far = text("cyberdark.refuse.reach", who=target.name)
        require_reach(fight, "X4", shooter, target, adjacent, too_far)
    band, net = (0, 0) if melee else attack.reach(fight.board.distance(shooter, target))
    net += attack.cover_dice(target) + attack.unseen_dice(target) + attack.shooters_dice()

    def run() -> None:
        with attack.firing(net, mode, "melee" if melee else "shot", target.center) as fired:
            attack.aimed_at(fired, [target])
            if not fired.hit:
                fight.result("C1", text("cyberdark.result.miss"), "miss")
                return
            with fight.scope("victim", about=target):
                if not fired.ruled and dodges(fight, target, fired.check):
                    return
            fight.result("C1", text("cyberdark.result.hit"), "hit")
            strike(fight, weapon_payload(attack, band), [target])

    def hits(counter: OddsCounter) -> None:
        for check, chance in counter.passes:
            counter.hit(chance * counter.undodged(check), weapon_payload(attack, band))

    return Plan(run, odds_of(attack, net, [target], hits), targets=[target])
