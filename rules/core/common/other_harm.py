"""X1: whom the GM's harm or healing befalls, and how it is headed and reported."""

from collections.abc import Callable
from typing import Any

from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.text import text
from rules.core.verbs import Plan, TargetOptions


class HarmOptions(TargetOptions):
    """With no target, it befalls the token that the action names."""

    heal: bool = False


def plan(
    fight: AnyFight, who: Fighter, options: HarmOptions, deal: Callable[[list[Any]], None]
) -> Plan:
    """Plans it as one attack, in which `deal` hurts or heals the list of victims."""
    victims = [fight.fighter(token) for token in options.named_tokens()] or [who]
    # The heading must not tell players of a hidden token among the others.
    seen = [victim for victim in victims if not victim.token.hidden] or victims[:1]
    way, names = "heal" if options.heal else "harm", [victim.name for victim in seen]
    fight.title = text(f"core.title.{way}", who=names)

    def run() -> None:
        dealer = None if seen == [who] else who
        with fight.attack(dealer, None, "harm", "heal" if options.heal else "harm") as report:
            report.landed, report.follow_up = seen[0].center, True
            deal(victims)

    return Plan(run, targets=victims)
