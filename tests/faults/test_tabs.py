"""Several GMs, several tabs, several players at once."""

from playwright.sync_api import expect

from tests.browser.harness.seat import until
from tests.browser.harness.table import open_fire, press, window


def test_a_successor_does_not_put_the_clock_back_for_a_status_that_sidearm_set(duel):
    other = duel.join_gm(duel.second_gm)
    rook = duel.fighter("Rook", (1, 6), "grenade")
    duel.bandit.hp = 3
    duel.scene.combat(duel.vera, rook)
    duel.drain()
    assert duel.shoot() == {"state": "applied"}
    assert duel.bandit.statuses == {"unconscious"}
    duel.gm.tracker("Next turn")
    assert duel.macro(duel.gm, rook, at=(11, 6)) == {"state": "applied"}
    assert len(duel.scene.areas) == 1

    duel.gm.close()
    duel.gm = other
    duel.drain()
    assert len(duel.scene.areas) == 1


def test_a_successor_does_not_put_the_clock_back_for_a_status_set_as_the_link_broke(duel):
    other = duel.join_gm(duel.second_gm)
    rook = duel.fighter("Rook", (1, 6), "grenade")
    duel.bandit.hp = 3
    duel.scene.combat(duel.vera, rook)
    duel.drain()
    status = duel.world.server.hang_write(only=lambda write: write["type"] == "ActiveEffect")
    duel.start_macro(duel.player, duel.vera, duel.bandit)
    until(status.struck.is_set)
    duel.wire.unplug()
    duel.wait_for(other, "down")
    status.release()
    expect(other.marks(duel.bandit)).to_have_count(1)
    duel.wire.gate = lambda step, message, tab: tab != f"/{duel.second_gm.id}"
    duel.reconnect()
    duel.wire.gate = lambda step, message, tab: True
    duel.wait_for(other, "ready")
    duel.gm.tracker("Next turn")
    assert duel.macro(duel.gm, rook, at=(11, 6)) == {"state": "applied"}

    duel.gm.close()
    duel.gm = other
    duel.drain()
    assert len(duel.scene.areas) == 1


def test_a_gm_whose_browser_is_not_paired_rules_through_the_one_that_is(duel):
    duel.configure(review="always")
    unpaired = duel.join(duel.second_gm)
    assert duel.shoot() == {"state": "waiting"}
    duel.answer(unpaired, "accept")
    expect(window(duel.gm, "prompt")).to_have_count(0)
    assert duel.tally == (16, 1)


def test_a_target_healed_during_a_review_keeps_the_healing_and_stays_up(duel):
    duel.bandit.hp = 3
    duel.drain()
    duel.configure(review="always")
    assert duel.shoot() == {"state": "waiting"}
    expect(window(duel.gm, "prompt")).to_contain_text("unconscious", ignore_case=True)
    duel.bandit.hp = 13
    duel.answer(duel.gm, "accept")
    assert (duel.tally, duel.bandit.statuses) == ((9, 1), set())


def test_a_double_click_on_fire_is_one_shot(duel):
    fire = open_fire(duel.player, duel.vera, duel.bandit)
    duel.lands(fire.locator("[data-do=fire]").dblclick)
    assert duel.tally == (16, 1)


def test_a_macro_pressed_twice_at_once_is_one_shot_and_twice_in_turn_is_two(duel):
    script = """async (token, target) => {
        const fire = () => game.modules.get("sidearm").api.fire({ token, targets: [target] });
        await Promise.all([fire(), fire()]);
        const afterBoth = game.messages.size;
        await fire();
        return afterBoth;
    }"""
    assert duel.player.js(script, duel.vera, duel.bandit) == 1
    assert duel.tally == (12, 2)


def test_a_player_who_reloads_on_bad_dice_gets_the_same_dice(duel):
    duel.configure(review="always")
    duel.dice(d12=11)
    assert duel.shoot() == {"state": "waiting"}
    duel.dice(d12=3, d6=4)
    duel.wait_for(duel.player.reload(), "ready")
    assert "still waiting" in duel.shoot()["reason"]
    card = duel.answer(duel.gm, "accept")
    expect(card(duel.player).locator(".sa-die")).to_have_text(["11", "11"])
    assert duel.tally == (20, 1)


def test_a_question_comes_back_after_a_reload_on_either_side_and_outlasts_its_player(duel):
    duel.shoot_back()
    duel.dice(d12=11)
    for seat in (duel.player, duel.gm):
        duel.wait_for(seat.reload(), "ready")
        expect(window(duel.player, "prompt").locator(".sa-die")).to_have_text([*"334444"])
    duel.player.close()
    duel.answer(duel.gm, "no")
    assert (duel.vera.hp, duel.vera.statuses) == (0, {"unconscious"})


def test_deleting_the_scene_cancels_its_open_action_with_a_notice(duel):
    duel.configure(review="always")
    duel.shoot()
    expect(window(duel.gm, "prompt")).to_be_visible()
    duel.scene.delete()
    for seat in (duel.gm, duel.player):
        until(lambda seat=seat: any("its scene is gone" in toast for toast in seat.toasts))
    expect(window(duel.gm, "prompt")).to_have_count(0)
    assert not duel.wire.unfinished


def test_a_player_is_told_when_the_gm_cancels(duel):
    duel.configure(review="always")
    duel.shoot()
    press(window(duel.gm, "prompt"), "cancel")
    until(lambda: duel.player.toasts == ["The GM cancelled the action."])
    assert duel.tally == (20, 0)
