"""Building and breaking walls on the range."""

import tomllib
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.harness.table import press
from tests.browser.ui_steps import enter


def draw(range, start, end):
    """Drags from one corner of a square to another, a little off each."""
    range.page.mouse.move(*range.pixel((start[0] - 0.4, start[1] - 0.4)))
    range.page.mouse.down()
    range.page.mouse.move(*range.pixel((end[0] - 0.6, end[1] - 0.6)), steps=2)
    range.page.mouse.up()


def save(page):
    with page.expect_download() as download:
        page.click("[name=save]")
    return Path(download.value.path()).read_text(encoding="utf-8")


def test_walls_are_drawn_given_a_material_broken_and_removed_and_it_is_all_saved(visit, bridge):
    bridge.dice({"d12": 3, "d6": 6})
    range = visit(encounter="safehouse")
    page, broken = range.page, range.page.locator(".map [data-wear=broken]")
    given = len(tomllib.loads(save(page))["walls"])

    page.click("[name=walls]")
    draw(range, (1, 1), (4, 1))
    press(page.locator("[data-window=walls]"), "choose-steel")
    enter(page.locator("[data-window=walls] [name=hp]"), 30)
    draw(range, (1, 11), (4, 11))
    page.select_option("[name=wall-kind]", "door")
    draw(range, (4, 1), (5, 1))
    page.mouse.click(*range.pixel((2, 10.5)))
    page.click("[name=remove-walls]")
    page.click("[name=walls]")
    page.mouse.click(*range.pixel((4, 0.5)))

    page.select_option("[name=bar-target]", "wall:front-door")
    press(page.locator(".sa-action-bar"), "bar-fire-single")
    expect(broken).to_have_count(1)
    text = save(page)
    *old, steel, door = tomllib.loads(text)["walls"]
    assert len(old) == given
    assert (steel["line"], steel["material"], steel["hp"]) == ([1, 1, 4, 1], "steel", 30)
    assert (door["line"], door["door"]) == ([4, 1, 5, 1], "open")

    page.click("[name=restart]")
    expect(broken).to_have_count(0)
    expect(page.locator(".map .door.open")).to_have_count(1)
    range.upload("saved.toml", text)
    expect(broken).to_have_count(1)
    page.click("[name=walls]")
    press(page.locator("[data-window=walls]"), "mend")
    expect(page.locator(".map [data-door=front-door]")).to_have_class("door locked ")
