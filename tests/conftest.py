import gc
import os
import subprocess
import sys
from contextlib import suppress
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

#: The folders with the longest tests run first, so that no worker ends on a long test.
SLOWEST = ("packaging", "evening", "faults", "browser")
MOST_WORKERS = 4

# The tests start over a hundred Python processes, which should not each compile Sidearm afresh.
# Many containers set this variable.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# In each of those processes, NumPy would start a thread for every core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Python's usual limit has its collector run thousands of times, and find little.
gc.set_threshold(50_000)
# A browser test is five processes that wake each other all the time. Under this policy, which
# they inherit, each finishes what it is doing before the next takes over. Only Linux has it.
with suppress(AttributeError, OSError):
    os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))

# A property test draws the same examples in every run, however slow the computer is.
settings.register_profile(
    "steady", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("steady")
# Hypothesis would also draw the constants of whichever modules the earlier tests have imported.
mock.patch.object(providers, "_get_local_constants", providers.Constants).start()


def pytest_addoption(parser):
    parser.addoption("--soak", action="store_true", help="also run the tests marked soak")


def pytest_configure(config):
    config.addinivalue_line("markers", "soak: runs only with --soak")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Starts one worker more than there are cores, since a browser test spends time waiting."""
    return min((os.cpu_count() or 1) + 1, MOST_WORKERS)


def pytest_collection_modifyitems(config, items):
    def place(item):
        folder = item.path.relative_to(config.rootpath / "tests").parts[0]
        return SLOWEST.index(folder) if folder in SLOWEST else len(SLOWEST)

    if not config.getoption("soak"):
        items[:] = [item for item in items if not item.get_closest_marker("soak")]
    items.sort(key=place)


def pytest_collection_finish():
    """Keeps the collector from going over the tests and their modules again and again."""
    gc.freeze()


@pytest.fixture(params=[1, pytest.param(4, marks=pytest.mark.soak)], ids=["quick", "long"])
def effort(request):
    """Multiplies the rounds of a seeded search. Only `make soak` runs the long one."""
    return request.param


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty home folder, for a user who reads English and has set nothing."""
    folder = tmp_path / "home of Żółć"
    folder.mkdir()
    for name in list(os.environ):
        if name.startswith(("SIDEARM_", "FOUNDRY_", "XDG_", "LC_", "LOCALAPPDATA")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    monkeypatch.setenv("LANG", "C.UTF-8")
    return folder


@pytest.fixture
def sidearm_process(home):
    """Runs the command as that user would, in their home folder."""

    def run(*arguments, encoding="utf-8", **env):
        done = subprocess.run(
            [sys.executable, "-m", "bridge", *map(str, arguments)],
            cwd=home,
            env=os.environ | env,
            capture_output=True,
            encoding=encoding,
            timeout=120,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
