"""On v14, a window can be moved into a browser window of its own."""

from playwright.sync_api import expect

from tests.browser.harness.table import open_fire, press
from tests.browser.ui_steps import open_sheet

DETACH = """() => void [...foundry.applications.instances.values()]
    .findLast((app) => app.options.window.frame).detachWindow()"""


def detached(seat, name):
    with seat.page.expect_popup() as opened:
        seat.js(DETACH)
    return opened.value.locator(f"[data-window={name}]")


def test_what_is_typed_there_stays_and_its_keys_pick_a_point(play):
    table = play("cyberdark", review="never")
    gm, vera = table.gm, table.fighter("Vera", (1, 2), "grenade")
    open_sheet(gm, vera)
    sheet = detached(gm, "sheet")
    dodge = sheet.locator("[data-field=dodge] input")
    dodge.fill("9")
    vera.hp = 11
    expect(sheet.locator("[data-field=hp] input")).to_have_value("11")
    expect(dodge).to_have_value("9")

    open_fire(gm, vera)
    fire = detached(gm, "fire")
    press(fire, "pick")
    expect(gm.page.locator("body.sidearm-picking")).to_have_count(1)
    for key in ("ArrowRight", "Enter"):
        fire.page.keyboard.press(key)
    expect(gm.page.locator("body.sidearm-picking")).to_have_count(0)
