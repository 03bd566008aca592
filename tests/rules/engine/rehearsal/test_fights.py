"""Who takes part in a rehearsed fight, and how it goes."""

import math
from itertools import combinations

import pytest

from rules import RulesError
from rules.engine.rehearsal import (
    Rehearsal,
    RehearsedFight,
    Totals,
    WhatIf,
    kinds_of,
    missing_numbers,
)
from tests.rules.engine.rehearsal.scenes import done_by, figures, rehearsal, setup

HERO = {"side": "crew", "hp": 10, "firearms": 8, "weapons": ["pistol"]}
#: It stands still, and its knife reaches nobody.
DUMMY = {"at": [8, 0], "hp": 12, "weapons": ["knife"], "tactics": "stand"}


def first(ruleset="cyberdark", a=None, top=None, tactics="odds", rounds=3, **others):
    knife = {"weapons": {"knife": {"kind": "melee", "damage": "1d6"}}}
    top = knife | (top or {})
    hero = HERO if ruleset == "cyberdark" else {"side": "crew", "hp": 10, "weapons": ["pistol"]}
    tokens = {"a": hero | (a or {}), "b": DUMMY} | others
    return rehearsal(ruleset, tokens, top, tactics=tactics, rounds=rounds).fight(0)


def shots(bout):
    return [action.options for action in done_by(bout, "a") if action.do == "shoot"]


def test_it_picks_the_weapon_for_the_range():
    carried = {"weapons": ["sniper_rifle", "shotgun"]}
    assert shots(first(a=carried, b=DUMMY | {"at": [3, 0]}))[0]["weapon"] == "shotgun"
    assert shots(first(a=carried, b=DUMMY | {"at": [30, 0]}))[0]["weapon"] == "sniper_rifle"


def test_it_picks_the_foe_that_it_can_hurt():
    bout = first(b=DUMMY | {"at": [2, 0], "armor": 3}, c=DUMMY | {"at": [4, 0], "hp": 2})
    assert shots(bout)[0]["target"] == "c"


def test_it_throws_a_grenade_unless_a_friend_is_in_the_blast():
    carried = {"weapons": ["pistol", "grenade"]}
    assert shots(first(a=carried))[0]["weapon"] == "grenade"
    friend = DUMMY | {"at": [10, 1], "side": "crew"}
    assert {shot["weapon"] for shot in shots(first(a=carried, c=friend))} == {"pistol"}


@pytest.mark.parametrize(
    ("ruleset", "state", "verb"),
    [("cyberdark", {"jammed": True}, "clear_jam"), ("faralchar", {"rounds": 0}, "reload")],
)
def test_it_mends_its_gun_and_stand_does_not(ruleset, state, verb):
    carried = {"weapons": [{"type": "pistol", **state}]}
    assert done_by(first(ruleset, carried), "a")[0].do == verb
    assert done_by(first(ruleset, carried, tactics="stand"), "a") == []


def test_it_spends_chances_and_stand_does_not():
    def left(tactics):
        tough = HERO | {"at": [2, 0], "side": "foes", "hp": 999}
        bout = first(a={"hp": 1, "chances": 2}, b=tough, tactics=tactics, rounds=9)
        return bout.snapshot.tokens[0].sheet["chances"]

    assert (left("odds"), left("stand")) == (0, 2)


def test_every_attack_of_a_turn_is_declared_and_made():
    bout = first(
        "faralchar", {"bab": 11}, {"clock": {"order": ["a", "b"]}}, "stand", b=DUMMY | {"hp": 500}
    )
    assert [step.action.do for step in bout.steps[:4]] == ["shoot", "shoot", "shoot", "turn"]


@pytest.mark.parametrize("grid", ["square", "hex_rows", "gridless"])
def test_it_walks_round_a_wall_and_never_through_it(grid):
    bout = first(top={"walls": [[4.2, -6.3, 3.9, 6.3]], "grid": {"kind": grid}}, rounds=20)
    walked = [point for action in done_by(bout, "a") for point in action.options.get("path", ())]
    assert bout.sides_standing == {"crew"}
    assert max(abs(y) for _, y in walked) >= 4


