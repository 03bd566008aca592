"""The fire window."""

from playwright.sync_api import expect

from tests.browser.harness.cards import expect_damage
from tests.browser.harness.seat import until
from tests.browser.harness.table import open_fire, press, window
from tests.browser.ui_steps import enter, tab_to, unfold


def odds(fire, row, column):
    return fire.locator(f'tr[data-row="{row}"] [data-odds={column}]')


def test_odds_follow_the_target_and_an_impossible_mode_says_why(play):
    table = play("cyberdark")
    vera = table.fighter("Vera", (0, 2), "shotgun", firearms=6)
    near, far = table.fighter("Near", (3, 2)), table.fighter("Far", (15, 2))

    fire = open_fire(table.gm, vera, near)
    expect(odds(fire, "single", "hit")).to_have_text("75%")
    expect(odds(fire, "aimed", "hit")).to_have_text("50%")
    expect(fire.locator(".sa-trace li").first).to_have_text("C4 Range: 6 m +1")
    expect(fire.locator(".sa-bar")).to_have_count(6)

    fire.locator("[name=target]").select_option(far.id)
    expect(fire.locator("tr[data-row=single]")).to_contain_text("cannot be used at 30 m")
    expect(fire.locator("[data-do=fire]")).to_be_disabled()


def test_only_the_gm_can_waive_and_each_refusal_is_waived_on_its_own(play):
    table = play("cyberdark")
    ana = table.player()
    vera = table.fighter("Vera", (0, 2), "shotgun", owner=ana)
    far = table.fighter("Far", (15, 2))
    table.scene.combat(far, vera)

    theirs = open_fire(ana, vera)
    theirs.locator("[name=target]").select_option(far.id)
    expect(theirs.locator("[data-refusal]")).to_contain_text("not the turn of Vera")
    expect(theirs.locator("[data-do=waive]")).to_have_count(0)

    fire = open_fire(table.gm, vera)
    fire.locator("[name=target]").select_option(far.id)
    press(fire, "waive")
    expect(fire.locator("[data-refusal]")).to_contain_text("cannot be used at 30 m")
    expect(fire.locator("[data-do=appeal]")).to_have_count(0)
    card = table.lands(lambda: press(fire, "waive"))
    expect(card(ana).locator("[data-badge=ruled]")).to_be_visible()


def test_a_players_appeal_shows_the_gm_that_very_shot_and_fires_nothing(play):
    table = play("faralchar")
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), "pistol", "submachine_gun", owner=ana)
    bandit, other = table.fighter("Bandit", (5, 2), hp=500), table.fighter("Other", (5, 6))
    table.scene.combat(other, vera)
    table.dice(d20=15)
    table.gm.target(other)

    theirs = open_fire(ana, vera, bandit, weapon="submachine_gun", mode="burst")
    unfold(theirs, "modifiers")
    theirs.locator("[name=label]").fill("Bless")
    press(theirs, "add-once")
    press(theirs, "appeal")
    expect(theirs).to_have_count(0)
    expect(window(table.gm, "appeal")).to_contain_text("Ana wants Vera")
    press(window(table.gm, "appeal"), "yes")

    fire = window(table.gm, "fire")
    expect(fire.locator("[data-refusal]")).to_contain_text("not the turn of Vera")
    expect(fire.locator("[name=target]")).to_have_value(bandit.id)
    assert not table.outcomes
    card = table.lands(lambda: press(fire, "waive"))
    for words in ("burst", "Bless +1", "Bandit"):
        expect(card(table.gm)).to_contain_text(words, ignore_case=True)
    assert (bandit.hp < 500, other.hp) == (True, 20)


def test_a_modifier_counts_once_or_stands_and_the_last_choice_is_remembered(play):
    table = play("faralchar")
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), "pistol", "submachine_gun", owner=ana)
    bandit = table.fighter("Bandit", (5, 2), hp=500)

    fire = open_fire(ana, vera, bandit, weapon="submachine_gun", mode="burst")
    unfold(fire, "modifiers")
    for label, how in (("Bless", "add-standing"), ("High ground", "add-once")):
        fire.locator("[name=label]").fill(label)
        press(fire, how)
        expect(fire.locator(".sa-trace")).to_contain_text(label)
    card = table.lands(lambda: press(fire, "fire"))
    expect(card(ana)).to_contain_text("Bless +1")
    expect(card(ana)).to_contain_text("High ground +1")

    fire = open_fire(ana.reload(), vera, bandit)
    expect(fire.locator("[data-do=choose-submachine_gun]")).to_have_attribute(
        "aria-pressed", "true"
    )
    expect(fire.locator("[value=burst]")).to_be_checked()
    expect(fire.locator(".sa-trace")).to_contain_text("Bless")
    expect(fire.locator(".sa-trace")).not_to_contain_text("High ground")


