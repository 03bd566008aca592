"""Slow work runs in another process, behind the bridge, and can be stopped."""

import asyncio
import os
import time

import psutil
import pytest

from bridge.actions import workers
from rules import RulesError
from rules.engine.registry import find_ruleset


async def test_a_worker_has_low_priority_passes_errors_on_and_ends_when_cancelled():
    worker = psutil.Process(await workers.run(os.getpid))
    if psutil.WINDOWS:
        assert worker.nice() == psutil.BELOW_NORMAL_PRIORITY_CLASS
    else:
        assert worker.nice() == min(19, psutil.Process().nice() + 5)
    with pytest.raises(RulesError, match="cyberdark"):
        await workers.run(find_ruleset, "cyberdrak")
    with pytest.raises(TimeoutError):
        async with asyncio.timeout(0.1):
            await workers.run(time.sleep, 600)
    assert not worker.is_running()
    assert await workers.run(max, 1, 2) == 2
