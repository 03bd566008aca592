"""The plans that a token is given."""

import math

import pytest

from bridge.scenarios import build_scenario
from rules import Action
from rules.engine.looking import look_at
from rules.engine.next_turn import next_turn
from rules.engine.registry import find_ruleset, rulesets
from rules.engine.render import render
from rules.engine.tactics import SoFar, plans_for
from tests.rules.engine.tactics.test_legality import played
from tests.rules.third.slingshots import RULESET as SLINGSHOTS

SHEETS = {
    "cyberdark": {"hp": 6, "firearms": 7, "concentration": 4, "melee": 7, "weapons": ["pistol"]},
    "faralchar": {"hp": 15, "ac": 13, "bab": 3, "weapons": ["pistol"]},
    "slingshots": {"hp": 3, "knack": 1, "weapons": ["slingshot"]},
}
ROOM = [[2, -9, 2, 0], [2, 1, 2, 9]]


def scene(ruleset="cyberdark", top=None, a=None, b=None, **others):
    tokens = {"a": {"side": "crew"} | (a or {}), "b": {"at": [8, 0]} | (b or {})} | others
    armed = {name: SHEETS[ruleset] | token for name, token in tokens.items()}
    return build_scenario({"ruleset": ruleset, "tokens": armed} | (top or {}))


def plans(*given, so_far=None, most=5, **tokens):
    made = scene(*given, **tokens)
    return plans_for(made.snapshot, made.settings, "a", so_far or SoFar(), most=most)


def best(*given, **tokens):
    return plans(*given, most=1, **tokens)[0]


def verbs(plan):
    return [action.do for action in plan.actions]


def test_it_moves_behind_a_barrier_and_fires_and_says_so():
    behind = best("faralchar", {"walls": [[1, 2, 1, 6, "window"]]}, b={"at": [12, 2]})
    assert sorted(verbs(behind)) == ["shoot", "walk"] and "cover" in render(behind.reason)
    assert "% to hit" in render(behind.reason)


def test_no_two_plans_read_alike_and_an_unusual_mode_is_named():
    rifleman = {"weapons": ["service_rifle"], "bab": 6, "tactics": "odds"}
    found = plans("faralchar", a=rifleman, b={"at": [3, 0]}, most=9)
    words = [render(plan.reason) for plan in found]
    assert len(set(words)) == len(words)
    bursts = [any(a.options.get("mode") == "burst" for a in plan.actions) for plan in found]
    assert ["Short burst" in reason for reason in words] == bursts
    assert set(bursts) == {True, False}


@pytest.mark.parametrize(("tactics", "done"), [("careful", ["shoot", "walk"]), ("odds", ["shoot"])])
def test_only_the_careful_fire_and_duck_away(tactics, done):
    plan = best("cyberdark", {"walls": [[1, 1, 1, 9]]}, {"tactics": tactics}, {"at": [4, -2]})
    assert verbs(plan) == done


def test_it_sets_out_for_cover_that_is_two_walks_away():
    plan = best(top={"walls": [[7, 1, 12, 1, "window"]]}, b={"at": [6, 10]})
    assert plan.path[-1][0] >= 4


def test_a_hidden_sniper_keeps_its_perch():
    plan = best("cyberdark", {"walls": [[1, 1, 1, 9]]}, {"hidden": True}, {"at": [4, -2]})
    assert verbs(plan) == ["shoot"]


def test_it_runs_over_open_ground_from_a_blade_but_not_from_a_gun():
    assert verbs(best("faralchar", b={"at": [12, 0]}))[-1] == "shoot"
    assert verbs(best(b={"at": [4, 0], "weapons": ["katana"]})) == ["shoot", "walk"]


def test_the_outnumbered_suppress_if_they_are_careful():
    mob = {f"m{n}": {"at": [8, 2 * n - 5]} for n in range(6)}
    plan = best(a={"weapons": ["smg"]}, **mob)
    assert plan.purpose == "suppress"
    assert best(a={"weapons": ["smg"], "tactics": "odds"}, **mob).purpose == "attack"


