"""Vehicles in Foundry: the HUD, carrying, the hatch, and the Rideable module."""

from playwright.sync_api import expect

from tests.browser.harness.fixtures import v13_in_soak
from tests.browser.harness.seat import until
from tests.browser.harness.table import open_fire, press, unfolded
from tests.browser.ui.test_roster import open_roster
from tests.browser.ui_steps import action_bar


@v13_in_soak
def test_a_crew_gets_in_is_carried_and_takes_a_grenade_through_the_hatch(play):
    table = play("faralchar", review="never")
    gm, ana = table.gm, table.player()
    vera = table.fighter("Vera", (1, 2), "grenade", owner=ana)
    driver = table.fighter("Driver", (8, 6))
    tank = table.fighter("Tank", (9, 6), hp=60, shelter="sealed", token={"size": 2})
    guard = table.fighter("Guard", (4, 1))

    table.lands(gm.hud(driver).locator("[data-sidearm=enter]").click)
    assert driver.at == (9, 6)
    until(lambda: tank.data["sort"] < 0)
    table.scene.combat(vera, driver)  # Out of its turn, the tank is only put elsewhere.
    gm.js("(id, to) => canvas.scene.tokens.get(id).move(to)", tank.id, pixels(tank, -5, -4))
    until(lambda: driver.at == (4, 2))

    table.dice({"*attack": 19}, d20=2, d6=3)
    fire = open_fire(ana, vera, (4, 2))
    unfolded(fire.locator("[name=opening]")).select_option(label="Open tank hatch")
    card = table.lands(lambda: press(fire, "fire"))
    expect(card(ana)).to_contain_text("It goes off inside Tank.")
    assert (driver.hp, tank.hp, guard.hp) == (8, 60, 20)
    expect(action_bar(ana)).to_contain_text("Vera")
    expect(action_bar(ana)).not_to_contain_text("hatch")

    table.undo(card)
    out = table.lands(gm.hud(driver).locator("[data-sidearm=leave]").click)
    assert (driver.hp, driver.at) == (20, (3, 2))
    table.undo(out)
    assert driver.at == (4, 2)
    summary = open_roster(gm).locator("[data-summary]")
    expect(summary).to_contain_text("No weapon: Driver, Guard.")


def pixels(token, across, down):
    return {"x": token.data["x"] + across * 100, "y": token.data["y"] + down * 100}


def test_rideable_says_who_rides_and_does_the_moving(play):
    table = play("cyberdark", review="never")
    gm = table.gm
    gm.js("() => void game.modules.set('Rideable', { id: 'Rideable', active: true })")
    vera = table.fighter("Vera", (1, 2), "pistol")
    van = table.fighter("Van", (6, 2), hp=1, shelter="cover", token={"size": 2})
    rider = table.fighter("Rider", (6, 2))
    rider.update({"flags": {"Rideable": {"RidingFlag": True}}})
    van.update({"flags": {"Rideable": {"RidersFlag": [rider.id]}}})
    table.dice(d12=3, d6=4)
    expect(table.api.fire(gm, vera, rider)(gm)).to_contain_text("Inside Van: cover")

    move = "(id, to) => canvas.scene.tokens.get(id).move(to, { RidingMovement: true })"
    gm.js(move, van.id, pixels(van, 3, 0))
    card = table.api.fire(gm, vera, van)
    expect(card(gm).locator(".sa-status-tag")).to_have_text("Destroyed")
    assert rider.at == (6, 2)
