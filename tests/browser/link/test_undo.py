"""Undo and Correct from a card, and actions that wait while the table plays on."""

from playwright.sync_api import expect

from tests.browser.harness.cards import expect_damage
from tests.browser.harness.fixtures import v13_in_soak
from tests.browser.harness.table import close_windows, lever, open_fire, press, ready, window


def test_undoing_overkill_gives_back_only_what_was_lost(play):
    table = play("cyberdark")
    vera, bandit = table.fighter("Vera", (1, 2), "pistol"), table.fighter("Bandit", (5, 2), hp=30)
    table.dice(d12=3, d6=4)
    fire = open_fire(table.gm, vera, bandit)
    fire.locator("[name=damage_dice]").fill("46")
    card = table.lands(lambda: press(fire, "fire"))
    expect_damage(card(table.gm), "Bandit", 50)
    assert (bandit.hp, bandit.statuses) == (0, {"unconscious"})
    table.undo(card)
    assert (bandit.hp, bandit.statuses) == (30, set())


def test_undo_keeps_healing_that_came_after(play):
    table = play("faralchar")
    vera, bandit = table.fighter("Vera", (1, 2), "pistol"), table.fighter("Bandit", (5, 2), hp=40)
    bandit.hp = 30
    table.dice(d20=10, d6=5)
    card = table.api.fire(table.gm, vera, bandit)
    assert bandit.hp == 20
    bandit.hp = 24
    table.undo(card)
    assert bandit.hp == 34


@v13_in_soak
def test_undo_brings_back_rounds_actions_statuses_and_the_template(play):
    table = play("faralchar")
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), "submachine_gun", owner=ana)
    bandit = table.fighter("Bandit", (5, 2), hp=4)
    table.scene.combat(vera, bandit)
    table.dice({"attack": 18}, d20=2, d6=3)
    card = table.api.fire(ana, vera, bandit, mode="area")
    assert (bandit.hp, bandit.statuses, len(table.scene.areas)) == (-2, {"sidearm-dying"}, 1)

    table.undo(card)
    assert (bandit.hp, bandit.statuses, table.scene.areas) == (4, set(), [])
    expect(open_fire(ana, vera, bandit)).to_contain_text("Loaded: 20/20")
    close_windows(ana)
    table.api.fire(ana, vera, bandit, mode="area")
    assert bandit.hp == -2


def test_a_jam_is_undone_once_however_often_undo_is_pressed(play):
    table = play("cyberdark")
    vera, bandit = table.fighter("Vera", (1, 2), "pistol"), table.fighter("Bandit", (5, 2))
    table.dice(d12=12)
    jam = table.api.fire(table.gm, vera, bandit)
    table.undo(jam)
    assert vera.statuses == set()

    table.dice(d12=3, d6=4)
    hit = table.api.fire(table.gm, vera, bandit)
    stale = hit(table.gm).locator("[data-do=undo]").element_handle()
    table.undo(hit)
    expect(hit(table.gm).locator("[data-do=undo]")).to_have_count(0)
    # As from a second GM's page that has not yet redrawn the card.
    stale.evaluate("button => button.click()")
    table.api.fire(table.gm, vera, bandit)
    assert (bandit.hp, len(table.outcomes)) == (16, 5)


def test_a_shot_of_round_1_is_corrected_in_round_3(play):
    table = play("cyberdark", review="never")
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), "pistol", owner=ana)
    bandit = table.fighter("Bandit", (5, 2), "pistol", hp=12)
    table.scene.combat(vera, bandit)
    table.dice(d12=3, d6=4)
    first = table.api.fire(ana, vera, bandit)
    table.gm.tracker("Next turn")
    answer = table.api.fire(table.gm, bandit, vera)
    table.gm.tracker("Next turn")
    table.api.fire(ana, vera, bandit)
    table.gm.tracker("Next turn")
    late = table.api.fire(table.gm, bandit, vera)
    table.gm.tracker("Next turn")
    vera.hp += 1
    assert (vera.hp, bandit.hp) == (13, 4)

    press(first(table.gm), "correct")
    review = window(table.gm, "prompt")
    damage = lever(table.gm, f"victim/{bandit.id}/damage").locator("input")
    damage.fill("8")
    damage.press("Tab")
    void = review.locator("[data-later][data-state=void]")
    expect(void).to_contain_text("Round 2 · Target: Vera · Damage 4 → 0")
    expect(review.locator(f'.sa-net[data-token="{vera.id}"]')).to_contain_text("13 → 17")
    expect(review.locator("[data-notes]")).to_contain_text("An edit made by hand is kept: Vera")
    expect(window(ana, "prompt")).to_have_count(0)
    assert (vera.hp, bandit.hp) == (13, 4)

    fixed = table.answer(table.gm, "accept")
    assert (vera.hp, bandit.hp, bandit.statuses) == (17, 0, {"unconscious"})
    for seat in (table.gm, ana):
        expect(first(seat).locator("[data-badge=corrected]")).to_be_visible()
        expect(late(seat).locator("[data-badge=void]")).to_be_visible()
        expect(answer(seat).locator("[data-badge]")).to_have_count(0)
    expect_damage(first(ana), "Bandit", 8)
    expect(fixed(ana)).to_contain_text("13 → 17")
    expect(fixed(ana)).not_to_contain_text("4 → 0")