def test_a_blade_closes_in_and_a_launcher_steps_back():
    blade = best(a={"weapons": ["katana"]}, b={"at": [5, 0]})
    assert (verbs(blade), blade.path[-1]) == (["walk", "shoot"], (4, 0))
    launcher = best(a={"weapons": ["rocket_launcher"]}, b={"at": [3, 0]})
    assert verbs(launcher) == ["walk", "shoot"] and launcher.path[-1][0] < 0


@pytest.mark.parametrize(
    ("door", "opens"),
    [({"door": "closed"}, True), ({"door": "locked"}, False), ({"secret": True}, False)],
)
def test_it_opens_a_door_that_is_neither_locked_nor_secret(door, opens):
    walls = [*ROOM, {"id": "d", "line": [2, 0, 2, 1], "door": "closed"} | door]
    found = plans(top={"walls": walls}, so_far=SoFar(quiet_rounds=2))
    assert any("door" in verbs(plan) for plan in found) == opens


def test_it_watches_for_a_foe_round_the_corner_until_it_loses_patience():
    given = {"top": {"walls": [[1, -4, 1, 5]]}, "b": {"at": [1, 0]}, "a": {"speed": 3}}
    assert best("faralchar", **given).purpose == "watch"
    assert best("faralchar", **given, so_far=SoFar(quiet_rounds=2)).purpose == "advance"


def test_it_does_not_sit_and_watch_while_a_friend_fights():
    given = {"top": {"walls": [[1, -4, 1, 5]]}, "b": {"at": [1, 0]}, "a": {"speed": 3}}
    assert best("faralchar", **given, c={"at": [9, 0], "side": "crew"}).purpose == "advance"


def test_nobody_suppresses_in_a_duel():
    assert "suppress" not in [plan.purpose for plan in plans(a={"weapons": ["smg"]})]


def test_it_reloads_under_a_foes_nose_only_if_it_has_no_other_weapon():
    empty, cornered = {"type": "sniper_rifle", "rounds": 0}, {"bounds": [2, 1]}
    foe = {"at": [1, 0], "weapons": ["greatsword"], "flat_footed": False}
    assert best("faralchar", cornered, {"weapons": [empty]}, foe).purpose == "mend"
    assert best("faralchar", cornered, {"weapons": [empty, "dagger"]}, foe).purpose == "attack"


def test_a_token_too_big_for_a_door_opens_it_to_fire_through():
    walls = [[2, 0, 2, 2], {"id": "d", "line": [2, 2, 2, 3], "door": "closed"}, [2, 3, 2, 6]]
    big = {"at": [0, 2], "span": 2, "tactics": "odds"}
    assert "door" in verbs(
        best("faralchar", {"walls": walls, "bounds": [9, 6]}, big, {"at": [6, 2]})
    )


def test_a_sniper_with_long_odds_aims():
    sniper = {"weapons": ["sniper_rifle"], "concentration": 12, "bab": 0, "speed": 0}
    assert best("faralchar", a=sniper, b={"ac": 20}).purpose == "aim"


def test_it_lays_smoke_when_it_is_outgunned():
    top = {"weapons": {"can": {"kind": "grenade", "smoke": 3, "to_10m": 0}}}
    assert best(top=top, a={"weapons": ["can", "pistol"]}, b={"armor": 9}).purpose == "smoke"


def test_it_walks_to_a_dying_friend_and_heals_it():
    cure = {"kind": "power", "heals": True, "damage": "2d8+5", "range": 1.5}
    dying = {"at": [0, 3], "side": "crew", "hp": -2}
    plan = best("faralchar", {"weapons": {"cure": cure}}, {"weapons": ["pistol", "cure"]}, c=dying)
    assert (plan.purpose, verbs(plan)) == ("heal", ["walk", "shoot"])


