"""Retakes the manual's pictures: `python -m tests.browser.screenshots [FOLDER]`.

Build the module first. The windows are the real ones, in the stand-in for Foundry.
"""

import sys
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests import chromium
from tests.bridge.launcher import BridgeProcess
from tests.browser.harness.cards import expect_damage
from tests.browser.harness.fixtures import BUILT_MODULE, FLAGS
from tests.browser.harness.foundry import Foundry
from tests.browser.harness.range import Range
from tests.browser.harness.table import Table, close_windows, lever, open_fire, press, window
from tests.browser.ui_steps import action_bar, enter, open_sheet

IMAGES = Path(__file__).parents[2] / "docs" / "images"
LABEL = """(frame) => {
    const label = frame.appendChild(document.createElement("div"));
    label.textContent = "Taken in a stand-in for Foundry";
    label.style = "padding: 2px 8px 4px; font-size: 10px; text-align: right; opacity: 0.65";
}"""


def pictures(foundry, bridge):
    """Plays docs/guide/first-night.md, and yields each picture's name and its window or card."""
    newcomer = foundry.world()
    newcomer.scene()
    seat = foundry.join(newcomer.gm)
    window(seat, "settings").wait_for()
    yield "first-run", seat.windows

    table = Table(foundry, bridge, "cyberdark", review="always")
    gm, ana = table.gm, table.player()
    vera = table.fighter("Vera", (0, 2), "smg", "pistol", "grenade", owner=ana, hp=2, chances=2)
    guard = table.fighter("Guard", (4, 3), "pistol", hp=3, armor=1)

    open_sheet(gm, vera).locator("[data-do=offer-hack_jam]").first.wait_for()
    yield "sheet", gm.windows
    close_windows(gm)

    gm.page.locator("[data-tool=sidearm-roster]").click()
    roster = window(gm, "roster")
    roster.locator("[name=count]").fill("6")
    press(roster, "add-tokens")
    roster.locator("tr[data-name]").nth(2).wait_for()
    yield "roster", gm.windows
    press(roster, "take-back")
    expect(roster.locator("tr[data-name]")).to_have_count(2)
    close_windows(gm)

    table.scene.combat(vera, guard)
    table.dice(d12=[3, 9], d6=[5, 2, 6, 4, 1])
    fire = open_fire(gm, vera, guard, mode="autofire")
    fire.locator(".sa-chart").wait_for()
    yield "fire", gm.windows
    close_windows(gm)
    action_bar(gm).locator("[data-odds]").first.wait_for()
    yield "bar", gm.page.locator("#ui-bottom")
    fire = open_fire(gm, vera, guard)
    press(fire, "fire")

    lever(gm, f"victim/{guard.id}/damage").locator("input").fill("2")
    gm.page.keyboard.press("Enter")
    expect_damage(window(gm, "prompt"), "Guard", 2)
    yield "review", gm.windows
    card = table.answer(gm, "accept")
    yield "card", ana.cards.last
    press(card(gm), "details")
    card(gm).locator("[data-private]").first.wait_for()
    yield "card-details", gm.cards.last

    gm.tracker("Next turn")
    table.order(gm, guard, vera)
    window(ana, "prompt").wait_for()
    yield "question", ana.windows
    press(window(ana, "prompt"), "yes")
    table.answer(gm, "accept")

    press(card(gm), "correct")
    lever(gm, f"victim/{guard.id}/damage").locator("input").fill("3")
    gm.page.keyboard.press("Tab")
    window(gm, "prompt").locator("[data-later][data-state=void]").wait_for()
    yield "correction", gm.windows
    table.answer(gm, "accept")

    gm.tracker("End")
    gm.page.locator(".sa-recap").wait_for()
    yield "recap", gm.cards.last
    yield from grenade_picture(foundry, bridge)


def grenade_picture(foundry, bridge):
    table = Table(foundry, bridge, "faralchar", review="never")
    gm, absent = table.gm, table.world.user("Ana")
    vera = table.fighter("Vera", (0, 2), "grenade_launcher", owner=absent)
    bo = table.fighter("Bo", (7, 7), "pistol", owner=absent)
    foes = [table.fighter("Bandit", (6 + n, 6), "revolver", hp=8 + 2 * n) for n in range(4)]
    table.scene.combat(vera, bo, *foes)
    table.dice({"*attack": 15, f"*{foes[1].id}/half": 18}, d20=9, d6=[2, 5, 4])
    table.fire(gm, vera, (7, 6))
    expect(gm.cards.last).to_contain_text("18 vs 15")
    yield "card-grenade", gm.cards.last


def rehearsal_picture(foundry, bridge):
    table = Table(foundry, bridge, "cyberdark")
    ana = table.world.user("Ana")
    for row, name in enumerate(("Vera", "Rook")):
        table.fighter(name, (2, row + 4), "pistol", owner=ana, hp=8)
    thug = table.actor("Thug", "pistol", hp=4, firearms=6)
    # Care pays most against foes who take none.
    for row in (3, 5, 7):
        table.scene.token(thug, (14, row), flags={"sidearm": {"version": 1, "tactics": "odds"}})
    for row in (2, 6):
        table.scene.wall((3, row), (3, row + 2))
    table.gm.page.click("[data-tool=sidearm-rehearse]")
    rehearsal = window(table.gm, "rehearsal")
    press(rehearsal, "choose-options")
    enter(rehearsal.locator("[name=fights]"), 200)
    press(rehearsal, "choose-what_if")
    rehearsal.locator("[name=band]").select_option("deadly")
    press(rehearsal, "tune")
    rehearsal.locator("[data-advice]").wait_for(timeout=180_000)
    yield "rehearsal", table.gm.windows


def picture_the_range(browser, bridge, path):
    with browser.new_page(viewport={"width": 1400, "height": 900}, color_scheme="dark") as page:
        bridge.dice({"d12": 6, "d6": [5, 2, 4]})
        shown = Range(page, bridge.range_link)
        shown.fire(mode="autofire")
        shown.cards.wait_for()
        page.click("[name=fire]")
        page.click("[data-do=choose-grenade]")
        page.select_option("[name=target]", "brick")
        expect(shown.token("brick")).to_have_attribute("data-inside", "")
        expect(page.locator("[data-chart=modes] svg")).to_be_visible()
        page.locator(".sa-chart").wait_for()
        page.mouse.move(0, 0)
        page.screenshot(path=path, animations="disabled")
        print(path)


def retake(folder):
    folder.mkdir(parents=True, exist_ok=True)
    with (
        TemporaryDirectory() as data,
        BridgeProcess(Path(data)) as bridge,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium.find(), args=FLAGS)
        foundry = Foundry(browser, 14, BUILT_MODULE, painted=True)
        for name, frame in chain(pictures(foundry, bridge), rehearsal_picture(foundry, bridge)):
            frame.evaluate(LABEL)
            frame.page.mouse.move(0, 0)
            frame.screenshot(path=folder / f"{name}.png")
            print(folder / f"{name}.png")
        foundry.close()
        picture_the_range(browser, bridge, folder / "range.png")


if __name__ == "__main__":
    retake(Path(sys.argv[1]) if sys.argv[1:] else IMAGES)
