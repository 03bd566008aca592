"""The fixtures of every test that drives a browser."""

from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import chromium
from tests.bridge.launcher import BridgeProcess
from tests.browser.harness.foundry import Foundry
from tests.browser.harness.seat import PATIENCE
from tests.browser.harness.table import Table
from tests.rules.third.installing import environment

BUILT_MODULE = Path(__file__).parents[3] / "bridge" / "static" / "module"
# Names under .test are not loopback to the browser, yet reach only the tests' own servers.
LOCAL_NAMES = ["--no-proxy-server", "--host-resolver-rules=MAP *.test 127.0.0.1"]
# A full Chromium starts spare processes for each window's own interface, at twice the cost.
# The first rows are safeguards and a new frame for each page, which cost a test time too.
# This list takes the place of Playwright's, so the last two rows repeat what matters from that.
UNWANTED = [
    "PartitionAllocBackupRefPtr,PartitionAllocSchedulerLoopQuarantine,RenderDocument",
    "PartitionAllocMemoryReclaimer,PartitionAllocWithAdvancedChecks",
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton",
    "PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
    "AimEnabled,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,Translate",
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch",
]
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    # With fewer processes, fewer messages pass between them.
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    f"--disable-features={','.join(UNWANTED)}",
    *LOCAL_NAMES,
]
# A test's page is gone before optimized code would repay the work of compiling it, and the next
# page runs the same bytecode.
SHORT_LIVED = (
    "--js-flags=--no-maglev --no-turbofan --single-threaded"
    " --no-flush-bytecode --min-semi-space-size=32"
)

#: For a test of something that Foundry's two versions do differently.
both_versions = pytest.mark.parametrize("generation", [13, 14], ids=["v13", "v14"])
#: For a test that should go alike on both. Only `make soak` runs it on v13.
v13_in_soak = pytest.mark.parametrize(
    "generation", [pytest.param(13, marks=pytest.mark.soak), 14], ids=["v13", "v14"]
)


@pytest.fixture(scope="package")
def browser():
    """One Chromium a folder: Playwright holds the thread's event loop, which async tests need."""
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium.find(), args=[*FLAGS, SHORT_LIVED]
        )


@pytest.fixture
def generation():
    return 14


@pytest.fixture
def foundry(browser, generation):
    started = Foundry(browser, generation, BUILT_MODULE)
    yield started
    started.close()


@pytest.fixture
def world(foundry):
    return foundry.world()


@pytest.fixture(scope="package")
def bridge(tmp_path_factory):
    """A real bridge process that the tests share. It also has the third ruleset."""
    folder = tmp_path_factory.mktemp("bridge")
    with BridgeProcess(folder, env=environment(folder)) as process:
        yield process
        assert "Traceback" not in process.log, process.log


@pytest.fixture
def own_bridge(tmp_path):
    """A bridge that one test may kill and start again."""
    with BridgeProcess(tmp_path / "bridge") as process:
        yield process


@pytest.fixture
def play(foundry, bridge):
    """`play("cyberdark")` gives a `Table` whose GM has paired and picked that ruleset."""
    return partial(Table, foundry, bridge)
