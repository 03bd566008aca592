"""Runs slow work in other processes, at low priority, so that no table's shot waits for it."""

import asyncio
import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from functools import cache, lru_cache
from importlib import import_module
from typing import TypeVar, TypeVarTuple

from anyio import BrokenWorkerProcess, CapacityLimiter, to_process

from bridge.errors import WorkerDied
from rules import Snapshot, Walls
from rules.core.text import text
from rules.engine.registry import rulesets

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# Each kind of work has its own share of the processes, so none waits behind another kind.
ODDS = CapacityLimiter(1)
PLANS = CapacityLimiter(1)
FIGHTS = CapacityLimiter(os.cpu_count() or 1)
#: Reading a file, preparing a rehearsal, and whatever else a request waits for.
_REQUESTS = CapacityLimiter(3)

#: asyncio itself keeps only weak references to tasks.
_starting: set[asyncio.Task[None]] = set()


async def run(
    work: Callable[[*Arguments], T], *arguments: *Arguments, share: CapacityLimiter = _REQUESTS
) -> T:
    """Calls a module-level function in a worker. What it takes, returns or raises is pickled.

    Cancelling the caller, as a timeout does, kills the worker.
    """
    bridge = os.getpid()
    # On a busy computer a worker may take longer to start than its caller waits. If it were killed
    # for that, no worker would ever be ready.
    start = to_process.run_sync(_prepare, bridge, cancellable=True, limiter=share)
    _starting.add(starting := asyncio.create_task(start))
    starting.add_done_callback(_starting.discard)
    try:
        await asyncio.shield(starting)
        return await to_process.run_sync(
            _in_worker, bridge, work, arguments, cancellable=True, limiter=share
        )
    except BrokenWorkerProcess:
        raise WorkerDied(text("bridge.worker_died"), "limit") from None


def with_known_walls(snapshot: Snapshot) -> Snapshot:
    """Swaps in this worker's first copy of equal walls, which has its search tree built."""
    return snapshot.but(walls=_first_seen(snapshot.walls))


@lru_cache(maxsize=4)
def _first_seen(walls: Walls) -> Walls:
    return walls


def _in_worker(bridge: int, work: Callable[..., T], arguments: tuple[object, ...]) -> T:
    _prepare(bridge)
    return work(*arguments)


@cache
def _prepare(bridge: int) -> None:
    """Sets a worker up, once. `bridge` is the id of the process that started it."""
    # Ctrl-C reaches every process of the console. The bridge ends its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_after, args=[bridge], daemon=True).start()
    for slow_to_import in ("bridge.queries.previews", "icepool"):
        import_module(slow_to_import)
    rulesets()
    gc.freeze()  # A full collection would go through all that was imported, in mid-request.
    if sys.platform == "win32":
        import ctypes

        this_process, below_normal = ctypes.c_void_p(-1), 0x4000
        ctypes.windll.kernel32.SetPriorityClass(this_process, below_normal)
    else:
        os.nice(5)


def _exit_after(bridge: int) -> None:
    """Ends this worker once the bridge is gone. A bridge that is killed cannot end it."""
    if sys.platform == "win32":
        import _winapi

        process = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, bridge)
        _winapi.WaitForSingleObject(process, _winapi.INFINITE)
    else:
        while os.getppid() == bridge:
            time.sleep(0.5)
    os._exit(1)
