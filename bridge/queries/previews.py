"""Previews an action. Exact odds can take a while, so a worker process works them out."""

import asyncio
from contextlib import suppress

from bridge import limits
from bridge.errors import WorkerDied
from bridge.logs import log
from bridge.protocol.requests import GetPreview
from bridge.queries import workers
from bridge.secrets.audience import Audience
from rules import Preview, Snapshot, preview


class Previews:
    def __init__(self) -> None:
        #: Odds are worked out for one table at a time.
        self.lock = asyncio.Lock()

    async def get(self, request: GetPreview) -> Preview:
        """Makes the preview. It has no odds if the worker is busy, fails or takes too long."""
        if request.odds and request.action.by and await self._acquire():
            try:
                async with asyncio.timeout(limits.ODDS_SECONDS):
                    return await workers.run(_with_odds, request, share=workers.ODDS)
            except (OSError, WorkerDied) as error:
                log.warning("odds left out", cause=type(error).__name__)
            finally:
                self.lock.release()
        return await asyncio.to_thread(_previewed, request, request.snapshot, odds=False)

    async def _acquire(self) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.ODDS_QUEUE_SECONDS):
                return await self.lock.acquire()
        return False


def _previewed(request: GetPreview, snapshot: Snapshot, odds: bool) -> Preview:
    action, reveal = request.action, request.policy.reveal
    reader = Audience(snapshot, gm=not action.from_player, reveal=reveal, own=action.by)
    return reader.preview(preview(reader.scene(), action, request.settings, odds))


def _with_odds(request: GetPreview) -> Preview:
    return _previewed(request, workers.with_known_walls(request.snapshot), odds=True)
