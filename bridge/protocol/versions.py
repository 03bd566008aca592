"""Compares a client's version with the bridge's, and says which side to update."""

import re

from bridge import __version__
from bridge.errors import BridgeError, failure

#: Every request of this version, and of those since, is still understood.
_OLDEST_UNDERSTOOD = (0, 2)


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(int(number) for number in re.findall(r"[0-9]{1,6}", version)[:3])


def version_advice(client: str) -> BridgeError | None:
    """Returns the error that says which side is behind, or None if neither is."""
    theirs, ours = _numbers(client), _numbers(__version__)
    if not theirs or theirs == ours:
        return None
    behind = "update_bridge" if theirs > ours else "update_module"
    return failure("version", behind, module=client[:40], bridge=__version__)


def check_major(client: str) -> None:
    """Refuses a client of another major version."""
    if (advice := version_advice(client)) and _numbers(client)[0] != _numbers(__version__)[0]:
        raise advice


def blame_version(error: BridgeError, client: str) -> BridgeError:
    """Adds which side to update to a `bad_request` that the client's version may explain."""
    understood = _OLDEST_UNDERSTOOD <= _numbers(client) <= _numbers(__version__)
    if understood or error.code != "bad_request" or not (advice := version_advice(client)):
        return error
    return failure("version", "both", first=error.text, second=advice.text)
