"""Gives the running bridge its journal. Threads read and commit, so that no table waits."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar, TypeVarTuple

from bridge.errors import BridgeError
from bridge.journal import database
from bridge.journal.repair import repair

T = TypeVar("T")
Values = TypeVarTuple("Values")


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
            self.bridge = database.bridge_id(self._writer)
            self._opened = opened.pop_all()
        self._per_thread, self._writer_lock = threading.local(), threading.Lock()
        self._quick = ThreadPoolExecutor(8, "journal")
        self._slow = ThreadPoolExecutor(2, "journal-slow")

    @property
    def reader(self) -> Connection:
        """This thread's connection. It never waits for a commit, so the event loop may use it."""
        if not hasattr(self._per_thread, "reader"):
            opened = closing(database.connect(self.folder))
            self._per_thread.reader = self._opened.enter_context(opened)
        reader: Connection = self._per_thread.reader
        return reader

    @contextmanager
    def transaction(self, *, synced: bool = True) -> Iterator[Connection]:
        """Commits the block, and waits for the disk. So only a thread may call it.

        Without `synced`, the commit survives a kill at once, but a power cut only after the next
        commit that is synced.
        """
        with self._writer_lock:
            self._writer.execute(f"PRAGMA synchronous = {'FULL' if synced else 'NORMAL'}")
            with database.transaction(self._writer):
                yield self._writer

    async def in_thread(self, work: Callable[[], T], *, slow: bool = False) -> T:
        """Runs `work` in a thread. `slow` work has threads of its own, so no shot waits for it."""
        threads = self._slow if slow else self._quick
        return await asyncio.get_running_loop().run_in_executor(threads, work)

    async def write(self, work: Callable[[Connection, *Values], T], *values: *Values) -> T:
        """Commits `work` from the event loop."""

        def commit() -> T:
            with self.transaction() as writer:
                return work(writer, *values)

        return await self.in_thread(commit)

    def close(self) -> None:
        """Finishes the work that has begun, then closes the journal."""
        for threads in (self._quick, self._slow):
            threads.shutdown(cancel_futures=True)
        self._opened.close()
