"""X1: a fall or anything else that the GM gives as a pool of damage dice, and healing."""

from pydantic import Field

from rules.core import Plan, reject
from rules.core.common import other_harm
from rules.core.common.other_harm import HarmOptions
from rules.core.errors import RulesError
from rules.core.text import text
from rules.cyberdark import wounds
from rules.cyberdark.damage import Payload, strike
from rules.cyberdark.settings import Character, Gunfight

MOST_DICE = 100


class Harm(HarmOptions):
    #: Before armor. It is rolled for each victim.
    pool: int | None = Field(default=None, ge=1, le=MOST_DICE)
    #: The hit points that `heal` gives back.
    amount: int | None = Field(default=None, ge=1, le=100_000)


def plan_harm(fight: Gunfight, who: Character, options: Harm) -> Plan:
    needed, other = ("amount", "pool") if options.heal else ("pool", "amount")
    if (figure := getattr(options, needed)) is None:
        raise RulesError(text("core.error.missing", name=needed))
    reject(options, other)

    def hurt(victims: list[Character]) -> None:
        with fight.concerning(min(victims, key=lambda victim: victim.token.hidden)):
            pool = fight.modifier("X1", text("cyberdark.option.pool"), figure)
        strike(fight, Payload(pool, 0, doubled=False), victims)

    def heal(patients: list[Character]) -> None:
        for patient in patients:
            with fight.scope("victim", about=patient):
                wounds.heal(fight, patient, figure)

    return other_harm.plan(fight, who, options, heal if options.heal else hurt)
