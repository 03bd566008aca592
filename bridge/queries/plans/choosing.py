"""Runs in a worker: asks the chooser for plans, and makes them ready to draw and to send."""

from collections.abc import Sequence

from bridge.protocol.plans import Plan, PlannedShot, Step
from bridge.protocol.replies import Plans
from bridge.queries.plans.so_far import CurrentTurn
from bridge.queries.workers import with_known_walls
from rules import Action, MoveToken, RulesError, Settings, Snapshot, apply
from rules.core import Point
from rules.core.outcome.questions import Given, NeedsAnswers, Question
from rules.core.outcome.results import Refused
from rules.core.text import text, token_name
from rules.engine.looking import look_at
from rules.engine.missing_numbers import search
from rules.engine.planning import plan as plan_action
from rules.engine.resolve import find_verb
from rules.engine.tactics import TurnPlan, known_to, plans_for
from rules.engine.verbs.shots import is_standing

_MOST_PLANS = 3


def choose(scene: Snapshot, settings: Settings, turn: CurrentTurn) -> Plans:
    scene = with_known_walls(scene)
    token = (scene.clock and scene.clock.active) or ""
    try:
        plans = _plans(scene, settings, token, turn)
    except NeedsAnswers as needed:
        missing = _missing(scene, settings, token, turn, needed.questions)
        return Plans(
            token=token, state="missing", note=text("bridge.plan.missing"), missing=missing
        )
    if plans:
        return Plans(token=token, state="planned", plans=plans[:_MOST_PLANS])
    acted = turn.steps or turn.so_far.walked or turn.so_far.attacked
    note = "bridge.plan.done" if acted else "bridge.plan.stays"
    return Plans(token=token, state="done", note=text(note, who=token_name(token)))


def _plans(scene: Snapshot, settings: Settings, token: str, turn: CurrentTurn) -> tuple[Plan, ...]:
    """Ranks the plans, after the rest of the one that was begun. Staying put ends the turn."""
    ranked = plans_for(scene, settings, token, turn.so_far, most=_MOST_PLANS + 1)
    if (begun := turn.previous) and (then := begun.then) and _is_allowed(scene, settings, then):
        same = [plan for plan in ranked if plan.actions and _is_same(plan.actions[0], then)]
        told = {"reason": text("bridge.plan.goes_on"), "purpose": begun.purpose, "score": 0}
        rest = TurnPlan.model_validate(
            told | {"path": (), "actions": [then], "ends_turn": begun.last}
        )
        ranked = [*(same or [rest]), *(plan for plan in ranked if plan not in same)]
    if not (ranked and ranked[0].actions):
        return ()
    return tuple(_ready(scene, settings, plan, turn) for plan in ranked if plan.actions)


def _is_same(one: Action, other: Action) -> bool:
    """Compares two actions as JSON, in which a point is a list."""
    chosen = {"do", "options"}
    return one.model_dump(mode="json", include=chosen) == other.model_dump(
        mode="json", include=chosen
    )


def _is_allowed(scene: Snapshot, settings: Settings, action: Action) -> bool:
    """Whether an action can still be played as it was meant, after the walk that led to it."""
    token = action.by or ""
    fight = look_at(known_to(scene, settings, token), settings, action)
    try:
        plan_action(fight, find_verb(fight, action.do), action.options)
    except (Refused, RulesError):  # Its target, its door or its weapon may be gone.
        return False
    target = fight.fighters.get(action.options.get("target", ""))
    return not target or target.allied_with(fight.fighters[token]) or is_standing(fight, target)


def _ready(scene: Snapshot, settings: Settings, plan: TurnPlan, turn: CurrentTurn) -> Plan:
    """Gives a plan's actions their ids, and marks the first as a step of the turn."""
    numbered = enumerate(plan.actions, turn.steps + 1)
    first, *rest = actions = tuple(action.but(id=f"{turn.name}-{n}") for n, action in numbered)
    walks_first = first.do == "walk"
    played = Step(
        turn=turn.name,
        purpose=plan.purpose,
        last=plan.ends_turn and (walks_first or not rest),
        # After an attack the dice decide what is best, so only a walk binds the next action.
        then=rest[0] if rest and walks_first else None,
    )
    deed = next((action for action in actions if action.do != "walk"), None)
    shot = deed and _shot(scene, settings, deed, plan.path[-1] if walks_first else None)
    told = {key: getattr(plan, key) for key in ("reason", "purpose", "score", "path")}
    return Plan(**told, shot=shot, actions=actions, played=played)


def _shot(
    scene: Snapshot, settings: Settings, deed: Action, walked_to: Point | None
) -> PlannedShot | None:
    """Finds what a deed is aimed at, from where the token will stand."""
    token = deed.by or ""
    if walked_to:
        scene = apply(scene, [MoveToken(token=token, to=walked_to, before=walked_to)])
    fight = look_at(scene, settings, deed)
    try:
        planned = plan_action(fight, find_verb(fight, deed.do), deed.options)
    except Refused:
        return None  # It was planned without the tokens that its side has not seen.
    point = deed.options.get("at")
    named = fight.fighters.get(deed.options.get("target", ""))
    target = None if point else named or next(iter(planned.targets), None)
    if not (at := target.center if target else point):
        return None
    origin = fight.fighters[token].center
    return PlannedShot(origin=origin, at=at, target=target and target.id, area=planned.area)


def _missing(
    scene: Snapshot, settings: Settings, token: str, turn: CurrentTurn, first: Sequence[Question]
) -> tuple[Question, ...]:
    """Finds every number that the plans lack, so that the GM fills in one form."""
    asked = {question.key: question for question in first}

    def try_with(stand_ins: dict[str, Given]) -> Sequence[Question]:
        try:
            _plans(_filled_in(scene, list(asked.values()), stand_ins), settings, token, turn)
        except NeedsAnswers as needed:
            asked.update({question.key: question for question in needed.questions})
            return needed.questions
        return ()

    search(first, try_with)
    # "Leave it out" holds for one action, and cannot be stored.
    return tuple(q.but(choices=()) if q.kind == "sheet" else q for q in asked.values())


def _filled_in(scene: Snapshot, asked: list[Question], answers: dict[str, Given]) -> Snapshot:
    def numbers(token: str) -> dict[str, Given]:
        return {q.field: answers[q.key] for q in asked if q.token == token and q.field}

    tokens = tuple(token.but(sheet=numbers(token.id) | token.sheet) for token in scene.tokens)
    grid = scene.grid.but(unit_means=answers.get("unit", scene.grid.unit_means))
    return scene.but(tokens=tokens, grid=grid)