@pytest.mark.parametrize("ruleset", ["cyberdark", "faralchar"])
def test_it_fights_an_invisible_foe(ruleset):
    assert shots(first(ruleset, tactics="careful", b=DUMMY | {"statuses": ["invisible"]}))


def test_it_closes_the_range():
    bout = first(b=DUMMY | {"at": [36, 0]})
    assert [action.do for action in done_by(bout, "a")[:4]] == ["move", "move", "move", "shoot"]


@pytest.mark.parametrize(("kind", "cut_off"), [("solid", {"b": "cut_off"}), ("window", {})])
def test_the_unarmed_and_the_walled_in_are_left_out_and_named(kind, cut_off):
    room = [[6, -2, 10, -2], [10, -2, 10, 2, kind], [10, 2, 6, 2], [6, 2, 6, -2]]
    tokens = {"a": HERO, "b": DUMMY, "c": DUMMY | {"at": [3, 0]}, "d": {"at": [3, 3], "hp": 3}}
    found = figures(rehearsal("cyberdark", tokens, {"walls": room}), 1)
    assert {token: one.why for token, one in found.idle.items()} == cut_off | {"d": "unarmed"}
    assert set(found.left_out) == tokens.keys() - found.tokens.keys()
    assert (found.wins["crew"], found.any_down) == (1, {"crew": 0, "foes": 1})


@pytest.mark.parametrize(
    ("ruleset", "weapon", "idle"),
    [
        ("cyberdark", {"type": "grenade", "spare": 0}, True),
        ("cyberdark", {"type": "pistol", "jammed": True}, False),
        ("cyberdark", "can", True),
        ("faralchar", {"type": "grenade", "spare": 0}, True),
        ("faralchar", {"type": "pistol", "rounds": 0, "spare": 0}, True),
        ("faralchar", {"type": "pistol", "rounds": 0, "spare": 3}, False),
        ("faralchar", {"type": "pistol", "rounds": 0}, False),
    ],
)
def test_a_weapon_that_is_used_up_or_harmless_is_no_attack(ruleset, weapon, idle):
    top = {"weapons": {"can": {"kind": "grenade", "smoke": 3, "to_10m": 0}}}
    tokens = {"a": {"side": "crew", "hp": 9, "weapons": ["pistol"]}}
    tokens["b"] = {"at": [5, 0], "hp": 9, "weapons": [weapon]}
    found = rehearsal(ruleset, tokens, top if weapon == "can" else None).lineup.idle
    assert found == ({"b": "unarmed"} if idle else {})


@pytest.mark.parametrize(
    ("walls", "parted"),
    [
        ([], False),
        ([[4, 0, 4, 9, "window"]], False),
        ([[3, 0, 3, 9, "window"], [6, 0, 6, 9, "window"]], True),
        ([{"line": [4, 0, 4, 9], "kind": "window", "material": "glass"}], True),
    ],
)
def test_blades_meet_across_a_barrier_but_not_across_a_pit_or_through_glass(walls, parted):
    tokens = {"a": HERO | {"weapons": ["knife"]}, "b": DUMMY}
    found = rehearsal("cyberdark", tokens, {"walls": walls, "bounds": [9, 9]}).lineup.idle
    assert found == dict.fromkeys("ab" if parted else "", "cut_off")


@pytest.mark.parametrize(("reach", "parted"), [(1.5, True), (3, False)])
def test_a_long_blade_reaches_across_a_narrow_pit(reach, parted):
    blade = {"hp": 9, "weapons": ["longsword"]}
    tokens = {"a": blade | {"side": "crew", "reach": reach}, "b": blade | {"at": [8, 0]}}
    pit = {"walls": [[3, 0, 3, 9, "window"], [4, 0, 4, 9, "window"]], "bounds": [9, 9]}
    assert bool(rehearsal("faralchar", tokens, pit).lineup.idle) == parted


