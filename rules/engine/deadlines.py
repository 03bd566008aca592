"""Ends timed facts that are due. Every action does this first, in case a turn went unreported."""

from collections.abc import Callable
from typing import Any

from rules.core.areas import Area
from rules.core.facts import Timed
from rules.core.fight import Fight
from rules.core.fighter import Fighter
from rules.core.scene.clock import Deadline
from rules.core.text import text

AnyFight = Fight[Any, Any, Any, Any]


def waiting(fight: AnyFight) -> list[tuple[Fighter, str, Timed]]:
    """Each holder, name and timed fact. Those due at a turn's end come first."""
    if not (kinds := fight.memory.among(fight.ruleset.timed_facts)):
        return []
    found = [entry for kind in kinds for entry in fight.memory.every(kind)]
    return sorted(found, key=lambda entry: entry[2].due.edge == "start")


def drop_orphans(fight: AnyFight) -> None:
    """Ends what was deleted by hand: the facts of a token that is gone, or of a lifted status."""
    for kind in fight.ruleset.facts if fight.memory.has_orphans() else ():
        for orphan in fight.memory.forget_orphans(kind):
            if isinstance(orphan, Timed) and orphan.area:
                fight.memory.forget(Area, None, orphan.area)
                fight.note("", text("core.orphan", what=orphan.label()), gm_only=True)
    for who, name, fact in waiting(fight):
        if (status := fact.status_for(name)) and not who.has(status):
            fight.memory.forget(type(fact), who, name)


def expire(fight: AnyFight, is_due: Callable[[Deadline], bool]) -> None:
    for who, name, listed in waiting(fight):
        # Read it again: an earlier fact may have ended it, as a blast that drops its holder does.
        fact = fight.memory.recall(type(listed), who, name)
        scope = f"{listed.kind}/{who.id}/{name}".rstrip("/")
        if fact and is_due(fact.due) and scope not in fight.action.held:
            fight.settling.append(scope)
            fight.memory.forget(type(fact), who, name)
            with fight.scope(scope):
                fact.expire(fight, who, name)


def expire_overdue(fight: AnyFight) -> None:
    if not fight.ledger.facts:
        return
    drop_orphans(fight)
    if fight.clock:
        expire(fight, lambda due: due.passed(fight.clock))
        # A fact made by the first pass may be due too, if a whole turn went unreported.
        if fight.settling:
            expire(fight, lambda due: due.edge == "end" and due.passed(fight.clock))
        remove_spent_areas(fight)


def remove_spent_areas(fight: AnyFight, keep_this_turn: bool = True) -> None:
    """Removes spent areas that the GM has not pinned."""
    for name, area in fight.memory.areas().items():
        fresh = keep_this_turn and area.spent == fight.memory.turn
        if not (area.live or area.pinned or fresh):
            fight.memory.forget(Area, None, name)
