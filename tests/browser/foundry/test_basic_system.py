"""Sidearm Basic, the game system that comes with the module."""

from playwright.sync_api import expect

from tests.browser.harness.fixtures import v13_in_soak
from tests.browser.harness.seat import until
from tests.browser.harness.table import close_windows, press
from tests.browser.harness.world import BASIC, Actor

PORTRAIT = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>"


def open_sheet(seat, actor):
    seat.wait("(actor) => !!actor", actor)
    seat.js("(actor) => void actor.sheet.render(true)", actor)
    return seat.page.locator(".sidearm-basic")


def enter(field, value):
    field.fill(value)
    field.press("Tab")


@v13_in_soak
def test_a_character_is_filled_in_on_its_sheet_and_the_gm_sets_initiative(foundry):
    world = foundry.world(system=BASIC, module=False)
    gm = foundry.join(world.gm)
    uuid = gm.js("async () => (await Actor.create({name: 'New', type: 'character'})).uuid")
    vera = Actor(world, uuid)
    assert vera.data["system"] == {"hp": {"value": None, "max": None}, "notes": ""}
    assert vera.data["prototypeToken"]["sight"]["enabled"]
    for asked in ({}, {"environment": {"globalLight": {"enabled": False}}}):
        gm.js("(asked) => Scene.create({name: 'New', ...asked})", asked)
    lit = [scene["environment"]["globalLight"]["enabled"] for scene in world.all("Scene")]
    assert lit == [True, False], "a new scene is lit, and an imported one is left as it is"

    sheet = open_sheet(gm, vera)
    expect(sheet).to_contain_text("once a GM has enabled Sidearm")
    hit_points = sheet.get_by_label("Hit points", exact=True)
    enter(hit_points, "14")
    expect(sheet.get_by_label("Maximum hit points")).to_have_value("14")
    for value in ("-3", "2.5"):
        enter(hit_points, value)
    for name in ("Vera", " "):
        enter(sheet.get_by_label("Name"), name)
    enter(sheet.get_by_label("Notes"), "<b>Owes</b> the fixer")
    sheet.get_by_label("One of a kind").check()
    gm.page.once("dialog", lambda picker: picker.accept(PORTRAIT))
    sheet.get_by_label("Choose a portrait").press("Enter")
    expect(sheet.locator("img")).to_have_attribute("src", PORTRAIT)
    stored, token = vera.data, vera.data["prototypeToken"]
    assert stored["system"] == {"hp": {"value": -3, "max": 14}, "notes": "<b>Owes</b> the fixer"}
    assert (stored["name"], token["name"], token["actorLink"]) == ("Vera", "Vera", True)

    ana = world.user("Ana")
    vera.update({"ownership": {ana.id: 1}})
    limited = open_sheet(foundry.join(ana), vera)
    expect(limited.get_by_label("Name")).to_be_disabled()
    expect(limited.locator("input, textarea")).to_have_count(1)

    formula = "CONFIG.Combat.initiative.formula"
    assert gm.js(formula) == "1d20"
    world.set(f"{BASIC}.initiative", "2d6 + 1")
    until(lambda: gm.js(formula) == "2d6 + 1")
    world.set(f"{BASIC}.initiative", "2k6 +")
    until(lambda: gm.js(formula) == "1d20")
    assert "cannot roll “2k6 +”" in gm.toasts[0]


def test_the_gun_sheet_is_inside_it_and_a_shot_shows_there(play, foundry):
    table = play("cyberdark", world=foundry.world(system=BASIC))
    vera, bandit = table.fighter("Vera", (1, 2), "pistol"), table.fighter("Bandit", (5, 2))
    table.dice(d12=3, d6=4)
    table.fire(table.gm, vera, bandit)

    for firearms in (3, 4):
        sheet = open_sheet(table.gm, bandit.actor)
        expect(sheet.get_by_label("Hit points", exact=True).first).to_have_value("16")
        field = sheet.locator("[data-field=firearms] input")
        field.fill(str(firearms))
        field.press("Enter")
        until(lambda n=firearms: bandit.actor.flags["sheet"]["values"]["firearms"] == n)
        close_windows(table.gm)


def test_an_invalid_box_stops_its_button_though_the_whole_sheet_is_a_form(play, foundry):
    table = play("faralchar", world=foundry.world(system=BASIC))
    vera = table.fighter("Vera", (1, 2), "revolver")
    gun = open_sheet(table.gm, vera.actor).locator("[data-weapon=revolver]")
    enter(gun.locator("[name=rounds]"), "2")
    for rounds in ("60", "3"):
        enter(gun.locator("[name=rounds]"), rounds)
        press(gun, "offer-correct")
        expect(table.gm.page.locator("[aria-busy=true]")).to_have_count(0)
    expect(gun).to_contain_text("Loaded: 3/6")
    assert [write["type"] for write in table.world.server.writes].count("Actor") == 1
