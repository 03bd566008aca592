"""One rehearsed fight, fought again with its cards, and written as a scenario."""

from collections.abc import Iterator

from bridge.actions.rehearsals.batches import rehearsal_of
from bridge.files.scenario.format import Table
from bridge.files.scenario.recording import record_scene, to_toml
from bridge.protocol.audience import Audience
from bridge.protocol.rehearsals import WatchedStep
from rules.core.effects import MoveToken
from rules.core.results import Outcome
from rules.core.snapshot import Settings
from rules.engine.rehearsal import Bout, Step
from rules.engine.resolve import resolve


def watch(packed: bytes, number: int) -> tuple[str, tuple[WatchedStep, ...]]:
    """For a worker process."""
    rehearsal = rehearsal_of(packed)
    bout, settings = rehearsal.fight(number), rehearsal.setup.settings
    return to_toml(as_scenario(bout, settings)), tuple(_watched(bout, settings))


def as_scenario(bout: Bout, settings: Settings) -> Table:
    scene = record_scene(bout.opening, settings)
    return scene | {"seed": bout.seed, "steps": [_written(step) for step in bout.steps]}


def _written(step: Step) -> Table:
    action, clock = step.action, step.before.clock
    written: Table = {"by": action.by or (clock and clock.active), "do": action.do}
    if path := action.options.get("path"):
        written |= {"to": list(path[-1]), "path": [list(point) for point in path]}
    else:
        written |= action.options
    return written | ({"answers": step.rulings.answers} if step.rulings.answers else {})


def _watched(bout: Bout, settings: Settings) -> Iterator[WatchedStep]:
    for step in bout.steps:
        action, clock = step.action, step.before.clock
        outcome = resolve(step.before, action, settings, step.dice, step.rulings)
        assert isinstance(outcome, Outcome) and clock
        gm, path = Audience(step.before, gm=True), action.options.get("path")
        walk = [MoveToken(token=action.by or "", to=path[-1], before=path[0])] if path else []
        yield WatchedStep(
            round=clock.round,
            active=clock.active,
            effects=(*walk, *gm.effects(outcome.effects)),
            card=gm.result_card(outcome) if outcome.trace else None,
        )
