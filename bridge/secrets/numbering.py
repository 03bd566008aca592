"""Numbers tokens that share a name.

The module's `token-numbers.ts` does the same for its lists, which must work with the bridge down.
A test compares the two.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from rules.core.scene.snapshot import Token


def numbers(tokens: Sequence[Token], *, gm: bool) -> dict[str, int]:
    """Gives the number of each token that needs one, by its id.

    A token keeps the `number` that players have seen. The rest are counted in the scene's order.
    Players' numbers skip the hidden tokens that have none, and count all concealed names together.
    The GM has the same numbers where names repeat, and higher ones for the hidden.
    """
    ordered = sorted(tokens, key=lambda token: (token.hidden, token.concealed_name))
    seen = {token.id: token.number for token in tokens if token.number}
    known = (token for token in ordered if token.number or not token.hidden)
    public = _count(known, lambda token: None if token.concealed_name else token.name, seen)
    if gm:
        return _count(ordered, lambda token: token.name, public, lone=False)
    return {
        token.id: public[token.id] for token in tokens if token.id in public and not token.hidden
    }


def _count(
    tokens: Iterable[Token],
    name_of: Callable[[Token], str | None],
    wanted: Mapping[str, int],
    lone: bool = True,
) -> dict[str, int]:
    """Gives each token the number `wanted` if no namesake has it yet, and else the next one.

    Without `lone`, a concealed token whose name is its own alone gets no number.
    """
    groups: dict[str | None, list[Token]] = defaultdict(list)
    for token in tokens:
        groups[name_of(token)].append(token)
    numbered: dict[str, int] = {}
    for first, *others in groups.values():
        if not others and (first.id not in wanted or (first.concealed_name and not lone)):
            continue
        ids = [token.id for token in (first, *others)]
        holders = {wanted[token]: token for token in reversed(ids) if token in wanted}
        kept = {token: number for number, token in holders.items()}
        rest = enumerate((token for token in ids if token not in kept), max(holders, default=0) + 1)
        numbered |= kept | {token: number for number, token in rest}
    return numbered
