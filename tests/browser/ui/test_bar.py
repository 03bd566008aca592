"""The action bar, and shots on the hotbar."""

from playwright.sync_api import expect

from tests.browser.harness.seat import until
from tests.browser.harness.table import DOUBLE_CLICK, open_fire, press, window
from tests.browser.ui_steps import action_bar, enter, open_sheet

# Counts this tab's requests for previews, which a player sends over Foundry's socket.
COUNT_PREVIEWS = """() => {
    globalThis.previews = 0;
    const emit = game.socket.emit.bind(game.socket);
    game.socket.emit = (...args) => {
        if (JSON.stringify(args).includes("get_preview")) previews++;
        return emit(...args);
    };
}"""


def pause(seat):
    """Long enough that the next click is no double click, and that a due preview has gone."""
    seat.page.wait_for_timeout(DOUBLE_CLICK * 1500)


def test_a_player_repeats_a_shot_and_clears_a_jam_at_a_click_each(play):
    table = play("cyberdark")
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), "pistol", "smg", owner=ana)
    bandit = table.fighter("Bandit", (4, 2), hp=12)
    table.dice(d12=3, d6=4)
    ana.select(vera)
    bar = action_bar(ana)
    press(bar, "bar-fire-single")
    expect(bar.get_by_role("alert")).to_have_text("Choose a target first.")

    ana.target(bandit)
    expect(bar.get_by_role("alert")).to_have_count(0)
    fire = bar.locator("[data-do=bar-fire-single]")
    expect(fire.locator("[data-odds=check]")).to_have_text("89%")
    table.lands(fire.dblclick)
    # The click has left no focus behind, so Space is Foundry's again.
    expect(fire).not_to_be_focused()
    pause(ana)
    assert (bandit.hp, len(table.outcomes)) == (8, 1)

    table.dice(d12=12)
    table.lands(fire.click)
    expect(bar.locator("[data-gun=pistol][data-unready]")).to_contain_text("Jammed")
    table.dice(d12=3, d6=4)
    ana.page.keyboard.press("Shift+G")
    expect(fire).to_be_focused()
    bar.locator("[data-do=bar-clear_jam]").focus()
    table.lands(lambda: ana.page.keyboard.press("Enter"))
    expect(bar.locator("[data-unready]")).to_have_count(0)
    expect(fire).to_be_focused()

    for _ in range(2):
        pause(ana)
        table.lands(lambda: ana.page.keyboard.press("Enter"))
    assert bandit.hp == 0
    ana.wait("game.user.targets.size === 0")

    press(bar, "bar-fold")
    ana.reload().select(vera)
    press(action_bar(ana), "bar-unfold")
    expect(fire).to_be_visible()


def test_the_bar_asks_for_a_preview_only_when_something_that_it_shows_may_differ(play):
    table = play("cyberdark")
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), "pistol", owner=ana)
    bandit, other = table.fighter("Bandit", (4, 2)), table.fighter("Other", (4, 4))
    ana.select(vera)
    ana.target(bandit)
    odds = action_bar(ana).locator("[data-do=bar-fire-single] [data-odds]")
    expect(odds).to_have_text("89%")
    pause(ana)
    ana.js(COUNT_PREVIEWS)

    table.gm.target(other)
    table.gm.js("(token) => void token.update({rotation: 90})", other)
    table.actor("Off the map")
    ana.page.keyboard.press("g")
    expect(window(ana, "fire").locator("[data-total]")).to_have_text("Modifiers in all +1")
    ana.page.keyboard.press("Escape")
    ana.wait("(token) => token.rotation === 90", other)
    pause(ana)
    assert ana.js("previews") == 0

    table.gm.drag(bandit, (12, 2))
    expect(odds).not_to_have_text("89%")
    pause(ana)
    assert ana.js("previews") == 1


