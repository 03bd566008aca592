"""The Armory tab: a workbook from the GM's disk, and the form for one weapon."""

from playwright.sync_api import expect

from tests.bridge.armory.workbooks import xlsx
from tests.browser.harness.seat import until
from tests.browser.harness.table import press, window
from tests.browser.ui_steps import open_settings, unfold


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


def test_a_grenades_form_folds_a_guns_figures_away_until_its_kind_changes(play):
    table = play("faralchar")
    settings, form = open_settings(table.gm, "armory"), window(table.gm, "gear")
    settings.locator("[name=model]").select_option("weapons:grenade")
    press(settings, "copy-gear")
    expect(form.locator("[name=radius]")).to_be_visible()
    for key in ("magazine", "crit", "threat", "reload"):
        expect(form.locator(f"[name={key}]")).to_be_hidden()

    form.locator("[name=kind]").select_option("launcher")
    form.locator("[name=magazine]").uncheck()
    form.locator("[name=capacity]").fill("2")
    unfold(form, "other-kinds")
    form.locator("[name=barrels]").fill("2")
    press(form, "save-gear")
    [gun] = until(lambda: own_weapons(table)).values()
    assert [gun[key] for key in ("magazine", "capacity", "barrels", "radius")] == [False, 2, 2, 6]
