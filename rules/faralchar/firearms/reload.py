"""F11: reloading, and the GM's correction of the count."""

from pydantic import Field

from rules.core import Plan, WeaponOptions, reject
from rules.core.common import jams
from rules.core.resolution import stock
from rules.core.text import text
from rules.faralchar.firearms import magazine
from rules.faralchar.firearms.magazine import HiddenReloading, Reloading
from rules.faralchar.firearms.threat import threats
from rules.faralchar.settings import Creature, Fight, Weapon
from rules.faralchar.srd import opportunity, turn, wounds

UNLIMITED = -1


class Reload(WeaponOptions):
    one_handed: bool = False


class Correct(WeaponOptions):
    """What is left out stays as it is."""

    rounds: int | None = Field(default=None, ge=0, le=10_000)
    spare: int | None = Field(default=None, ge=UNLIMITED, le=1_000_000)
    jammed: bool | None = None


def time_needed(weapon: Weapon, one_handed: bool) -> tuple[turn.Time, int]:
    """Gives the action that it takes, and in how many rounds it must be taken."""
    time = weapon.reload or ("move" if weapon.magazine else "full_round")
    if time == "move" or time == "standard":
        return ("full_round" if one_handed else time), 1
    return "full_round", (2 if time == "two_rounds" else 1) + one_handed


def plan(fight: Fight, who: Creature, options: Reload) -> Plan:
    wounds.require_able(fight, who)
    weapon = fight.weapon(who, options.weapon)
    fight.title = text("faralchar.title.reload", who=who.name, weapon=weapon.label)
    if weapon.thrown or not weapon.ranged:
        fight.forbid("F11", text("faralchar.refuse.no_reload", weapon=weapon.label))
    has_spare = magazine.spare(fight, who, weapon) != 0
    fight.require(has_spare, "F11", text("faralchar.refuse.no_spare", weapon=weapon.label))
    time, needed = time_needed(weapon, options.one_handed)
    spent = turn.with_action(fight, who, time)
    fight.note("F11", text("faralchar.takes", time=text(f"faralchar.time.{time}")))

    def run() -> None:
        if not opportunity.goes_on(fight, who, lambda: opportunity.provoke(fight, who, threats)):
            return
        turn.record(fight, who, spent)
        paid = magazine.rounds_paid(fight, who, weapon) + 1
        if paid < needed:
            kind = HiddenReloading if who.token.hidden else Reloading
            fight.memory.remember(kind(paid=paid), who, weapon.id)
            fight.result("F11", text("faralchar.reloading", who=who.name, paid=paid, needed=needed))
            return
        if not has_spare:  # The GM has allowed it: one load turns up.
            magazine.store(fight, who, weapon, weapon.capacity or 0, 0)
        magazine.fill(fight, who, weapon)
        fight.result("F11", text("faralchar.reloaded", who=who.name, weapon=weapon.label))

    return Plan(run)


def correct(fight: Fight, who: Creature, options: Correct) -> Plan:
    weapon = fight.weapon(who, options.weapon)
    fight.title = text("faralchar.title.correct", who=who.name, weapon=weapon.label)
    if not weapon.ranged:
        reject(options, "spare")
        if not weapon.capacity:
            fight.forbid("F11", text("faralchar.refuse.no_reload", weapon=weapon.label))
    inside = magazine.loaded(fight, who, weapon) if options.rounds is None else options.rounds
    if inside > (weapon.capacity or 0):
        fight.forbid("F11", text("faralchar.refuse.capacity", capacity=weapon.capacity or 0))
    left = magazine.spare(fight, who, weapon) if options.spare is None else options.spare
    if left == UNLIMITED and stock.stock_of(who, weapon.id) is not None:
        fight.forbid("F11", text("faralchar.refuse.linked", weapon=weapon.label))
    if options.jammed and not weapon.can_jam:
        fight.forbid("F11", text("core.jam.refuse.never", weapon=weapon.label))

    def run() -> None:
        if options.jammed is not None:
            (jams.jam if options.jammed else jams.unjam)(fight, who, weapon, "GM")
            if options.rounds is None and options.spare is None:
                return
        magazine.store(fight, who, weapon, inside, None if left == UNLIMITED else left)
        fight.result("GM", text("faralchar.corrected", who=who.name, weapon=weapon.label))

    return Plan(run)