@pytest.mark.parametrize(("handless", "parted"), [("ab", True), ("a", False), ("b", False)])
def test_a_door_parts_only_those_of_whom_none_can_open_it(handless, parted):
    tokens = {"a": HERO, "b": HERO | {"side": "foes", "at": [8, 0]}}
    tokens = {name: token | {"no_doors": name in handless} for name, token in tokens.items()}
    top = {"walls": [{"id": "d", "line": [4, 0, 4, 1], "door": "closed"}], "bounds": [9, 1]}
    assert bool(rehearsal("cyberdark", tokens, top).lineup.idle) == parted


def test_a_fight_that_is_over_has_no_figure():
    found = figures(
        rehearsal("cyberdark", {"a": HERO | {"player": True}, "b": DUMMY | {"hp": 0}}), 1
    )
    assert (found.verdict, found.wins, found.difficulty) == ("over", {}, None)


def test_one_that_has_fled_is_out_of_the_fight_but_not_down():
    runner = DUMMY | {"flees": True, "hp": 99}
    bout = first(b=runner, c=DUMMY | {"at": [8, 2], "hp": 0})
    assert (bout.fled, bout.sides_standing, bout.bloodied) == ({"b"}, {"crew"}, set())
    (totals := Totals()).count(0, bout)
    assert totals.down == {"c": 1}


def test_a_grenade_is_thrown_back():
    thrower = DUMMY | {"weapons": ["grenade"], "bab": 30}
    bout = first("faralchar", {"hp": 99, "speed": 0}, b=thrower, rounds=2)
    assert any(yes for s in bout.steps for key, yes in s.answers.items() if "throw_back" in key)


@pytest.mark.parametrize(("friends", "throws"), [(0, True), (3, False)])
def test_a_grenade_is_not_thrown_back_among_more_friends(friends, throws):
    crew = {f"c{n}": {"at": [10, n], "side": "crew"} for n in range(friends)}
    tokens = {"a": {"side": "crew"}, "b": {"at": [9, 0], "bab": 40}} | crew
    armed = {name: {"hp": 99, "weapons": ["grenade"]} | one for name, one in tokens.items()}
    scene = setup("faralchar", armed, {"clock": {"order": ["b", *crew, "a"], "round": 2}})
    bout = RehearsedFight(scene.snapshot, scene.settings, "seed", "odds")
    assert bout.act(bout.standing["b"], "shoot", {"weapon": "grenade", "target": "a"})
    assert bout.steps[0].answers["throw_back:a"] == throws


def test_going_first_evens_out_over_two_fights():
    rehearsed = rehearsal("cyberdark", {"a": HERO} | GANG, rounds=1)
    one, other, third = (rehearsed.fight(n).opening.clock.order for n in range(3))
    assert one == other[::-1] != third


def test_who_takes_part():
    others = {"c": {"at": [3, 3], "side": "neutral"}, "d": DUMMY | {"at": [5, 5], "hidden": True}}
    tokens = {"a": HERO, "b": DUMMY} | others
    found = figures(rehearsal("cyberdark", tokens), 3)
    assert (list(found.tokens), found.tokens["d"].down) == (["a", "b", "d"], 1)
    running = rehearsal("cyberdark", tokens, {"clock": {"order": ["", "b", "a"], "round": 4}})
    assert list(figures(running, 1).tokens) == ["a", "b"]
    with pytest.raises(RulesError, match="two sides"):
        rehearsal("cyberdark", {"a": HERO, "c": others["c"]})


GANG = {
    f"g{n}": {"at": [8, n], "hp": 4 - n, "firearms": 5, "weapons": ["pistol"]} for n in range(3)
}


def test_more_of_a_kind_stand_on_free_squares_on_their_side_of_the_walls():
    top = {"walls": [[8, 0, 8, 9]], "clock": {"order": [*GANG, "a"], "turn": 3}, "bounds": [20, 12]}
    scene = rehearsal(
        "cyberdark", {"a": HERO} | GANG, top, what_if=WhatIf(counts={"g1": 7})
    ).snapshot
    copies = scene.tokens[4:]
    assert len({(token.x, token.y) for token in scene.tokens}) == 8
    assert all(token.x >= 8 and token.sheet["hp"] == 4 for token in copies)
    assert min(math.dist((p.x, p.y), (q.x, q.y)) for p, q in combinations(copies, 2)) >= 5
    assert all(token.x < 20 and 0 <= token.y < 12 for token in copies)
    assert (scene.clock.active, len(scene.clock.order)) == ("a", 8)


