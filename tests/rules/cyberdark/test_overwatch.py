"""X5: a readied shot."""

from tests.rules.cyberdark.cast import game, shoot, wounds
from tests.rules.playing import step, turn

YES = {"overwatch:a": True}
AT_B = step("overwatch", weapon="pistol", target="b")
DOORWAY = step("overwatch", weapon="pistol", at=[8, 4], radius=1)


def walk(to, by="b", **keys):
    return step("move", by, to=to, **keys)


def test_it_fires_once_as_its_target_moves():
    played = game(AT_B, turn("b"), walk([8, 2], answers=YES, d12=[3], d6=wounds(4)), walk([8, 4]))
    assert (played["b.hp"], played["a.overwatch"], played.steps[-1].asked) == (11, False, ())


def test_an_area_has_a_marker_and_waits_for_a_foe_to_enter():
    assert game(DOORWAY).areas == [{"shape": "circle", "at": [8, 4], "size": 1, "live": True}]
    played = game(
        DOORWAY, turn("b"), walk([8, 2]), turn("c"), walk([8, 4], "c"), c={"side": "crew"}
    )
    assert [step.asked for step in played.steps] == [()] * 5


def test_a_mover_who_drops_lies_where_it_was_shot():
    through = walk([8, 8], answers=YES, d12=[3], d6=wounds(4))
    played = game(DOORWAY, turn("b"), through, b={"hp": 2})
    assert (played["b.at"], played["b.unconscious"], played.areas[0]["live"]) == (
        [8, 4],
        True,
        False,
    )


def test_it_comes_before_the_foes_shot_and_may_stop_it():
    reply = step("shoot", "b", weapon="pistol", target="a", answers=YES, d12=[3], d6=wounds(4))
    played = game(AT_B, turn("b"), reply, b={"hp": 4})
    assert ([attack.shooter for attack in played.last.attacks], played["a.hp"]) == (["a"], 9)


def test_one_who_declines_is_asked_once_and_keeps_watching():
    played = game(AT_B, turn("b"), walk([8, 6]))
    assert (len(played.steps[-1].asked), played["a.overwatch"]) == (1, True)


def test_it_counts_as_an_attack_and_keeps_the_second_attacks_penalty():
    assert game(AT_B, shoot(dice=None), shoot()).refusals == ["C5"]
    late = game(shoot(d12=[11]), AT_B, turn("b"), walk([8, 1], answers=YES, d12=[3, 11]))
    assert late.modifiers() == [("C5", -1)]


def test_it_ends_as_the_watchers_next_turn_starts():
    assert not game(AT_B, turn("b"), turn("a"))["a.overwatch"]


def test_nobody_is_asked_who_has_no_shot():
    for keys in (
        {"top": {"walls": [[4, -20, 4, 20]]}},
        {"b": {"statuses": ["invisible"]}},
        {"b": {"at": [40, 0]}},
    ):
        x = keys.get("b", {}).get("at", [8])[0]
        assert game(AT_B, turn("b"), walk([x, 2]), **keys).steps[-1].asked == ()
    hidden = game(step("overwatch", weapon="pistol", at=[8, 0]), walk([8, 1]), b={"hidden": True})
    assert hidden.steps[-1].asked == ()


def test_a_watcher_who_drops_stops_watching():
    assert not game(AT_B, step("harm", pool=9, d6=wounds(9)))["a.overwatch"]


def test_an_explosive_cannot_be_readied():
    assert game(step("overwatch", weapon="grenade", target="b")).refusals == ["X5"]


def tasered(action):
    taser = {"weapons": {"taser": {"damage": "1d6", "status": "stunned", "status_rounds": 2}}}
    watch = step("overwatch", weapon="taser", target="b")
    stunned = action | {"answers": YES, "dice": {"d12": [3, 9], "d6": [4]}}
    return game(watch, turn("b"), stunned, top=taser, a={"weapons": ["taser"]})


def test_a_readied_shot_that_stuns_stops_an_attack():
    played = tasered(shoot(by="b", target="a"))
    assert (played["b.stunned"], played["a.hp"]) == (True, 9)
    assert played.said()[-1] == "b is stopped before attacking"


def test_a_readied_shot_that_stuns_stops_a_move():
    assert tasered(step("move", "b", to=[8, 5]))["b.at"] == [8, 0]
