"""The bridge comes back while a click waits for it."""

from tests.browser.harness.seat import until
from tests.browser.harness.table import Table, press, ready

#: Notes the timers that give a call up, for the test to run. The others run as usual.
HOLD_PATIENCE = """() => {
    const set = setTimeout;
    globalThis.held = [];
    globalThis.setTimeout = (work, wait, ...rest) =>
        wait === 5000 ? void held.push(work) : set(work, wait, ...rest);
}"""
FOUR_SECONDS_ON = "() => { const { now } = Date; Date.now = () => now() + 4000; }"


def test_a_click_that_expired_just_before_the_link_came_back_says_to_try_again(foundry, own_bridge):
    table = Table(foundry, own_bridge, "cyberdark")
    gm = table.gm
    vera, bandit = table.fighter("Vera", (1, 2), "pistol"), table.fighter("Bandit", (5, 2))
    table.dice(d12=3, d6=4)
    card = table.fire(gm, vera, bandit)
    own_bridge.kill()
    gm.page.locator(".sa-lamp[data-state=down]").first.wait_for()

    gm.js(HOLD_PATIENCE)
    press(card(gm), "undo")
    gm.js("() => { globalThis.clicked = [...held]; }")
    gm.js(FOUR_SECONDS_ON)
    own_bridge.start()
    ready(gm).js("() => clicked.forEach((giveUp) => giveUp())")

    assert until(lambda: gm.toasts) == [
        "The link was down just then, so nothing was done. It is back: try again."
    ]
    assert bandit.hp == 16
