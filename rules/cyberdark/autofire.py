"""C16: autofire along a line."""

from rules.core import Plan, Shape, report_shielded
from rules.core.text import dice, text
from rules.cyberdark.attack import PlannedAttack
from rules.cyberdark.damage import Payload, payload, strike
from rules.cyberdark.odds import OddsCounter, main_first, odds_of
from rules.cyberdark.settings import SQUARE, Character

BASE_DICE = 2


def plan_autofire(attack: PlannedAttack) -> Plan:
    fight, shooter, target = attack.fight, attack.shooter, attack.foe()
    fight.title = text(
        "cyberdark.title.autofire", who=shooter.name, target=target.name, weapon=attack.weapon.label
    )
    attack.require_automatic("C16")
    _, net = attack.reach(fight.board.distance(shooter, target))
    net += attack.cover_dice(target) + fight.modifier("C16", text("cyberdark.mode.autofire"), -1)
    net += attack.unseen_dice(target) + attack.shooters_dice()
    line = fight.board.line(shooter, target, SQUARE, None)
    victims = _on_the_line(attack, line, target)
    shown = main_first(victims, target)

    def run() -> None:
        with attack.firing(net, "autofire", "burst", target.center) as fired:
            fight.memory.place_area(line, shooter, target)
            fired.report.area = line
            if not fired.hit:
                attack.aimed_at(fired, [target])
                fight.result("C1", text("cyberdark.result.miss"), "miss")
                return
            fight.result("C16", text("cyberdark.result.hit"), "hit")
            struck = fight.gm.victims("victims", text("cyberdark.lever.victims"), victims)
            attack.aimed_at(fired, struck)
            strike(fight, _load(attack, max(fired.check.margin, 0)), struck)  # Nobody dodges it.
            report_shielded(fight, line, besides=[shooter, target, *struck])

    def hits(counter: OddsCounter) -> None:
        for check, chance in counter.passes:
            counter.hit(chance, _load(attack, check.margin))

    return Plan(run, odds_of(attack, net, shown, hits), line, shown)


def _on_the_line(attack: PlannedAttack, line: Shape, target: Character) -> list[Character]:
    """Lists the victims, nearest first. No wall shields the target: its cover is in the roll."""
    fight, shooter = attack.fight, attack.shooter
    inside, victims = {target, *fight.caught_in(line, shooter)}, []
    for who in fight.board.nearest_first(
        (w for w in fight.others(shooter) if w in inside), shooter
    ):
        if who.allied_with(shooter) and not fight.settings.friendly_fire:
            fight.note("C16", text("cyberdark.note.spared", who=who.name))
        else:
            victims.append(who)
    return [*victims, target] if target.wall else victims


def _load(attack: PlannedAttack, margin: int) -> Payload:
    """Gives 2d6 and 1d6 a point of margin, in place of the weapon's dice."""
    fight, own = attack.fight, attack.weapon.autofire_dice
    base = fight.modifier("C16", text("cyberdark.pool.autofire"), BASE_DICE if own is None else own)
    if base != BASE_DICE:
        fight.house_rule(text("cyberdark.house.autofire_dice", dice=dice(base, 6)))
    base += fight.modifier("C16", text("cyberdark.pool.margin"), margin, secret=attack.shooter)
    return payload(attack, base)
