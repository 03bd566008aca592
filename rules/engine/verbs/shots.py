"""Fires several shots in one outcome, each under its heading, for volleys and full attacks."""

from collections.abc import Callable, Iterable

from rules.core import conditions
from rules.core.errors import unknown
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.outcome.results import Refused
from rules.core.text import text
from rules.core.verbs import Plan, Verb


def is_standing(fight: AnyFight, who: Fighter) -> bool:
    return not (fight.is_down(who) or conditions.is_helpless(who) or who.has(conditions.FLED))


def still_standing(
    fight: AnyFight, first: Fighter | None, rest: Iterable[Fighter]
) -> list[Fighter]:
    """Lists whoever is still up: `first`, then those after it in `rest`, then those before."""
    order = list(dict.fromkeys(rest))
    place = order.index(first) if first in order else 0
    turned = dict.fromkeys([*filter(None, [first]), *order[place:], *order[:place]])
    return [who for who in turned if is_standing(fight, who)]


def attack_verb(fight: AnyFight, do: str) -> Verb:
    """Finds the verb of a shot's mode."""
    verbs = {name: verb for name, verb in fight.ruleset.verbs.items() if not verb.any_time}
    if do not in verbs:
        raise unknown(text("core.what.action"), do, verbs)
    if verbs[do].gm_only and fight.action.from_player:
        fight.forbid("", text("core.refuse.gm_only"))
    return verbs[do]


def fire(fight: AnyFight, number: int, by: str, plan: Callable[[], Plan]) -> Refused | None:
    """Plans and runs one shot. If it is refused, the card says so and the refusal is returned."""
    with fight.scope(f"shot/{number}"):
        start, attacks = len(fight.trace), len(fight.attacks)
        try:
            plan().run()
        except Refused as refused:
            # The modifiers of a shot that is not made would read as those of the one before it.
            fight.trace[start:] = [line for line in fight.trace[start:] if line.kind != "modifier"]
            who, why = fight.fighters.get(by), refused.refusal
            name = who.name if who else text("core.someone")
            words = text("core.holds_fire", who=name, refusal=why.text)
            fight.write("result", why.rule, words, [by], tone="miss")
            return refused
        attack = attacks if len(fight.attacks) > attacks else None
        fight.write("result", "", fight.title, [by], attack=attack)
        fight.trace.insert(start, fight.trace.pop())
        return None