def test_an_undo_that_makes_a_shot_void_is_reviewed_and_the_shot_may_stand(play):
    table = play("cyberdark")
    vera, bandit = table.fighter("Vera", (1, 2), "pistol"), table.fighter("Bandit", (5, 2))
    table.dice(d12=12)
    table.api.fire(table.gm, vera, bandit)
    cleared = table.offer(table.gm, vera, "clear_jam")
    table.dice(d12=3, d6=4)
    table.api.fire(table.gm, vera, bandit)
    review = window(table.gm, "prompt")

    press(cleared(table.gm), "undo")
    press(review, "cancel")
    expect(review).to_have_count(0)
    press(cleared(table.gm), "undo")
    expect(review.locator("[data-state=void]")).to_contain_text("Vera shoots")
    press(review, "waive")
    expect(review.locator("[data-state=allowed]")).to_be_visible()
    table.answer(table.gm, "accept")
    assert (bandit.hp, len(vera.statuses)) == (16, 1)
    expect(cleared(table.gm).locator("[data-badge=undone]")).to_be_visible()


def test_a_review_lands_after_the_turn_has_passed_and_no_button_is_dead(play):
    table = play("cyberdark", review="always")
    vera, bandit = table.fighter("Vera", (1, 2), "pistol"), table.fighter("Bandit", (5, 2))
    table.scene.combat(vera, bandit)
    table.dice(d12=3, d6=4)
    table.api.order(table.gm, vera, bandit)
    review = window(table.gm, "prompt")
    accept = review.locator("[data-do=accept]")
    table.gm.tracker("Next turn")
    lever(table.gm, "cover").locator("select").select_option("total")
    expect(accept).to_have_attribute("aria-disabled", "true")
    expect(review.locator(".sa-victim")).to_have_count(0)
    press(lever(table.gm, "cover"), "lift")
    expect(review.locator("[data-refusal]")).to_have_count(0)
    card = table.answer(table.gm, "accept")
    assert bandit.hp == 16

    press(card(table.gm), "correct")
    lever(table.gm, "cover").locator("select").select_option("total")
    expect(accept).to_have_text("Take it back")
    table.answer(table.gm, "accept")
    assert bandit.hp == 20


def test_the_gms_standing_answer_is_not_given_for_a_player_who_is_reloading(play):
    table = play("cyberdark", review="never")
    ana = table.player()
    bandit = table.fighter("Bandit", (5, 2), "pistol")
    thug = table.fighter("Thug", (5, 5), hp=3, chances=1)
    vera = table.fighter("Vera", (1, 2), hp=3, chances=1, owner=ana)
    table.dice(d12=3, d6=4)
    table.api.order(table.gm, bandit, thug)
    press(window(table.gm, "prompt"), "choose-never")
    table.answer(table.gm, "no")

    table.api.order(table.gm, bandit, vera)
    expect(window(ana, "prompt")).to_be_visible()
    ana.page.goto("about:blank")
    expect(window(table.gm, "prompt").locator("[data-question=chance]")).to_be_visible()
    ana.page.go_back()
    table.answer(ana, "yes")
    assert vera.statuses == set()


def test_undo_gives_back_a_chance_after_the_gm_has_reloaded(play):
    table = play("cyberdark", review="never")
    vera = table.fighter("Vera", (1, 2), hp=3, chances=2)
    table.dice(d12=3, d6=4)
    table.api.order(table.gm, table.fighter("Bandit", (5, 2), "pistol"), vera)
    card = table.answer(table.gm, "yes")
    assert (vera.hp, vera.actor.flags["sheet"]["values"]["chances"]) == (0, 1)
    ready(table.gm.reload())
    table.undo(card)
    assert (vera.hp, vera.actor.flags["sheet"]["values"]["chances"]) == (3, 2)


def test_undo_gives_the_bullet_back_when_the_target_has_been_deleted(play):
    table = play("faralchar")
    vera, bandit = table.fighter("Vera", (1, 2), "pistol"), table.fighter("Bandit", (5, 2), hp=2)
    table.dice(d20=10, d6=3)
    card = table.api.fire(table.gm, vera, bandit)
    bandit.delete()
    table.undo(card)
    expect(open_fire(table.gm, vera)).to_contain_text("Loaded: 15/15")


def test_undo_restores_a_linked_actor_whose_token_was_deleted(play):
    table = play("cyberdark", review="never")
    vera = table.fighter("Vera", (1, 2), "pistol")
    boss = table.fighter("Boss", (5, 2), hp=4, linked=True)
    actor = boss.actor
    table.dice(d12=3, d6=4)
    card = table.api.fire(table.gm, vera, boss)
    assert actor.hp == 0
    boss.delete()
    table.undo(card)
    assert (actor.hp, actor.statuses) == (4, set())


def test_undo_passes_over_what_a_restored_backup_has_lost(play):
    table = play("cyberdark", review="never")
    vera, bandit = table.fighter("Vera", (1, 2), "pistol"), table.fighter("Bandit", (5, 2))
    table.dice(d12=3, d6=4)
    first = table.api.fire(table.gm, vera, bandit)
    backup = table.world.backup()
    table.dice(d12=3, d6=4)
    fire = open_fire(table.gm, vera, bandit)
    fire.locator("[name=damage_dice]").fill("14")
    table.lands(lambda: press(fire, "fire"))
    table.world.restore(backup)
    table.gm.reload()
    ready(table.gm)
    table.undo(first)
    assert bandit.hp == 20


def test_undo_counts_the_damage_that_dnd5e_dealt_to_a_foe_at_zero(play, foundry):
    table = play("cyberdark", world=foundry.world(system="dnd5e"), review="never")
    vera, bandit = table.fighter("Vera", (1, 2), "pistol"), table.fighter("Bandit", (5, 2), hp=4)
    table.dice(d12=3, d6=4)
    card = table.api.fire(table.gm, vera, bandit)
    table.gm.js("({actor}) => actor.applyDamage(3)", bandit)
    table.undo(card)
    assert (bandit.hp, bandit.statuses) == (1, set())
