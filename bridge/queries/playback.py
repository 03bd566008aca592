"""Plays a scenario's steps, for a client to show one at a time. Nothing is journaled."""

import asyncio
import base64
from collections.abc import Iterator

from bridge import limits
from bridge.errors import BridgeError, failure
from bridge.protocol.rehearsals import WatchedStep
from bridge.queries import workers
from bridge.scenarios import Playthrough, Scenario, build_scenario
from bridge.scenarios.reading import parse
from bridge.secrets.audience import Audience
from rules.core.outcome.results import Outcome
from rules.core.scene.effects import ChangeResource, Effect, MoveToken, SetStatus
from rules.core.scene.snapshot import Snapshot
from rules.core.text import text


async def play_file(content: str) -> tuple[WatchedStep, ...]:
    """`content` is a scenario file's bytes, in base64."""
    try:
        async with asyncio.timeout(limits.FILE_SECONDS):
            return await workers.rehearse(_play_file, content)
    except TimeoutError:
        raise BridgeError(
            text("rehearsal.error.long", limit=limits.FILE_SECONDS), "limit"
        ) from None


def _play_file(content: str) -> tuple[WatchedStep, ...]:
    try:
        data = base64.b64decode(content, validate=True)
    except ValueError:
        raise failure("bad_request", "frame.invalid", name="content", cause="base64") from None
    return tuple(watched_steps(build_scenario(parse(data))))


def watched_steps(scenario: Scenario) -> Iterator[WatchedStep]:
    """A step with nothing to show, as most changes of turn are, is merged into the next."""
    playthrough, scene = Playthrough(scenario), scenario.snapshot
    effects: list[Effect] = []
    for played in playthrough.remaining():
        gm, result, clock = Audience(played.before, gm=True), played.result, played.before.clock
        by_hand, scene = list(_by_hand(scene, played.before)), playthrough.snapshot
        effects += by_hand
        card = refusal = None
        if isinstance(result, Outcome):
            effects += gm.effects(result.effects)
            card = gm.result_card(result) if result.trace else None
        else:
            refusal = gm.text(result.text)
        if card or refusal or by_hand or (effects and played.number == len(scenario.steps)):
            yield WatchedStep(
                round=clock.round if clock else None,
                active=played.action.by or (clock.active if clock else None),
                effects=tuple(effects),
                card=card,
                refusal=refusal,
            )
            effects = []


def _by_hand(before: Snapshot, after: Snapshot) -> Iterator[Effect]:
    """What a `move` or `changed` step did before the rules heard of it."""
    pairs = list(zip(before.tokens, after.tokens, strict=True))
    for old, new in pairs:
        if (old.x, old.y) != (new.x, new.y):
            yield MoveToken(token=new.id, to=(new.x, new.y), before=(old.x, old.y))
    # Tokens of one actor share their hit points and statuses, so one of them stands for all.
    for old, new in {old.actor or old.id: (old, new) for old, new in pairs}.values():
        hp, now = (int(token.sheet.get("hp", 0)) for token in (old, new))
        if hp != now:
            yield ChangeResource(token=new.id, resource="hp", delta=now - hp, before=hp)
        for status in sorted(set(old.statuses) ^ set(new.statuses)):
            yield SetStatus(token=new.id, status=status, active=status in new.statuses)
