"""Which refusals a player can put to the GM."""

from playwright.sync_api import expect

from tests.browser.harness.table import press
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
