"""The Armory tab: a workbook from the GM's disk, and the form for one weapon."""

from playwright.sync_api import expect

from tests.bridge.armory.workbooks import xlsx
from tests.browser.harness.seat import until
from tests.browser.harness.table import press, window
from tests.browser.ui_steps import open_settings


def own_weapons(table):
    armory = table.world.setting("sidearm.world")["settings"].get("armory") or {}
    return armory.get("weapons")


def test_a_workbook_is_uploaded_previewed_and_stored(play):
    table = play("faralchar")
    guns = [["Weapon", "Damage", "Range Increment", "Magazine"], ["Żuk", "2d8", "40 ft", 7]]
    content = xlsx({"Notes": [["Ask the GM first"]], "Guns": guns})
    file = {"name": "guns.xlsx", "mimeType": "application/octet-stream", "buffer": content}
    settings = open_settings(table.gm, "armory")

    settings.locator("[name=armory-file]").set_input_files(file)
    expect(settings.locator("[data-import=added]")).to_contain_text("Żuk")
    assert not own_weapons(table)
    press(settings, "import-armory")
    [gun] = until(lambda: own_weapons(table)).values()
    assert (gun["damage"], gun["increment"], gun["capacity"]) == ("2d8", 12, 7)


def test_the_form_shows_and_saves_only_the_figures_of_the_chosen_kind(play):
    table = play("faralchar")
    settings, form = open_settings(table.gm, "armory"), window(table.gm, "gear")
    settings.locator("[name=model]").select_option("weapons:grenade")
    press(settings, "copy-gear")
    expect(form.locator("[name=radius]")).to_be_visible()
    for key in ("magazine", "crit", "threat", "reload"):
        expect(form.locator(f"[name={key}]")).to_be_hidden()

    form.locator("[name=kind]").select_option("power")
    expect(form.locator("[name=increment]")).to_have_count(0)
    press(form, "save-gear")
    expect(form.get_by_role("alert")).to_contain_text("needs “Range of the power (m)”")
    assert not own_weapons(table)

    form.locator("[name=kind]").select_option("melee")
    form.locator("[name=two_handed]").check()
    press(form, "save-gear")
    [blade] = until(lambda: own_weapons(table)).values()
    assert (blade["two_handed"], blade.keys() & {"increment", "radius"}) == (True, set())
