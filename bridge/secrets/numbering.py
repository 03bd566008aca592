"""Numbers tokens that share a name.

The module's `token-numbers.ts` does the same for its lists, which must work with the bridge down.
A test compares the two.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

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
    public = _count(known, seen, gm=False)
    if gm:
        return _count(ordered, public, gm=True)
    hidden = {token.id for token in tokens if token.hidden}
    return {token: number for token, number in public.items() if token not in hidden}


def _count(tokens: Iterable[Token], wanted: Mapping[str, int], gm: bool) -> dict[str, int]:
    """Gives each token the number `wanted` if no namesake has it yet, and else the next one."""
    groups: dict[str | None, list[Token]] = defaultdict(list)
    for token in tokens:
        groups[None if token.concealed_name and not gm else token.name].append(token)
    numbered: dict[str, int] = {}
    for group in groups.values():
        if len(group) == 1 and (group[0].id not in wanted or (gm and group[0].concealed_name)):
            continue
        taken, last = {0}, max(wanted.get(token.id, 0) for token in group)
        for token in group:
            if (number := wanted.get(token.id, 0)) in taken:
                number = last = last + 1
            numbered[token.id] = number
            taken.add(number)
    return numbered
