"""Gives the running bridge its journal. Threads read and commit, so that no table waits."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from bridge.errors import BridgeError
from bridge.journal import database
from bridge.journal.repair import repair

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], Any]
_READERS = 8
_SLOW_READERS = 2


class _Job(NamedTuple):
    work: Work
    done: "asyncio.Future[Any]"
    synced: bool


class Journal:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        with ExitStack() as opened, database.explained(folder):
            opened.enter_context(closing(database.claim(folder)))
            try:
                database.prepare(folder, verify=True, claimed=True)
            except BridgeError:
                repair(folder)
                database.prepare(folder, verify=True, claimed=True)
            self._writer = opened.enter_context(closing(database.connect(folder)))
            #: For look-ups by key on the event loop. In WAL mode they never wait for a commit.
            self.reader = opened.enter_context(closing(database.connect(folder)))
            self.bridge = database.bridge_id(self.reader)
            self._opened = opened.pop_all()
        self._per_thread = threading.local()
        self._quick = ThreadPoolExecutor(_READERS, "journal-reader")
        self._slow = ThreadPoolExecutor(_SLOW_READERS, "journal-slow-reader")
        self._loop = asyncio.get_running_loop()
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="journal", daemon=True)
        self._thread.start()

    async def read(self, work: Callable[[sqlite3.Connection], T], *, slow: bool = False) -> T:
        """Runs `work` in a thread. `slow` work has threads of its own, so no shot waits for it."""
        threads = self._slow if slow else self._quick
        return await self._loop.run_in_executor(threads, lambda: work(self._connection()))

    def write(
        self, work: Callable[[sqlite3.Connection], T], *, synced: bool = True
    ) -> "asyncio.Future[T]":
        """Commits `work` in one transaction. The future is done once it is on the disk.

        Without `synced`, the write survives a kill at once, but a power cut only after the next
        write that is synced.
        """
        done: asyncio.Future[T] = self._loop.create_future()
        self._jobs.put(_Job(work, done, synced))
        return done

    def close(self) -> None:
        """Finishes the queued writes, then closes the journal."""
        self._jobs.put(None)
        self._thread.join()
        for threads in (self._quick, self._slow):
            threads.shutdown(cancel_futures=True)
        self._opened.close()

    def _connection(self) -> sqlite3.Connection:
        if not hasattr(self._per_thread, "connection"):
            opened = closing(database.connect(self.folder))
            self._per_thread.connection = self._opened.enter_context(opened)
        connection: sqlite3.Connection = self._per_thread.connection
        return connection

    def _run(self) -> None:
        while True:
            # All that arrived during the last commit shares the next one.
            taken = [self._jobs.get()]
            taken += [self._jobs.get() for _ in range(self._jobs.qsize())]
            if jobs := [job for job in taken if job]:
                results = self._commit(jobs)
                self._loop.call_soon_threadsafe(_report, jobs, results)
            if len(jobs) < len(taken):
                return

    def _commit(self, jobs: Sequence[_Job]) -> list[Any]:
        try:
            level = "FULL" if any(job.synced for job in jobs) else "NORMAL"
            self._writer.execute(f"PRAGMA synchronous = {level}")
            with database.transaction(self._writer):
                return [job.work(self._writer) for job in jobs]
        except Exception as error:
            if len(jobs) == 1:
                return [error]
            # One table's failure must not be another's.
            return [self._commit([job])[0] for job in jobs]


def _report(jobs: Sequence[_Job], results: Sequence[Any]) -> None:
    for (_, done, _), result in zip(jobs, results, strict=True):
        if not done.cancelled():
            (done.set_exception if isinstance(result, Exception) else done.set_result)(result)
