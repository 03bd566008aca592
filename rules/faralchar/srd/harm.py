"""X1: a sword blow, a spell or a fall, which the GM gives as an amount of damage."""

from pydantic import Field

from rules.core import Id, Options, Plan
from rules.core.text import text
from rules.faralchar.settings import Creature, Fight
from rules.faralchar.srd import wounds


class Harm(Options):
    #: With none, it befalls the token that the action names.
    target: Id | None = None
    #: Before DR.
    amount: int = Field(ge=1, le=100_000)
    fire: bool = False


def plan(fight: Fight, who: Creature, options: Harm) -> Plan:
    victim = fight.fighter(options.target) if options.target else who
    fight.title = text("faralchar.title.harm", who=victim.name)

    def run() -> None:
        dealer = None if victim is who else who
        with fight.attack(dealer, None, "harm", "harm") as report, fight.scope("target", victim):
            report.landed = victim.center
            wounds.hurt(fight, victim, "X1", options.amount, fire=options.fire)

    return Plan(run, targets=[victim])
