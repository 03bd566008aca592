import pytest

from tests.browser.harness.fixtures import *  # noqa: F403
from tests.faults.forking import ForkedBridge

STEPS, FIRST_SEED = 60, 1
#: A longer run is split into evenings of this many steps, which can be played side by side.
LONGEST = 100


def pytest_addoption(parser):
    parser.addoption("--steps", type=int, default=STEPS, help="play at least this many steps")
    parser.addoption("--seed", type=int, default=FIRST_SEED, help="the first evening's seed")


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        steps = metafunc.config.getoption("steps", STEPS)
        first = metafunc.config.getoption("seed", FIRST_SEED)
        count = max(-(-steps // LONGEST), 2)
        evenings = [(seed, -(-steps // count)) for seed in range(first, first + count)]
        metafunc.parametrize(
            ("seed", "steps"), [pytest.param(*one, id=f"seed{one[0]}") for one in evenings]
        )


@pytest.fixture(scope="package")
def bridge(tmp_path_factory):
    with ForkedBridge(tmp_path_factory.mktemp("bridge")) as started:
        yield started
        assert "Traceback" not in started.log, started.log