def test_a_full_attack_has_a_target_for_each_shot_and_a_reload_is_one_click(play):
    table = play("faralchar")
    ana = table.player()
    vera = table.fighter("Vera", (0, 2), "revolver", owner=ana, bab=11)
    first, second = (table.fighter(name, (4, y), hp=90) for name, y in (("One", 1), ("Two", 4)))
    table.scene.combat(vera, first, second)
    table.dice(d20=18, d6=1, d8=1, d10=1)

    fire = open_fire(ana, vera, first)
    fire.locator("[name=attacks]").select_option("3")
    fire.locator("[name=shot-2]").select_option(second.id)
    assert sorted(ana.js("game.user.targets.ids")) == sorted([first.id, second.id])
    expect(fire.locator("[data-against]")).to_have_count(0)
    table.lands(lambda: press(fire, "fire"))
    assert (first.hp, second.hp) == (75, 82)
    bar = action_bar(ana)
    expect(bar.locator("[data-gun=revolver] [data-badge]")).to_have_text("3/6")

    press(bar, "bar-fire-single")
    expect(bar.locator("[data-refusal] [data-do=appeal]")).to_be_visible()
    for _ in range(3):
        table.gm.tracker("Next turn")
    expect(bar.locator("[data-refusal]")).to_have_count(0)
    expect(bar.locator("[data-left]")).to_contain_text("3 attacks")
    before = first.hp, second.hp
    table.lands(lambda: press(bar, "bar-full-attack"))
    assert first.hp < before[0] and second.hp < before[1]
    expect(bar.locator("[data-unready] [data-badge]")).to_have_text("0/6")

    table.gm.tracker("End")
    table.lands(lambda: press(bar, "bar-reload"))
    expect(bar.locator("[data-badge]")).to_have_text("6/6")
    assert len(table.outcomes) == 3


def test_a_mode_dragged_to_the_hotbar_fires_for_a_player_who_may_run_no_scripts(play):
    table = play("cyberdark")
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), "pistol", "grenade", owner=ana)
    kim = table.fighter("Kim", (1, 4), "smg", owner=ana)
    bandit = table.fighter("Bandit", (4, 2))
    table.dice(d12=3, d6=4)
    ana.select(vera)
    bar, slots = action_bar(ana), ana.page.locator("#hotbar [data-slot]")

    bar.locator("[data-do=bar-fire-aimed]").drag_to(slots.nth(2))
    expect(slots.nth(2)).to_have_attribute("title", "Pistol: Aimed")
    press(bar, "bar-weapon-grenade")
    press(bar, "bar-more")
    expect(bar.locator("[data-do=bar-hotbar]")).to_contain_text("Grenade")
    press(bar, "bar-hotbar")
    expect(slots.first).to_have_text("◎")
    assert [(macro["type"], macro["command"]) for macro in table.world.all("Macro")] == [
        ("chat", "/sidearm pistol aimed"),
        ("chat", "/sidearm grenade blast"),
    ]

    slots.nth(2).click()
    fire = window(ana, "fire")
    expect(fire.locator("[value=aimed]")).to_be_checked()
    press(fire, "choose-grenade")
    expect(fire.locator("[value=blast]")).to_be_checked()
    ana.page.keyboard.press("Escape")

    ana.target(bandit)
    table.lands(slots.nth(2).dblclick)
    expect(bar.locator("[data-do=bar-fire-aimed]")).to_have_attribute("data-focus", "")
    ana.select(kim)
    slots.nth(2).click()
    until(lambda: ana.toasts == ["Kim does not carry that weapon."])
    assert (bandit.hp, len(table.outcomes)) == (12, 1)


def test_the_gm_sets_overwatch_and_deals_harm_from_the_bar(play):
    table = play("cyberdark")
    gm = table.gm
    guard, clerk = table.fighter("Guard", (1, 2), "pistol"), table.fighter("Clerk", (4, 2))
    table.dice(d6=4)
    gm.select(guard)
    bar = action_bar(gm)
    press(bar, "bar-more")
    bar.locator(".sa-offer [data-do=bar-overwatch]").click()
    expect(bar.locator(".sa-more")).to_be_hidden()
    table.lands(lambda: gm.click((6, 5)))
    assert len(table.scene.areas) == 1

    gm.select(clerk)
    expect(bar.locator("[data-shooter]")).to_have_text("Clerk")
    enter(bar.locator("[name=pool]").first, 2)
    table.lands(bar.locator("[data-do=bar-harm]").first.click)
    assert (guard.hp, clerk.hp) == (20, 18)


