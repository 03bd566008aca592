"""X5: a readied shot. It counts as an attack (C5) when it is readied, fired or not."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rules.core.common import overwatch
from rules.core.common.overwatch import Overwatch, OverwatchOptions
from rules.core.model import Point
from rules.core.text import text
from rules.core.verbs import Plan
from rules.cyberdark import attacks_per_round
from rules.cyberdark.attack import PlannedAttack, Shoot
from rules.cyberdark.character import Character
from rules.cyberdark.settings import Gunfight
from rules.cyberdark.shot import plan_shot


def plan_overwatch(fight: Gunfight, who: Character, options: OverwatchOptions) -> Plan:
    weapon = PlannedAttack.declare(fight, who, Shoot(weapon=options.weapon)).weapon
    if weapon.explodes:
        fight.forbid("X5", text("cyberdark.refuse.overwatch", weapon=weapon.label))
    penalty = attacks_per_round.second_attack_dice(fight, who, weapon)
    watch = overwatch.plan(fight, who, weapon, options, penalty)

    def run() -> None:
        attacks_per_round.count_attack(fight, who)
        watch.run()

    return replace(watch, run=run)


def _readied_shot(fight: Gunfight, watcher: Character, fact: Overwatch, target: Character) -> Plan:
    options = Shoot(weapon=fact.weapon, target=target.id)
    return plan_shot(PlannedAttack.declare(fight, watcher, options, readied=fact))


def after_watchers(fight: Gunfight, who: Character, attack: Plan) -> Plan:
    """Those who watch the attacker fire first, and may put a stop to its attack."""

    def run() -> None:
        stood = not fight.is_down(who)
        overwatch.trigger(fight, who, partial(_readied_shot, fight))
        if stood and fight.is_down(who):
            fight.result("X5", text("cyberdark.result.cut_short", who=who.name), "miss")
        else:
            attack.run()

    return replace(attack, run=run)


def moved(fight: Gunfight, who: Character, path: Sequence[Point]) -> None:
    """Leaves `who` at the end of its path, or where it dropped."""
    if fight.is_down(who) or len(set(path)) == 1 or not overwatch.watchers(fight, who):
        return
    arrived = who.position
    for square in fight.board.walk(path):
        who.position = square
        overwatch.trigger(fight, who, partial(_readied_shot, fight))
        if fight.is_down(who):
            who.move_to(square)
            return
    who.position = arrived
