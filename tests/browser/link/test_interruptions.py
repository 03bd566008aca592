"""Tokens are deleted, and combats ended or stepped back, while something is still pending."""

from playwright.sync_api import expect

from tests.browser.harness.seat import until
from tests.browser.harness.table import open_fire, press, window

AWARE = {"sidearm": {"version": 1, "flatFooted": False}}


def test_deleting_the_target_during_a_review_says_so_and_leaves_nothing(play):
    table = play("cyberdark", review="always")
    ana, gm = table.player(), table.gm
    vera = table.fighter("Vera", (1, 2), "smg", owner=ana)
    bandit, other = table.fighter("Bandit", (5, 2)), table.fighter("Other", (5, 5))
    table.dice(d12=3, d6=4)
    table.api.order(ana, vera, bandit, mode="autofire")
    expect(window(gm, "prompt").locator("[data-do=accept]")).to_be_visible()

    bandit.delete()
    expect(window(gm, "prompt")).to_contain_text("no longer on the scene")
    press(window(gm, "prompt"), "cancel")
    expect(gm.windows).to_have_count(0)
    assert (table.scene.areas, table.world.messages) == ([], [])
    table.api.order(ana, vera, other, mode="single")
    table.answer(gm, "accept")
    assert other.hp == 17


def test_ending_the_combat_offers_one_button_to_reload_and_clear_a_live_cone(play):
    table = play("faralchar")
    gunner, bandit = table.fighter("Gunner", (1, 5), "submachine_gun"), table.fighter("B", (0, 0))
    table.scene.combat(gunner, bandit)
    table.api.fire(table.gm, gunner, (6, 5), mode="area")
    expect(table.gm.areas).to_have_count(1)

    table.gm.tracker("End")
    table.lands(lambda: press(window(table.gm, "rest"), "yes"))
    assert table.scene.areas == []
    expect(open_fire(table.gm, gunner)).to_contain_text("Loaded: 20/20")


def grenade_at_vera(play):
    """In Bandit's turn, his grenade lies beside Vera, and Ana is asked what she does."""
    table = play("faralchar")
    ana = table.player()
    bandit = table.fighter("Bandit", (1, 2), "grenade")
    vera = table.fighter("Vera", (7, 2), owner=ana, token={"flags": AWARE})
    table.scene.combat(vera, bandit)
    table.gm.tracker("Next turn")
    table.dice({"attack": 18}, d20=2, d6=3)
    table.api.order(table.gm, bandit, vera)
    expect(window(ana, "prompt")).to_be_visible()
    return table, ana, vera


def test_deleting_the_thrower_during_a_prompt_puts_it_to_the_gm(play):
    table, ana, vera = grenade_at_vera(play)
    thrower = "(vera) => vera.parent.tokens.find(({ id }) => id !== vera.id).delete()"
    table.gm.js(thrower, vera)
    review = window(table.gm, "prompt")
    expect(review.locator("[data-refusal]")).to_contain_text("no longer on the scene")
    expect(ana.windows).to_have_count(0)
    press(review, "cancel")
    until(lambda: "The GM cancelled the action." in table.gm.toasts + ana.toasts)
    assert (vera.hp, table.scene.areas) == (20, [])


def test_stepping_back_leaves_an_open_prompt_answerable(play):
    table, ana, vera = grenade_at_vera(play)
    table.gm.tracker("Back")
    table.answer(ana, "no-to-all")
    assert vera.hp == 8


def test_ending_the_combat_leaves_an_open_prompt_answerable(play):
    table, ana, vera = grenade_at_vera(play)
    table.gm.tracker("End")
    table.answer(ana, "no-to-all")
    table.lands(lambda: press(window(table.gm, "rest"), "yes"))
    assert (vera.hp, table.scene.areas) == (8, [])
    expect(ana.windows).to_have_count(0)


def test_stepping_the_combat_back_does_not_burn_twice(play):
    table = play("faralchar")
    gm = table.gm
    torch = table.fighter("Torch", (1, 2), "flamethrower")
    bandit = table.fighter("Bandit", (4, 2), hp=60)
    table.scene.combat(torch, bandit)
    table.dice({"attack": 18}, d20=2, d6=2)
    table.api.fire(gm, torch, bandit)
    assert bandit.statuses == {"burning"}
    alight = bandit.hp

    table.lands(lambda: gm.tracker("Next turn"))
    assert bandit.hp == alight - 2
    for step in ("Back", "Next turn", "Next turn"):
        gm.tracker(step)
    # Whatever those turns did has been done by the time a later action lands.
    table.api.fire(gm, table.fighter("Witness", (0, 0), "pistol"), torch)
    assert bandit.hp == alight - 2
    table.lands(lambda: gm.tracker("Next turn"))
    assert bandit.hp == alight - 4


def test_deleting_a_gunner_takes_the_live_cone_along(play):
    table = play("faralchar")
    gunner, other = table.fighter("Gunner", (1, 5), "submachine_gun"), table.fighter("B", (0, 0))
    table.scene.combat(gunner, other)
    table.api.fire(table.gm, gunner, (6, 5), mode="area")
    expect(table.gm.areas).to_have_count(1)
    table.gm.js("(token) => token.delete()", gunner)
    expect(table.gm.areas).to_have_count(0)
    expect(table.gm.cards.last).to_contain_text("its token is gone: Area burst")


def test_a_lit_fuse_outlives_its_combat_and_explodes_once(play):
    table = play("faralchar", options={"fuse": "next_turn"})
    gm = table.gm
    thrower, victim = table.fighter("Thrower", (1, 2), "grenade"), table.fighter("Victim", (7, 2))
    table.scene.combat(thrower, victim)
    table.dice({"attack": 18}, d20=2, d6=3)
    table.api.fire(gm, thrower, victim)
    assert (victim.hp, len(table.scene.areas)) == (20, 1)

    gm.tracker("End")
    press(window(gm, "rest"), "no")
    status = gm.page.locator(".sa-status")
    table.lands(lambda: press(status, "advance"))
    assert victim.hp == 8
    expect(status.locator("[data-do=advance]")).to_have_count(0)
