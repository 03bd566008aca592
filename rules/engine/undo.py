"""Reverses outcomes against today's scene, for callers that have no history to replay.

It is right for the latest outcomes. `rules.engine.replay` is right for any.
"""

import math
from collections.abc import Sequence
from typing import Any

from rules.core.areas import Area
from rules.core.dice import NoDice
from rules.core.fight import Fight
from rules.core.fighter import Fighter
from rules.core.model import Model
from rules.core.outcome.questions import Rulings
from rules.core.outcome.results import Outcome
from rules.core.resolution import stock
from rules.core.scene.effects import ChangeResource, MoveToken, SetGun, SetStatus, StoreFact
from rules.core.scene.snapshot import Action, Settings, Snapshot
from rules.core.text import text
from rules.engine.deadlines import AnyFight
from rules.engine.registry import find_ruleset
from rules.engine.resolve import conclude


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
        elif isinstance(effect, SetGun):
            if who.holdings.guns.get(effect.gun) == effect.value:
                _put(who.holdings.guns, effect.gun, effect.before)
        elif isinstance(effect, ChangeResource) and _give_back(who, effect) != effect.before:
            edited += [who] if effect.resource == "hp" and "hp" in who.token.sheet else []
    for who in dict.fromkeys(edited):
        fight.ruleset.reassess(fight, who)
    for effect in effects:
        if isinstance(effect, StoreFact):
            _show_status(fight, effect)
    return Conflict(facts=tuple(conflicts)) if conflicts else None


def _give_back(who: Fighter, effect: ChangeResource) -> int | None:
    """Returns the new value, or None if the sheet no longer has that resource."""
    if effect.resource.startswith(stock.STOCK):
        gun = effect.resource.removeprefix(stock.STOCK)
        stock.set_stock(who, gun, (stock.stock_of(who, gun) or 0) - effect.delta)
        return stock.stock_of(who, gun)
    if effect.resource not in who.token.sheet:
        return None
    now: int = getattr(who, effect.resource)
    value = now - effect.delta
    value = min(value, max((who.token.ceilings or {}).get(effect.resource, value), now))
    setattr(who, effect.resource, value)
    return value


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
    # A template is only a drawing: having been pinned or removed since is no conflict.
    is_area = effect.key.startswith(f"{Area.kind}:")
    if facts.get(effect.key) not in (effect.value, effect.before) and not is_area:
        return False
    _put(facts, effect.key, effect.before)
    return True


def _put(values: dict[str, Any], key: str, value: object) -> None:
    if value is None:
        values.pop(key, None)
    else:
        values[key] = value
