"""How much one client may ask for, far above real play. See docs/reference/bridge.md."""

import time

from bridge.errors import BridgeError, failure

FRAME_BYTES = 8_000_000
UNPAIRED_FRAME_BYTES = 16_000
NESTING = 16
TOKENS = 2_000
WALLS = 50_000
#: On a scene and its actors together. No one object in a frame may have more keys, either.
FACTS = 20_000
#: Numbers, strings, lists and objects in one frame.
VALUES = 1_000_000
REQUESTS_A_SECOND = 200
#: A GM who drags a whole army reports every move at once.
REQUEST_BURST = 4_000
#: A larger frame counts as several requests.
REQUEST_BYTES = 50_000
OPEN_PROMPTS = 200
#: Questions of one action. The same limit applies to its rulings.
QUESTIONS = 2_000
#: The later entries of its scene that an undo or a correction may replay.
REPLAYED_ENTRIES = 2_000
#: This many of each table's newest entries stay in the journal, however old they are.
NEWEST_ENTRIES = 2_000
WAITING_PREVIEWS = 50
CONNECTIONS_A_TABLE = 32
UNPAIRED_CONNECTIONS = 200
#: Wrong pairing codes from one origin, and from all together: a program can name any origin.
GUESSES_A_MINUTE = 10
ALL_GUESSES_A_MINUTE = 1_000

HELLO_SECONDS = 10
CODE_SECONDS = 30 * 60
#: A silent connection is closed after at most twice this.
KEEPALIVE_SECONDS = 20
#: The same, for the lease's holder while another connection waits for the lease.
PING_SECONDS = 5
FILE_SECONDS = 30
ODDS_SECONDS = 20
PLANS_SECONDS = 30
#: How long a preview waits behind other tables' odds.
ODDS_QUEUE_SECONDS = 5
#: An outcome or a prompt that has waited this long counts as from an earlier evening.
STALE_SECONDS = 4 * 3600


def exceeded(name: str, limit: int) -> BridgeError:
    """Makes the error whose sentence is `bridge.limit.<name>`."""
    return failure("limit", f"limit.{name}", limit=limit)


class TokenBucket:
    """Holds up to `burst` uses, and regains `rate` of them a second."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._at = burst, time.monotonic()

    def available(self) -> bool:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._at) * self._rate)
        self._at = now
        return self._left >= 1

    def take(self, uses: int = 1) -> bool:
        if available := self.available():
            self._left -= uses
        return available
