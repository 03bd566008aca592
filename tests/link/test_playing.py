"""Play the foes: the loop of the GM's plan bar, over the link."""

import pytest

from bridge.scenarios import build_scenario
from tests.link.duel import APPLIED
from tests.link.world import CAST, GUS, KIT, LONGEST_WAIT

WHY = "sidearm.ui.plans.why."
#: Rook is nearer to both foes than Vera, who would drop and be asked about a Chance.
FOES = {
    "bandit": KIT | {"at": [5, 5], "tactics": "stand"},
    "thug": KIT | {"at": [5, 6], "tactics": "stand"},
}


@pytest.fixture
def fight(duel):
    """The order is the bandit, the thug, Vera and Rook. A foe hits twice in its turn."""
    tokens = FOES | {name: CAST[name] for name in ("vera", "rook")}
    duel.change(build_scenario({"ruleset": "cyberdark", "tokens": tokens}).snapshot)
    return duel


def start(fight, tab=None, **order):
    """Starts the loop. It waits a second before each action."""
    return (tab or fight.gm).start("playTurns", fight.scene, {"foes": True, "pause": 1000} | order)


def stands(fight):
    """Gives whose turn it is and how often Rook has been hit, once every timer has had its turn."""
    fight.node.wait(LONGEST_WAIT)
    return fight.snapshot.clock.active, (20 - fight.token("rook").sheet["hp"]) / 4


def after_the_first_turn(fight):
    playing = start(fight)
    fight.until(lambda: fight.snapshot.clock.active == "thug")
    return playing


def test_the_foes_are_played_until_a_player_is_up_and_players_are_sent_no_plan(fight):
    assert fight.gm.finish(start(fight)) is None
    assert stands(fight) == ("vera", 4)
    assert {message["kind"] for message in fight.player.inbox} <= {"beacon", "waiting", "applied"}
    asked = {"type": "get_plans", "onScene": fight.scene}
    assert fight.player.call("ask", asked) == "sidearm.link.gm_only"


def test_one_turn_is_played_without_passing_it_on(fight):
    assert fight.gm.finish(start(fight, foes=False)) is None
    assert stands(fight) == ("bandit", 2)


def test_stop_comes_before_the_next_action(fight):
    playing = start(fight)
    fight.until(lambda: fight.writes)
    fight.gm.call("stopPlaying")
    assert fight.gm.finish(playing) is None
    assert stands(fight) == ("bandit", 1)


def test_after_a_reload_nothing_goes_on_until_the_gm_says_so_and_nothing_is_repeated(fight):
    fight.hang("effects")
    start(fight)
    fight.until(lambda: fight.hanging)
    gm = fight.gm.reloaded()
    fight.release()
    gm.await_lease()
    assert stands(fight) == ("bandit", 1)
    assert gm.finish(start(fight, gm)) is None
    assert stands(fight) == ("vera", 4)


def test_it_waits_for_a_players_answer(fight):
    fight.edit("bandit", y=1)
    playing = start(fight)
    assert (stands(fight), playing) == (("bandit", 0), {})
    (prompt,) = fight.player.call("prompts")
    fight.player.call("answer", prompt["action"], {prompt["questions"][0]["key"]: False})
    assert fight.gm.finish(playing) is None
    assert stands(fight) == ("vera", 3)


def test_it_waits_for_each_review_and_stops_at_one_that_is_cancelled(fight):
    fight.review("always")
    playing = start(fight)
    assert stands(fight) == ("bandit", 0)
    fight.gm.call("rule", fight.gm.call("prompts")[0]["action"], {}, True)
    assert stands(fight) == ("bandit", 1)
    fight.gm.call("cancel", fight.gm.call("prompts")[0]["action"])
    fight.gm.finish(playing)
    assert (stands(fight), fight.gm.call("prompts")) == (("bandit", 1), [])


def test_an_undo_stops_it(fight):
    playing = start(fight)
    fight.until(lambda: fight.writes)
    assert fight.gm.call("undo", fight.scene, fight.writes[0][1]) == APPLIED
    assert fight.gm.finish(playing) == WHY + "revised"
    assert stands(fight) == ("bandit", 0)


@pytest.mark.parametrize(
    ("upset", "why", "left"),
    [
        (lambda fight: fight.next_turn(), "turn", ("vera", 2)),
        (lambda fight: fight.network.unplug(), "link", ("thug", 2)),
        (lambda fight: fight.save(paused=True), "link", ("thug", 2)),
    ],
    ids=["next turn", "outage", "pause"],
)
def test_it_stops_and_says_why(fight, upset, why, left):
    playing = after_the_first_turn(fight)
    upset(fight)
    assert fight.gm.finish(playing) == WHY + why
    assert stands(fight) == left


def test_the_fallen_are_passed_over_and_a_round_with_no_player_in_it_is_the_last(fight):
    fight.edit("bandit", statuses=("dead",))
    fight.edit("vera", player=False, statuses=("dead",))
    fight.edit("rook", player=False, weapons=(), tactics="stand")
    assert fight.gm.finish(start(fight)) == WHY + "round"
    assert stands(fight) == ("bandit", 2)


def test_it_ends_with_the_fight(fight):
    fight.edit("vera", statuses=("dead",))
    fight.edit("rook", sheet=fight.token("rook").sheet | {"hp": 4, "chances": 0})
    assert fight.gm.finish(start(fight)) is None
    assert (fight.snapshot.clock.active, fight.token("rook").sheet["hp"]) == ("bandit", 0)


def test_two_gms_play_each_turn_once(fight):
    gus = fight.join(GUS)
    both = [start(fight), start(fight, gus)]
    fight.until(lambda: all(both))
    assert stands(fight) == ("vera", 4)


def test_a_plan_is_not_played_once_the_scene_has_changed(fight):
    plan = fight.gm.call("ask", {"type": "get_plans", "onScene": fight.scene})["plans"][0]
    fight.edit("rook", hidden=True)
    assert fight.gm.call("play", fight.scene, plan) == {"state": "outdated"}
    assert fight.writes == []
