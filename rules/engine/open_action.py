"""Resolves an action that has waited for an answer, while the scene moved on.

Turn, range, cover and conditions are judged as they were when it was fired. What it changes is
taken from the scene as it is now.
"""

from collections.abc import Collection, Iterator, Mapping

from rules.core.dice import Dice
from rules.core.errors import validated
from rules.core.fight import Fight
from rules.core.geometry.grid import is_at
from rules.core.geometry.shapes import Shape
from rules.core.outcome.questions import Rulings
from rules.core.outcome.results import Outcome, Questions, Result
from rules.core.scene.effects import Effect
from rules.core.scene.snapshot import STOCK, Action, Settings, Snapshot, Token
from rules.core.sheet import Resource
from rules.core.slots import SCENE, Slots
from rules.engine.registry import AnyRuleset, find_ruleset
from rules.engine.resolve import play, resolve
from rules.engine.rewinding import Rewound, rewound
from rules.engine.verbs.walking import Move

#: What a token keeps from the moment of firing, beside its conditions.
_JUDGED = (
    *("x", "y", "width", "height", "cells", "elevation", "level"),
    *("side", "hidden", "flat_footed", "counted", "riding"),
)


def acting(action: Action) -> set[str]:
    """Gives the tokens whose action it is."""
    shots = action.options.get("shots") if action.do == "volley" else None
    if isinstance(shots, list):
        return {str(shot.get("by")) for shot in shots if isinstance(shot, dict)}
    return {action.by} if action.by else set()


def continued(walk: Action, further: Action) -> Action | None:
    """Joins two moves into one walk, if the second sets out from where the first ends."""
    first, second = validated(Move, walk.options), validated(Move, further.options)
    if first.placed or second.placed or not is_at(first.path[-1], second.path[0]):
        return None
    return walk.but(options={"path": [*first.path, *second.path[1:]]})


def resolve_open(
    now: Snapshot,
    fired: Snapshot | None,
    action: Action,
    settings: Settings,
    dice: Dice,
    rulings: Rulings,
    areas: Mapping[str, Shape] | None = None,
) -> Result:
    """Resolves an action on the scene `now`, as judged on `fired`, if that is another scene.

    `areas` has the area that an answer was given about. If the question is now about another,
    as when the GM has moved a blast, it is asked again.
    """
    areas = areas or {}
    doubtful = {key: answer for key, answer in rulings.answers.items() if key in areas}
    while True:
        given = rulings
        if doubtful:
            answers = {key: a for key, a in rulings.answers.items() if key not in doubtful}
            given = rulings.but(answers=answers)
        scene, facts = _stage(now, fired, action, settings, dice, given) if fired else (now, [])
        result = resolve(scene, action, settings, dice, given)
        if fired and isinstance(result, Outcome):
            return _landed(result, facts, now, find_ruleset(settings.ruleset))
        asked = result.questions if isinstance(result, Questions) else ()
        unmoved = [q.key for q in asked if q.key in doubtful and q.area == areas[q.key]]
        if not unmoved:
            return result
        for key in unmoved:
            del doubtful[key]


def scene_as_fired(
    now: Snapshot, fired: Snapshot, action: Action, settings: Settings, dice: Dice, rulings: Rulings
) -> Snapshot:
    """Gives the scene that `resolve_open` resolves `action` on."""
    return _stage(now, fired, action, settings, dice, rulings)[0]


def _stage(
    now: Snapshot, fired: Snapshot, action: Action, settings: Settings, dice: Dice, rulings: Rulings
) -> tuple[Snapshot, list[Rewound]]:
    """Builds the scene to resolve `action` on, and lists the facts that were put back for it.

    A token that has dropped since still gives cover. But if the action hurts it, it is down
    already, so the action is tried out to learn whom it affects.
    """
    ruleset, shooters = find_ruleset(settings.ruleset), acting(action)
    affected: set[str] = set()
    while True:
        scene = _with_tokens_as_fired(ruleset, now, fired, affected)
        facts = list(rewound(ruleset, Slots(now), Slots(fired), shooters, affected))
        scene = Slots(scene).written({k: c for each in facts for k, c in each.changes.items()})
        result = play(fight := Fight(ruleset, scene, action, settings, dice, rulings))
        found = set(_affected(fight.ledger.effects(), result, shooters))
        if found <= affected:
            return scene, facts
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


def _with_tokens_as_fired(
    ruleset: AnyRuleset, now: Snapshot, fired: Snapshot, affected: set[str]
) -> Snapshot:
    """Leaves out a token that has arrived since. One that was deleted stays gone."""
    then = {token.id: token for token in fired.tokens}
    tokens = tuple(
        _token_as_fired(ruleset, token, then[token.id], token.id in affected)
        for token in now.tokens
        if token.id in then
    )
    grid = fired.grid.but(unit_means=now.grid.unit_means)
    # A wall has today's damage, but stands or lies as it did. One that broke since stays broken.
    wear = {wall: "battered" if state == "broken" else state for wall, state in now.wear.items()}
    broken = {wall: state for wall, state in fired.wear.items() if state == "broken"}
    return fired.but(tokens=tokens, facts=now.facts, wear={**wear, **broken}, grid=grid)


def _token_as_fired(ruleset: AnyRuleset, token: Token, then: Token, affected: bool) -> Token:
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
    return token.but(**update)


def _landed(outcome: Outcome, facts: list[Rewound], now: Snapshot, ruleset: AnyRuleset) -> Outcome:
    """Turns an outcome on the staged scene into one on the scene as it is now."""
    ids = {getattr(effect, "token", None) for effect in outcome.effects}
    table = Slots(now, named=(token for token in now.tokens if token.id in ids))
    changes, belated = table.changes(outcome.effects), {}
    for fact, rewinding, renewable in facts:
        if renewable and fact in changes:  # Its status comes back with it.
            changes = {s: c for s, c in rewinding.items() if s.owner != SCENE} | changes
            continue
        if fact in changes:
            belated[fact.name] = changes[fact].after
        changes = {slot: change for slot, change in changes.items() if slot not in rewinding}
    effects = table.effects(changes, ruleset.fact_kinds)
    return outcome.but(effects=effects, belated=belated)
