import pytest

from tests.browser.harness.range import Range


@pytest.fixture
def visit(browser, bridge):
    bridge.dice()
    context = browser.new_context(viewport={"width": 1440, "height": 900})
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda r: r.url.startswith(bridge.address) or faults.append(r.url))
    yield lambda **choices: Range(page, bridge.range_link, **choices)
    context.close()
    assert faults == []
