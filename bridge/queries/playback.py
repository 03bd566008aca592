"""Plays a scenario's steps, for a client to show one at a time. Nothing is journaled."""

import asyncio
from collections.abc import Iterator

from bridge import limits
from bridge.errors import BridgeError
from bridge.protocol.rehearsals import WatchedStep
from bridge.queries import workers
from bridge.scenarios import Playthrough, Scenario, build_scenario
from bridge.scenarios.reading import parse
from bridge.secrets.audience import Audience
from rules.core.outcome.results import Outcome
from rules.core.scene.effects import Effect
from rules.core.slots import Slots
from rules.core.text import text
from rules.engine.registry import find_ruleset


async def play_file(content: bytes) -> tuple[WatchedStep, ...]:
    """Plays a scenario file in a worker process, within a time limit."""
    try:
        async with asyncio.timeout(limits.FILE_SECONDS):
            return await workers.run(_play_file, content)
    except TimeoutError:
        raise BridgeError(
            text("rehearsal.error.long", limit=limits.FILE_SECONDS), "limit"
        ) from None


def _play_file(content: bytes) -> tuple[WatchedStep, ...]:
    return tuple(watched_steps(build_scenario(parse(content))))


def watched_steps(scenario: Scenario) -> Iterator[WatchedStep]:
    """Plays the steps. One with nothing to show, as most turns are, is merged into the next."""
    playthrough, scene = Playthrough(scenario), scenario.snapshot
    kinds = find_ruleset(scenario.settings.ruleset).fact_kinds
    effects: list[Effect] = []
    for played in playthrough.remaining():
        gm, result, clock = Audience(played.before, gm=True), played.result, played.before.clock
        # A step's walk and its `scene` edits are made before the rules hear of it.
        had, has, scene = Slots(scene), Slots(played.before), playthrough.snapshot
        remapped = {
            k for k in ("doors", "wear", "walls") if getattr(had.snapshot, k) != getattr(scene, k)
        }
        by_hand = had.effects(had.changes_to(played.before), kinds)
        arrived = [token for token in has.tokens.values() if token.id not in had.tokens]
        left = tuple(token for token in had.tokens if token not in has.tokens)
        effects += by_hand
        card = refusal = None
        if isinstance(result, Outcome):
            effects += gm.effects(result.effects)
            card = gm.result_card(result) if result.trace else None
        else:
            refusal = gm.text(result.text)
        last = played.number == len(scenario.steps)
        if card or refusal or by_hand or arrived or left or remapped or (effects and last):
            yield WatchedStep(
                round=clock.round if clock else None,
                active=played.action.by or (clock.active if clock else None),
                effects=tuple(effects),
                arrived=tuple(token.model_dump(mode="json") for token in arrived),
                left=left,
                map=scene.model_dump(mode="json", include=remapped),
                card=card,
                refusal=refusal,
            )
            effects = []
