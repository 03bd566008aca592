"""Keeps secret, on a revised card, each token that was secret when its action was played."""

from collections.abc import Iterable

from rules import Snapshot
from rules.core.scene.snapshot import Token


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
