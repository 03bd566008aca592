"""Guns as things: on the gun sheet, changing hands, and as the game system's own items."""

from playwright.sync_api import expect

from tests.browser.harness.seat import until
from tests.browser.harness.table import close_windows, open_fire, press, window
from tests.browser.harness.world import BASIC
from tests.browser.ui_steps import click_each, enter, open_settings, open_sheet

#: What D35E does first when an item is used. It gives whether the system goes on by itself.
USE_IN_D35E = """({actor}, name, type) => {
    const item = actor.items.find((one) => one.name === name && one.type === type);
    const use = {customUse: false};
    Hooks.call("D35E.ItemUse.preUseItem", item, actor, use);
    return !use.customUse;
}"""
USE_IN_DND5E = """({actor}, name) =>
    Hooks.call("dnd5e.preUseActivity", {item: actor.items.find((one) => one.name === name)})"""
COPY_FIRST_ITEM = """({actor}) =>
    actor.createEmbeddedDocuments("Item", [actor.items.contents[0].toObject()])"""


def gun(sheet, id):
    return sheet.locator(f'[data-weapon="{id}"]')


def stored_guns(token):
    return token.actor.flags["sheet"]["weapons"]


def item(name, kind="weapon", **system):
    return {"type": kind, "name": name, "system": system}


def inventory(token):
    counted = [one for one in token.actor.data["items"] if "quantity" in one["system"]]
    return {one["name"]: one["system"]["quantity"] for one in counted}


def give_items(token, *items):
    world = token.world
    return [world.create("Item", one, token.actor) for one in items]


def place_windows(seat, *lefts):
    moving = """(lefts) => [...foundry.applications.instances.values()]
        .filter(({id}) => id.startsWith("sidearm-sheet"))
        .forEach((app, index) => app.setPosition({left: lefts[index], top: 60}))"""
    seat.js(moving, list(lefts))


def test_two_of_one_pistol_are_two_guns_that_change_hands_by_dragging(play):
    table = play("faralchar")
    gm = table.gm
    vera, ivo = table.fighter("Vera", (0, 8), "revolver"), table.fighter("Ivo", (0, 6))
    sheet = open_sheet(gm, vera).first

    sheet.locator("[name=armory]").select_option("revolver")
    sheet.locator("[data-do=add-weapon]").dblclick()
    second = gun(sheet, "revolver-2")
    press(second, "gun-details")
    enter(second.locator("[name=gun-name]"), "<i>Betsy</i>")
    second.locator("[name=label]").fill("Weapon Focus")
    press(second, "add-gun-modifier")
    second.locator("[name=rounds]").fill("2")
    table.lands(lambda: press(second, "offer-correct"))
    expect(second).to_contain_text("Loaded: 2/6")
    expect(gun(sheet, "revolver")).to_contain_text("Loaded: 6/6")
    expect(sheet.locator("[data-weapon]")).to_have_count(2)

    click_each(sheet.locator("[data-do=remove-weapon]"))
    expect(sheet.get_by_role("status")).to_have_text("Removed: Revolver.")
    expect(sheet.locator("[data-weapon]")).to_have_count(1)
    press(sheet, "take-back")
    expect(sheet.locator("[data-weapon]")).to_have_count(2)

    theirs = open_sheet(gm, ivo).last
    expect(window(gm, "sheet")).to_have_count(2)
    place_windows(gm, 300, 850)
    card = table.lands(lambda: second.locator("[draggable]").drag_to(theirs.locator("h3").first))
    expect(gun(theirs, "revolver-2")).to_contain_text("Loaded: 2/6")
    expect(gun(theirs, "revolver-2")).to_contain_text("Weapon Focus +1")
    expect(gun(theirs, "revolver-2").locator("b").first).to_have_text("<i>Betsy</i>")
    assert stored_guns(vera) == ["revolver"]
    theirs.press("Escape")
    table.undo(card)
    expect(second).to_contain_text("Loaded: 2/6")
    assert stored_guns(ivo) == []

    x, y = gm.point(ivo)
    onto_ivo = {"target": gm.page.locator("#board"), "target_position": {"x": x, "y": y}}
    table.lands(lambda: gun(sheet, "revolver").locator("[draggable]").drag_to(**onto_ivo))
    assert stored_guns(ivo) == ["revolver"]
    second.locator("[data-do=give]").focus()
    table.lands(lambda: gm.page.keyboard.press("Enter"))
    assert stored_guns(vera) == []
    close_windows(gm)
    expect(open_fire(gm, ivo, vera, weapon="revolver-2")).to_contain_text("Weapon Focus")


