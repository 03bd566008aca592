"""Which actions are resolved on the event loop, because a thread would cost more than they do."""

from bridge.protocol.requests import Act
from rules import Snapshot

#: Each makes at most one attack of its own, and walks no path.
_VERBS = frozenset({"shoot", "reload", "clear_jam", "turn", "changed"})
_TOKENS, _SPAN, _WALLS = 16, 3, 500
#: Of facts, of guns and modifiers on one token, and of homebrew weapons.
_FACTS, _CARRIED, _HOMEBREW = 40, 12, 200


def is_small(request: Act, snapshot: Snapshot) -> bool:
    """`snapshot` has its walls' segments. Everything that the work grows with is bounded here."""
    armory = request.settings.armory
    return (
        request.action.do in _VERBS
        and not (request.rulings.calls or request.rulings.answers)
        and len(snapshot.tokens) <= _TOKENS
        and len(snapshot.walls.segments or ()) <= _WALLS
        and len(armory.weapons) + len(armory.ammo) <= _HOMEBREW
        and len(snapshot.facts) <= _FACTS
        and all(
            max(token.width, token.height) <= _SPAN
            and len(token.cells) <= _SPAN**2
            and len(token.weapons) + len(token.modifiers) + len(token.facts or ()) <= _CARRIED
            for token in snapshot.tokens
        )
    )
