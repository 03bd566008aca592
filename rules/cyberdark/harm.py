"""X1: a sword blow, a fall or anything else that the GM gives as a pool of damage dice."""

from pydantic import Field

from rules.core import Id, Options, Plan
from rules.core.text import text
from rules.cyberdark.damage import Payload, strike
from rules.cyberdark.settings import Character, Gunfight

MOST_DICE = 100


class Harm(Options):
    #: With none, it befalls the token that the action names.
    target: Id | None = None
    #: Before armor.
    pool: int = Field(ge=1, le=MOST_DICE)


def plan_harm(fight: Gunfight, who: Character, options: Harm) -> Plan:
    victim = fight.fighter(options.target) if options.target else who
    fight.title = text("cyberdark.title.harm", who=victim.name)

    def run() -> None:
        with fight.attack(None if victim is who else who, None, "harm", "harm") as report:
            report.landed = victim.center
            with fight.concerning(victim):
                pool = fight.modifier("X1", text("cyberdark.option.pool"), options.pool)
            strike(fight, Payload(pool, 0, doubled=False), [victim])

    return Plan(run, targets=[victim])
