"""The GM sets a gun sheet right, at no cost to the character."""

from pydantic import Field

from rules.core import Plan, WeaponOptions
from rules.core.common import jams
from rules.core.text import text
from rules.cyberdark import grenade_count
from rules.cyberdark.jams import require_jammable
from rules.cyberdark.settings import Character, Gunfight

UNCOUNTED = -1


class Correction(WeaponOptions):
    """What is left out stays as it is."""

    jammed: bool | None = None
    spare: int | None = Field(default=None, ge=UNCOUNTED, le=1_000_000)


def plan_correct(fight: Gunfight, who: Character, options: Correction) -> Plan:
    fight.title = text("cyberdark.title.correct", who=who.name)
    weapon, spare = fight.weapon(who, options.weapon), options.spare
    if options.jammed:
        require_jammable(fight, weapon)
    if spare is not None and not weapon.explodes:
        fight.forbid("C12", text("cyberdark.refuse.uncounted", weapon=weapon.label))

    def run() -> None:
        if options.jammed is not None:
            (jams.jam if options.jammed else jams.unjam)(fight, who, weapon, "GM")
        if spare is not None:
            grenade_count.store(fight, who, weapon, None if spare == UNCOUNTED else spare)
            key = "uncounted" if spare == UNCOUNTED else "counted"
            words = text(f"cyberdark.result.{key}", weapon=weapon.label, count=spare)
            fight.result("GM", words, secret=who)

    return Plan(run)
