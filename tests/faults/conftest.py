import pytest

from tests.browser.harness.fixtures import *  # noqa: F403
from tests.faults.duel import Duel
from tests.faults.forking import ForkedBridge


def pytest_addoption(parser):
    parser.addoption("--faults", type=int, default=15, help="strike at least this many faults")
    parser.addoption("--fault-seed", type=int, default=1, help="picks the faults and their order")


def pytest_terminal_summary(terminalreporter):
    """Prints how many faults each fight met."""
    for report in terminalreporter.getreports("passed"):
        if struck := dict(report.user_properties).get("struck"):
            terminalreporter.write_line(struck)


@pytest.fixture(scope="package")
def forked_bridge(tmp_path_factory):
    """Every test has a world, and so a table, of its own."""
    with ForkedBridge(tmp_path_factory.mktemp("bridge")) as started:
        yield started
        assert "Traceback" not in started.log, started.log


@pytest.fixture
def bridge(forked_bridge):
    yield forked_bridge
    if not forked_bridge.pid:
        forked_bridge.start()


@pytest.fixture
def duel(foundry, bridge):
    with Duel(foundry, bridge) as table:
        yield table
