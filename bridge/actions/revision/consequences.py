"""Describes a replay for the GM's review: what it does to tokens, and to later actions."""

from bridge.protocol.replies import Consequences, LaterChange, TokenChanges
from bridge.secrets.audience import Audience
from rules import Outcome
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
