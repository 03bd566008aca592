"""The first-run steps, the table's settings and the armory import."""

from playwright.sync_api import expect

from tests.browser.harness.seat import until
from tests.browser.harness.table import close_windows, open_fire, press, window
from tests.browser.ui_steps import enter, open_settings, open_sheet

HEADER = "name;damage;to_10m;to_25m;to_50m;over_50m;price\n"


def stored(table):
    return table.world.setting("sidearm.world")


def choose_file(settings, text):
    file = {"name": "broń.csv", "mimeType": "text/csv", "buffer": text.encode("cp1250")}
    settings.locator("[type=file]").set_input_files(file)


def test_the_first_run_leads_from_a_wrong_code_to_a_first_shot(foundry, world, own_bridge):
    scene = world.scene()
    vera = scene.token(world.actor("Vera"), (0, 2))
    bandit = scene.token(world.actor("Bandit"), (2, 2))
    own_bridge.dice({"d12": 3, "d6": 4})
    gm = foundry.join(world.gm)
    setup = window(gm, "settings")

    expect(setup.locator("[name=code]")).to_be_focused()
    setup.locator("[name=url]").fill(own_bridge.url)
    enter(setup.locator("[name=code]"), "AAAA-AAAA")
    expect(setup.get_by_role("alert")).to_contain_text("code")
    expect(setup.locator("[name=url]")).to_have_value(own_bridge.url)
    enter(setup.locator("[name=code]"), own_bridge.code)
    expect(setup.locator("[data-do=ruleset-cyberdark]")).to_be_focused()
    gm.page.keyboard.press("Enter")

    expect(setup.locator("[data-do=first-shot]")).to_be_disabled()
    gm.select(vera)
    gm.target(bandit)
    press(setup, "sheet")
    press(window(gm, "sheet"), "add-weapon")
    expect(setup.locator(".sa-todo [data-done]")).to_have_count(3)
    window(gm, "sheet").press("Escape")
    press(setup, "first-shot")
    press(window(gm, "fire"), "fire")
    for question, number in (("Firearms", 8), ("Armor class", 1)):
        enter(window(gm, "prompt").get_by_role("spinbutton", name=question), number)
    until(lambda: bandit.hp == 17)


def test_settings_are_saved_as_they_change(play):
    table = play("cyberdark")
    settings = open_settings(table.gm)

    settings.locator("[value=never]").click()
    settings.locator("[name=reveal]").click()
    enter(settings.locator("[name=timeout]"), 45)
    until(lambda: stored(table)["policy"] == {"review": "never", "reveal": True, "timeout": 45})

    press(settings, "choose-rules")
    settings.locator("[name=tie]").select_option("defender")
    settings.locator("[name=friendly_fire]").click()
    wanted = {"tie": "defender", "friendly_fire": True}
    until(lambda: stored(table)["settings"].get("options") == wanted)

    settings.locator("[name=paused]").click()
    expect(table.gm.page.locator("[data-do=status]")).to_have_text("Sidearm: paused")


def test_changing_the_ruleset_asks_first_and_leaves_old_cards_readable(play):
    table = play("cyberdark")
    gm = table.gm
    table.fire(gm, table.fighter("Vera", (1, 2), "pistol"), table.fighter("Bandit", (4, 2)))
    ruleset = open_settings(gm, "rules").locator("[name=ruleset]")

    ruleset.select_option("faralchar")
    press(window(gm, "ruleset"), "no")
    expect(ruleset).to_have_value("cyberdark")
    ruleset.select_option("faralchar")
    press(window(gm, "ruleset"), "yes")
    until(lambda: stored(table)["settings"]["ruleset"] == "faralchar")

    expect(gm.reload().cards.last).to_contain_text("Vera shoots at Bandit: Pistol")


def test_an_armory_is_checked_previewed_stored_fired_and_removed(play):
    table = play("cyberdark")
    gm = table.gm
    settings = open_settings(gm, "armory")

    choose_file(settings, HEADER + "Żądło;5k6;1;0;x;x;3\nRura;dużo;1;0;x;x;3\n")
    for part in ("ow 3", "damage", "dużo"):
        expect(settings.get_by_role("alert")).to_contain_text(part)
    choose_file(settings, "x" * 1_000_001)
    expect(settings.get_by_role("alert")).to_contain_text("1 MB")

    choose_file(settings, HEADER + "Żądło;5k6;1;0;x;x;3\n")
    preview = settings.locator("[data-armory=preview]")
    expect(preview.locator("[data-gear]")).to_contain_text("Żądło")
    expect(preview).to_contain_text("“price”")
    assert not stored(table)["settings"].get("armory")
    press(settings, "import-armory")
    expect(settings.locator("[data-armory=stored]")).to_contain_text("Żądło")
    choose_file(settings, HEADER + "Rura;2k6;1;0;x;x;3\n")
    press(settings, "import-armory")
    expect(settings.locator("[data-armory=stored] [data-gear]")).to_have_count(2)
    close_windows(gm)

    sting = next(gear for gear in stored(table)["settings"]["armory"]["weapons"] if gear != "rura")
    vera = table.fighter("Vera", (1, 2), sting)
    expect(open_fire(gm, vera)).to_contain_text("5d6")
    close_windows(gm)

    open_settings(gm, "armory").get_by_role("button", name="Remove: Żądło").click()
    until(lambda: list(stored(table)["settings"]["armory"]["weapons"]) == ["rura"])
    close_windows(gm)
    expect(open_sheet(gm, vera)).to_contain_text("Not in this table's armory")
