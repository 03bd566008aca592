"""The bridge comes back while a click waits for it."""

from tests.browser.harness.seat import until
from tests.browser.harness.table import Table, press, ready

#: A call that nobody answers is given up after this long.
GIVE_UP_MS = 5000
FOUR_SECONDS_ON = "() => { const { now } = Date; Date.now = () => now() + 4000; }"


def test_a_click_that_expired_just_before_the_link_came_back_says_to_try_again(foundry, own_bridge):
    table = Table(foundry, own_bridge, "cyberdark")
    gm = table.gm
    vera, bandit = table.fighter("Vera", (1, 2), "pistol"), table.fighter("Bandit", (5, 2))
    table.dice(d12=3, d6=4)
    card = table.fire(gm, vera, bandit)
    own_bridge.kill()
    gm.page.locator(".sa-lamp[data-state=down]").first.wait_for()

    gm.hold_timers(GIVE_UP_MS)
    press(card(gm), "undo")
    gm.js("() => { globalThis.clicked = [...held]; }")
    gm.js(FOUR_SECONDS_ON)
    own_bridge.start()
    ready(gm).js("() => clicked.forEach((giveUp) => giveUp())")

    assert until(lambda: gm.toasts) == [
        "The link was down just then, so nothing was done. It is back: try again."
    ]
    assert bandit.hp == 16