def test_an_area_is_previewed_with_who_is_inside_and_goes_with_the_window(play):
    table = play("cyberdark")
    ana = table.player()
    vera = table.fighter("Vera", (0, 2), "grenade", owner=ana)
    table.fighter("Bandit", (5, 2))
    table.fighter("Lookout", (5, 6))
    table.fighter("Lurker", (4, 3), token={"hidden": True})
    drawn = ana.page.locator("#map .graphics *")

    fire = open_fire(ana, vera, (5, 3))
    expect(fire.locator("[data-inside] .sa-chip")).to_have_text(["Bandit"])
    press(fire, "point-down")
    expect(fire.locator("[data-inside] .sa-chip")).to_have_text(["Bandit", "Lookout"])
    expect(fire.locator("[name=target]")).not_to_contain_text("Lurker")
    assert drawn.count() > 0

    ana.page.keyboard.press("Escape")
    expect(fire).to_have_count(0)
    expect(drawn).to_have_count(0)


def test_a_mob_fires_from_one_window_onto_one_card_with_rulings_by_shot(play):
    table = play("cyberdark", review="always")
    gm = table.gm
    vera = table.fighter("Vera", (1, 2))
    mob = [
        table.fighter("Boss", (5, 1), "pistol"),
        table.fighter("Thug", (5, 3), "smg"),
        table.fighter("Driver", (5, 5)),
    ]
    table.scene.combat(*mob, vera)
    table.dice(d12=3, d6=4)

    gm.select(*mob)
    fire = open_fire(gm, mob[0], vera)
    expect(odds(fire, mob[1].id, "hit")).to_have_text("89%")
    expect(fire.locator(f'tr[data-row="{mob[2].id}"]')).to_contain_text("No weapon")
    press(fire, "fire")

    review = window(gm, "prompt")
    expect(review.locator("[data-fold^=shot] > summary")).to_have_text(
        ["Shot 1: Boss", "Shot 2: Thug"]
    )
    unfold(review, "shot-0")
    press(review.locator('[data-lever="shot/0/hit"]'), "choose-false")
    table.answer(gm, "accept")
    assert (vera.hp, len(table.world.messages)) == (17, 1)


def test_the_offers_are_those_of_the_chosen_weapon(play):
    table = play("faralchar")
    vera = table.fighter("Vera", (1, 2), "pistol", "revolver")
    table.fire(table.gm, vera, table.fighter("Bandit", (5, 2), hp=500), weapon="pistol")

    fire = open_fire(table.gm, vera, weapon="revolver")
    expect(fire).to_contain_text("Loaded: 6/6")
    expect(fire.locator("[data-do=offer-reload]")).to_have_count(0)
    press(fire, "offer-aim")
    expect(fire.get_by_role("alert")).to_have_text("Choose a target first.")

    press(fire, "choose-pistol")
    table.lands(fire.get_by_role("button", name="Reload", exact=True).dblclick)
    expect(fire).to_contain_text("Loaded: 15/15")
    expect(fire.locator("[data-do=fire]")).to_be_focused()
    assert len(table.outcomes) == 2


def test_a_shot_is_aimed_fired_overruled_and_undone_by_keyboard(play):
    table = play("cyberdark", review="always")
    gm, keys = table.gm, table.gm.page.keyboard
    vera, bandit = table.fighter("Vera", (1, 2), "pistol"), table.fighter("Bandit", (4, 2))
    table.dice(d12=3, d6=4)
    gm.select(vera)
    gm.target(bandit)

    keys.press("g")
    fire = window(gm, "fire")
    expect(fire.locator("[data-do=fire]")).to_be_focused()
    tab_to(gm, fire.locator("[value=single]"))
    keys.press("ArrowDown")
    tab_to(gm, fire.locator("[data-do=fire]"))
    keys.press("Enter")

    review = window(gm, "prompt")
    expect(review.locator("[data-do=accept]")).to_be_focused()
    expect_damage(review, "Bandit", 8)
    damage = review.locator("[data-lever$='/damage'] input")
    tab_to(gm, damage)
    keys.type("2\n")
    expect_damage(review, "Bandit", 2)
    expect(damage).to_be_focused()
    tab_to(gm, review.locator("[data-do=accept]"))
    card = table.lands(lambda: keys.press("Space"))
    assert bandit.hp == 18

    card(gm).locator("[data-do=details]").focus()
    tab_to(gm, card(gm).locator("[data-do=undo]"))
    keys.press("Enter")
    until(lambda: bandit.hp == 20)


def test_fire_straight_after_a_change_uses_that_change(play):
    table = play("cyberdark")
    vera, bandit = table.fighter("Vera", (1, 2), "pistol"), table.fighter("Bandit", (4, 2))
    table.dice(d12=3, d6=4)

    fire = open_fire(table.gm, vera, bandit)
    fire.locator("[name=damage_dice]").fill("3")
    table.lands(lambda: press(fire, "fire"))
    assert bandit.hp == 13


