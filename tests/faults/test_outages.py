"""The link is down, or a write keeps failing, for longer than a moment."""

import threading

import pytest
from playwright.sync_api import expect

from tests.browser.harness.seat import until
from tests.browser.harness.table import open_fire, press, window
from tests.browser.ui_steps import action_bar
from tests.faults.duel import advice
from tests.faults.looting import on_sheet

LATER = "(by) => { const now = Date.now; Date.now = () => now() + by; }"
#: Timers of these lengths run ten times as fast.
HASTY = """(lengths) => {
    const wait = setTimeout;
    globalThis.setTimeout = (run, ms) => wait(run, lengths.includes(ms) ? ms / 10 : ms);
}"""


@pytest.mark.parametrize("step", ["act reply", "acknowledge", "acknowledge reply"])
def test_a_socket_that_drops_before_the_outcome_or_its_receipt_applies_the_same_dice(duel, step):
    duel.shoot_until(step)
    duel.dice(d12=11)
    duel.reconnect()
    assert duel.tally == (16, 1)


def test_an_outcome_not_yet_written_is_worked_out_again_if_the_target_was_healed(duel):
    duel.bandit.hp = 3
    duel.drain()
    duel.shoot_until("act reply")
    duel.dice(d12=11)
    duel.bandit.hp = 13
    duel.reconnect()
    assert (duel.tally, duel.bandit.statuses) == ((9, 1), set())


def test_with_no_gm_a_player_is_told_and_nothing_fires_later(duel):
    duel.gm.close()
    duel.wait_for(duel.player, "down")
    assert duel.shoot()["reason"].startswith("No GM is online")
    duel.gm = duel.join_gm()
    assert duel.tally == (20, 0)


def test_with_the_bridge_down_a_player_is_told_and_nothing_fires_later(duel):
    fire = open_fire(duel.player, duel.vera, duel.bandit)
    duel.bridge.kill()
    duel.wait_for(duel.player, "down")
    fire.locator("[data-do=fire]").dispatch_event("click")
    assert "not connected to the bridge" in duel.shoot()["reason"]
    expect(fire).to_contain_text("not connected to the bridge")
    expect(action_bar(duel.player)).to_contain_text("not connected to the bridge")
    assert advice(duel.gm).startswith(f"No bridge answers at {duel.wire.url}")
    duel.bridge.start()
    duel.wait_for(duel.player, "ready")
    expect(duel.player.page.get_by_text("not connected to the bridge")).to_have_count(0)
    expect(fire.locator("[data-do=fire]")).to_be_enabled()
    assert duel.tally == (20, 0)


def test_an_order_that_reaches_the_gms_tab_late_is_void(duel):
    """As when the GM's laptop sleeps, or Foundry's socket keeps it while reconnecting."""
    hold_orders = """() => {
        const emit = game.socket.emit;
        globalThis.held = [];
        game.socket.emit = (...sent) =>
            sent[1].message.call?.type === "act" ? held.push(() => emit(...sent)) : emit(...sent);
    }"""
    duel.player.js(hold_orders)
    assert "not connected to the bridge" in duel.shoot()["reason"]
    duel.wait_for(duel.player, "ready")
    beacons = len(duel.told(duel.ana, "beacon"))
    duel.player.js("() => held[0]()")
    until(lambda: duel.told(duel.ana, "beacon")[beacons:])
    assert duel.tally == (20, 0)


@pytest.mark.parametrize("step", ["act", "act reply"])
def test_a_shot_whose_fate_is_unknown_lands_once_if_it_is_fired_again(duel, step):
    duel.shoot_until(step)
    assert "If the bridge got it" in duel.player.wait("globalThis.order")["reason"]
    card = duel.world.server.hang_write()
    duel.reconnect()
    duel.start_macro(duel.player, duel.vera, duel.bandit)
    until(lambda: card.struck.is_set() and duel.orders_sent() == 2)
    card.release()
    assert duel.player.wait("globalThis.order") == {"state": "applied"}
    assert duel.tally == (16, 1)
    assert duel.shoot() == {"state": "applied"}
    assert duel.tally == (12, 2)


def test_a_change_made_while_the_link_is_down_is_resolved_when_it_is_back(duel):
    duel.wire.unplug()
    duel.wait_for(duel.gm, "down")
    duel.bandit.hp = 0
    duel.gm.wait("(token) => token.actor.system.hp.value === 0", duel.bandit)
    duel.gm.reload()
    duel.reconnect()
    until(lambda: duel.bandit.statuses == {"unconscious"})


