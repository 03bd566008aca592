"""The first-run steps, the table's settings and the armory import."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.harness.seat import until
from tests.browser.harness.table import Table, close_windows, open_fire, press, ready, window
from tests.browser.ui_steps import click_each, enter, open_settings, open_sheet

HEADER = "name;damage;to_10m;to_25m;to_50m;over_50m;price\n"


def stored(table):
    return table.world.setting("sidearm.world")


def choose_file(settings, text, encoding="utf-8"):
    file = {"name": "broń.csv", "mimeType": "text/csv", "buffer": text.encode(encoding)}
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
    gm.reload()
    expect(gm.page.locator("[data-do=status]")).to_have_text("Sidearm: not set up")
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


@contextmanager
def slow_server(table):
    """Foundry answers the block's first write only when the block has ended."""
    held = table.world.server.hang_write()
    yield
    until(held.struck.is_set)
    held.release()


def test_settings_are_saved_as_they_change(play):
    table = play("cyberdark")
    settings = open_settings(table.gm)

    with slow_server(table):
        settings.locator("[value=never]").click()
        settings.locator("[name=reveal]").click()
        enter(settings.locator("[name=timeout]"), 45)
    until(lambda: stored(table)["policy"] == {"review": "never", "reveal": True, "timeout": 45})

    press(settings, "choose-rules")
    with slow_server(table):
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

    choose_file(settings, HEADER + "Żądło;5k6;1;0;x;x;3\n", "cp1250")
    expect(settings.get_by_role("alert")).to_contain_text("“Żądło” if it is Polish")
    press(settings, "as-pl")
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
    dropped = open_sheet(gm, vera).locator("[data-weapon]")
    expect(dropped).to_contain_text("Not in this table's armory")
    expect(dropped.locator("b")).to_have_text("Żądło")


def test_a_weapon_is_copied_in_a_form_and_a_revised_table_says_what_it_changes(play):
    table = play("faralchar")
    gm = table.gm
    settings, form = open_settings(gm, "armory"), window(gm, "gear")

    def own():
        return stored(table)["settings"]["armory"]["weapons"]

    def read(*lines):
        settings.locator("[name=armory-cells]").fill("\n".join(lines))
        press(settings, "read-cells")

    settings.locator("[name=model]").select_option("weapons:revolver")
    press(settings, "copy-gear")
    form.locator("[name=name]").fill("Navy Colt")
    form.locator("[name=damage]").fill("lots")
    press(form, "save-gear")
    expect(form.get_by_role("alert")).to_contain_text("Damage: “lots”")
    form.locator("[name=damage]").fill("2d8")
    press(form, "save-gear")
    expect(form).to_have_count(0)
    assert [own()["navy_colt"][key] for key in ("damage", "capacity")] == ["2d8", 6]
    press(settings, "edit-gear")
    form.locator("[name=capacity]").fill("5")
    press(form, "save-gear")
    until(lambda: own()["navy_colt"]["capacity"] == 5)

    header = "name\tkind\tdamage\tincrement\tcapacity"
    read(header, "Pepperbox\tfirearm\t2d4\t3\t4")
    expect(settings.locator("[data-import=kept]")).to_contain_text("Navy Colt")
    press(settings, "import-armory")
    until(lambda: list(own()) == ["navy_colt", "pepperbox"])
    table.fighter("Vera", (1, 2), "navy_colt")

    read(header, "Pepperbox\tfirearm\t2d4\t20 ft\t4", "Derringer\tfirearm\t2d4\t3\t2")
    press(settings, "choose-replace")
    expect(settings.locator("[data-import=added]")).to_contain_text("Derringer")
    expect(settings.locator("[data-import=changed]")).to_contain_text("(m): 3 → 6")
    expect(settings.locator("[data-import=removed]")).to_contain_text("Navy Colt Carried by: Vera")
    press(settings, "import-armory")
    until(lambda: list(own()) == ["pepperbox", "derringer"])

    expect(settings.locator("[data-do=remove-gear]")).to_have_count(2)
    click_each(settings.locator("[data-do=remove-gear]"))
    expect(settings.get_by_role("status")).to_have_text("Removed: Pepperbox.")
    assert list(own()) == ["derringer"]
    press(settings, "take-back")
    until(lambda: list(own()) == ["pepperbox", "derringer"])
    press(settings, "take-back")
    until(lambda: list(own()) == ["navy_colt", "pepperbox"])


