"""The link to the bridge is down or silent, or a write hangs."""

import pytest

from tests.link.duel import APPLIED
from tests.link.world import GM


@pytest.mark.parametrize("step", ["act reply", "acknowledge", "acknowledge reply"])
def test_a_socket_that_drops_before_the_outcome_or_its_receipt_applies_the_same_dice(duel, step):
    duel.shoot_until(step)
    duel.dice(d12=11)
    duel.reconnect()
    assert duel.tally == (16, 1)


def test_an_outcome_not_yet_written_is_worked_out_again_if_the_target_was_healed(duel):
    duel.set_hp("bandit", 3)
    duel.shoot_until("act reply")
    duel.dice(d12=11)
    duel.set_hp("bandit", 13)
    duel.reconnect()
    assert (duel.tally, set(duel.token("bandit").statuses)) == ((9, 1), set())


def test_with_no_gm_a_player_is_told_and_nothing_fires_later(duel):
    duel.gm.close()
    assert duel.player.state == "down"
    assert duel.shoot() == "sidearm.link.no_gm"
    duel.join(GM).await_lease()
    assert duel.tally == (20, 0)


def test_an_order_that_reaches_the_gms_tab_late_is_void(duel):
    """As when the GM's laptop sleeps, or Foundry's socket keeps it while reconnecting."""
    held = []

    def hold_orders(message, to=None):
        if message["kind"] == "call":
            held.append(message)
        else:
            duel.relay(duel.player, message, to)

    duel.player.on_send = hold_orders
    assert duel.shoot() == "sidearm.link.no_bridge"
    assert duel.player.state == "ready"
    beacons = len(duel.player.told("beacon"))
    duel.relay(duel.player, held[0])
    assert duel.tally == (20, 0)
    assert duel.player.told("beacon")[beacons:]


@pytest.mark.parametrize("step", ["act", "act reply"])
def test_a_shot_whose_fate_is_unknown_lands_once_if_it_is_fired_again(duel, step):
    assert duel.player.finish(duel.shoot_until(step)) == "sidearm.link.unsure"
    duel.hang("card")
    duel.reconnect()
    again = duel.start_shot()
    assert (len(duel.hanging), len(duel.gm.told("call")), again) == (1, 2, {})
    duel.release()
    assert duel.player.finish(again) == APPLIED
    assert duel.tally == (16, 1)
    assert duel.shoot() == APPLIED
    assert duel.tally == (12, 2)


def test_a_move_from_long_before_the_link_came_back_is_dropped_and_the_gm_is_told(duel):
    duel.network.unplug()
    duel.walk("vera", (2, 2))
    duel.node.wait(31)
    duel.reconnect()
    assert duel.gm.notices == [{"key": "sidearm.link.missed", "values": {"count": 1}}]
    assert (duel.tally, duel.network.seen("act")) == ((20, 0), [])


def test_an_order_that_waits_too_long_behind_a_write_is_refused_and_never_fires(duel):
    duel.hang("card")
    first = duel.start_shot(duel.gm)
    assert duel.shoot() == "sidearm.link.held_up"
    duel.release()
    assert duel.gm.finish(first) == APPLIED
    assert duel.tally == (16, 1)


def test_a_bridge_that_goes_silent_is_left_and_the_shot_lands_once(duel):
    duel.network.lose("act reply")
    duel.start_shot()
    duel.dice(d12=11)
    duel.until(lambda: duel.network.seen("hello")[1:])
    duel.gm.await_lease()
    assert duel.tally == (16, 1)
