"""Ends timed facts that are due. Every action does this first, in case a turn went unreported."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from rules.core.areas import Area
from rules.core.conditions import FLED
from rules.core.facts import FactKey, Timed, TimedStatus
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.rides import Ride
from rules.core.text import text


def waiting(fight: AnyFight) -> list[tuple[Fighter, str, Timed]]:
    """Lists each holder, name and timed fact. Those due at a turn's end come first."""
    found = fight.memory.every(*fight.ruleset.timed_facts)
    return sorted(found, key=lambda entry: entry[2].due.edge == "start")


def drop_orphans(fight: AnyFight) -> None:
    """Ends what was deleted by hand: the facts of a token that is gone, or of a lifted status."""
    for orphan in fight.memory.forget_orphans(fight.ruleset.fact_kinds):
        if isinstance(orphan, Timed) and orphan.area:
            fight.memory.forget(Area, None, orphan.area)
            fight.note("", text("core.orphan", what=orphan.label()), gm_only=True)
    for rider in list(fight.stray_riders):
        fight.write("result", "V2", fight.stray_riders.pop(rider), tone="alert", gm_only=True)
        fight.memory.forget(Ride, rider)
    for who, name, fact in waiting(fight):
        if (status := fact.status_for(name)) and not who.has(status):
            fight.memory.forget(type(fact), who, name)


def end_stray_statuses(fight: AnyFight, at_once: bool = False) -> None:
    """Ends the timed statuses that no fact on this scene times: a lost token's, and `fled`."""
    for who in fight.fighters.values():
        for key in who.token.facts or ():
            kind, _, status = FactKey.on_actor(key)
            mark = kind == TimedStatus.kind and fight.memory.recall(TimedStatus, who, status)
            if not mark or (mark.due.token in fight.fighters and status != FLED):
                continue
            has_ended = _is_back if status == FLED else _has_run_out
            if at_once or not who.has(status) or has_ended(fight, who, mark):
                fight.memory.forget(TimedStatus, who, status)
                if who.has(status):
                    who.set_status(status, False)
                    with fight.concerning(who):
                        ends = "core.walk.back" if status == FLED else "core.afflicted.ends"
                        fight.result("", text(ends, who=who.name, status=mark.what))


def _is_back(fight: AnyFight, who: Fighter, mark: TimedStatus) -> bool:
    """Whether one who fled has joined another combat, or acts outside the one that it left."""
    elsewhere = (fight.clock and fight.clock.combat) != mark.due.combat
    return elsewhere and (fight.in_combat(who) or fight.action.by == who.id)


def _has_run_out(fight: AnyFight, who: Fighter, mark: TimedStatus) -> bool:
    """Whether the status is over. An idle token's is not: its actor may be fighting elsewhere."""
    clock = fight.clock
    if clock and (clock.combat == mark.due.combat or who.id in clock.order):
        return mark.due.passed(clock)
    return fight.action.by == who.id


def expire(fight: AnyFight, is_due: Callable[[Timed], bool]) -> None:
    """Ends the facts that `is_due` picks, unless another open action is settling them."""
    for who, name, listed in waiting(fight):
        # Read it again: an earlier fact may have ended it, as a blast that drops its holder does.
        fact = fight.memory.recall(type(listed), who, name)
        scope = f"{listed.kind}/{who.id}/{name}".rstrip("/")
        if fact and is_due(fact) and scope not in fight.action.held:
            fight.settling.append(scope)
            fight.memory.forget(type(fact), who, name)
            with fight.scope(scope):
                fact.expire(fight, who, name)


def holder_of(scope: str) -> str:
    """Gives the token whose fact `expire` settles under `scope`."""
    return scope.split("/")[1]


def expire_overdue(fight: AnyFight) -> None:
    drop_orphans(fight)
    end_stray_statuses(fight)
    if fight.clock:
        expire(fight, lambda fact: fact.due.passed(fight.clock))
        # A fact made by the first pass may be due too, if a whole turn went unreported.
        if fight.settling:
            expire(fight, lambda fact: fact.due.edge == "end" and fact.due.passed(fight.clock))
        remove_spent_areas(fight)


def start_turns(fight: AnyFight, tokens: Collection[str]) -> None:
    """Starts the next turn of those of `tokens` that are outside any combat."""
    if _any_outside(fight, tokens):
        expire(fight, lambda fact: _waits_for(fight, fact, tokens, "start"))
        remove_spent_areas(fight)


@contextmanager
def taking_turns(fight: AnyFight, tokens: Collection[str]) -> Iterator[None]:
    """Plays an action as one whole turn for those of `tokens` that are outside any combat."""
    start_turns(fight, tokens)
    # What the action itself causes, such as a thrower's own blindness, lasts beyond this turn.
    facts = waiting(fight) if _any_outside(fight, tokens) else ()
    ending = [fact for *_, fact in facts if _waits_for(fight, fact, tokens, "end")]
    yield
    if ending:
        expire(fight, ending.__contains__)


def _any_outside(fight: AnyFight, tokens: Collection[str]) -> bool:
    return any(fight.clock is None or token not in fight.clock.order for token in tokens)


def _waits_for(fight: AnyFight, fact: Timed, tokens: Collection[str], edge: str) -> bool:
    due = fact.due
    return due.token in tokens and due.edge == edge and due.is_outside(fight.clock)


def remove_spent_areas(fight: AnyFight, keep_this_turn: bool = True) -> None:
    """Removes spent areas that the GM has not pinned."""
    for name, area in fight.memory.areas().items():
        fresh = keep_this_turn and area.spent == fight.memory.turn
        if not (area.live or area.pinned or fresh):
            fight.memory.forget(Area, None, name)
