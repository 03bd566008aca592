"""Turns a record into the reply that says what state its action is in."""

import time
from sqlite3 import Connection

from bridge import limits
from bridge.actions.policy import asked
from bridge.journal import revisions
from bridge.journal.records import Record
from bridge.protocol.cards import Card
from bridge.protocol.replies import Asked, Declined, Delivery, Detail, Done, Prompt, Review
from bridge.secrets.audience import Audience
from bridge.secrets.earlier_tokens import with_tokens
from rules import Outcome, PlaceArea, Refusal, Snapshot
from rules.core.outcome.questions import Lever
from rules.core.outcome.trace import Line
from rules.core.text import text
from rules.engine.verbs.walking import with_waypoints


def _is_stale(record: Record) -> bool:
    return time.time() - record.time > limits.STALE_SECONDS


def audience(record: Record, *, gm: bool) -> Audience:
    scene, earlier = record.snapshot, record.latest.earlier_tokens
    scene = with_tokens(scene, earlier) if earlier else scene
    return Audience(scene, gm=gm, reveal=record.inputs.policy.reveal)


def gm_card(record: Record) -> Card:
    return audience(record, gm=True).result_card(record.result)


def _public_card(record: Record, players: Audience) -> Card | None:
    card = players.result_card(record.result)
    return card if card.lines else None


def reply_for(record: Record) -> Prompt | Delivery | Done:
    if record.state == "open":
        return prompt(record)
    if record.state == "offered":
        return delivery(record)
    return Done(state="nothing" if record.state == "failed" else record.state)


def delivery(record: Record) -> Delivery:
    outcome, players = record.result, audience(record, gm=False)
    assert isinstance(outcome, Outcome)
    card, effects = _public_card(record, players), outcome.effects
    if record.inputs.kind == "act":
        effects = tuple(with_waypoints(record.inputs.action, effects))
    if card and record.inputs.policy.brief and not _is_stale(record):
        for_the_gm: Card | None = Card(title=card.title, lines=())
    else:
        for_the_gm = gm_card(record) if outcome.trace else None
    return Delivery(
        outcome=record.id,
        kind=record.inputs.kind,
        scene=record.scene,
        by=record.inputs.action.by,
        effects=players.effects(effects),
        card=card,
        gm_card=for_the_gm,
        undoes=record.inputs.undoes,
        revised=record.latest.revised,
        context=record.inputs.context,
        stale=_is_stale(record),
    )


def prompt(record: Record) -> Prompt:
    gm, players = audience(record, gm=True), audience(record, gm=False)
    questions = tuple(
        Asked(question=gm.with_names(question), public=players.question(question))
        for question in asked(record)
    )
    review = None if questions else _review(record, gm)
    timed = any(question.default is not None for question in asked(record))
    return Prompt(
        action=record.id,
        kind=record.inputs.kind,
        scene=record.scene,
        by=record.inputs.action.by,
        questions=questions,
        review=review,
        # What the GM may yet overrule is not shown to players.
        card=_public_card(record, players) if questions else None,
        gm_card=review.card if review else gm.result_card(record.result),
        seconds=record.inputs.policy.timeout if timed and not _is_stale(record) else None,
        context=record.inputs.context if record.latest.context is None else record.latest.context,
    )


def _review(record: Record, gm: Audience) -> Review:
    result, late = record.result, record.latest.refusal
    levers = result.levers if isinstance(result, Outcome) else ()
    if late or not isinstance(result, Outcome):
        # The dice stand, but what they did before the refusal is no longer true.
        rolled = (line for line in result.trace if line.kind != "result")
        trace = tuple(line.but(attack=None) for line in rolled)
        result = Outcome(title=result.title, trace=trace, effects=())
    if record.latest.closing_lines:
        result = result.but(trace=result.trace[: -record.latest.closing_lines])
    if refusal := late or result.stopped:
        levers = tuple(_as_ruled(lever, record) for lever in levers)
    return Review(
        card=gm.result_card(result),
        levers=tuple(map(gm.with_names, levers)),
        concerns=tuple(map(gm.text, result.concerns)),
        areas=tuple(e.shape for e in result.effects if isinstance(e, PlaceArea) and e.shape),
        refusal=refusal and gm.refusal(refusal),
        acceptable=late is None,
        consequences=record.latest.consequences,
    )


def _as_ruled(lever: Lever, record: Record) -> Lever:
    """Gives a lever the GM's value. A refused action's levers date from before that ruling."""
    value = record.inputs.rulings.calls.get(lever.key, lever.proposed)
    return lever.but(value=value)


def declined(refusal: Refusal, snapshot: Snapshot, by: str | None) -> Declined:
    return Declined(
        refusal=Audience(snapshot, gm=True).refusal(refusal),
        public=Audience(snapshot, gm=False, own=by).text(refusal.text),
    )


def detail(database: Connection, record: Record) -> Detail:
    """Words the GM's card, as the undos and corrections since have left it."""
    undone = record.undone_by is not None
    if record.inputs.kind == "undo" or record.state not in ("applied", "nothing"):
        return Detail(card=gm_card(record), undone=undone)
    action = revisions.original(database, record)
    now = revisions.current(database, action)
    # An undone card is struck out as it last read, which is how the players see it.
    result = now.result or revisions.last_outcome(database, action)
    gm = audience(action, gm=True)
    if result is None or (record is not action and _is_current(record, now.cards, result)):
        card = gm_card(record)
    elif isinstance(result, Refusal):
        why = Line(kind="result", rule=result.rule, text=result.text, tone="miss", gm_only=True)
        void = Line(kind="result", rule="GM", text=text("bridge.replay.void"), gm_only=True)
        card = gm.card(action.result.title, (void, why))
    else:
        card = gm.result_card(result)
    return Detail(card=card, undone=undone or now.result is None, state=now.state)


def _is_current(correction: Record, cards: tuple[str, ...], result: Outcome | Refusal) -> bool:
    """Whether a correction's own card still shows the action's latest result."""
    trace = result.trace if isinstance(result, Outcome) else None
    return cards[-1] == correction.id and correction.result.trace[: len(trace or ())] == trace