def test_it_leaves_a_grenade_that_has_yet_to_go_off_even_when_it_presses_the_attack():
    top = {"settings": {"fuse": "next_turn"}, "clock": {"order": ["b", "a"]}}
    made = scene("faralchar", top, b={"weapons": ["grenade"], "bab": 40})
    throw = Action(id="throw", do="shoot", by="b", options={"weapon": "grenade", "target": "a"})
    now = next_turn(played(made.snapshot, made.settings, throw))
    (blast,) = (area.shape for area in look_at(now, made.settings).memory.areas().values())
    assert blast.contains((0.5, 0.5))
    for so_far in (SoFar(), SoFar(quiet_rounds=2)):
        x, y = plans_for(now, made.settings, "a", so_far, most=1)[0].path[-1]
        assert not blast.contains((x + 0.5, y + 0.5))


@pytest.mark.parametrize(
    ("ruleset", "stunner"),
    [
        ("faralchar", {"kind": "power", "range": 30, "save_dc": 18}),
        ("cyberdark", {"kind": "gun", "to_10m": 1, "to_25m": 0}),
    ],
)
def test_it_stuns_a_tough_foe_unless_that_is_stunned_already(ruleset, stunner):
    top = {"weapons": {"stunner": stunner | {"status": "stunned", "status_rounds": 3}}}

    def weapon(**foe):
        plan = best(ruleset, top, {"weapons": ["pistol", "stunner"]}, {"hp": 90} | foe)
        return next(action.options["weapon"] for action in plan.actions if action.do == "shoot")

    assert (weapon(), weapon(statuses=["stunned"])) == ("stunner", "pistol")


def test_a_fireball_goes_where_it_catches_the_most_and_no_friend():
    pair = {"c": {"at": [8, 12]}, "d": {"at": [9, 12]}}
    mage = {"weapons": ["fireball"], "tactics": "odds", "speed": 0}
    assert best("faralchar", a=mage, **pair).actions[0].options["target"] in pair
    friend = {"at": [8, 10], "side": "crew"}
    assert best("faralchar", a=mage, e=friend, **pair).actions[0].options["target"] == "b"


def test_a_breath_is_kept_until_it_reaches():
    dragon = {"weapons": ["fire_breath"], "tactics": "odds"}
    assert verbs(best("faralchar", a=dragon, b={"at": [30, 0]})) == ["walk"]
    assert verbs(best("faralchar", a=dragon, b={"at": [14, 0]})) == ["walk", "shoot"]


def test_a_blade_goes_round_a_foe_whose_near_side_is_taken():
    friends = {f"f{y}": {"at": [2, y], "side": "crew"} for y in (-1, 0, 1)}
    friends |= {f"g{y}": {"at": [3, y], "side": "crew"} for y in (-1, 1)}
    plan = best(a={"weapons": ["katana"]}, b={"at": [3, 0]}, **friends)
    assert (verbs(plan), plan.path[-1][0]) == (["walk", "shoot"], 4)
    assert (3, 0) not in plan.path


def test_a_hopeless_shot_gives_way_to_a_walk():
    plan = best(a={"firearms": 2}, b={"at": [24, 0]}, so_far=SoFar(quiet_rounds=2))
    assert plan.actions[0].do == "walk" and plan.path[-1][0] >= 4


def test_a_big_token_takes_the_gap_that_it_fits_and_stays_on_the_map():
    top = {"walls": [[4, 0, 4, 2], [4, 3, 4, 6]], "bounds": [12, 8]}
    ogre = {"at": [1, 2], "span": 2, "weapons": ["longsword"], "tactics": "odds"}
    path = best("faralchar", top, ogre, {"at": [7, 2]}).path
    assert (3, 6) in path and max(y for _, y in path) == 6


@pytest.mark.parametrize(
    ("kind", "passes"), [("solid", False), ("window", False), ("terrain", False), ("curtain", True)]
)
def test_every_wall_that_stops_movement_stops_a_walker(kind, passes):
    top = {"walls": [[2, 0, 2, 9, kind]], "bounds": [9, 9]}
    found = plans(top=top, a={"weapons": ["katana"], "at": [0, 4]}, b={"at": [4, 4]})
    assert any(x >= 2 for plan in found for x, _ in plan.path) == passes