def test_a_new_ruleset_clears_what_the_old_one_left_and_a_missed_rest_and_recap_come(
    foundry, own_bridge
):
    table = Table(foundry, own_bridge, "faralchar", review="never")
    gm = table.gm
    gunner = table.fighter("Gunner", (1, 2), "assault_rifle")
    ivo, bandit = table.fighter("Ivo", (1, 5), "revolver"), table.fighter("Bandit", (1, 8))
    table.scene.combat(gunner, bandit)
    table.dice(d20=15, d6=1)
    table.fire(gm, gunner, (5, 2), mode="area")
    assert table.scene.areas

    own_bridge.kill()
    expect(gm.page.locator("[data-do=status]")).to_have_text("Sidearm: no link")
    gm.tracker("End")
    gm.reload()
    own_bridge.start()
    press(window(ready(gm), "rest"), "no")
    expect(gm.cards.locator(".sa-recap")).to_have_count(1)

    table.configure(review="always")
    table.order(gm, ivo, bandit)
    expect(window(gm, "prompt")).to_be_visible()
    open_settings(gm, "rules").locator("[name=ruleset]").select_option("cyberdark")
    listed = window(gm, "ruleset").locator("li")
    expect(listed).to_contain_text(["to be cancelled: Ivo", "Gunner: "])
    press(window(gm, "ruleset"), "yes")
    until(lambda: stored(table)["settings"]["ruleset"] == "cyberdark")
    assert (table.scene.areas, table.scene.flags["facts"], bandit.hp) == ([], [], 20)
    assert gunner.actor.flags["tokenState"]["facts"] == []
    expect(window(gm, "prompt")).to_have_count(0)


def test_a_flashbangs_status_is_chosen_and_shown_in_the_users_language(play):
    table = play("faralchar", review="never")
    gm, ana = table.gm, table.player(language="pl")
    settings, form = open_settings(gm, "armory"), window(gm, "gear")
    settings.locator("[name=model]").select_option("weapons:grenade_launcher")
    press(settings, "copy-gear")
    expect(form.locator("datalist option[value=Asleep]")).to_have_count(1)
    form.locator("[name=status]").fill("stuned")
    press(form, "save-gear")
    expect(form.get_by_role("alert")).to_contain_text("Did you mean “stunned”?")
    for key, typed in {"name": "Gas", "damage": "", "status": "Asleep"}.items():
        form.locator(f"[name={key}]").fill(typed)
    press(form, "save-gear")
    expect(settings.locator("[data-gear=gas]")).to_contain_text("Asleep")
    assert stored(table)["settings"]["armory"]["weapons"]["gas"]["status"] == "sleeping"
    close_windows(gm)

    vera, bandit = table.fighter("Vera", (1, 2), "gas"), table.fighter("Bandit", (8, 2))
    table.dice({"*attack": 19}, d20=2)
    expect(table.fire(gm, vera, bandit)(ana).locator(".sa-status-tag")).to_have_text("Sen")


def test_a_window_that_is_asked_for_again_comes_out_from_behind_the_others(play):
    gm = play("cyberdark").gm
    settings = open_settings(gm)
    press(settings, "rest")
    expect(window(gm, "rest")).to_be_visible()
    settings.dispatch_event("pointerdown")

    press(settings, "rest")
    press(window(gm, "rest"), "no")
    expect(window(gm, "rest")).to_have_count(0)


def test_a_house_rule_stands_beside_the_books_value_and_nonsense_is_not_stored(play):
    table = play("faralchar")
    settings = open_settings(table.gm, "rules")
    expect(settings.locator(".sa-row:has([name=misfire])")).to_contain_text("Book: 0")
    enter(settings.locator("[name=misfire]"), 20)
    enter(settings.locator("[name=margin_cap]"), 2)
    until(lambda: stored(table)["settings"].get("options") == {"margin_cap": 2})
    enter(settings.locator("[name=margin_cap]"), "")
    until(lambda: not stored(table)["settings"].get("options"))
