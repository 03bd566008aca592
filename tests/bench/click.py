"""Measures the time from a player's click on Fire to the changed token on that player's screen.

It runs the built module in Chromium, on the stand-in for Foundry, against a real bridge process.
"""

from statistics import median

from playwright.sync_api import expect

from tests.bench.pages import browser_and_bridge
from tests.browser.harness.table import Table, open_fire, press

WARM_UP, SHOTS = 3, 30
STOPWATCH = """() => {
    globalThis.times = [];
    let clicked;
    addEventListener("click", (event) => { clicked = event.timeStamp; }, true);
    Hooks.on("updateActor", (actor, changes) => {
        if (!changes.system) return;
        requestAnimationFrame(() => times.push(performance.now() - clicked));
    });
}"""


def _times(table):
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), "pistol", owner=ana)
    bandit = table.fighter("Bandit", (5, 2), hp=1000)
    for bystander in range(8):
        table.fighter("Bystander", (bystander, 10))
    table.dice(d12=3, d6=4)
    ana.js(STOPWATCH)
    for _ in range(WARM_UP + SHOTS):
        fire = open_fire(ana, vera, bandit)
        ana.page.wait_for_timeout(400)  # A person reads the odds, and this is no double click.
        table.lands(lambda fire=fire: press(fire, "fire"))
        expect(fire).to_have_count(0)
    return ana.wait(f"times.length === {WARM_UP + SHOTS} && times")[WARM_UP:]


def click(folder):
    with browser_and_bridge(folder) as (stand_in, bridge), stand_in(painted=True) as foundry:
        times = _times(Table(foundry, bridge, "cyberdark"))
    return {"click_to_token_ms": median(times), "click_to_token_worst_ms": max(times)}