def test_a_walker_goes_round_a_parked_car():
    car = {"at": [2, -1], "span": [2, 3], "shelter": "cover", "weapons": []}
    path = best(a={"weapons": ["katana"]}, b={"at": [12, 0]}, c=car).path
    assert path[-1][0] >= 3 and not any(2 <= x < 4 and -1 <= y < 2 for x, y in path)


@pytest.mark.parametrize("ruleset", ["cyberdark", "faralchar"])
@pytest.mark.parametrize("handless", [{"shelter": "sealed"}, {"no_doors": True}])
def test_a_vehicle_or_a_beast_opens_no_door(ruleset, handless):
    walls = [*ROOM, {"id": "d", "line": [2, 0, 2, 1], "door": "closed"}]
    found = plans(ruleset, {"walls": walls}, handless | {"tactics": "odds"})
    assert found and not any("door" in verbs(plan) for plan in found)


@pytest.mark.parametrize(
    ("shelter", "guns", "done"),
    [("cover", ["smg"], ["shoot"]), ("sealed", ["smg"], []), ("sealed", [], ["walk"])],
)
def test_a_crew_stays_aboard_and_a_passenger_gets_out_to_fight(shelter, guns, done):
    van = {"at": [0, 0], "span": 2, "side": "crew", "shelter": shelter, "weapons": guns}
    made = scene(van=van)
    aboard = Action(id="in", do="enter", by="a", options={"vehicle": "van"})
    found = plans_for(played(made.snapshot, made.settings, aboard), made.settings, "a")
    assert [do for plan in found[:1] for do in verbs(plan)] == done


def test_stand_fires_at_the_nearest_foe_that_it_can_see():
    plan = best(top={"walls": [[2, -2, 2, 2]]}, a={"tactics": "stand"}, c={"at": [0, 12]})
    assert [action.options["target"] for action in plan.actions] == ["c"]


def test_outside_a_combat_a_turn_has_one_attack():
    found = plans(top={"clock": False}, so_far=SoFar(attacked=True))
    assert found and not any("shoot" in verbs(plan) for plan in found)


def test_it_flees_away_from_its_foe_and_leaves_at_the_edge():
    def plan(at):
        fallen = {"at": [9, 9], "side": "crew", "hp": 0}
        return best(
            top={"bounds": [20, 30]}, a={"flees": True, "at": at}, b={"at": [2, 15]}, c=fallen
        )

    assert math.dist(plan([7, 15]).path[-1], (2, 15)) > 9
    assert (verbs(plan([19, 15])), plan([19, 15]).ends_turn) == (["flee"], True)


@pytest.mark.parametrize("ruleset", ["cyberdark", "faralchar"])
def test_ready_foes_have_a_stated_number_of_grenades(ruleset):
    rules = find_ruleset(ruleset)
    for name, foe in rules.foes.items():
        thrown = {gun for gun in foe.weapons if rules.armory.weapons[gun]["kind"] == "grenade"}
        assert thrown <= foe.spare.keys(), name


def test_one_that_flees_runs_once_half_of_its_side_is_down():
    def purpose(hp):
        friend = {"at": [9, 9], "side": "crew", "hp": hp}
        return best(top={"bounds": [20, 20]}, a={"flees": True, "at": [7, 7]}, c=friend).purpose

    assert (purpose(1), purpose(0)) == ("attack", "flee")


def test_a_third_ruleset_gets_plans_with_no_code_of_its_own(monkeypatch):
    monkeypatch.setitem(rulesets(), "slingshots", SLINGSHOTS)
    assert verbs(best("slingshots", b={"at": [15, 0]})) == ["walk", "shoot"]


DOORWAY = {"walls": [[4, 0, 4, 4], {"id": "d", "line": [4, 4, 4, 5], "door": "open"}, [4, 5, 4, 9]]}
GLASS = {"walls": [[2, 2, 4, 2], {"line": [4, 0, 4, 9], "kind": "window", "material": "glass"}]}


