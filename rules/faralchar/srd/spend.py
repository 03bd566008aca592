"""Swords and spells: records what a creature has spent outside Sidearm (F7, F11, F13)."""

from typing import Literal

from rules.core import Options, Plan
from rules.core.text import text
from rules.faralchar.settings import Creature, Fight
from rules.faralchar.srd import reactions, sustained, turn, wounds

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
    elif what == "attack":
        fight.require_turn(who)
        spent = turn.with_attack(fight, who)
    else:
        fight.require_turn(who)
        spent = turn.with_action(fight, who, what)

    def run() -> None:
        if spent:
            turn.record(fight, who, spent)
        else:
            reactions.spend(fight, who)
        if what == "attack":
            sustained.end_on_attack(fight, who)
        rule = {"attack": "F7", "opportunity": "F13"}.get(what, "F11")
        words = text("faralchar.spends", who=who.name, what=text(f"faralchar.time.{what}"))
        fight.result(rule, words)

    return Plan(run)


def attacked(fight: Fight, who: Creature, count: int) -> None:
    """Counts attacks that the game system rolled. Out of turn, they spend an opportunity."""
    if not fight.clock or not fight.in_combat(who):
        return
    if fight.clock.active == who.id:
        turn.record(fight, who, turn.with_attacks_made(fight, who, count))
        sustained.end_on_attack(fight, who)
        rule, words = "F7", text("faralchar.attacked", who=who.name, count=count)
    elif reactions.has_one_left(fight, who):
        reactions.spend(fight, who)
        what = text("faralchar.time.opportunity")
        rule, words = "F13", text("faralchar.spends", who=who.name, what=what)
    else:
        return
    # The system's own roll may have been private.
    fight.write("result", rule, words, gm_only=True)
