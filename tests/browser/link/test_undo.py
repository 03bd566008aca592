"""Undo from a card reverses what that attack did, and nothing else."""

from playwright.sync_api import expect

from tests.browser.harness.fixtures import both_versions
from tests.browser.harness.table import close_windows, open_fire, press, ready, window


def test_undoing_overkill_gives_back_only_what_was_lost(play):
    table = play("cyberdark")
    vera, bandit = table.fighter("Vera", (1, 2), "pistol"), table.fighter("Bandit", (5, 2), hp=30)
    table.dice(d12=3, d6=4)
    fire = open_fire(table.gm, vera, bandit)
    fire.locator("[name=damage_dice]").fill("46")
    card = table.lands(lambda: press(fire, "fire"))
    expect(card(table.gm)).to_contain_text("takes 50 damage")
    assert (bandit.hp, bandit.statuses) == (0, {"unconscious"})
    table.undo(card)
    assert (bandit.hp, bandit.statuses) == (30, set())


def test_undo_keeps_healing_that_came_after(play):
    table = play("faralchar")
    vera, bandit = table.fighter("Vera", (1, 2), "pistol"), table.fighter("Bandit", (5, 2), hp=40)
    bandit.hp = 30
    table.dice(d20=10, d6=5)
    card = table.fire(table.gm, vera, bandit)
    assert bandit.hp == 20
    bandit.hp = 24
    table.undo(card)
    assert bandit.hp == 34


@both_versions
def test_undo_brings_back_rounds_actions_statuses_and_the_template(play):
    table = play("faralchar")
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), "submachine_gun", owner=ana)
    bandit = table.fighter("Bandit", (5, 2), hp=4)
    table.scene.combat(vera, bandit)
    table.dice({"attack": 18}, d20=2, d6=3)
    card = table.fire(ana, vera, bandit, mode="area")
    assert (bandit.hp, bandit.statuses, len(table.scene.areas)) == (-2, {"sidearm-dying"}, 1)

    table.undo(card)
    assert (bandit.hp, bandit.statuses, table.scene.areas) == (4, set(), [])
    expect(open_fire(ana, vera, bandit)).to_contain_text("Loaded: 20/20")
    close_windows(ana)
    table.fire(ana, vera, bandit, mode="area")
    assert bandit.hp == -2


def test_a_jam_is_undone_once_however_often_undo_is_pressed(play):
    table = play("cyberdark")
    vera, bandit = table.fighter("Vera", (1, 2), "pistol"), table.fighter("Bandit", (5, 2))
    table.dice(d12=12)
    jam = table.fire(table.gm, vera, bandit)
    table.undo(jam)
    assert vera.statuses == set()

    table.dice(d12=3, d6=4)
    hit = table.fire(table.gm, vera, bandit)
    stale = hit(table.gm).locator("[data-do=undo]").element_handle()
    table.undo(hit)
    expect(hit(table.gm).locator("[data-do=undo]")).to_have_count(0)
    # As from a second GM's page that has not yet redrawn the card.
    stale.evaluate("button => button.click()")
    table.fire(table.gm, vera, bandit)
    assert (bandit.hp, len(table.outcomes)) == (16, 5)


def test_the_gm_is_told_of_a_later_action_and_can_undo_both(play):
    table = play("faralchar")
    vera, bandit = table.fighter("Vera", (1, 2), "pistol"), table.fighter("Bandit", (5, 2))
    table.dice(d20=10, d6=2)
    first, second = table.fire(table.gm, vera, bandit), table.fire(table.gm, vera, bandit)

    press(first(table.gm), "undo")
    conflict = window(table.gm, "conflict")
    expect(conflict).to_contain_text("Vera fires: Pistol")
    assert bandit.hp == 12
    table.lands(lambda: press(conflict, "yes"))
    assert bandit.hp == 20
    for card in (first, second):
        expect(card(table.gm)).to_have_attribute("data-undone", "")
    expect(open_fire(table.gm, vera)).to_contain_text("Loaded: 15/15")


def test_undo_gives_back_a_chance_after_the_gm_has_reloaded(play):
    table = play("cyberdark", review="never")
    vera = table.fighter("Vera", (1, 2), hp=3, chances=2)
    table.dice(d12=3, d6=4)
    table.order(table.gm, table.fighter("Bandit", (5, 2), "pistol"), vera)
    card = table.answer(table.gm, "yes")
    assert (vera.hp, vera.actor.flags["sheet"]["values"]["chances"]) == (0, 1)
    ready(table.gm.reload())
    table.undo(card)
    assert (vera.hp, vera.actor.flags["sheet"]["values"]["chances"]) == (3, 2)


def test_undo_gives_the_bullet_back_when_the_target_has_been_deleted(play):
    table = play("faralchar")
    vera, bandit = table.fighter("Vera", (1, 2), "pistol"), table.fighter("Bandit", (5, 2), hp=2)
    table.dice(d20=10, d6=3)
    card = table.fire(table.gm, vera, bandit)
    bandit.delete()
    table.undo(card)
    expect(open_fire(table.gm, vera)).to_contain_text("Loaded: 15/15")
