"""Slow work runs in another process, behind the bridge, and can be stopped."""

import asyncio
import os
import subprocess
import sys

import psutil
import pytest

from bridge.queries import workers
from rules import RulesError
from rules.engine.registry import find_ruleset
from tests.bridge.launcher import ROOT
from tests.bridge.table import refused


async def test_a_worker_has_low_priority_passes_errors_on_and_ends_when_cancelled(tmp_path):
    worker = psutil.Process(await workers.run(os.getpid))
    if psutil.WINDOWS:
        assert worker.nice() == psutil.BELOW_NORMAL_PRIORITY_CLASS
    else:
        assert worker.nice() == min(19, psutil.Process().nice() + 5)
    with pytest.raises(RulesError, match="cyberdark"):
        await workers.run(find_ruleset, "cyberdrak")
    begun = tmp_path / "begun"
    program = f"import os, time; os.mkdir({str(begun)!r}); time.sleep(600)"
    sleeping = asyncio.create_task(workers.run(exec, program))
    while not begun.exists():
        await asyncio.sleep(0.01)
    sleeping.cancel()
    await asyncio.wait([sleeping])
    assert not worker.is_running()
    assert await workers.run(max, 1, 2) == 2


async def test_a_worker_that_is_slow_to_start_outlives_its_first_caller():
    with pytest.raises(TimeoutError):
        async with asyncio.timeout(0.01):
            await workers.run(os.getpid)
    await asyncio.gather(*workers._starting)
    ready = {child.pid for child in psutil.Process().children(recursive=True)}
    assert await workers.run(os.getpid) in ready


async def test_a_worker_that_dies_is_no_bug():
    with refused("limit", "perhaps for lack of memory"):
        await workers.run(os._exit, 9)


def test_a_busy_worker_does_not_outlive_a_killed_bridge():
    work = "import os, psutil; psutil.Process({}).kill(); import time; time.sleep(120)"
    program = f"""
import asyncio, os
from bridge.queries import workers
asyncio.run(workers.run(exec, {work!r}.format(os.getpid())))
"""
    # The worker inherits standard error, so the pipe stays open for as long as it lives.
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, capture_output=True, timeout=60
    )
    assert (done.returncode != 0, done.stderr) == (True, b"")
