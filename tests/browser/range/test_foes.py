"""One person plays against the foes."""

from playwright.sync_api import expect

from tests.browser.harness.seat import until
from tests.browser.range.test_planning import saved_file

DUEL = """ruleset = "faralchar"
[tokens]
brute = { at = [6, 2], hp = 30, weapons = ["longsword"] }
vera = { at = [2, 2], hp = 90, weapons = ["pistol"], side = "crew", player = true }
"""


def test_the_foes_play_their_turn_by_the_tactics_that_were_set(visit, bridge):
    fight = visit()
    page, bar = fight.page, fight.page.locator(".sa-plan-bar")
    bridge.dice({"d20": 15, "d8": 6})
    fight.upload("duel.toml", DUEL)
    expect(fight.token("brute")).to_be_visible()
    page.select_option("[name=token-tactics]", "odds")
    page.select_option("[name=token-tactics]", "careful")
    # The usual tactics are stored as none, so that a rehearsal's option reaches the token.
    assert "tactics" not in saved_file(page)["tokens"]["brute"]
    page.select_option("[name=token-tactics]", "odds")
    page.click("[name=flees]")
    brute = saved_file(page)["tokens"]["brute"]
    assert (brute["tactics"], brute["flees"]) == ("odds", True)

    # After starting over, the clock shows the same turn, which is played again.
    for button in ("plans-play", "plans-foes"):
        page.click("[name=restart]")
        expect(page.locator(".map .plan polyline.walk")).to_be_attached()
        bar.locator(f"[data-do={button}]").click()
        page.click("[data-question=opportunity] [data-do=no]")
        fight.expect_hp("vera", 84)
        until(lambda: fight.square("brute")[0] == 3)
        expect(bar.locator("[data-playing]")).to_have_count(0)
    expect(bar).to_contain_text("vera is up.")

    fight.cards.first.locator("[data-do=undo]").click()
    fight.expect_hp("vera", 90)
    until(lambda: fight.square("brute") == (6, 2))
