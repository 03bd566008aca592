"""The gun sheet."""

from playwright.sync_api import expect

from tests.browser.harness.seat import until
from tests.browser.harness.table import Table, press, window
from tests.browser.harness.world import BASIC
from tests.browser.ui_steps import enter, open_sheet, unfold


def field(sheet, key):
    return sheet.locator(f"[data-field={key}]")


def test_each_number_says_where_it_came_from(play):
    table = play("cyberdark")
    sheet = open_sheet(table.gm, table.fighter("Vera", (1, 2), hp=17))
    expect(field(sheet, "hp")).to_contain_text("from the token's bar")
    expect(field(sheet, "chances")).to_contain_text("default")

    stealth = field(sheet, "stealth")
    expect(stealth).to_contain_text("missing")
    enter(stealth.locator("input"), 0)
    expect(stealth).to_contain_text("typed here")
    press(stealth, "reset")
    expect(stealth.locator("input")).to_have_value("")

    unfold(sheet, "paths")
    enter(sheet.locator("[name=path-stealth]"), "bar1 +* 2")
    expect(sheet.get_by_role("alert")).to_contain_text("bar1 +* 2")
    enter(sheet.locator("[name=path-stealth]"), "bar1")
    expect(stealth.locator("input")).to_have_value("17")


def test_what_is_being_typed_survives_a_change_from_elsewhere(play):
    table = play("cyberdark")
    vera = table.fighter("Vera", (1, 2))
    sheet = open_sheet(table.gm, vera)

    expect(sheet.locator("[data-do=choose-foes]")).to_be_visible()
    expect(sheet).not_to_contain_text("Flat-footed")
    field(sheet, "firearms").locator("input").fill("11")
    vera.hp = 3
    expect(field(sheet, "hp").locator("input")).to_have_value("3")
    table.gm.page.keyboard.press("Tab")
    until(lambda: vera.actor.flags["sheet"]["values"]["firearms"] == 11)


def test_what_is_typed_in_a_box_stays_though_its_own_value_changes(foundry, play):
    table = play("cyberdark", world=foundry.world(system=BASIC))
    gm, keys = table.gm, table.gm.page.keyboard
    vera = table.fighter("Vera", (1, 2), hp=200, linked=True)
    gm.wait("(token) => !!token.actor.sheet.render(true)", vera)
    basic = gm.page.locator(".sidearm-basic")

    def type_around_a_shot(box, before, after, key):
        box.focus()
        keys.press("Control+A")
        keys.type(before)
        vera.hp = 140
        until(lambda: gm.hp(vera) == 140)
        keys.type(after)
        keys.press(key)
        until(lambda: vera.hp == int(before + after))

    for box in (basic.locator(".basic-row input").first, field(basic, "hp").locator("input")):
        type_around_a_shot(box, "1", "50", "Tab")
        type_around_a_shot(box, "", "160", "Enter")
        # The very text that the box began with, for which a browser sends no change.
        type_around_a_shot(box, "160", "", "Enter")
        type_around_a_shot(box, "160", "", "Tab")

    enter(box, "")
    expect(basic.get_by_role("alert")).to_contain_text("Hit points cannot be emptied")
    expect(box).to_have_value("160")


def test_two_tabs_add_a_gun_at_the_same_moment_and_both_guns_stay(play):
    table = play("cyberdark")
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), owner=ana)
    mine, hers = open_sheet(table.gm, vera), open_sheet(ana, vera)

    held = table.world.server.hang_write()
    press(hers, "add-weapon")
    until(lambda: held.release)
    press(mine, "add-weapon")
    expect(hers.locator("[data-weapon]")).to_have_count(1)
    held.release()
    expect(mine.locator("[data-weapon]")).to_have_count(2)
    expect(hers.get_by_role("status")).to_have_text("Added: Pistol.")
    press(hers, "take-back")
    until(lambda: vera.actor.flags["sheet"]["weapons"] == ["pistol"])


