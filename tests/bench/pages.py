"""Starts Chromium and a bridge for the parts that play on the stand-in for Foundry."""

from contextlib import closing, contextmanager

from playwright.sync_api import expect, sync_playwright

from tests import chromium
from tests.bridge.launcher import BridgeProcess
from tests.browser.harness.fixtures import BUILT_MODULE, FLAGS
from tests.browser.harness.foundry import Foundry
from tests.browser.harness.seat import PATIENCE


@contextmanager
def browser_and_bridge(folder):
    """Gives a function that opens a stand-in, and the bridge. No event loop may be running."""
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright, BridgeProcess(folder) as bridge:
        browser = playwright.chromium.launch(executable_path=chromium.find(), args=FLAGS)

        def stand_in(generation=14, **options):
            return closing(Foundry(browser, generation, BUILT_MODULE, **options))

        yield stand_in, bridge
