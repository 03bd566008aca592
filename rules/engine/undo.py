"""Undo is a new outcome that reverses the differences and keeps every later edit."""

import math
from collections.abc import Sequence

from rules.core.areas import Area
from rules.core.dice import Dice, NoDice
from rules.core.effects import ChangeResource, MoveToken, SetStatus, StoreFact
from rules.core.fight import Fight
from rules.core.model import Model
from rules.core.questions import Rulings
from rules.core.results import Outcome, Result
from rules.core.snapshot import Action, Settings, Snapshot
from rules.core.text import text
from rules.engine.deadlines import AnyFight
from rules.engine.registry import find_ruleset
from rules.engine.resolve import conclude, play


class Conflict(Model):
    """Facts that something later has rewritten. Undo that first, or together with this."""

    facts: tuple[StoreFact, ...]


def undo(snapshot: Snapshot, settings: Settings, outcomes: Sequence[Outcome]) -> Outcome | Conflict:
    """Reverses `outcomes`, given oldest first, as one."""
    ruleset, action = find_ruleset(settings.ruleset), Action(id="undo", do="undo")
    fight = Fight(ruleset, snapshot, action, settings, NoDice(), Rulings())
    if conflict := _reverse(fight, outcomes):
        return conflict
    fight.title = text("core.title.undo")
    for outcome in outcomes:
        fight.result("GM", text("core.undone", what=outcome.title))
    return conclude(fight).model_copy(update={"concerns": ()})


def amend(
    snapshot: Snapshot,
    then: Snapshot,
    outcomes: Sequence[Outcome],
    action: Action,
    settings: Settings,
    dice: Dice,
    rulings: Rulings,
) -> Result | Conflict:
    """Undoes `outcomes` and resolves `action` again, as one outcome.

    Positions, walls and the clock are those of `then`, when it was first resolved. Hit points,
    statuses and facts are today's.
    """
    staged = snapshot.model_copy(update={"walls": then.walls, "clock": then.clock})
    fight = Fight(find_ruleset(settings.ruleset), staged, action, settings, dice, rulings)
    if conflict := _reverse(fight, outcomes):
        return conflict
    for token in then.tokens:
        if who := fight.fighters.get(token.id):
            who.position = (token.x, token.y)
            who.token = who.token.model_copy(
                update={"elevation": token.elevation, "flat_footed": token.flat_footed}
            )
    for newcomer in fight.fighters.keys() - {token.id for token in then.tokens}:
        fight.fighters[newcomer].position = (-1e6, -1e6)
    # Under the old clock, the templates of later turns would look spent long ago.
    later = {key: area for key, area in fight.ledger.facts.items() if _is_area(key)}
    result = play(fight)
    if not isinstance(result, Outcome):
        return result
    fight.ledger.facts = later | fight.ledger.facts
    return conclude(fight, result.stopped)


def _is_area(key: str) -> bool:
    return key.startswith(f"{Area.kind}:")


def _reverse(fight: AnyFight, outcomes: Sequence[Outcome]) -> Conflict | None:
    conflicts, edited = [], []
    effects = [effect for outcome in reversed(outcomes) for effect in reversed(outcome.effects)]
    for effect in effects:
        if isinstance(effect, StoreFact):
            conflicts += [] if _restore(fight, effect) else [effect]
        elif (who := fight.fighters.get(getattr(effect, "token", ""))) is None:
            continue
        elif isinstance(effect, SetStatus):
            who.set_status(effect.status, not effect.active)
        elif isinstance(effect, MoveToken):
            if math.dist(who.position, effect.to) < 0.05:  # A table rounds to whole pixels.
                who.move_to(effect.before)
        elif isinstance(effect, ChangeResource) and effect.resource in who.token.sheet:
            value = getattr(who, effect.resource) - effect.delta
            setattr(who, effect.resource, value)
            edited += [who] if effect.resource == "hp" and value != effect.before else []
    for who in dict.fromkeys(edited):
        fight.ruleset.reassess(fight, who)
    for effect in effects:
        if isinstance(effect, StoreFact):
            _show_status(fight, effect)
    return Conflict(facts=tuple(conflicts)) if conflicts else None


def _show_status(fight: AnyFight, effect: StoreFact) -> None:
    """One status can stand for several facts of an actor, such as two jams."""
    kind = fight.ruleset.fact_kinds.get(effect.key.partition(":")[0])
    if kind and kind.status and (who := fight.fighters.get(effect.token or "")):
        held = any(key.startswith(f"{kind.kind}:") for key in who.holdings.facts)
        who.set_status(kind.status, held)


def _restore(fight: AnyFight, effect: StoreFact) -> bool:
    """Puts a fact back, unless it has been written since."""
    if effect.token is None:
        facts = fight.ledger.facts
    elif who := fight.fighters.get(effect.token):
        facts = who.holdings.facts
    else:
        return True
    # A template is only a drawing: having been pinned or swept since is no conflict.
    if facts.get(effect.key) not in (effect.value, effect.before) and not _is_area(effect.key):
        return False
    if effect.before is None:
        facts.pop(effect.key, None)
    else:
        facts[effect.key] = effect.before
    return True