def test_a_player_loots_a_half_empty_gun_from_a_d35e_foe_and_fires_it(foundry, play):
    table = play("faralchar", world=foundry.world(system="D35E"), review="never")
    gm, ana = table.gm, table.player()
    vera = table.fighter("Vera", (0, 2), owner=ana)
    bandit, boss = table.fighter("Bandit", (0, 3)), table.fighter("Boss", (0, 6), "pistol")
    revolver, bullets = give_items(
        bandit, item("Revolver +1", quantity=1), item("Bullets", "loot", quantity=8)
    )
    give_items(bandit, item("Revolver +1", "attack", originalWeaponId=revolver.id))

    sheet = open_sheet(gm, bandit)
    press(sheet, "use-item")
    linked = gun(sheet, "revolver")
    press(linked, "gun-details")
    linked.locator("[name=gun-supply]").select_option(bullets.id)
    press(linked, "link-supply")
    expect(linked).to_contain_text("Spare: 8")
    linked.locator("[name=rounds]").fill("3")
    table.lands(lambda: press(linked, "offer-correct"))
    close_windows(gm)
    assert not gm.js(USE_IN_D35E, bandit, "Revolver +1", "attack")
    expect(window(gm, "fire")).to_contain_text("3/6")
    close_windows(gm)

    sheet = open_sheet(ana, vera)
    expect(sheet.locator("[name=armory]")).to_be_visible()
    expect(sheet.locator("[name=loot]")).to_have_count(0)
    bandit.hp = -12
    expect(sheet.locator("[name=loot] option")).to_have_text(["Bandit: Revolver"])
    press(sheet, "take")
    expect(window(gm, "prompt")).to_contain_text("Revolver +1")
    assert inventory(vera) == {}
    table.answer(gm, "yes")
    expect(gun(sheet, "revolver")).to_contain_text("Loaded: 3/6")
    assert (inventory(vera), inventory(bandit)) == ({"Revolver +1": 1, "Bullets": 8}, {})
    close_windows(ana)

    ana.target(boss)
    table.dice(d20=10, d6=2)
    assert not ana.js(USE_IN_D35E, vera, "Revolver +1", "weapon")
    table.lands(lambda: press(window(ana, "fire"), "fire"))
    assert boss.hp == 16
    expect(window(ana, "fire")).to_have_count(0)
    expect(gun(open_sheet(ana, vera), "revolver")).to_contain_text("Loaded: 2/6")
    close_windows(ana)

    reloading = table.offer(ana, vera, "reload")
    assert inventory(vera)["Bullets"] == 4
    table.undo(reloading)
    assert inventory(vera)["Bullets"] == 8


def test_a_dnd5e_grenade_runs_down_and_locked_sheets_stay_as_the_gm_left_them(foundry, play):
    table = play("cyberdark", world=foundry.world(system="dnd5e"), review="never")
    gm, ana = table.gm, table.player()
    vera = table.fighter("Vera", (0, 1), owner=ana)
    grenades, _ = give_items(vera, item("Granat", quantity=2), item("Rope", "loot", quantity=1))
    sheet = open_sheet(ana, vera)
    press(sheet, "use-item")
    expect(gun(sheet, "grenade")).to_contain_text("Granat")

    open_settings(gm).locator("[name=locked]").click()
    expect(sheet.locator("[data-locked]")).to_be_visible()
    expect(sheet.locator("[name=armory], [data-do=remove-weapon]")).to_have_count(0)
    before = vera.actor.flags
    arming = {"weapons": ["rocket_launcher"], "values": {"firearms": 99}}
    ana.js("({actor}, sheet) => actor.update({flags: {sidearm: {sheet}}})", vera, arming)
    until(lambda: vera.actor.flags == before)
    ana.js(COPY_FIRST_ITEM, vera)
    until(lambda: vera.actor.data["items"][-1]["flags"]["sidearm"]["gun"] is None)
    until(lambda: "Ana changed the locked gun sheet of Vera. It has been put back." in gm.toasts)
    expect(sheet.locator("[data-weapon]")).to_have_count(1)
    close_windows(ana)

    assert ana.js(USE_IN_DND5E, vera, "Rope")
    assert not ana.js(USE_IN_DND5E, vera, "Granat")
    press(window(ana, "fire"), "pick")
    ana.click((4, 4))
    table.dice(d12=3, d6=1)
    table.lands(lambda: press(window(ana, "fire"), "fire"))
    assert grenades.data["system"]["quantity"] == 1

    # A jammed gun that the GM copies from another actor's inventory is jammed here too.
    state = {"facts": [{"key": "jam", "value": "1:{}"}]}
    flags = {"sidearm": {"version": 1, "gun": {"id": "smg", "type": "smg"}, "state": state}}
    (smg,) = give_items(vera, item("SMG", quantity=1) | {"flags": flags})
    until(lambda: "sidearm-jammed" in vera.statuses)
    smg.delete()
    until(lambda: "sidearm-jammed" not in vera.statuses)


