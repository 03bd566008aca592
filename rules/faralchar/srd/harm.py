"""X1: a trap, a spell, a fall or a potion, which the GM gives as a number or as dice."""

from contextlib import suppress
from typing import Annotated

from pydantic import BeforeValidator, Field

from rules.core import Plan, Pool, reject
from rules.core.common import other_harm
from rules.core.common.other_harm import HarmOptions
from rules.core.dice import Notation
from rules.faralchar.settings import Creature, Fight
from rules.faralchar.srd import damage, extras, saves, wounds


def _typed(amount: object) -> object:
    """Reads a number that was typed into the form's text box."""
    with suppress(ValueError):
        return int(amount) if isinstance(amount, str) else amount
    return amount


class Harm(HarmOptions):
    #: Before DR. Dice are rolled once for all.
    amount: Annotated[Annotated[int, Field(ge=1, le=100_000)] | Notation, BeforeValidator(_typed)]
    #: Of a Reflex save for half.
    save_dc: int | None = Field(default=None, ge=1, le=100)
    fire: bool = False
    #: It ignores DR, as fire does.
    spell: bool = False


def plan(fight: Fight, who: Creature, options: Harm) -> Plan:
    if options.heal:
        reject(options, "save_dc", "fire")
    amount, dc = options.amount, options.save_dc

    def take(victim: Creature, rolled: int) -> None:
        if options.heal:
            wounds.heal(fight, victim, "X1", rolled)
        elif share := saves.save_for_half(fight, victim, "X1", dc, 0) if dc else saves.ALL:
            fire, spell = options.fire, options.spell
            wounds.hurt(fight, victim, "X1", rolled, fire=fire, spell=spell, share=share)

    def deal(victims: list[Creature]) -> None:
        name = "healing" if options.heal else "power"
        pool = Pool.parse(amount) if isinstance(amount, str) else Pool(0, 6, bonus=amount)
        dice = damage.shared(fight, name, "X1", pool, extras.NONE)
        for victim in victims:
            rolled = dice.reaching(victim)
            with fight.scope("target", victim):
                take(victim, rolled)

    return other_harm.plan(fight, who, options, deal)
