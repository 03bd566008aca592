"""The world is restored from a backup or copied, and a bridge is swapped or turns a tab away."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from bridge.journal import access, database
from tests.browser.harness.seat import until
from tests.browser.harness.table import pair, press, window
from tests.faults.duel import advice
from tests.faults.wire import Wire

A_WEEK = 7 * 24 * 3600


def restore(duel, backup):
    duel.world.restore(backup)
    for seat in (duel.gm, duel.player):
        seat.reload()


@pytest.mark.parametrize(("choice", "tally"), [("yes", (16, 1)), ("no", (20, 0))])
def test_an_outcome_left_from_an_earlier_evening_asks_the_gm_first(duel, choice, tally):
    backup = duel.world.backup()
    duel.shoot_until("acknowledge")
    with database.visit(duel.bridge.data_dir) as journal:
        aged = "UPDATE actions SET time = time - ? WHERE id = ?"
        journal.execute(aged, (A_WEEK, duel.wire.actions[-1]))
    duel.dice(d12=11)
    restore(duel, backup)
    duel.reconnect()
    expect(window(duel.gm, "stale")).to_contain_text("Bandit")
    assert duel.tally == (20, 0)
    press(window(duel.gm, "stale"), choice)
    duel.settle()
    assert duel.tally == tally


def test_a_copied_world_is_a_table_of_its_own(duel):
    duel.shoot_until("act reply")
    copy = duel.foundry.world(id=uuid4().hex)
    copy.restore(duel.world.backup())
    gm = duel.wait_for(duel.foundry.join(copy.gm), "unpaired")
    wire = Wire(duel.bridge.url)
    pair(gm, duel.bridge, wire.url)
    assert until(lambda: wire.seen("list_pending reply"))[0]["outcomes"] == []
    wire.close()
    duel.reconnect()
    assert (duel.tally, copy.messages) == ((16, 1), [])


def test_a_different_bridge_is_explained_and_used_only_when_the_gm_insists(duel, own_bridge):
    recorded = duel.world.setting("sidearm.world")["bridge"]
    duel.wire.bridge_url = own_bridge.url
    with database.visit(own_bridge.data_dir) as journal:
        token = access.redeem(journal, access.issue_code(journal), duel.id, "")
    duel.give_token(duel.gm, duel.wire.url, token)
    until(lambda: "is not this world's bridge" in advice(duel.gm))

    press(duel.gm.page.locator(".sa-status"), "status")
    settings = window(duel.gm, "settings")
    press(settings, "choose-bridge")
    settings.locator("[name=code]").fill(own_bridge.new_code())
    press(settings, "pair")
    expect(settings).to_contain_text("already has a different bridge")
    assert duel.world.setting("sidearm.world")["bridge"] == recorded
    press(settings, "pair")
    duel.wait_for(duel.player, "ready")
    assert duel.world.setting("sidearm.world")["bridge"] != recorded
    own_bridge.dice({"d12": 3, "d6": 4})
    duel.shoot()
    assert duel.tally == (16, 1)


def test_a_revoked_browser_is_told_to_pair_again(duel):
    with database.visit(duel.bridge.data_dir) as journal:
        access.revoke(journal, duel.wire.seen("hello reply")[0]["table"])
    duel.wait_for(duel.gm, "unpaired")
    assert "revoked" in advice(duel.gm)
    pair(duel.gm, duel.bridge, duel.wire.url)
    duel.shoot()
    assert duel.tally == (16, 1)


def test_a_module_from_the_future_says_to_update_the_bridge_in_the_gms_language(duel):
    def from_the_future(step, message, tab):
        if step == "hello":
            message["version"] = "99.0.0"
        return True

    duel.wire.gate = from_the_future
    duel.wire.cut()
    polish = duel.foundry.join(duel.world.gm, beside=duel.gm, language="pl")
    until(lambda: advice(duel.gm).endswith("Update the bridge."))
    until(lambda: "99.0.0" in advice(polish) and "Zaktualizuj mostek" in advice(polish))


def test_walls_cross_the_wire_once_and_again_when_the_bridge_has_forgotten_them(duel):
    def forgetful(step, message, tab):
        if step == "act":
            duel.wire.gate = lambda step, message, tab: True
            message["snapshot"]["walls"]["digest"] = "forgotten"
        return True

    duel.shoot()
    duel.wire.gate = forgetful
    duel.shoot()
    with_walls = [m["snapshot"]["walls"] for _, m in duel.wire.log if "snapshot" in m]
    sent = [bool(walls.get("segments")) for walls in with_walls]
    assert sent[0] and sent.count(True) == 2
    assert [reply["type"] for reply in duel.wire.seen("act reply")] == [
        "outcome",
        "error",
        "outcome",
    ]
    assert duel.tally == (12, 2)
