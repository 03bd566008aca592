"""One shooter's attacks of a turn as one order, with a target for each."""

from functools import partial
from typing import Any

from pydantic import Field

from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.text import text
from rules.core.verbs import Options, Plan, Verb
from rules.engine.planning import plan_for
from rules.engine.verbs import shots

MOST_SHOTS = 20


class FullAttack(Options):
    #: The verb of the shots' mode.
    verb: str = "shoot"
    #: The options of each.
    shots: tuple[dict[str, Any], ...] = Field(min_length=1, max_length=MOST_SHOTS)


def _full_attack(fight: AnyFight, who: Fighter, order: FullAttack) -> Plan:
    shoot = shots.attack_verb(fight, order.verb)
    declared = fight.ruleset.declared(fight, who, len(order.shots))
    named = [shot.get("target") for shot in order.shots]
    targets = [fight.fighter(token) if isinstance(token, str) else None for token in named]
    # The order may be meant for one who is down already, so only those who drop are passed over.
    stood = {target for target in targets if target and shots.is_standing(fight, target)}

    def plan(number: int) -> Plan:
        options, target = {**order.shots[number], **declared}, targets[number]
        if target in stood:
            left = shots.still_standing(fight, target, filter(None, targets))
            if not left:
                fight.forbid("", text("core.refuse.nobody_left"))
            options["target"] = left[0].id
        return plan_for(fight, shoot, who, options)

    with fight.untraced(), fight.scope("shot/0"):
        first = plan(0)  # If this is refused, so is the whole order.
    fight.title = title = text("core.title.full_attack", who=who.name)

    def run() -> None:
        for number in range(len(order.shots)):
            if shots.fire(fight, number, who.id, partial(plan, number)):
                break
        fight.title = title

    return Plan(run, area=first.area, targets=list(dict.fromkeys(filter(None, targets))))


FULL_ATTACK = Verb(FullAttack, _full_attack)
