"""C3 and C7: one shot at one target, aimed or not. X4: or one blow."""

from rules.core.odds import Odds
from rules.core.text import text
from rules.core.verbs import Plan
from rules.cyberdark.attack import PlannedAttack
from rules.cyberdark.character import Character
from rules.cyberdark.checks import dodges
from rules.cyberdark.damage import Payload, payload, strike, weapon_dice
from rules.cyberdark.odds import forecasting


def plan_shot(attack: PlannedAttack) -> Plan:
    fight, shooter, target = attack.fight, attack.shooter, attack.foe()
    melee, mode = attack.weapon.kind == "melee", "aimed" if attack.options.aim else "single"
    title = f"cyberdark.title.{'blow' if melee else 'aimed' if attack.options.aim else 'shot'}"
    fight.title = text(title, who=shooter.name, target=target.name, weapon=attack.weapon.label)
    band, net = (
        _in_reach(attack, target) if melee else attack.reach(fight.board.distance(shooter, target))
    )
    net += attack.cover_dice(target) + attack.smoke_dice(target) + attack.shooters_dice()

    def load() -> Payload:
        return payload(attack, weapon_dice(attack, band))

    def run() -> None:
        with attack.firing(net, mode, "melee" if melee else "shot", target.center) as fired:
            attack.aimed_at(fired, [target])
            if not fired.hit:
                fight.result("C1", text("cyberdark.result.miss"), "miss")
                return
            with fight.scope("victim", about=target):
                if not fired.forced and dodges(fight, target, fired.margin):
                    return
            fight.result("C1", text("cyberdark.result.hit"), "hit")
            strike(fight, load(), [target])

    def odds() -> Odds:
        with forecasting(attack, net, target) as forecast:
            for check, chance in forecast.passes():
                forecast.hit(chance * forecast.undodged(check.margin), load())
            return forecast.odds()

    return Plan(run, odds, targets=[target])


def _in_reach(attack: PlannedAttack, target: Character) -> tuple[int, int]:
    """X4: adjacent only, with the first figure of damage and no dice for range."""
    adjacent = attack.fight.board.adjacent(attack.shooter, target)
    attack.fight.require(adjacent, "X4", text("cyberdark.refuse.reach", who=target.name))
    return 0, 0