def test_a_move_from_long_before_the_link_came_back_is_dropped_and_the_gm_is_told(duel):
    duel.scene.combat(duel.vera, duel.bandit)
    duel.wire.unplug()
    duel.wait_for(duel.gm, "down")
    duel.walk(duel.player, duel.vera, (2, 2))
    duel.gm.wait("(token) => token.x === 200", duel.vera)
    duel.gm.js(LATER, 31_000)
    duel.reconnect()
    until(lambda: any("missed while the bridge was away: 1" in toast for toast in duel.gm.toasts))
    duel.drain()
    assert [act["action"]["do"] for act in duel.wire.seen("act")] == ["changed"]


@pytest.mark.parametrize(("choice", "hp"), [("yes", 16), ("no", 20)])
def test_a_write_that_keeps_failing_holds_the_table_until_the_gm_decides(duel, choice, hp):
    duel.gm.js("() => { Hooks.on('preUpdateActor', () => !globalThis.vetoing); vetoing = true; }")
    assert duel.shoot() == {"state": "waiting"}
    needed = window(duel.gm, "stale")
    expect(needed).to_contain_text("An outcome cannot be written")
    expect(duel.gm.page.locator(".sa-status")).to_contain_text("waiting for the GM")
    assert "still being written" in duel.shoot()["reason"]
    if choice == "yes":
        duel.gm.js("() => { vetoing = false; }")
    needed.locator(f"[data-do={choice}]").dispatch_event("click")
    expect(needed).to_have_count(0)
    duel.settle()
    assert duel.tally == (hp, 1)
    expect(duel.gm.page.locator(".sa-status")).to_contain_text("ready")


def test_an_order_that_waits_too_long_behind_a_write_is_refused_and_never_fires(duel):
    duel.gm.js(HASTY, [20_000])
    write = duel.world.server.hang_write()
    duel.start_macro(duel.gm, duel.vera, duel.bandit)
    until(write.struck.is_set)
    assert "still being written" in duel.shoot()["reason"]
    write.release()
    assert duel.gm.wait("globalThis.order") == {"state": "applied"}
    assert duel.tally == (16, 1)


def test_a_bridge_that_goes_silent_is_left_and_the_shot_lands_once(duel):
    duel.gm.js(HASTY, [3000, 7000])
    silence = threading.Event()
    duel.wire.gate = lambda step, message, tab: step != "act reply" or silence.wait(60)
    duel.start_macro(duel.player, duel.vera, duel.bandit)
    until(lambda: duel.wire.seen("act reply"))
    duel.dice(d12=11)
    duel.wire.gate = lambda step, message, tab: True
    until(lambda: duel.wire.seen("hello")[1:] and duel.bandit.hp == 16)
    silence.set()
    assert duel.tally == (16, 1)


def test_a_pause_cannot_end_without_the_bridge_while_something_lingers(duel):
    duel.dice(d12=12)
    duel.shoot()
    press(duel.gm.page.locator(".sa-status"), "status")
    settings = window(duel.gm, "settings")
    settings.locator("[name=paused]").click()
    duel.wait_for(duel.player, "paused")
    assert "paused" in duel.shoot()["reason"]
    duel.wire.unplug()
    settings.locator("[name=paused]").click()
    expect(settings).to_contain_text("No bridge answers")
    assert duel.world.setting("sidearm.world")["paused"]
    duel.wire.plug_in()
    settings.locator("[name=paused]").click()
    duel.wait_for(duel.player, "ready")
    assert duel.wire.seen("act")[-1]["action"]["do"] == "resume"


def test_a_sheet_is_busy_while_a_gun_is_given_and_not_while_its_notes_are_slow_to_come(duel):
    rook = duel.fighter("Rook", (1, 3), "pistol", "smg", owner=duel.ana)
    duel.player.wait("(token) => !!token", rook)
    sheet, over = window(duel.player, "sheet"), threading.Event()
    give = sheet.locator("[data-do=give]")

    def holds_previews_after_the_gift(step, message, tab):
        return step != "get_preview" or not duel.wire.seen("acknowledge") or over.wait(60)

    duel.wire.gate = holds_previews_after_the_gift
    write = duel.world.server.hang_write()
    on_sheet("Rook", "give", "pistol")(duel, duel.player)
    until(write.struck.is_set)
    expect(give).to_be_disabled()
    write.release()
    expect(sheet.locator("[data-weapon=pistol]")).to_have_count(0)
    sheet.locator("[data-weapon=smg] [data-do=gun-details]").dispatch_event("click")
    expect(give).to_be_enabled()
    over.set()
