"""Describes a replay: the GM's review of it, and new versions of the cards that it changes."""

from collections.abc import Iterable, Iterator

from bridge.actions.revision.timeline import Timeline
from bridge.journal.records import RevisedResult
from bridge.protocol.replies import Consequences, LaterChange, Revised, RevisedState, TokenChanges
from bridge.secrets.audience import Audience
from rules import Outcome, Snapshot
from rules.core.scene.snapshot import Token
from rules.core.text import Text, text
from rules.engine.replay import Replayed, Settled
from rules.engine.replay.notes import notes
from rules.engine.replay.summary import Summary, before_and_after, refusal_of

_LATER = "later:"


def later_key(action: str, key: str) -> str:
    """Names, on the wire, a question or a waiver of an action that is not under review."""
    return f"{_LATER}{action}:{key}"


def split_key(key: str, under_review: str) -> tuple[str, str]:
    """Splits a key on the wire into its action and the key that the rules know."""
    if not key.startswith(_LATER):
        return under_review, key
    action, _, own = key.removeprefix(_LATER).partition(":")
    return action, own


# Secrets


def earlier_tokens(today: Snapshot, scenes: Iterable[Snapshot]) -> tuple[Token, ...]:
    """Finds the tokens that were more secret on one of `scenes` than today, or are deleted."""
    known = {token.id: token for token in today.tokens}
    found: dict[str, Token] = {}
    for token in (token for scene in scenes for token in scene.tokens):
        now = known.get(token.id)
        if now and token.hidden <= now.hidden and token.concealed_name <= now.concealed_name:
            continue
        known[token.id] = found[token.id] = _as_secret_as(now or token, token)
    return tuple(found.values())


def with_tokens(snapshot: Snapshot, tokens: Iterable[Token]) -> Snapshot:
    merged = {token.id: token for token in (*snapshot.tokens, *tokens)}
    return snapshot.but(tokens=tuple(merged.values()))


def _as_secret_as(token: Token, other: Token) -> Token:
    hidden, concealed = token.hidden or other.hidden, token.concealed_name or other.concealed_name
    return token.but(hidden=hidden, concealed_name=concealed)


# The review


def consequences(summary: Summary, gm: Audience) -> Consequences:
    revision = summary.replay.revision
    by_token: dict[str | None, list[Text]] = {}
    for change in summary.net_changes:
        by_token.setdefault(change.token, []).append(gm.text(change.text))
    tokens = tuple(
        TokenChanges(
            token=token,
            name=gm.name(token) if token else text("core.replay.map"),
            changes=tuple(changes),
        )
        for token, changes in by_token.items()
    )
    # An action that the GM has allowed anyway stays listed, so that this can be taken back.
    waivers = {
        action: later_key(action, key)
        for action, amendment in revision.amendments.items()
        for key, call in amendment.calls.items()
        if call is True and action != revision.target
    }
    changed = {each.entry.id for each in summary.changed} | waivers.keys()
    played = (each for each in summary.replay.actions if each.entry.id in changed)
    later = tuple(
        _later_change(each, gm, waivers.get(each.entry.id))
        for each in (*played, *summary.replay.void_waiting)
    )
    told = tuple(map(gm.text, notes(summary)))
    kind = "undo" if revision.is_undo else "amend"
    return Consequences(kind=kind, tokens=tokens, later=later, notes=told)


def _later_change(each: Replayed, gm: Audience, waiver: str | None) -> LaterChange:
    entry, refusal = each.entry, refusal_of(each.result)
    if refusal:
        refusal = gm.refusal(refusal)
        own = refusal.waiver and later_key(entry.id, refusal.waiver)
        refusal = refusal.but(waiver=own)
    clock, target = (entry.fired or entry.snapshot).clock, entry.action.options.get("target")
    victims = [*_victims(entry.current), *_victims(each.result)]
    targets = dict.fromkeys([target] if isinstance(target, str) else []) | dict(victims)
    before, after = before_and_after(each)
    return LaterChange(
        outcome=entry.id,
        round=clock.round if clock else None,
        title=gm.text(entry.outcome.title),
        targets=tuple(map(gm.name, targets)),
        before=tuple(map(gm.text, before)),
        after=tuple(map(gm.text, after)),
        damage_before=sum(damage for _, damage in _victims(entry.current)),
        damage_after=sum(damage for _, damage in _victims(each.result)),
        refusal=refusal,
        waiver=waiver,
    )


def _victims(result: Settled) -> list[tuple[str, int]]:
    """Lists each victim with its damage."""
    attacks = result.attacks if isinstance(result, Outcome) else ()
    return [(victim.token, victim.damage) for attack in attacks for victim in attack.victims]


# Earlier cards


def revised_results(summary: Summary, timeline: Timeline) -> dict[str, RevisedResult]:
    """Gives the results that differ in any detail from the journal's, by action id."""
    states = {each.entry.id: _state(each) for each in (*summary.decided, *summary.changed)}
    return {
        action: RevisedResult(state=states.get(action, timeline.current[action].state), result=now)
        for action, now in ((each.entry.id, each.result) for each in summary.replay.actions)
        if action in states or _details(now) != _details(timeline.current[action].result)
    }


def revised_cards(summary: Summary, timeline: Timeline, reveal: bool) -> Iterator[Revised]:
    """Words the changed cards anew."""
    for each in (*summary.decided, *summary.changed):
        state, card = _state(each), None
        if isinstance(each.result, Outcome):
            card = _players(summary, each, timeline, reveal).result_card(each.result)
        own, *corrections = timeline.current[each.entry.id].cards
        for outcome in corrections if each.entry.quiet else (own, *corrections):
            yield Revised(outcome=outcome, state=state, card=card if card and card.lines else None)


def unseen(summary: Summary, timeline: Timeline, reveal: bool) -> Iterator[Outcome]:
    """Finds the outcomes, among those taken back, of which players have no card."""
    for each in summary.decided:
        first, current = each.entry.outcome, each.entry.current
        shown = current if isinstance(current, Outcome) else first
        if not _players(summary, each, timeline, reveal).result_card(shown).lines:
            yield first


def _players(summary: Summary, each: Replayed, timeline: Timeline, reveal: bool) -> Audience:
    """Gives an action's audience, from whom it hides what was hidden then, or is today."""
    today = summary.replay.today
    scene = with_tokens(today, earlier_tokens(today, [each.entry.snapshot]))
    revealed = reveal and timeline.records[each.entry.id].inputs.policy.reveal
    return Audience(scene, gm=False, reveal=revealed)


def _state(each: Replayed) -> RevisedState:
    if each.result is None:
        return "undone"
    if not isinstance(each.result, Outcome):
        return "void"
    return "corrected" if each.corrected else "changed"


def _details(result: Settled) -> object:
    return (result.trace, result.effects) if isinstance(result, Outcome) else result