@pytest.mark.parametrize(
    ("top", "span", "foe"), [(DOORWAY, 2, [9, 4]), (GLASS, 1, [4, 7])], ids=["door", "glass"]
)
@pytest.mark.parametrize("tactics", ["careful", "odds"])
def test_one_that_cannot_get_at_a_gun_leaves_its_sight_and_stays_away(top, span, foe, tactics):
    ogre = {"at": [2, 4], "span": span, "weapons": ["longsword"], "tactics": tactics}
    given = {"top": top | {"bounds": [12, 9]}, "b": {"at": foe}, "so_far": SoFar(quiet_rounds=2)}
    ogre["at"] = list(best("faralchar", a=ogre, **given).path[-1])
    made = scene("faralchar", given["top"], ogre, given["b"])
    fight = look_at(made.snapshot, made.settings)
    assert fight.board.sight(fight.fighters["b"], fight.fighters["a"]).blocked == 4
    assert not any(plan.path for plan in plans("faralchar", a=ogre, **given))


@pytest.mark.parametrize("friend", [[3, 0], [7, -1]], ids=["in the way", "in a melee"])
def test_it_takes_the_shot_that_no_friend_spoils(friend):
    still = {"speed": 0}
    others = {"b": {"at": [7, 0]}, "c": {"at": [0, 8]}, "f": {"at": friend, "side": "crew"}}
    assert best("faralchar", a=still, **others).actions[0].options["target"] == "c"


def test_it_does_not_run_past_a_blade_to_finish_off_another_foe():
    blade = {"weapons": ["longsword"], "flat_footed": False}
    others = {"b": blade | {"at": [2, 1], "bab": 9, "hp": 60}, "c": blade | {"at": [6, 0], "hp": 9}}
    plan = best("faralchar", {"bounds": [9, 2]}, blade, **others)
    assert plan.path[-1][0] <= 1


def test_a_step_out_of_hiding_is_not_called_taking_cover():
    plan = best("faralchar", DOORWAY, {"at": [3, 3]}, {"at": [9, 3]})
    assert verbs(plan) == ["walk", "shoot"] and "cover" not in render(plan.reason)


def test_nobody_flees_through_a_wall_along_the_edge():
    top = {"bounds": [20, 9], "walls": [[0, 0, 20, 0]]}
    fallen = {"at": [9, 7], "side": "crew", "hp": 0}
    plan = best(top=top, a={"flees": True, "at": [14, 0]}, c=fallen)
    assert (plan.purpose, verbs(plan)) == ("flee", ["walk"])


def test_it_steps_out_of_a_blades_reach_to_reload():
    blade = {"at": [1, 0], "weapons": ["greatsword"], "flat_footed": False}
    plan = best("faralchar", a={"weapons": [{"type": "sniper_rifle", "rounds": 0}]}, b=blade)
    assert verbs(plan) == ["walk", "reload"] and plan.path[-1][0] == -1


def test_it_backs_out_of_the_reach_of_a_giant_that_cannot_pass_the_door():
    giant = {"at": [4, 4], "span": 2, "size": "large", "weapons": ["giant_greatclub"]}
    plan = best("faralchar", DOORWAY | {"bounds": [9, 9]}, {"at": [2, 4]}, giant)
    assert "shoot" in verbs(plan) and plan.path[1:] == ((1, 4),)


def test_nobody_suppresses_blades():
    mob = {name: {"at": [4, n], "weapons": ["katana"]} for n, name in enumerate("bcde")}
    assert "suppress" not in [plan.purpose for plan in plans(a={"weapons": ["smg"]}, **mob)]


def test_it_clears_a_jam_after_its_last_shot():
    made = scene(a={"weapons": [{"type": "pistol", "jammed": True}]})
    (plan,) = plans_for(made.snapshot, made.settings, "a", SoFar(walked=True, attacked=True))
    assert verbs(plan) == ["clear_jam"]


def test_it_steps_out_from_behind_a_friend():
    friend = {"at": [2, 0], "side": "crew"}
    plan = best("faralchar", a={"tactics": "odds"}, b={"at": [5, 0]}, f=friend)
    assert verbs(plan) == ["walk", "shoot"] and "55%" in render(plan.reason)