def test_a_shot_that_waits_shows_so_through_a_reload_and_its_error_goes_with_it(play):
    table = play("cyberdark", review="always")
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), "pistol", owner=ana)
    bandit = table.fighter("Bandit", (4, 2))
    table.order(ana, vera, bandit)
    sign = ana.page.locator(".sa-status").get_by_role("status")
    expect(sign).to_have_text("Your action waits for a decision")
    ana.reload().select(vera)
    expect(sign).to_be_visible()
    expect(window(ana, "prompt")).to_have_count(0)

    ana.target(bandit)
    bar = action_bar(ana)
    press(bar, "bar-fire-aimed")
    expect(bar.get_by_role("alert")).to_be_visible()
    press(window(table.gm, "prompt"), "cancel")
    expect(sign).to_have_count(0)
    expect(bar.get_by_role("alert")).to_have_count(0)


def test_two_of_one_gun_are_numbered_alike_in_every_window(play):
    table = play("cyberdark")
    gm, vera = table.gm, table.fighter("Vera", (1, 2), "pistol", "smg")
    names = ["Pistol #1", "SMG", "Pistol #2"]
    sheet = open_sheet(gm, vera)
    sheet.locator("[name=armory]").select_option("pistol")
    press(sheet, "add-weapon")
    expect(sheet.locator("[data-weapon] > b")).to_have_text(names)
    sheet.press("Escape")
    expect(open_fire(gm, vera).locator(".sa-weapons button")).to_have_text(names)
    expect(action_bar(gm).locator("[data-do^=bar-weapon]")).to_have_text(names)


def test_a_square_serves_one_throw_in_the_round_that_it_was_picked(play):
    table = play("cyberdark", review="never")
    gm = table.gm
    vera = table.fighter("Vera", (1, 2), "grenade")
    combat = table.scene.combat(vera)
    table.dice(d12=3, d6=1)
    gm.select(vera)
    bar = action_bar(gm)
    throw, aim = (
        bar.locator("[data-do^=bar-fire-]").first,
        bar.locator("[name=bar-target] :checked"),
    )
    expect(throw).to_be_visible()
    unaimed = aim.inner_text()

    throw.click()
    table.lands(lambda: gm.click((7, 2)))
    expect(aim).to_have_text(unaimed)

    press(bar, "bar-pick")
    gm.click((7, 3))
    expect(bar.get_by_role("status")).to_have_count(0)
    expect(aim).not_to_have_text(unaimed)
    combat.update({"round": 2})
    expect(aim).to_have_text(unaimed)


def test_a_gun_that_has_left_the_armory_is_named_on_the_bar(play):
    table = play("cyberdark")
    ana = table.player()
    ana.select(table.fighter("Vera", (1, 2), "railgun", owner=ana))
    expect(action_bar(ana)).to_contain_text("No longer in this table's armory: railgun.")


def test_a_walk_gets_no_card_and_the_bar_shows_what_is_left(play):
    table = play("faralchar")
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), "pistol", owner=ana, bab=6, speed=9)
    table.scene.combat(vera, table.fighter("Bandit", (8, 2)))
    ana.select(vera)
    expect(action_bar(ana)).to_contain_text("2 attacks, or one and a move action")
    ana.drag(vera, (1, 5))
    expect(action_bar(ana)).to_contain_text("1 attack or a move action")
    expect(action_bar(ana)).to_contain_text("4.5 m more to walk")
    expect(action_bar(ana).locator("[data-do=bar-full-attack]")).to_have_count(0)
    expect(table.gm.page.locator(".sa-card")).to_have_count(0)


def test_what_is_left_of_a_turn_is_not_squeezed_by_a_doors_buttons(play):
    table = play("faralchar")
    ana = table.player(language="pt-BR")
    vera = table.fighter("Vera", (1, 2), "pistol", owner=ana, bab=6)
    table.scene.wall((2, 2), (2, 3), "door")
    table.scene.combat(vera)
    ana.select(vera)
    expect(action_bar(ana).locator("[data-do=bar-door]")).to_be_visible()
    assert 0 < action_bar(ana).locator("[data-left]").bounding_box()["height"] < 25