def test_a_number_out_of_bounds_is_not_silently_left_out(play):
    table = play("cyberdark")
    vera, bandit = table.fighter("Vera", (1, 2), "pistol"), table.fighter("Bandit", (4, 2))
    table.dice(d12=3, d6=4)

    fire = open_fire(table.gm, vera, bandit)
    field = fire.locator("[name=damage_dice]")
    field.fill("1.5")
    press(fire, "fire")
    expect(field).to_be_focused()
    enter(field, 1)
    table.lands(lambda: press(fire, "fire"))
    assert (bandit.hp, len(table.outcomes)) == (15, 1)


def test_the_window_follows_one_target_and_the_selected_token_and_keeps_off_both(play):
    table = play("cyberdark")
    gm = table.gm
    vera, kim = table.fighter("Vera", (0, 2), "pistol"), table.fighter("Kim", (0, 4), "smg")
    near, under = table.fighter("Near", (4, 2)), table.fighter("Under", (12, 2))
    fire = open_fire(gm, vera, near)

    def covers(token):
        box, (x, y) = gm.windows.bounding_box(), gm.point(token)
        return 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]

    assert covers(under)
    fire.locator("[name=target]").select_option(under.id)
    assert gm.js("game.user.targets.ids") == [under.id]
    until(lambda: not covers(under) and not covers(vera))

    gm.js("(token) => token.object.setTarget()", near)
    expect(fire.locator("[name=target]")).to_have_value(near.id)
    gm.select(kim)
    expect(gm.windows).to_contain_text("Fire: Kim")
    expect(fire.locator("tr[data-row=autofire]")).to_be_visible()


def test_a_square_stays_on_the_map_and_its_odds_say_whose_they_are(play):
    table = play("cyberdark")
    vera, bandit = table.fighter("Vera", (0, 4), "grenade"), table.fighter("Bandit", (4, 1))
    fire = open_fire(table.gm, vera, bandit)
    press(fire, "point-up")
    expect(fire.locator("[data-against]")).to_have_text("Odds against Bandit")
    expect(fire.locator("[data-do=point-up]")).to_be_disabled()
    assert table.gm.js("game.user.targets.size") == 0


def test_a_crowd_of_other_actions_is_folded_and_shots_are_declared_once(play):
    table = play("faralchar")
    vera = table.fighter("Vera", (0, 2), "assault_rifle", bab=6)
    bandit = table.fighter("Bandit", (4, 2), hp=90)
    table.scene.combat(vera, bandit)
    table.dice(d20=2)
    fire = open_fire(table.gm, vera, bandit)
    expect(fire.locator("[data-do=offer-aim]")).to_be_visible()
    expect(fire.locator("[data-fold=more] [data-do=offer-spend]")).to_have_count(5)
    enter(fire.locator("[name=shots]"), 2)
    table.lands(lambda: press(fire, "fire"))

    fire = open_fire(table.gm, vera, bandit)
    expect(fire.locator("[name=shots]")).to_have_count(0)
    expect(table.lands(lambda: press(fire, "fire"))(table.gm)).to_contain_text("Recoil")


def test_the_window_says_that_the_table_is_paused_until_it_resumes(play):
    table = play("cyberdark")
    vera, bandit = table.fighter("Vera", (0, 2), "pistol"), table.fighter("Bandit", (4, 2))
    fire = open_fire(table.gm, vera, bandit)
    stored = table.world.setting("sidearm.world")
    table.world.set("sidearm.world", stored | {"paused": True})
    expect(fire.get_by_role("alert")).to_contain_text("paused")
    expect(fire.locator("[data-do=fire]")).to_be_disabled()
    table.world.set("sidearm.world", stored)
    expect(fire.locator("[data-do=fire]")).to_be_enabled()


def test_a_standing_modifier_may_be_dice_that_hold_within_some_meters(play):
    table = play("faralchar")
    vera = table.fighter("Vera", (1, 2), "pistol")
    near, far = table.fighter("Near", (4, 2), hp=500), table.fighter("Far", (1, 9))
    table.dice(d20=15)

    fire = open_fire(table.gm, vera, near)
    unfold(fire, "modifiers")
    for name, typed in (("label", "Sneak"), ("value", "2k4"), ("within", "9")):
        fire.locator(f".sa-modifier-form [name={name}]").fill(typed)
    expect(fire.locator("[name=applies]")).to_have_value("damage")
    press(fire, "add-standing")
    expect(fire.locator("[data-modifier]")).to_contain_text("+2k4 damage within 9 m")
    expect(fire.locator(".sa-trace")).to_contain_text("Sneak: +2d4 damage")
    fire.locator("[name=target]").select_option(far.id)
    expect(fire.locator(".sa-trace")).not_to_contain_text("Sneak")
