"""Previews. Exact odds can take a while, so another process works them out."""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

from bridge import limits
from bridge.actions.odds_worker import HEADER, framed, previewed
from bridge.logs import log
from bridge.protocol.requests import GetPreview
from rules import Preview, RulesError, Snapshot
from rules.core.text import Text
from rules.core.walls import Walls


class Previews:
    def __init__(self) -> None:
        self._worker: Process | None = None
        self._turn = asyncio.Lock()

    async def get(self, request: GetPreview, snapshot: Snapshot) -> Preview:
        """If the worker is held up, fails or takes too long, the preview comes without odds."""
        if request.odds and request.action.by and await self._wait_for_turn():
            try:
                async with asyncio.timeout(limits.ODDS_SECONDS):
                    return await self._ask(request, snapshot)
            except (OSError, EOFError) as error:
                log.warning("odds left out", cause=type(error).__name__)
                await self.close()
            finally:
                self._turn.release()
        return await asyncio.to_thread(previewed, request, snapshot, odds=False)

    async def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            with suppress(ProcessLookupError):
                worker.kill()
            await worker.communicate()

    async def _wait_for_turn(self) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.ODDS_QUEUE_SECONDS):
                return await self._turn.acquire()
        return False

    async def _ask(self, request: GetPreview, snapshot: Snapshot) -> Preview:
        if self._worker is None or self._worker.returncode is not None:
            command = (sys.executable, "-P", "-m", "bridge.actions.odds_worker")
            paths = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
            self._worker = await asyncio.create_subprocess_exec(
                *command, stdin=PIPE, stdout=PIPE, env=paths
            )
        questions, answers = self._worker.stdin, self._worker.stdout
        assert questions and answers
        # The worker keeps its own index of the walls, which it finds by their text.
        bare = request.model_copy(
            update={"snapshot": snapshot.model_copy(update={"walls": Walls()})}
        )
        questions.write(framed((bare, snapshot.walls.model_dump_json().encode())))
        size = int.from_bytes(await answers.readexactly(HEADER))
        answer: Preview | Text = pickle.loads(await answers.readexactly(size))
        if isinstance(answer, Text):
            raise RulesError(answer)
        return answer
