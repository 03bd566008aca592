import pytest

from tests.browser.harness.profiles import Profile
from tests.browser.harness.range import Range

NO_EFFECTS = "localStorage.setItem('sidearm.range.effects', JSON.stringify('off'))"


@pytest.fixture(autouse=True)
def fresh_dice(bridge):
    bridge.dice()


@pytest.fixture
def visit(browser, bridge):
    profile, faults = Profile.take(browser), []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "request": lambda asked: asked.url.startswith(bridge.address) or faults.append(asked.url),
    }
    for event, listener in listeners.items():
        profile.page.on(event, listener)

    def opened(**choices):
        shown = Range(profile.page, bridge.range_link, **choices)
        profile.page.evaluate(NO_EFFECTS)
        return shown

    yield opened
    profile.release()
    for event, listener in listeners.items():
        profile.page.remove_listener(event, listener)
    assert faults == []
