"""Words a record as the reply that says where its action stands."""

import time

from bridge import limits
from bridge.actions.policy import asked
from bridge.journal.records import Record
from bridge.protocol.audience import Audience
from bridge.protocol.cards import Card
from bridge.protocol.replies import Asked, Declined, Delivery, Prompt, Review
from rules import Outcome, Refusal, Snapshot
from rules.core.effects import PlaceArea


def is_stale(record: Record) -> bool:
    return time.time() - record.time > limits.STALE_SECONDS


def gm_card(record: Record) -> Card:
    gm = Audience(record.scene.snapshot, gm=True, reveal=record.inputs.policy.reveal)
    return gm.result_card(record.result)


def _players(record: Record) -> Audience:
    return Audience(record.scene.snapshot, gm=False, reveal=record.inputs.policy.reveal)


def _public_card(record: Record, players: Audience) -> Card | None:
    card = players.result_card(record.result)
    return card if card.lines else None


def delivery(record: Record) -> Delivery:
    outcome, players = record.result, _players(record)
    assert isinstance(outcome, Outcome)
    return Delivery(
        outcome=record.id,
        kind=record.inputs.kind,
        scene=record.scene.snapshot.scene,
        by=record.inputs.action.by,
        effects=players.effects(outcome.effects),
        card=_public_card(record, players),
        gm_card=gm_card(record) if outcome.trace else None,
        undoes=tuple(earlier.id for earlier in record.inputs.reverses),
        context=record.inputs.context,
        stale=is_stale(record),
    )


def prompt(record: Record, seconds: float | None) -> Prompt:
    gm, players = Audience(record.scene.snapshot, gm=True), _players(record)
    questions = tuple(
        Asked(question=gm.with_names(question), public=players.question(question))
        for question in asked(record)
    )
    card = gm_card(record)
    return Prompt(
        action=record.id,
        scene=record.scene.snapshot.scene,
        by=record.inputs.action.by,
        questions=questions,
        review=None if questions else _review(record, card, gm),
        # What the GM may yet overrule is not shown to players.
        card=_public_card(record, players) if questions else None,
        gm_card=card,
        seconds=seconds,
        context=record.inputs.context,
    )


def _review(record: Record, card: Card, gm: Audience) -> Review:
    result = record.result
    if not isinstance(result, Outcome):
        result = Outcome(title=result.title, trace=(), effects=())
    refusal = record.latest.refusal or result.stopped
    return Review(
        card=card,
        levers=tuple(map(gm.with_names, result.levers)),
        concerns=tuple(map(gm.text, result.concerns)),
        areas=tuple(e.shape for e in result.effects if isinstance(e, PlaceArea) and e.shape),
        refusal=refusal and gm.refusal(refusal),
    )


def declined(refusal: Refusal, snapshot: Snapshot, by: str | None) -> Declined:
    return Declined(
        refusal=Audience(snapshot, gm=True).refusal(refusal),
        public=Audience(snapshot, gm=False, own=by).text(refusal.text),
    )
