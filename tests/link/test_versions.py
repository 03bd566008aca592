"""A module that is older than its bridge applies an outcome whole, or not at all."""

from tests.link.duel import APPLIED, WAITING


def test_an_outcome_with_an_unknown_effect_is_not_begun_and_the_gm_is_told_to_update(duel):
    def newer_bridge(step, message, tab):
        if step == "act reply":
            message["effects"].append({"kind": "weather"})
        return True

    usual, duel.network.gate = duel.network.gate, newer_bridge
    assert duel.shoot() == WAITING
    assert duel.tally == (20, 0)
    (held,) = duel.gm.changes("stale")
    assert held["why"]["values"]["cause"]["key"] == "sidearm.link.unknown_effect"

    duel.network.gate = usual
    duel.gm.call("decideStale", held["outcome"], False)
    assert duel.shoot() == APPLIED
    assert duel.tally == (16, 1)