def test_fewer_of_a_kind_or_another_weapon():
    what_if = WhatIf(counts={"g0": 1}, weapons={"a": "shotgun"})
    changed = rehearsal("cyberdark", {"a": HERO} | GANG, what_if=what_if)
    kinds = kinds_of(changed.snapshot, changed.setup.settings)
    assert [(kind.tokens, kind.weapons) for kind in kinds] == [
        (("a",), ("shotgun",)),
        (("g0",), ("pistol",)),
    ]
    assert changed.fight(0).attacks


@pytest.mark.parametrize("named_by", ["g0", "g1"])
@pytest.mark.parametrize("wanted", [1, 2, 4])
@pytest.mark.parametrize(("hp", "status"), [(0, "unconscious"), (4, "dead")])
def test_a_what_if_does_not_count_those_who_are_down(hp, status, wanted, named_by):
    gang = GANG | {"g0": GANG["g0"] | {"hp": hp, "statuses": [status]}}
    changed = rehearsal("cyberdark", {"a": HERO} | gang, what_if=WhatIf(counts={named_by: wanted}))
    _, kind = kinds_of(changed.snapshot, changed.setup.settings)
    assert (len(kind.tokens), kind.tokens[0], kind.down) == (wanted, "g1", ("g0",))


def test_a_kind_is_named_without_its_first_tokens_number():
    gang = {name: token | {"name": f"Thug #{n}"} for n, (name, token) in enumerate(GANG.items())}
    scene = setup("cyberdark", {"a": HERO | {"name": "Unit #7"}} | gang)
    assert [kind.name for kind in kinds_of(scene.snapshot, scene.settings)] == ["Unit #7", "Thug"]


def test_missing_numbers_are_listed_together_and_only_those_that_it_needs():
    whole = setup("cyberdark", {"a": HERO} | GANG)
    bare = [
        t if t.id == "a" else t.model_copy(update={"sheet": {"hp": 3}})
        for t in whole.snapshot.tokens
    ]
    lacking = whole.model_copy(
        update={"snapshot": whole.snapshot.model_copy(update={"tokens": bare})}
    )
    missing = missing_numbers(lacking)
    assert {(q.token, q.field) for q in missing} == {
        (g, f) for g in GANG for f in ("firearms", "armor")
    }
    answered = lacking.model_copy(update={"answers": {question.key: 1 for question in missing}})
    assert missing_numbers(answered) == missing_numbers(whole) == []
    assert Rehearsal(answered).fight(0).attacks


def test_it_walks_closer_when_its_odds_are_poor():
    bout = first(a={"firearms": 3}, b=DUMMY | {"at": [20, 0]})
    assert done_by(bout, "a")[0].do == "move"
    assert shots(bout)


def test_it_only_steps_after_a_reload_that_took_the_whole_round():
    empty = {"weapons": [{"type": "double_barrel", "rounds": 0}]}
    reloaded, walked = done_by(first("faralchar", empty, b=DUMMY | {"at": [60, 0]}), "a")[:2]
    assert (reloaded.do, walked.options["path"]) == ("reload", ((0, 0), (1, 0)))


def test_it_clears_a_gun_that_a_house_rule_has_jammed():
    bout = first("faralchar", top={"settings": {"misfire": 19}}, b=DUMMY | {"at": [2, 0]})
    assert "clear_jam" in [action.do for action in done_by(bout, "a")]


def test_it_knows_where_a_modifier_stops_holding():
    close = {"label": "Close", "value": 9, "applies": "damage", "within": 14}
    bout = first(a={"modifiers": [close]}, b=DUMMY | {"at": [11, 0]})
    assert done_by(bout, "a")[0].options["path"][-1] == (4, 0)
