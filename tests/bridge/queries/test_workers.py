"""Slow work runs in another process, behind the bridge, and can be stopped."""

import asyncio
import os

import psutil
import pytest

from bridge.queries import workers
from rules import RulesError
from rules.engine.registry import find_ruleset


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
