"""Three rounds of each ruleset, played by a GM and two players: one on v13, one on v14."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness.cards import row
from tests.browser.harness.table import open_fire, press, window


def agree(seats, hit_points):
    """Every page has come to show these hit points."""
    for seat in seats:
        for token, left in hit_points.items():
            assert token.hp == left, token.name
            seat.wait("(token, left) => token.getBarAttribute('bar1').value === left", token, left)


@pytest.mark.parametrize("generation", [13])
def test_three_rounds_of_cyberdark(play):
    table = play("cyberdark")
    gm, ana, bea = seats = table.gm, table.player("Ana"), table.player("Bea")
    vera = table.fighter("Vera", (1, 1), "pistol", owner=ana, hp=6, chances=1)
    rook = table.fighter("Rook", (0, 8), "smg", "grenade", owner=bea, hp=10)
    boss = table.fighter("Boss", (6, 1), "shotgun", hp=14, armor=1)
    thug = table.fighter("Thug", (6, 3), "pistol", hp=5)
    table.scene.combat(vera, rook, boss, thug)

    # Round 1. Vera's second shot loses its advantage die, and so misses.
    table.dice(d12=[10, 3], d6=4)
    table.fire(ana, vera, boss)
    expect(table.fire(ana, vera, boss)(bea)).to_contain_text("Second attack")
    expect(open_fire(ana, vera, boss).locator("[data-refusal]")).to_contain_text("attacked twice")
    ana.page.keyboard.press("Escape")
    ana.tracker("Next turn")
    table.dice(d12=12)
    table.fire(bea, rook, thug, weapon="smg")
    bea.tracker("Next turn")
    table.dice(d12=3, d6=4)
    table.fire(gm, boss, vera)
    gm.tracker("Next turn")
    table.fire(gm, thug, rook)
    gm.tracker("Next turn")
    agree(seats, {vera: 1, rook: 6, boss: 11, thug: 5})
    expect(ana.marks(rook)).to_have_text(["Jammed"])

    # Round 2. An aimed shot doubles its pool; Vera spends her Chance.
    table.fire(ana, vera, boss, mode="aimed")
    ana.tracker("Next turn")
    table.offer(bea, rook, "clear_jam")
    bea.tracker("Next turn")
    table.order(gm, boss, vera)
    table.answer(ana, "yes")
    gm.tracker("Next turn")
    gm.tracker("Next turn")
    agree(seats, {vera: 0, rook: 6, boss: 5, thug: 5})
    assert (vera.statuses, rook.statuses) == (set(), set())

    # Round 3. The grenade goes wide, and the GM moves it onto both foes.
    ana.tracker("Next turn")
    table.dice(d12=11, d8=1, d6=4)
    table.order(bea, rook, (6, 2), weapon="grenade")
    review = window(gm, "prompt")
    expect(review.locator("[data-concern]")).to_contain_text("The blast missed")
    press(review.locator("[data-lever=blast]"), "pick")
    gm.click((6, 2))
    expect(row(review, "Boss")).to_contain_text("Unconscious")
    table.answer(gm, "accept")
    agree(seats, {vera: 0, rook: 6, boss: 0, thug: 0})
    expect(gm.page.locator("#combat h2")).to_have_text("Round 3")

    gm.tracker("End")
    table.lands(lambda: press(window(gm, "rest"), "yes"))
    for seat in seats:
        expect(seat.marks(boss)).to_have_text(["Unconscious"])
        expect(seat.areas).to_have_count(0)
        expect(seat.windows).to_have_count(0)
        expect(seat.cards.locator(".sa-recap")).to_have_count(1)
        expect(seat.cards).to_have_count(len(table.outcomes) + 1)


def test_three_rounds_of_faralchar(play):
    table = play("faralchar")
    gm, ana, bea = seats = table.gm, table.player("Ana"), table.player("Bea")
    vera = table.fighter("Vera", (1, 1), "submachine_gun", owner=ana, hp=30)
    rook = table.fighter("Rook", (1, 5), "sniper_rifle", owner=bea, hp=30, concentration=5)
    boss = table.fighter("Boss", (7, 1), "pistol", hp=30)
    thug = table.fighter("Thug", (3, 2), "pistol", hp=12)
    table.scene.combat(vera, rook, boss, thug)

    # Round 1. The rulebook's own example: a short burst at margin 10 is 11d6.
    table.dice({"*attack": 18}, d20=2, d6=1)
    fire = open_fire(ana, vera, boss, mode="burst")
    fire.locator("[data-fold=modifiers] summary").click()
    fire.locator("[name=label]").fill("Bless")
    fire.locator("[name=value]").fill("2")
    press(fire, "add-once")
    burst = table.lands(lambda: press(fire, "fire"))
    expect(burst(bea)).to_contain_text("Bless")
    ana.tracker("Next turn")
    fire = open_fire(bea, rook, boss)
    table.lands(lambda: press(fire, "offer-aim"))
    bea.page.keyboard.press("Escape")
    bea.tracker("Next turn")
    table.dice({"*attack": 10}, d6=3)
    table.fire(gm, boss, vera)
    gm.tracker("Next turn")
    agree(seats, {vera: 24, rook: 30, boss: 19, thug: 12})
    expect(ana.marks(rook)).to_have_text(["Aiming"])

    # Thug runs from beside Vera, who shoots him down where he stood.
    table.dice({"*attack": 10}, d6=[6, 6])
    thug.hp = 10
    gm.drag(thug, (7, 4))
    table.answer(ana, "yes")
    assert (thug.at, thug.hp, thug.statuses) == ((3, 2), -2, {"sidearm-dying"})
    gm.tracker("Next turn")

    # Round 2. Rook's aim of 15 gives +1, doubled: without it an 8 would miss.
    table.offer(ana, vera, "reload")
    table.dice(d20=10)
    table.lands(lambda: ana.tracker("Next turn"))
    table.dice({"*attack": 8, "*damage": 2})
    expect(table.fire(bea, rook, boss)(ana)).to_contain_text("Aim, doubled by a sniper rifle")
    bea.tracker("Next turn")
    table.dice(d20=1)
    table.fire(gm, boss, rook)
    gm.tracker("Next turn")
    gm.tracker("Next turn")
    agree(seats, {vera: 24, rook: 30, boss: 15, thug: -2})

    # Round 3.
    table.dice({"*attack": 15}, d6=5)
    table.fire(ana, vera, boss, mode="burst")
    agree(seats, {boss: -15})
    expect(gm.page.locator("#combat h2")).to_have_text("Round 3")
    expect(open_fire(ana, vera)).to_contain_text("Loaded: 17/20")
    for seat in seats:
        expect(seat.marks(boss)).to_have_text(["Dead"])
        expect(seat.marks(rook)).to_have_count(0)
        expect(seat.cards).to_have_count(len(table.outcomes))