def test_a_gun_that_is_added_while_a_handover_lands_stays(play):
    table = play("cyberdark", review="never")
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), "shotgun", owner=ana, linked=True)
    ivo = table.fighter("Ivo", (2, 2), linked=True)
    mine, hers = open_sheet(table.gm, vera), open_sheet(ana, vera)
    press(mine, "gun-details")

    held = table.world.server.hang_write(only=lambda write: vera.actor.id in str(write))
    press(mine, "give")
    until(lambda: held.release)
    press(hers, "add-weapon")
    expect(mine.locator("[data-weapon]")).to_have_count(2)
    held.release()
    until(lambda: vera.actor.flags["sheet"]["weapons"] == ["pistol"])
    until(lambda: ivo.actor.flags["sheet"]["weapons"][-1:] == ["shotgun"])


def test_the_gm_arms_a_token_and_corrects_it_and_it_reads_without_the_bridge(foundry, own_bridge):
    table = Table(foundry, own_bridge, "faralchar")
    vera = table.fighter("Vera", (1, 2))
    sheet = open_sheet(table.gm, vera)

    sheet.locator("[name=armory]").select_option("revolver")
    press(sheet, "add-weapon")
    revolver = sheet.locator("[data-weapon=revolver]")
    table.lands(lambda: enter(revolver.locator("[name=rounds]"), 2))
    expect(revolver).to_contain_text("Loaded: 2/6")

    press(sheet, "choose-neutral")
    press(sheet, "choose-true")
    until(lambda: (vera.flags.get("side"), vera.flags.get("flatFooted")) == ("neutral", True))
    press(sheet, "reset-standing")
    expect(sheet.locator("[data-do=choose-foes]")).to_have_attribute("aria-pressed", "true")

    own_bridge.kill()
    sheet = open_sheet(table.gm.reload(), vera)
    expect(sheet.locator("[data-weapon]")).to_contain_text("Revolver")
    expect(sheet.locator("[data-fact]")).to_contain_text("2")
    expect(field(sheet, "ac").locator("input")).to_have_value("12")


def test_a_preset_is_saved_given_to_many_and_replaced_only_after_asking(play):
    table = play("cyberdark")
    model = table.fighter("Model", (1, 2), "smg", firearms=3)
    guards = [table.actor(f"Guard {number}") for number in (1, 2)]
    cook = table.actor("Cook")
    sheet = open_sheet(table.gm, model)

    unfold(sheet, "presets")
    enter(sheet.locator("[name=preset-name]"), "<i>Goon</i>")
    expect(sheet.get_by_role("status")).to_contain_text("each actor has its own: Hit points")
    sheet.get_by_role("searchbox").fill("guard")
    sheet.locator("[name=all-actors]").check()
    press(sheet, "give-preset")
    expect(sheet.get_by_role("status")).to_have_text("Sheets given “<i>Goon</i>”: 2.")
    assert [actor.flags["sheet"]["weapons"] for actor in (*guards, cook)] == [["smg"], ["smg"], []]

    press(sheet, "take-back")
    until(lambda: [actor.flags["sheet"]["weapons"] for actor in guards] == [[], []])

    # A tick is dropped with the selection that listed it.
    first, second = (table.scene.token(cook, (0, row)) for row in (4, 5))
    sheet.get_by_role("searchbox").fill("")
    table.gm.select(first)
    sheet.locator("[name=all-tokens]").check()
    table.gm.select(second)
    expect(sheet.locator("[data-do=give-preset]")).to_be_disabled()
    sheet.locator("[name=all-tokens]").check()
    press(sheet, "give-preset")
    until(lambda: second.actor.flags["sheet"]["weapons"] == ["smg"])
    assert first.actor.flags["sheet"]["weapons"] == []

    press(sheet, "save-preset")
    expect(window(table.gm, "preset").locator("[data-do=no]")).to_be_focused()


def test_a_sheets_title_and_its_presets_number_tokens_that_share_a_name(play):
    table = play("cyberdark")
    thug = table.actor("Thug", "pistol")
    _, second = (table.scene.token(thug, (0, row)) for row in (4, 5))
    sheet = open_sheet(table.gm, second)
    expect(table.gm.windows).to_contain_text("Gun sheet: Thug #2")

    unfold(sheet, "presets")
    enter(sheet.locator("[name=preset-name]"), "Goon")
    expect(sheet.locator("label:has([name=taker])")).to_have_text(["Thug #2", "Thug"])
