"""What a client of another version may be sent, and which side to update."""

import re
from collections.abc import Iterable
from functools import lru_cache

from bridge import __version__
from bridge.errors import BridgeError, failure
from rules.core.scene.effects import Effect

#: The first version whose clients can apply each kind of effect.
EFFECTS_SINCE = dict.fromkeys(("resource", "status", "fact", "area", "move"), "") | {"gun": "0.2"}


@lru_cache(maxsize=16)
def numbers(version: str) -> tuple[int, ...]:
    return tuple(int(number) for number in re.findall(r"[0-9]{1,6}", version)[:3])


def is_legacy(client: str) -> bool:
    """Whether the client was written for 0.1."""
    return numbers(client) < (0, 2)


def version_advice(client: str) -> BridgeError | None:
    """Which side is behind, if either is."""
    theirs, ours = numbers(client), numbers(__version__)
    if not theirs or theirs == ours:
        return None
    behind = "update_bridge" if theirs > ours else "update_module"
    return failure("version", behind, module=client[:40], bridge=__version__)


def check_applicable(client: str, effects: Iterable[Effect]) -> None:
    """Raises a `version` error unless a client of that version can apply every one of `effects`."""
    theirs = numbers(client)
    if any(theirs < numbers(EFFECTS_SINCE[effect.kind]) for effect in effects):
        raise failure("version", "newer_effect", module=client[:40], bridge=__version__)
