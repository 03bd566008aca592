"""Previews. Exact odds can take a while, so a worker process works them out."""

import asyncio
import pickle
from contextlib import suppress
from functools import lru_cache

from anyio import BrokenWorkerProcess

from bridge import limits
from bridge.journal.packing import segments_json
from bridge.logs import log
from bridge.protocol.requests import GetPreview
from bridge.queries import workers
from bridge.secrets.audience import Audience
from rules import Preview, Snapshot, preview
from rules.core.geometry.walls import Walls


class Previews:
    def __init__(self) -> None:
        #: Odds are worked out for one table at a time.
        self.lock = asyncio.Lock()

    async def get(self, request: GetPreview, snapshot: Snapshot) -> Preview:
        """If the worker is busy, fails or takes too long, the preview comes without odds."""
        if request.odds and request.action.by and await self._acquire():
            try:
                async with asyncio.timeout(limits.ODDS_SECONDS):
                    return await workers.run(
                        _with_odds, *await asyncio.to_thread(_for_worker, request, snapshot)
                    )
            except (OSError, BrokenWorkerProcess) as error:
                log.warning("odds left out", cause=type(error).__name__)
            finally:
                self.lock.release()
        return await asyncio.to_thread(previewed, request, snapshot, odds=False)

    async def _acquire(self) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.ODDS_QUEUE_SECONDS):
                return await self.lock.acquire()
        return False


def previewed(request: GetPreview, snapshot: Snapshot, odds: bool) -> Preview:
    action, reveal = request.action, request.policy.reveal
    reader = Audience(snapshot, gm=not action.from_player, reveal=reveal, own=action.by)
    return reader.preview(preview(reader.scene(), action, request.settings, odds))


def _for_worker(request: GetPreview, snapshot: Snapshot) -> tuple[bytes, bytes]:
    """Sends the walls separately as text, which the worker uses as the key of its cached index."""
    without_walls = snapshot.model_copy(update={"walls": Walls()})
    bare = request.model_copy(update={"snapshot": without_walls})
    return pickle.dumps(bare), segments_json(snapshot.walls)


def _with_odds(pickled: bytes, walls: bytes) -> Preview:
    request: GetPreview = pickle.loads(pickled)
    snapshot = request.snapshot.model_copy(update={"walls": _indexed(walls)})
    return previewed(request, snapshot, odds=True)


@lru_cache(maxsize=4)
def _indexed(segments: bytes) -> Walls:
    return Walls.model_validate_json(b'{"segments":%b}' % segments)
