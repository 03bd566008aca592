"""A house rule: a low natural roll misses and jams the gun, until a standard action clears it."""

from rules.core import AttackReport, Plan, WeaponOptions
from rules.core.common import jams
from rules.core.outcome.trace import HOUSE_RULE
from rules.core.text import text
from rules.faralchar.settings import Creature, Fight
from rules.faralchar.srd import turn, wounds
from rules.faralchar.srd.attack import D20, PlannedAttack

RULE = HOUSE_RULE


def happens(attack: PlannedAttack, report: AttackReport, roll: D20, *missed: Creature) -> bool:
    """Jams the gun if `roll` misfires. Nothing then leaves it, so no area or blast follows."""
    fight, shooter, limit = attack.fight, attack.shooter, attack.misfire_on
    lever = text("faralchar.lever.misfire", who=shooter.name)
    if not (limit and fight.gm.flag("misfire", lever, roll.natural <= limit)):
        return False
    with fight.concerning(shooter):
        fight.house_rule(text("faralchar.house.misfire", roll=roll.natural))
    jams.jam(fight, shooter, attack.weapon, RULE)
    report.result, report.roll = "jam", roll.shown(shooter)
    for victim in missed:
        row, report.landed = fight.victim(victim), victim.center
        row.result, row.reason = "miss", text("faralchar.why.misfire")
    return True


def plan_clear(fight: Fight, who: Creature, options: WeaponOptions) -> Plan:
    wounds.require_able(fight, who)
    clearing = jams.plan_clear(fight, who, fight.weapon(who, options.weapon), RULE)
    spent = turn.with_action(fight, who, "standard")
    fight.note(RULE, text("faralchar.takes", time=text("faralchar.time.standard")))
    return clearing.after(lambda: turn.record(fight, who, spent))
