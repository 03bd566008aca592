"""V2: getting in and out of vehicles, and being carried, in every ruleset."""

import pytest

from bridge.scenarios import build_scenario, to_toml
from bridge.scenarios.reading import parse
from bridge.scenarios.recording import record_scene
from rules import Action, Outcome, Rulings, SeededDice, apply, resolve
from rules.engine.looking import look_at
from rules.engine.open_action import resolve_open
from rules.engine.rehearsal import Rehearsal, Setup
from tests.rules.playing import games, step, turn

CAST = {
    "a": {"at": [0, 0], "side": "crew", "hp": 20, "weapons": ["pistol"]},
    "b": {"at": [5, 1], "hp": 20, "weapons": ["pistol"], "inside": "van"},
    "van": {"at": [4, 0], "span": 2, "hp": 30, "shelter": "cover"},
}
SKILLED = {"cyberdark": {"firearms": 10}, "faralchar": {"bab": 10}}
BESIDE = {"at": [3, 0]}
ENTER, LEAVE = step("enter", vehicle="van"), step("leave", "b")
DRIVE = step("move", "van", to=[9, 3])
SHOOT = step("shoot", weapon="pistol", target="b", dice=None)


@pytest.fixture(params=["cyberdark", "faralchar"])
def game(request):
    return games(request.param, CAST, {"hp": 20})


def rides(played, snapshot=None):
    fight = look_at(snapshot or played.snapshot, played.settings)
    return {who.id: who.vehicle.id for who in fight.fighters.values() if who.vehicle}


def dragged(snapshot, **places):
    moved = (
        t.but(x=places[t.id][0], y=places[t.id][1]) if t.id in places else t
        for t in snapshot.tokens
    )
    return snapshot.but(tokens=tuple(moved))


def reported(played, snapshot, by, *path, **options):
    action = Action(id=f"{by}-{path}", do="move", by=by, options={"path": path, **options})
    return resolve(snapshot, action, played.settings, SeededDice(b""))


def test_a_token_takes_the_nearest_free_seat(game):
    played = game(ENTER, a=BESIDE, b={"at": [4, 0]})
    assert (played["a.at"], rides(played)) == ([4, 1], {"a": "van", "b": "van"})
    assert played.said()[-1] == "a is now inside van."


@pytest.mark.parametrize(
    ("action", "tokens"),
    [
        (ENTER, {}),
        (step("enter", vehicle="b"), {"a": {"at": [6, 1]}}),
        (step("enter", "van", vehicle="van"), {}),
        (step("enter", "b", vehicle="van"), {}),
        (step("enter", "van", vehicle="b"), {"b": {"shelter": "none"}}),
        (step("leave"), {}),
        (ENTER | {"from_player": True}, {"a": BESIDE, "van": {"shelter": "sealed"}}),
        (ENTER | {"from_player": True}, {"a": BESIDE | {"statuses": ["unconscious"]}}),
    ],
    ids=["far", "no vehicle", "itself", "twice", "its load", "not in", "foes' tank", "unconscious"],
)
def test_what_makes_no_sense_is_refused(game, action, tokens):
    assert game(action, **tokens).refusals == ["V2"]


def test_only_the_gm_puts_a_token_in_out_of_its_turn(game):
    steps = [turn("van"), ENTER | {"from_player": True}, ENTER]
    played = game(*steps, a=BESIDE)
    assert (played.refusals, rides(played)["a"]) == (["T1"], "van")


def test_getting_in_is_a_move_action_in_faralchar():
    twice = step("shoot", weapon="pistol", target="b", shots=2)
    assert games("faralchar", CAST)(ENTER, twice, a=BESIDE | {"bab": 6}).refusals == ["F11"]


def test_a_rider_gets_out_past_no_wall_and_onto_nobody(game):
    top = {"walls": [[6, -5, 6, 5]], "bounds": [10, 2]}
    played = game(LEAVE, top=top, a={"at": [3, 1]})
    assert (played["b.at"], rides(played)) == ([2, 1], {})


def test_the_offers_are_in_when_beside_it_and_out_when_in_it(game):
    def offered(played, by):
        verbs = (each.offer.do for each in played.preview(by).offers)
        return [verb for verb in verbs if verb in ("enter", "leave")]

    assert (offered(game(), "a"), offered(game(), "b")) == ([], ["leave"])
    assert offered(game(a=BESIDE), "a") == ["enter"]


def test_riders_keep_their_seats_as_it_drives_and_after_a_rest(game):
    played = game(DRIVE, {"do": "rest"}, step("move", "van", to=[10, 3]))
    assert (played["b.at"], rides(played)) == ([11, 4], {"b": "van"})


def test_a_load_carries_its_own_rider(game):
    bike = {"at": [5, 1], "shelter": "none", "inside": "van"}
    played = game(DRIVE, b={"inside": "bike"}, bike=bike)
    assert played["b.at"] == played["bike.at"] == [10, 4]


def test_a_watcher_is_not_asked_about_a_rider_who_is_carried(game):
    played = game(step("overwatch", weapon="pistol", target="b"), turn("van"), DRIVE)
    assert (played.steps[-1].asked, played["b.at"]) == ((), [10, 4])


def test_a_van_that_is_only_put_elsewhere_carries_and_sets_nothing_off(game):
    watch = step("overwatch", weapon="pistol", target="van")
    played = game(watch, DRIVE | {"placed": True})
    assert (played.steps[-1].asked, played["b.at"]) == ((), [10, 4])


def test_a_van_that_is_stopped_on_its_way_keeps_its_riders_aboard(game):
    watch = step("overwatch", weapon="pistol", target="van")
    calls = {"overwatch/a/hit": True, "overwatch/a/damage": 99}
    played = game(
        watch, turn("van"), DRIVE | {"dice": None, "answers": {"overwatch:a": True}, "calls": calls}
    )
    assert (played["van.dead"], played["van.at"], played["b.at"]) == (True, [4, 0], [5, 1])


