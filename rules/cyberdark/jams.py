"""C13, C14 and C15: a weapon jams, is hacked, and is cleared."""

from rules.core import Fact, Plan, WeaponOptions
from rules.core.facts import FactKey
from rules.core.text import Text, text
from rules.cyberdark.attacks_per_round import count_clearing
from rules.cyberdark.checks import Check
from rules.cyberdark.settings import Character, Gunfight, Weapon
from rules.cyberdark.wounds import require_conscious


class Jam(Fact):
    """A jammed weapon, stored under the weapon's id."""

    kind = "jam"
    on_actor = True
    status = "jammed"

    weapon: Text | None = None

    def label(self) -> Text:
        if self.weapon is None:
            return text("cyberdark.status.jammed")
        return text("cyberdark.fact.jam", weapon=self.weapon)


def jams(weapon: Weapon, check: Check) -> bool:
    """C13: a weapon jams when the kept die is a 12."""
    return weapon.can_jam and check.die == 12


def is_jammed(fight: Gunfight, who: Character, weapon: str) -> bool:
    return fight.memory.recall(Jam, who, weapon) is not None


def jam(fight: Gunfight, who: Character, weapon: Weapon, rule: str) -> None:
    fight.memory.remember(Jam(weapon=weapon.label), who, weapon.id)
    who.set_status("jammed")
    with fight.concerning(who):
        fight.result(rule, text("cyberdark.result.jam", weapon=weapon.label), "alert")


def unjam(fight: Gunfight, who: Character, weapon: Weapon, rule: str) -> None:
    fight.memory.forget(Jam, who, weapon.id)
    if not any(is_jammed(fight, who, other) for other in who.holdings.guns):
        who.set_status("jammed", False)
    with fight.concerning(who):
        fight.result(rule, text("cyberdark.result.cleared", weapon=weapon.label))


def unjam_all(fight: Gunfight, who: Character) -> None:
    """Clears every jam of `who`, also those of weapons that have left its sheet."""
    for kind, _, weapon in map(FactKey.on_actor, list(who.holdings.facts)):
        if kind == Jam.kind:
            fight.memory.forget(Jam, who, weapon)
    who.set_status("jammed", False)


def follow_status(fight: Gunfight, who: Character) -> None:
    """Lifts the jams of a token whose status was taken off by hand, so that none is unseen."""
    for weapon in () if who.has("jammed") else fight.carried(who):
        if is_jammed(fight, who, weapon.id):
            unjam(fight, who, weapon, "C13")


def require_jammable(fight: Gunfight, weapon: Weapon) -> None:
    if not weapon.can_jam:
        fight.forbid("C13", text("cyberdark.refuse.never_jams", weapon=weapon.label))


def plan_hack(fight: Gunfight, who: Character, options: WeaponOptions) -> Plan:
    """C14: jams a weapon of `who`, on the GM's word that a hack has worked."""
    fight.title = text("cyberdark.title.hack", who=who.name)
    weapon = fight.weapon(who, options.weapon)
    require_jammable(fight, weapon)
    return Plan(lambda: jam(fight, who, weapon, "C14"))


def plan_clear(fight: Gunfight, who: Character, options: WeaponOptions) -> Plan:
    """C15: clears a jam, which is an action but not an attack."""
    fight.title = text("cyberdark.title.clear", who=who.name)
    require_conscious(fight, who)
    weapon = fight.weapon(who, options.weapon)
    if not is_jammed(fight, who, weapon.id):
        fight.forbid("C15", text("cyberdark.refuse.not_jammed", weapon=weapon.label))

    def run() -> None:
        unjam(fight, who, weapon, "C15")
        count_clearing(fight, who, weapon)

    return Plan(run)
