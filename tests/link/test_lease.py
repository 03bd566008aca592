"""One GM's tab executes, another takes over, and orders from several tabs wait in one queue."""

from tests.link.duel import APPLIED
from tests.link.world import BEN, GM, GUS


def test_two_gms_in_three_tabs_apply_a_shot_once_and_take_over_in_turn(duel):
    beside, other = duel.join(GM, beside=duel.gm), duel.join(GUS)
    assert len(duel.network.seen("hello reply")) == 3
    assert duel.shoot() == APPLIED
    assert duel.tally == (16, 1)

    for closing, successor, tally in ((duel.gm, beside, (12, 2)), (beside, other, (8, 3))):
        closing.close()
        successor.await_lease()
        assert duel.shoot() == APPLIED
        assert duel.tally == tally
    assert duel.writes[-1][2] == GUS


def test_a_shot_fired_as_the_executing_tab_closes_goes_to_its_successor(duel):
    beside = duel.join(GM, beside=duel.gm)
    # The player is not told: the GM is still online, and the other tab does not hear at once.
    beside.listen = lambda: None
    duel.gm.close()
    shot = duel.start_shot()
    del beside.listen
    beside.await_lease()
    assert duel.player.finish(shot) == APPLIED
    assert duel.tally == (16, 1)


def test_a_successor_finishes_an_outcome_that_the_closed_tab_began(duel):
    other = duel.join(GUS)
    duel.hang("effects")
    shot = duel.start_shot()
    assert (len(duel.hanging), shot) == (1, {})
    duel.gm.close()
    other.await_lease()
    assert duel.player.finish(shot) == APPLIED
    assert duel.tally == (16, 1)


def test_a_successor_that_has_reloaded_resolves_a_move_that_the_closed_tab_did_not(duel):
    other = duel.join(GUS)
    duel.network.lose("act")
    lost = duel.walk("vera", (2, 2))
    other = other.reloaded()
    duel.gm.close()
    other.await_lease()
    assert [act["action"]["id"] for act in duel.network.seen("act")] == [lost, lost]


def test_two_players_shoot_one_target_at_once_and_it_drops_on_the_total(duel):
    duel.set_hp("bandit", 7)
    ben = duel.join(BEN)
    duel.hang("card")
    shots = {duel.player: duel.start_shot(), ben: duel.start_shot(ben, "rook")}
    assert (len(duel.hanging), len(duel.gm.told("call"))) == (1, 2)
    duel.release()
    assert [tab.finish(shot) for tab, shot in shots.items()] == [APPLIED] * 2
    assert (duel.tally, set(duel.token("bandit").statuses)) == ((0, 2), {"unconscious"})
