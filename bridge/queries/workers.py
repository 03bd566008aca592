"""Runs slow work in other processes, at low priority, so that no table's shot waits for it."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import TypeVar, TypeVarTuple

from anyio import CapacityLimiter, to_process
from anyio.lowlevel import RunVar

from rules.engine.registry import rulesets

#: One each for odds, a file being read, and a spare. They start when first needed.
PROCESSES = 3
_BELOW_NORMAL_PRIORITY = 0x4000
_rehearsals: RunVar[CapacityLimiter] = RunVar("rehearsals")

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")
#: asyncio itself keeps only weak references to tasks.
_starting: set[asyncio.Task[None]] = set()


async def run(work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """`work` is a module-level function. What it takes, returns or raises is pickled.

    Cancelling the caller, as a timeout does, kills the process. If the process dies by itself,
    this raises `anyio.BrokenWorkerProcess`.
    """
    to_process.current_default_process_limiter().total_tokens = PROCESSES
    # On a busy computer a worker may take longer to start than its caller waits. If it were killed
    # for that, no worker would ever be ready.
    starting = asyncio.create_task(to_process.run_sync(_start, cancellable=True))
    _starting.add(starting)
    starting.add_done_callback(_starting.discard)
    await asyncio.shield(starting)
    return await to_process.run_sync(_in_worker, work, arguments, cancellable=True)


async def rehearse(work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """As `run`, but all rehearsals share one process for each core, and never delay the odds."""
    if (limiter := _rehearsals.get(None)) is None:
        _rehearsals.set(limiter := CapacityLimiter(os.cpu_count() or 1))
    return await to_process.run_sync(_in_worker, work, arguments, cancellable=True, limiter=limiter)


def _start() -> None:
    for slow_to_import in ("bridge.queries.previews", "icepool"):
        import_module(slow_to_import)
    rulesets()
    _prepare()


def _in_worker(work: Callable[..., Result], arguments: tuple[object, ...]) -> Result:
    _prepare()
    return work(*arguments)


@cache
def _prepare() -> None:
    # Ctrl-C reaches every process of the console. The bridge ends its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY)
    else:
        os.nice(5)
