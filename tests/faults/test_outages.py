"""What Foundry's documents and Sidearm's windows do while the link is down or a write fails."""

import threading

import pytest
from playwright.sync_api import expect

from tests.browser.harness.seat import until
from tests.browser.harness.table import open_fire, press, window
from tests.browser.ui_steps import action_bar
from tests.faults.duel import advice
from tests.faults.looting import on_sheet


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


def test_a_change_made_while_the_link_is_down_is_resolved_when_it_is_back(duel):
    duel.wire.unplug()
    duel.wait_for(duel.gm, "down")
    duel.bandit.hp = 0
    duel.gm.wait("(token) => token.actor.system.hp.value === 0", duel.bandit)
    duel.gm.reload()
    duel.reconnect()
    until(lambda: duel.bandit.statuses == {"unconscious"})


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
