"""Numbers tokens that share a name. The module's `token-numbers.ts` numbers them the same way."""

from collections import defaultdict
from collections.abc import Sequence

from rules.core.scene.snapshot import Token


def numbers(tokens: Sequence[Token], *, gm: bool) -> dict[str, int]:
    """By token id, counting in the scene's order. A token that needs no number is left out.

    Players' numbers depend only on what they know: hidden tokens are not counted, and all whose
    names are concealed are counted together. The GM sees the same numbers where names repeat, and
    higher ones for the rest.
    """
    by_public_name: dict[str | None, list[Token]] = defaultdict(list)
    for token in tokens:
        if not token.hidden:
            by_public_name[None if token.concealed_name else token.name].append(token)
    public = {
        token.id: number
        for group in by_public_name.values()
        if len(group) > 1
        for number, token in enumerate(group, 1)
    }
    return _for_the_gm(tokens, public) if gm else public


def _for_the_gm(tokens: Sequence[Token], public: dict[str, int]) -> dict[str, int]:
    by_name: dict[str, list[Token]] = defaultdict(list)
    for token in tokens:
        by_name[token.name].append(token)
    numbered: dict[str, int] = {}
    for group in by_name.values():
        if len(group) == 1:
            continue
        visible = [token for token in group if not token.hidden]
        named = [token for token in visible if not token.concealed_name]
        kept = {token.id: public.get(token.id, 1) for token in named or visible}
        rest = (token.id for token in group if token.id not in kept)
        numbered |= kept | {key: n for n, key in enumerate(rest, max(kept.values(), default=0) + 1)}
    return numbered
