"""The verbs of every ruleset: what the table reports, and the GM's housekeeping."""

from collections.abc import Callable
from functools import partial

from pydantic import Field

from rules.core import Id, Options, Plan, Timed, Verb, conditions
from rules.core.areas import Area
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.text import text
from rules.engine import deadlines
from rules.engine.verbs import riding, walking
from rules.engine.verbs.handover import show_status


class Changed(Options):
    hp_before: int | None = None
    #: The damage that found no hit points left to take. Only a replay has a use for it.
    overkill: int = Field(default=0, ge=0)


class Attacked(Options):
    count: int = Field(default=1, ge=1, le=50)


class Advance(Options):
    token: Id | None = None


class Pin(Options):
    area: str
    pinned: bool = True


def _turn(fight: AnyFight, _: None, options: Options) -> None:
    """Takes the report that a turn has begun. Every action first ends what is due anyway."""


def _changed(fight: AnyFight, who: Fighter, changed: Changed) -> None:
    fight.title = who.name
    fight.ruleset.changed(fight, who, changed.hp_before)


def _attacked(fight: AnyFight, who: Fighter, attacked: Attacked) -> None:
    fight.title = who.name
    fight.ruleset.attacked(fight, who, attacked.count)


def _rearmed(fight: AnyFight, who: Fighter, _: Options) -> None:
    """Fits a token's statuses to its guns, after one came or went outside the rules."""
    fight.title = who.name
    for kind in fight.ruleset.facts:
        show_status(who, kind)


def _advance(fight: AnyFight, _: None, advance: Advance) -> None:
    """Ends the timed facts of tokens that are in no combat, whose turn would never come."""

    def is_due(fact: Timed) -> bool:
        return fact.due.is_outside(fight.clock) and advance.token in (None, fact.due.token)

    deadlines.expire(fight, is_due)
    deadlines.remove_spent_areas(fight)


def _pin(fight: AnyFight, _: None, pin: Pin) -> None:
    if (area := fight.memory.recall(Area, None, pin.area)) is None:
        fight.forbid("", text("core.refuse.no_area"))
    fight.memory.remember(area.but(pinned=pin.pinned), None, pin.area)


def _resume(fight: AnyFight, _: None, options: Options) -> None:
    """Drops the facts that came due during a pause, since the table has played them by hand."""
    deadlines.drop_orphans(fight)
    riding.let_out_the_left_behind(fight)
    for who, name, fact in deadlines.waiting(fight):
        if not fact.due.passed(fight.clock):
            continue
        if fact.repeats:
            due = fight.deadline(who, fact.due.edge)
            fight.memory.remember(fact.but(due=due), who, name)
        else:
            fight.memory.forget(type(fact), who, name)
    deadlines.remove_spent_areas(fight, keep_this_turn=False)


def _rest(fight: AnyFight, _: None, options: Options) -> None:
    """Reloads, unjams and clears what lingers, between fights."""
    fight.title = text("core.title.rest")
    deadlines.drop_orphans(fight)
    deadlines.end_stray_statuses(fight, at_once=True)
    for who, name, fact in fight.memory.every(*fight.ruleset.facts):
        fight.memory.forget(type(fact), who, name)
    deadlines.remove_spent_areas(fight, keep_this_turn=False)
    for who in fight.fighters.values():
        who.set_status(conditions.FLED, False)
        # A body or a loot pile keeps its guns as they are, for whoever takes them.
        fallen = who.has("dead") or (fight.is_down(who) and not who.token.player)
        if not (fallen or who.token.scenery):
            with fight.scope("rest", who):
                fight.ruleset.rest(fight, who)
    fight.result("", text("core.rested"))


def _verb(options: type[Options], run: Callable[..., None], nobody: bool = False) -> Verb:
    """Makes a verb that the GM may use at any time, and that has nothing to plan."""
    flags = {"gm_only": True, "any_time": True, "nobody": nobody}
    return Verb(options, lambda *given: Plan(partial(run, *given)), **flags)


VERBS = {
    "turn": _verb(Options, _turn, nobody=True),
    "move": _verb(walking.Move, walking.moved),
    "changed": _verb(Changed, _changed),
    "attacked": _verb(Attacked, _attacked),
    "rearmed": _verb(Options, _rearmed),
    "advance": _verb(Advance, _advance, nobody=True),
    "pin": _verb(Pin, _pin, nobody=True),
    "resume": _verb(Options, _resume, nobody=True),
    "rest": _verb(Options, _rest, nobody=True),
}
#: These verbs do not begin by ending the facts that are due.
UNSETTLED = frozenset({"resume", "rest", "pin", "mend"})
