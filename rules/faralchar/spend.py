"""Swords and spells: records what a creature has spent outside Sidearm (F7, F11, F13)."""

from typing import Literal

from rules.core.text import text
from rules.core.verbs import Options, Plan
from rules.faralchar import aim, reactions, turn, wounds
from rules.faralchar.creature import Creature
from rules.faralchar.settings import Fight

What = Literal["attack", "standard", "move", "full_round", "opportunity"]


class Spend(Options):
    what: What


def plan(fight: Fight, who: Creature, options: Spend) -> Plan:
    wounds.require_able(fight, who)
    what, spent = options.what, None
    fight.title = text("faralchar.title.spend", who=who.name)
    if what == "opportunity":
        none_left = text("faralchar.refuse.no_opportunity", who=who.name)
        fight.require(reactions.can_react(fight, who), "F13", none_left)
    else:
        if fight.clock and fight.in_combat(who):
            not_now = text("core.refuse.out_of_turn", who=who.name)
            fight.require(fight.clock.active == who.id, "T1", not_now)
        spent = (
            turn.with_attack(fight, who) if what == "attack" else turn.with_action(fight, who, what)
        )

    def run() -> None:
        if spent:
            turn.record(fight, who, spent)
        else:
            reactions.spend(fight, who)
        if what == "attack":
            aim.lose(fight, who)
        rule = {"attack": "F7", "opportunity": "F13"}.get(what, "F11")
        words = text("faralchar.spends", who=who.name, what=text(f"faralchar.time.{what}"))
        fight.result(rule, words)

    return Plan(run)
