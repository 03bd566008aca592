"""A jammed weapon, which cannot fire until it is cleared.

A ruleset lists `Jam` among its facts and `jammed` among its statuses. It calls `follow_status`
from `changed`, and `unjam_all` from `rest`.
"""

from rules.core.armory import Gear
from rules.core.facts import Fact, FactKey
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.text import Text, text
from rules.core.verbs import Plan


class Jam(Fact):
    """A jammed weapon, stored under the weapon's id."""

    kind = "jam"
    on_actor = True
    status = "jammed"

    weapon: Text | None = None

    def label(self) -> Text:
        return text("core.jam", weapon=self.weapon or text("core.a_weapon"))


def is_jammed(fight: AnyFight, who: Fighter, weapon: str) -> bool:
    return fight.memory.recall(Jam, who, weapon) is not None


def require_clear(fight: AnyFight, who: Fighter, weapon: Gear, rule: str) -> None:
    if is_jammed(fight, who, weapon.id):
        fight.require(False, rule, text("core.jam.refuse.jammed", weapon=weapon.label))


def jam(fight: AnyFight, who: Fighter, weapon: Gear, rule: str) -> None:
    fight.memory.remember(Jam(weapon=weapon.label), who, weapon.id)
    who.set_status("jammed")
    with fight.concerning(who):
        fight.result(rule, text("core.jam.jams", weapon=weapon.label), "alert")


def unjam(fight: AnyFight, who: Fighter, weapon: Gear, rule: str) -> None:
    fight.memory.forget(Jam, who, weapon.id)
    if not any(is_jammed(fight, who, other) for other in who.holdings.guns):
        who.set_status("jammed", False)
    with fight.concerning(who):
        fight.result(rule, text("core.jam.cleared", weapon=weapon.label))


def plan_clear(fight: AnyFight, who: Fighter, weapon: Gear, rule: str) -> Plan:
    """Plans clearing a jam. The ruleset checks that `who` may act, and charges the action."""
    fight.title = text("core.jam.title", who=who.name)
    if not is_jammed(fight, who, weapon.id):
        fight.forbid(rule, text("core.jam.refuse.clear", weapon=weapon.label))
    return Plan(lambda: unjam(fight, who, weapon, rule))


def unjam_all(fight: AnyFight, who: Fighter) -> None:
    """Clears every jam of `who`, also those of weapons that have left its sheet."""
    for kind, _, weapon in map(FactKey.on_actor, list(who.holdings.facts)):
        if kind == Jam.kind:
            fight.memory.forget(Jam, who, weapon)
    who.set_status("jammed", False)


def follow_status(fight: AnyFight, who: Fighter, rule: str) -> None:
    """Lifts the jams of a token whose status was taken off by hand, so that none is unseen."""
    for weapon in () if who.has("jammed") else fight.carried(who):
        if is_jammed(fight, who, weapon.id):
            unjam(fight, who, weapon, rule)
