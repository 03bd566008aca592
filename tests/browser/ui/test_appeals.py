"""Which refusals a player can put to the GM."""

from playwright.sync_api import expect

from tests.browser.harness.seat import until
from tests.browser.harness.table import open_fire, press, window
from tests.browser.ui_steps import action_bar


def test_the_refusal_of_another_action_offers_no_appeal_for_a_shot(play):
    table = play("cyberdark")
    ana = table.player()
    vera, bandit = table.fighter("Vera", (1, 2), "pistol", owner=ana), table.fighter("Bo", (4, 2))
    table.scene.combat(bandit, vera)
    ana.select(vera)
    ana.target(bandit)
    bar = action_bar(ana)
    refusal = bar.locator("[data-refusal]")

    press(bar, "bar-fire-single")
    expect(refusal.locator("[data-do=appeal]")).to_be_visible()
    press(bar, "bar-more")
    bar.locator("[data-do=bar-overwatch]").first.click()
    expect(refusal).to_have_text("T1 It is not the turn of Vera.")


def test_two_appeals_for_one_token_open_one_window(play):
    table = play("cyberdark")
    ana = table.player()
    vera, bandit = table.fighter("Vera", (1, 2), "pistol", owner=ana), table.fighter("Bo", (4, 2))
    table.scene.combat(bandit, vera)
    expect(window(table.gm, "appeal")).to_have_count(0)
    for sent in (1, 2):
        press(open_fire(ana, vera, bandit), "appeal")
        until(lambda sent=sent: len(ana.toasts) == sent)
    expect(window(table.gm, "appeal")).to_have_count(1)
