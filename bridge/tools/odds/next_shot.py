"""Finds a scenario's next shot, and the scene as it stands just before it."""

import math
from itertools import islice
from typing import NamedTuple

from bridge.scenarios import Playthrough, Scenario
from bridge.scenarios.by_hand import edited
from rules import Action, RulesError, Settings, Snapshot, Token
from rules.core.errors import errors_in
from rules.core.text import text


class NextShot(NamedTuple):
    snapshot: Snapshot
    settings: Settings
    action: Action
    shooter: Token
    #: The first token that the shot names, or else the shooter's nearest foe.
    target: Token | None


def next_shot(scenario: Scenario, step: int | None = None) -> NextShot:
    """Finds `step`, or else the first `shoot` step that lists no dice, or else the first one.

    With no `shoot` step, whoever's turn it is at the end shoots at their nearest foe.
    """
    shots = [
        parsed
        for parsed in scenario.steps
        if parsed.step.do == "shoot" and step in (None, parsed.number)
    ]
    if step is not None and not shots:
        raise RulesError(text("terminal.odds.not_a_shot", number=step))
    parsed = min(shots, key=lambda parsed: parsed.step.dice is not None, default=None)
    playthrough = Playthrough(scenario)
    list(islice(playthrough.remaining(), parsed.number - 1 if parsed else None))
    scene, settings = playthrough.snapshot, playthrough.settings
    if parsed is None:
        active = scene.clock.active if scene.clock else None
        shooter = min(scene.tokens, key=lambda token: token.id != active)
        foe = _nearest_foe(scene, shooter)
        options = {"target": foe.id} if foe else {}
        action = Action(id="odds", do="shoot", by=shooter.id, options=options)
        return NextShot(scene, settings, action, shooter, foe)
    with errors_in(text("scenario.step", number=parsed.number)):
        if parsed.step.scene:
            scene, settings = edited(scene, settings, parsed.step.scene)
        tokens, action = {token.id: token for token in scene.tokens}, parsed.action
        if action.by not in tokens:
            raise RulesError(text("core.refuse.gone"))
    shooter, options = tokens[action.by], action.options
    named = options.get("target") or next(iter(options.get("targets") or ()), None)
    target = tokens.get(str(named)) or _nearest_foe(scene, shooter)
    return NextShot(scene, settings, action, shooter, target)


def _nearest_foe(snapshot: Snapshot, shooter: Token) -> Token | None:
    foes = (token for token in snapshot.tokens if token.side != shooter.side)
    return min(foes, key=lambda foe: math.hypot(foe.x - shooter.x, foe.y - shooter.y), default=None)
