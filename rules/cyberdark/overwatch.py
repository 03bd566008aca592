"""X5: a readied shot. It counts as an attack (C5) when it is readied, fired or not."""

from collections.abc import Sequence
from functools import partial

from rules.core import Plan, Point
from rules.core.common import interruptions, overwatch
from rules.core.common.overwatch import Overwatch, OverwatchOptions
from rules.core.text import text
from rules.cyberdark import attacks_per_round
from rules.cyberdark.attack import PlannedAttack, Shoot
from rules.cyberdark.settings import Character, Gunfight
from rules.cyberdark.shot import plan_shot


def plan_overwatch(fight: Gunfight, who: Character, options: OverwatchOptions) -> Plan:
    weapon = PlannedAttack.declare(fight, who, Shoot(weapon=options.weapon)).weapon
    if weapon.explodes:
        fight.forbid("X5", text("cyberdark.refuse.overwatch", weapon=weapon.label))
    penalty = attacks_per_round.second_attack_dice(fight, who, weapon)
    watch = overwatch.plan(fight, who, weapon, options, penalty)
    return watch.after(lambda: attacks_per_round.count_attack(fight, who, weapon))


def _readied_shot(fight: Gunfight, watcher: Character, fact: Overwatch, target: Character) -> Plan:
    options = Shoot(weapon=fact.weapon, target=target.id)
    return plan_shot(PlannedAttack.declare(fight, watcher, options, readied=fact))


def _trigger(fight: Gunfight, who: Character) -> None:
    overwatch.trigger(fight, who, partial(_readied_shot, fight))


def after_watchers(fight: Gunfight, who: Character, attack: Plan) -> Plan:
    """Wraps `attack`, so that the attacker's watchers fire first and may stop it."""

    def run() -> None:
        if interruptions.survives(who, partial(_trigger, fight, who)):
            attack.run()
        else:
            how = "cut_short" if fight.is_down(who) else "stopped_short"
            fight.result("X5", text(f"cyberdark.result.{how}", who=who.name), "miss")

    return Plan(run, attack.odds, attack.area, attack.targets)


def moved(fight: Gunfight, who: Character, path: Sequence[Point]) -> None:
    """Walks `who` past its watchers."""
    if not fight.is_down(who):
        squares = interruptions.squares_of(fight, path, len(overwatch.watchers(fight, who)))
        interruptions.walk(who, squares, lambda _: _trigger(fight, who))