def test_a_rider_who_is_dragged_along_is_not_carried_again(game):
    played = game()
    scene = dragged(played.snapshot, van=(5, 0), b=(6, 1))
    for by, path in (("van", [(4, 0), (5, 0)]), ("b", [(5, 1), (6, 1)])):
        outcome = reported(played, scene, by, *path)
        assert [effect for effect in outcome.effects if effect.kind == "move"] == []
        scene = apply(scene, outcome.effects)
    assert rides(played, scene) == {"b": "van"}


def test_a_rider_who_walks_off_is_out_and_stays_behind(game):
    played = game(step("move", "b", to=[5, 4]), DRIVE)
    assert (played["b.at"], rides(played)) == ([5, 4], {})


def test_a_rider_who_is_dragged_off_unreported_is_out_too(game):
    played = game()
    scene = dragged(played.snapshot, b=(5, 6))
    assert rides(played, scene) == {}
    outcome = reported(played, dragged(scene, van=(9, 3)), "van", (4, 0), (9, 3))
    assert [(effect.kind, effect.value) for effect in outcome.effects] == [("fact", None)]


def test_a_move_that_waited_does_not_pull_riders_back_from_a_later_one(game):
    played = game()
    fired = dragged(played.snapshot, van=(9, 3))
    now = dragged(fired, van=(14, 3))
    now = apply(now, reported(played, now, "van", (9, 3), (14, 3)).effects)
    first = Action(id="first", do="move", by="van", options={"path": [(4, 0), (9, 3)]})
    assert (
        resolve_open(now, fired, first, played.settings, SeededDice(b""), Rulings()).effects == ()
    )


def test_a_shot_that_waited_is_judged_with_the_cover_that_it_had(game):
    fired, now = game(), game(LEAVE)
    shot = Action(id="shot", do="shoot", by="a", options={"weapon": "pistol", "target": "b"})
    scene = now.snapshot.but(clock=fired.snapshot.clock)
    outcome = resolve_open(scene, fired.snapshot, shot, now.settings, SeededDice(b""), Rulings())
    assert "core.vehicle.cover" in [line.text.key for line in outcome.trace]


def test_those_left_behind_during_a_pause_are_out(game):
    played = game({"do": "resume", "scene": {"tokens": {"van": CAST["van"] | {"at": [9, 9]}}}})
    assert (played["b.at"], rides(played)) == ([5, 1], {})


def test_undoing_the_way_in_takes_the_ride_back_too(game):
    played = game(ENTER, DRIVE, {"do": "undo", "step": 1}, a=BESIDE)
    assert (played["a.at"], played["b.at"], rides(played)) == ([3, 0], [10, 4], {"b": "van"})


def test_another_modules_rider_is_sheltered_but_not_moved(game):
    rider = {"inside": None, "riding": "van"}
    played = game(DRIVE, LEAVE, b=rider)
    assert (played["b.at"], rides(played), played.refusals) == ([5, 1], {"b": "van"}, ["V2"])


@pytest.mark.parametrize(
    ("tokens", "told"),
    [
        ({"b": {"inside": "bus"}}, "b was riding in a vehicle that is not on the scene"),
        ({"van": {"inside": "van"}}, "van cannot ride inside itself"),
        ({"van": {"inside": "b"}}, "van cannot ride inside itself"),
    ],
)
def test_a_ride_that_makes_no_sense_is_told_once_and_stops_no_shot(game, tokens, told):
    played = game(SHOOT, **tokens)
    assert isinstance(played.last, Outcome) and played.last.attacks
    assert played.said()[0].startswith(told) and played.lines()[0].gm_only
    assert game(SHOOT, {"do": "turn"}, **tokens).said() == []


def test_a_rider_with_no_place_takes_a_seat_and_is_saved_by_its_key(game):
    played = game(c={"inside": "van", "hidden": True})
    file = record_scene(played.snapshot, played.settings)
    assert (file["tokens"]["c"]["inside"], file["tokens"]["c"]["at"]) == ("van", [4, 0])
    assert "facts" not in file and played.snapshot.facts["inside:c:"] == "1:{}"
    assert build_scenario(parse(to_toml(file).encode())).snapshot.facts == played.snapshot.facts


@pytest.mark.parametrize("rider", [{}, {"inside": None, "riding": "van"}])
def test_in_a_rehearsal_a_parked_van_shelters_its_rider_but_holds_no_ground(game, rider):
    played = game(
        a={"hp": 900} | SKILLED[game().settings.ruleset],
        b=rider | {"hp": 1},
        van={"side": "neutral"},
    )
    rehearsal = Rehearsal(Setup(snapshot=played.snapshot, settings=played.settings, rounds=100))
    assert rides(played, rehearsal.snapshot) == {"b": "van"}
    tally = rehearsal.tally(range(2))
    assert (tally.wins, tally.down) == ({"crew": 2}, {"b": 2})


def test_in_a_rehearsal_the_tank_is_shot_at_until_its_crew_has_to_get_out():
    tank = {"shelter": "sealed", "hp": 10, "weapons": ["pistol"]}
    played = games("faralchar", CAST)(a={"hp": 900, "bab": 10}, van=tank)
    fought = Rehearsal(Setup(snapshot=played.snapshot, settings=played.settings)).fight(0)
    targets = [
        s.action.options["target"]
        for s in fought.steps
        if s.action.do == "shoot" and s.action.by == "a"
    ]
    assert (targets[0], targets[-1], fought.sides_standing) == ("van", "b", {"crew"})
