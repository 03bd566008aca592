"""A table's one rehearsal, and the requests that start it, follow it and save a fight of it."""

import asyncio
from contextlib import suppress

from bridge.errors import BridgeError
from bridge.protocol import replies, requests
from bridge.queries.rehearsals.run import Run
from rules.core.text import text
from rules.engine.rehearsal import Setup

#: After this long a rehearsal ends, with the figures that it has so far.
LONGEST_SECONDS = 180
#: For getting ready, or for one saved fight.
STEP_SECONDS = 30
#: It stops if nobody has asked for its progress for this long.
UNWATCHED_SECONDS = 15
#: A stopped rehearsal's workers may finish their batches for this long. Then they are killed.
_GRACE_SECONDS = 0.5
#: The longest and the shortest wait before a request for progress is answered.
_WAIT_SECONDS, _PAUSE_SECONDS = 2, 0.15


class Rehearsals:
    def __init__(self) -> None:
        self._run: Run | None = None
        self._task: asyncio.Task[None] | None = None
        self._news = asyncio.Event()
        self._unwatched: asyncio.TimerHandle | None = None

    async def start(
        self, request: requests.GetRehearsal, lost: dict[str, int]
    ) -> replies.Rehearsal:
        """Prepares a rehearsal in place of the table's last one, and starts its fights."""
        self.stop()
        chosen = request.model_dump(include={"seed", "tactics", "rounds", "shuffle", "answers"})
        setup = Setup(snapshot=request.snapshot, settings=request.settings, lost=lost, **chosen)
        run = self._run = Run(setup, request.fights, self._news.set, self._run)
        preparing = self._task = asyncio.create_task(run.prepare(request.what_ifs, request.tune))
        await asyncio.wait([preparing], timeout=STEP_SECONDS)
        if preparing.cancel():
            raise _too_slow()
        if not preparing.cancelled():
            preparing.result()
        if run.state == "running":
            self._task = asyncio.create_task(self._fight(run))
            self._keep_watching()
        idle = run.columns()[0].figures.idle if run.kinds else {}
        return replies.Rehearsal(rehearsal=run.id, kinds=run.kinds, idle=idle)

    async def progress(self, request: requests.GetProgress) -> replies.Progress:
        run = self._named(request.rehearsal)
        if request.stop:
            self.stop()
        elif run.state == "running":
            self._keep_watching()
            await asyncio.sleep(_PAUSE_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), _WAIT_SECONDS)
            self._news.clear()
        if run.failure:
            raise run.failure
        return replies.Progress(
            state=run.state,
            columns=run.columns(),
            careless=run.careless(),
            tuning=run.tuning(),
            missing=run.missing,
        )

    async def save(self, request: requests.GetRehearsedFight) -> replies.RehearsedFight:
        run = self._named(request.rehearsal)
        try:
            async with asyncio.timeout(STEP_SECONDS):
                scenario = await run.saved_fight(request.column, request.number)
        except TimeoutError:
            raise _too_slow() from None
        if scenario is None:
            raise _gone()
        return replies.RehearsedFight(scenario=scenario)

    def stop(self) -> None:
        """Stops the rehearsal, and frees its workers for other tables."""
        if self._unwatched:
            self._unwatched.cancel()
        if self._run and self._task:
            self._run.end("stopped")
            asyncio.get_running_loop().call_later(_GRACE_SECONDS, self._task.cancel)

    def _named(self, name: str) -> Run:
        if self._run is None or name != self._run.id:
            raise _gone()
        return self._run

    def _keep_watching(self) -> None:
        """Puts off the stop of a rehearsal that nobody asks about."""
        if self._unwatched:
            self._unwatched.cancel()
        self._unwatched = asyncio.get_running_loop().call_later(UNWATCHED_SECONDS, self.stop)

    async def _fight(self, run: Run) -> None:
        try:
            await asyncio.wait_for(run.fight(), LONGEST_SECONDS)
        except TimeoutError:
            run.end("timed_out")
        except Exception as error:  # The next request for its progress reports it.
            run.failure = error
            run.end("stopped")


def _gone() -> BridgeError:
    return BridgeError(text("rehearsal.error.gone"), "unknown")


def _too_slow() -> BridgeError:
    return BridgeError(text("rehearsal.error.slow", limit=STEP_SECONDS), "limit")
