"""The verbs of every ruleset: what the table reports, and the GM's housekeeping."""

from pydantic import Field

from rules.core.areas import Area
from rules.core.facts import Timed
from rules.core.fighter import IN_COVER, Fighter
from rules.core.model import Id, Point
from rules.core.text import text
from rules.core.verbs import Options, Plan, Verb
from rules.engine import deadlines
from rules.engine.deadlines import AnyFight


class Move(Options):
    path: tuple[Point, ...] = Field(min_length=2, max_length=2000)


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


def _turn(fight: AnyFight, _: None, options: Options) -> Plan:
    """A turn has begun. Every action first ends what is due, so nothing more is needed."""
    return Plan(lambda: None)


def _move(fight: AnyFight, who: Fighter, move: Move) -> Plan:
    fight.title = text("core.title.move", who=who.name)

    def run() -> None:
        if any(point != move.path[0] for point in move.path):
            who.set_status(IN_COVER, False)
            fight.ruleset.moved(fight, who, move.path)

    return Plan(run)


def _changed(fight: AnyFight, who: Fighter, changed: Changed) -> Plan:
    fight.title = who.name
    return Plan(lambda: fight.ruleset.changed(fight, who, changed.hp_before))


def _attacked(fight: AnyFight, who: Fighter, attacked: Attacked) -> Plan:
    fight.title = who.name
    return Plan(lambda: fight.ruleset.attacked(fight, who, attacked.count))


def _advance(fight: AnyFight, _: None, advance: Advance) -> Plan:
    """Ends the timed facts of tokens that are in no combat, whose turn would never come."""

    def is_due(fact: Timed) -> bool:
        return fact.due.is_outside(fight.clock) and advance.token in (None, fact.due.token)

    def run() -> None:
        deadlines.expire(fight, is_due)
        deadlines.remove_spent_areas(fight)

    return Plan(run)


def _pin(fight: AnyFight, _: None, pin: Pin) -> Plan:
    area = fight.memory.recall(Area, None, pin.area)
    if area is None:
        fight.forbid("", text("core.refuse.no_area"))
    pinned = area.model_copy(update={"pinned": pin.pinned})
    return Plan(lambda: fight.memory.remember(pinned, None, pin.area))


def _resume(fight: AnyFight, _: None, options: Options) -> Plan:
    """After a pause, drops the facts that came due: the table has played them by hand."""

    def run() -> None:
        deadlines.drop_orphans(fight)
        for who, name, fact in deadlines.waiting(fight):
            if not fact.due.passed(fight.clock):
                continue
            if fact.repeats:
                due = fight.deadline(who, fact.due.edge)
                fight.memory.remember(fact.model_copy(update={"due": due}), who, name)
            else:
                fight.memory.forget(type(fact), who, name)
        deadlines.remove_spent_areas(fight, keep_this_turn=False)

    return Plan(run)


def _rest(fight: AnyFight, _: None, options: Options) -> Plan:
    """Reloads, unjams and clears what lingers, between fights."""
    fight.title = text("core.title.rest")

    def run() -> None:
        deadlines.drop_orphans(fight)
        for who, name, fact in fight.memory.every(*fight.ruleset.facts):
            fight.memory.forget(type(fact), who, name)
        deadlines.remove_spent_areas(fight, keep_this_turn=False)
        for who in fight.fighters.values():
            # A body or a loot pile keeps its guns as they are, for whoever takes them.
            fallen = who.has("dead") or (fight.is_down(who) and not who.token.player)
            if not (fallen or who.token.scenery):
                with fight.scope("rest", who):
                    fight.ruleset.rest(fight, who)
        fight.result("", text("core.rested"))

    return Plan(run)


VERBS = {
    "turn": Verb(Options, _turn, gm_only=True, any_time=True, nobody=True),
    "move": Verb(Move, _move, gm_only=True, any_time=True),
    "changed": Verb(Changed, _changed, gm_only=True, any_time=True),
    "attacked": Verb(Attacked, _attacked, gm_only=True, any_time=True),
    "advance": Verb(Advance, _advance, gm_only=True, any_time=True, nobody=True),
    "pin": Verb(Pin, _pin, gm_only=True, any_time=True, nobody=True),
    "resume": Verb(Options, _resume, gm_only=True, any_time=True, nobody=True),
    "rest": Verb(Options, _rest, gm_only=True, any_time=True, nobody=True),
}
#: These verbs do not begin by ending the facts that are due.
UNSETTLED = frozenset({"resume", "rest", "pin"})