def test_take_back_neither_fills_a_gun_nor_copies_one(play):
    table = play("faralchar", review="never")
    gm = table.gm
    vera = table.fighter("Vera", (0, 1), "revolver", "pistol")
    ivo = table.fighter("Ivo", (0, 3))
    sheet = open_sheet(gm, vera)
    revolver, pistol = gun(sheet, "revolver"), gun(sheet, "pistol")
    table.lands(lambda: enter(revolver.locator("[name=rounds]"), 3))

    press(revolver, "remove-weapon")
    expect(revolver).to_have_count(0)
    table.lands(lambda: enter(pistol.locator("[name=rounds]"), 1))
    press(sheet, "take-back")
    expect(revolver).to_contain_text("Loaded: 3/6")
    expect(pistol).to_contain_text("Loaded: 1/")

    give_items(vera, item("Revolver", quantity=1))
    press(sheet, "use-item")
    press(revolver, "gun-details")
    table.lands(lambda: press(revolver, "give"))
    press(sheet, "take-back")
    expect(sheet.get_by_role("alert")).to_contain_text("nothing was taken back")
    assert (stored_guns(vera), inventory(ivo)) == (["pistol"], {"Revolver": 1})


def test_the_chosen_receiver_stays_chosen_when_another_comes_nearer(play):
    table = play("cyberdark")
    vera = table.fighter("Vera", (0, 1), "pistol")
    table.fighter("Ivo", (0, 3))
    bo, cy = table.fighter("Bo", (0, 5)), table.fighter("Cy", (0, 7))
    sheet = open_sheet(table.gm, vera)
    press(sheet, "gun-details")
    receiver = sheet.locator("[name=receiver]")
    receiver.select_option(bo.id)

    bo.update({"y": cy.data["y"] + 200})
    expect(receiver.locator("option")).to_have_text(["Ivo", "Cy", "Bo"])
    expect(receiver).to_have_value(bo.id)


def test_with_sheets_locked_the_gm_hears_of_more_rounds_or_a_higher_maximum(foundry, play):
    table = play("faralchar", world=foundry.world(system=BASIC))
    gm, ana = table.gm, table.player()
    vera = table.fighter("Vera", (0, 1), "revolver", owner=ana)
    open_settings(gm).locator("[name=locked]").click()
    close_windows(gm)
    table.lands(lambda: enter(open_sheet(gm, vera).locator("[name=rounds]"), 1))
    before = vera.actor.flags
    changing = "async ({actor}, changes) => { await actor.update(changes) }"

    ana.js(changing, vera, {"flags.sidearm.state.facts": []})
    until(lambda: "Ana changed the locked gun sheet of Vera. It has been put back." in gm.toasts)
    assert vera.actor.flags == before
    ana.js(changing, vera, {"system.hp.max": 50})
    until(lambda: gm.toasts[-1].endswith("Hit points (maximum): from 20 to 50."))
    assert gm.toasts[-1].startswith("Ana raised a number of Vera")


def test_undoing_the_gift_of_one_gun_of_a_stack_returns_it_and_its_share_of_bullets(play):
    table = play("faralchar", review="never")
    vera, ivo = table.fighter("Vera", (0, 1)), table.fighter("Ivo", (0, 3))
    _, bullets = give_items(vera, item("Pistol", quantity=2), item("Bullets", quantity=24))
    give_items(ivo, item("Bullets", quantity=5))
    sheet = open_sheet(table.gm, vera)
    press(sheet, "use-item")
    press(sheet, "gun-details")
    sheet.locator("[name=gun-supply]").select_option(bullets.id)
    press(sheet, "link-supply")
    expect(sheet).to_contain_text("Spare: 24")

    card = table.lands(lambda: press(sheet, "give"))
    assert inventory(vera) == {"Pistol": 1, "Bullets": 12}
    assert inventory(ivo) == {"Pistol": 1, "Bullets": 17}
    table.undo(card)
    expect(sheet.locator("[data-weapon]")).to_contain_text(["Spare: 24"] * 2)
    assert inventory(ivo) == {"Bullets": 5}
