"""Finds a scenario's next shot, and the scene as it stands just before it."""

import math
from dataclasses import dataclass
from itertools import islice

from bridge.scenarios import Playthrough, Scenario
from rules import Action, RulesError, Snapshot, Token
from rules.core.text import text


@dataclass(frozen=True)
class NextShot:
    snapshot: Snapshot
    action: Action

    @property
    def shooter(self) -> Token:
        return next(token for token in self.snapshot.tokens if token.id == self.action.by)

    @property
    def target(self) -> Token | None:
        """The first token that the shot names, or else the shooter's nearest foe."""
        options = self.action.options
        named = options.get("target") or next(iter(options.get("targets") or ()), None)
        found = next((token for token in self.snapshot.tokens if token.id == named), None)
        return found or _nearest_foe(self.snapshot, self.shooter)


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
    snapshot = playthrough.snapshot
    if parsed:
        return NextShot(snapshot, parsed.action)
    active = snapshot.clock.active if snapshot.clock else None
    shooter = min(snapshot.tokens, key=lambda token: token.id != active)
    foe = _nearest_foe(snapshot, shooter)
    options = {"target": foe.id} if foe else {}
    return NextShot(snapshot, Action(id="odds", do="shoot", by=shooter.id, options=options))


def _nearest_foe(snapshot: Snapshot, shooter: Token) -> Token | None:
    foes = (token for token in snapshot.tokens if token.side != shooter.side)
    return min(foes, key=lambda foe: math.hypot(foe.x - shooter.x, foe.y - shooter.y), default=None)
