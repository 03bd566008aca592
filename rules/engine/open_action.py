"""Resolves an action that has waited for an answer, while the scene moved on.

Turn, range, cover and conditions are judged as they were when it was fired. What it changes is
taken from the scene as it is now.
"""

from collections.abc import Collection, Iterator, Mapping

from rules.core.areas import Area
from rules.core.dice import Dice
from rules.core.fight import Fight
from rules.core.geometry.shapes import Shape
from rules.core.outcome.questions import Rulings
from rules.core.outcome.results import Outcome, Questions, Result
from rules.core.scene.effects import Effect
from rules.core.scene.snapshot import STOCK, Action, Settings, Snapshot, Token
from rules.core.sheet import Resource
from rules.engine.registry import AnyRuleset, find_ruleset
from rules.engine.resolve import play, resolve

#: What a token keeps from the moment of firing, beside its conditions.
_JUDGED = (
    *("x", "y", "width", "height", "cells", "elevation", "level"),
    *("side", "hidden", "flat_footed", "counted"),
)


def acting(action: Action) -> set[str]:
    """The tokens whose action it is."""
    shots = action.options.get("shots") if action.do == "volley" else None
    if isinstance(shots, list):
        return {str(shot.get("by")) for shot in shots if isinstance(shot, dict)}
    return {action.by} if action.by else set()


def has_moved_on(fired: Snapshot, now: Snapshot) -> bool:
    """Whether anything that an action is judged by differs, walls aside."""

    def judged(snapshot: Snapshot) -> object:
        tokens = {t.id: ([getattr(t, key) for key in _JUDGED], t.statuses) for t in snapshot.tokens}
        grid = snapshot.grid.model_copy(update={"unit_means": None})
        return snapshot.clock, grid, snapshot.doors, tokens

    return judged(fired) != judged(now)


def resolve_open(
    now: Snapshot,
    fired: Snapshot | None,
    action: Action,
    settings: Settings,
    dice: Dice,
    rulings: Rulings,
    areas: Mapping[str, Shape] | None = None,
) -> Result:
    """`fired` is None if the scene has not moved on.

    `areas` has the area that an answer was given about. If the question is now about another,
    as when the GM has moved a blast, it is asked again.
    """
    areas = areas or {}
    doubtful = {key: answer for key, answer in rulings.answers.items() if key in areas}
    while True:
        given = rulings
        if doubtful:
            answers = {key: a for key, a in rulings.answers.items() if key not in doubtful}
            given = rulings.model_copy(update={"answers": answers})
        scene = scene_as_fired(now, fired, action, settings, dice, given) if fired else now
        result = resolve(scene, action, settings, dice, given)
        if fired and isinstance(result, Outcome):
            return result.model_copy(update={"effects": tuple(_from_now(result.effects, now))})
        asked = result.questions if isinstance(result, Questions) else ()
        standing = [q.key for q in asked if q.key in doubtful and q.area == areas[q.key]]
        if not standing:
            return result
        for key in standing:
            del doubtful[key]


def scene_as_fired(
    now: Snapshot, fired: Snapshot, action: Action, settings: Settings, dice: Dice, rulings: Rulings
) -> Snapshot:
    """The scene to resolve `action` on.

    A token that has dropped since still gives cover. But if the action hurts it, it is down
    already, so the action is tried out to learn whom it affects.
    """
    ruleset, shooters = find_ruleset(settings.ruleset), acting(action)
    then = {token.id: token for token in fired.tokens}
    changed = {t.id for t in now.tokens if t.id in then and t.statuses != then[t.id].statuses}
    affected: set[str] = set()
    while True:
        scene = _staged(ruleset, now, fired, shooters, affected)
        if changed <= affected:
            return scene
        result = play(fight := Fight(ruleset, scene, action, settings, dice, rulings))
        found = set(_affected(fight.ledger.effects(), result, shooters)) & changed
        if found <= affected:
            return scene
        affected |= found


def _affected(effects: Collection[Effect], result: Result, shooters: set[str]) -> Iterator[str]:
    for effect in effects:
        if effect.kind == "resource" and not effect.resource.startswith(STOCK):
            yield effect.token
        if effect.kind == "status" and effect.token not in shooters:
            yield effect.token
    for question in result.questions if isinstance(result, Questions) else ():
        if question.token and question.token not in shooters and question.kind != "sheet":
            yield question.token


def _staged(
    ruleset: AnyRuleset, now: Snapshot, fired: Snapshot, shooters: set[str], affected: set[str]
) -> Snapshot:
    """A token that has arrived since is not there, and one that was deleted stays gone."""
    then = {token.id: token for token in fired.tokens}
    tokens = tuple(
        _staged_token(ruleset, token, then[token.id], token.id in affected)
        for token in now.tokens
        if token.id in then
    )
    facts = now.facts if now.clock == fired.clock else _facts_of_that_turn(now, fired, shooters)
    grid = fired.grid.model_copy(update={"unit_means": now.grid.unit_means})
    return fired.model_copy(update={"tokens": tokens, "facts": facts, "grid": grid})


def _staged_token(ruleset: AnyRuleset, token: Token, then: Token, affected: bool) -> Token:
    update = {key: getattr(then, key) for key in _JUDGED}
    if token.statuses != then.statuses:
        # The ruleset's own statuses are those that an action can change.
        fresh = {status.id for status in ruleset.statuses} if affected else set()
        statuses = (set(then.statuses) - fresh) | (set(token.statuses) & fresh)
        update["statuses"] = tuple(sorted(statuses))
        # The game system may have put the new conditions into the sheet's numbers.
        fields = ruleset.fighter.sheet()
        numbers = {key for key, field in fields.items() if not isinstance(field, Resource)}
        update["sheet"] = token.sheet | {k: v for k, v in then.sheet.items() if k in numbers}
    return token.model_copy(update=update)


def _facts_of_that_turn(now: Snapshot, fired: Snapshot, shooters: set[str]) -> dict[str, str]:
    """Restores the shooter's facts that a later turn has ended, such as its aim."""

    def shooters_own(key: str) -> bool:
        return key.partition(":")[2].partition(":")[0] in shooters

    def later_area(key: str) -> bool:
        """Under the old clock it would look spent long ago, and be removed."""
        return key.startswith(f"{Area.kind}:") and now.facts[key] != fired.facts.get(key)

    others = {k: v for k, v in now.facts.items() if not (shooters_own(k) or later_area(k))}
    return others | {key: value for key, value in fired.facts.items() if shooters_own(key)}


def _from_now(effects: Collection[Effect], now: Snapshot) -> Iterator[Effect]:
    """Each effect with what the table has now as its `before`, unless it would change nothing."""
    tokens = {token.id: token for token in now.tokens}
    for effect in effects:
        if effect.kind == "status":
            if effect.active != (effect.status in tokens[effect.token].statuses):
                yield effect
        elif effect.kind == "move":
            token = tokens[effect.token]
            if effect.to != (token.x, token.y):
                yield effect.model_copy(update={"before": (token.x, token.y)})
        elif effect.kind == "fact" and effect.token is None:
            if effect.value != (before := now.facts.get(effect.key)):
                yield effect.model_copy(update={"before": before})
        else:
            yield effect
