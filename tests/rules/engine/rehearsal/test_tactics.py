"""What tokens do with their turns."""

import pytest

from rules import RulesError
from rules.engine.rehearsal import Rehearsal, WhatIf, kinds_of, missing_numbers
from tests.rules.engine.rehearsal.scenes import done_by, figures, rehearsal, setup

HERO = {"side": "crew", "hp": 10, "firearms": 8, "weapons": ["pistol"]}
DUMMY = {"at": [8, 0], "hp": 12}


def first(ruleset="cyberdark", a=None, top=None, tactics="odds", **others):
    hero = HERO if ruleset == "cyberdark" else {"side": "crew", "hp": 10, "weapons": ["pistol"]}
    tokens = {"a": hero | (a or {}), "b": DUMMY} | others
    return rehearsal(ruleset, tokens, top, tactics=tactics).fight(0)


def test_it_picks_the_weapon_for_the_range():
    carried = {"weapons": ["sniper_rifle", "shotgun"]}
    assert (
        done_by(first(a=carried, b=DUMMY | {"at": [3, 0]}), "a")[0].options["weapon"] == "shotgun"
    )
    assert (
        done_by(first(a=carried, b=DUMMY | {"at": [30, 0]}), "a")[0].options["weapon"]
        == "sniper_rifle"
    )


def test_it_picks_the_foe_that_it_can_hurt():
    bout = first(b={"at": [2, 0], "hp": 5, "armor": 3}, c={"at": [4, 0], "hp": 2})
    assert done_by(bout, "a")[0].options["target"] == "c"


def test_it_throws_a_grenade_unless_a_friend_is_in_the_blast():
    carried = {"weapons": ["pistol", "grenade"]}
    assert done_by(first(a=carried), "a")[0].options["weapon"] == "grenade"
    friend = {"at": [9, 1], "side": "crew", "hp": 5}
    assert {action.options["weapon"] for action in done_by(first(a=carried, c=friend), "a")} == {
        "pistol"
    }


@pytest.mark.parametrize(
    ("ruleset", "state", "verb"),
    [("cyberdark", {"jammed": True}, "clear_jam"), ("faralchar", {"rounds": 0}, "reload")],
)
def test_it_mends_its_gun_and_stand_does_not(ruleset, state, verb):
    carried = {"weapons": [{"type": "pistol", **state}]}
    assert [action.do for action in done_by(first(ruleset, carried), "a")[:2]] == [verb, "shoot"]
    assert done_by(first(ruleset, carried, tactics="stand"), "a") == []


def test_it_spends_chances_and_stand_does_not():
    def left(tactics):
        tough = HERO | {"at": [2, 0], "side": "foes", "hp": 999}
        bout = first(a={"hp": 1, "chances": 2, "weapons": []}, b=tough, tactics=tactics)
        return bout.snapshot.tokens[0].sheet["chances"]

    assert (left("odds"), left("stand")) == (0, 2)


def test_every_attack_of_a_turn_is_declared_and_made():
    bout = first(
        "faralchar", {"bab": 11}, {"clock": {"order": ["a", "b"]}}, "stand", b=DUMMY | {"hp": 500}
    )
    assert [step.action.do for step in bout.steps[:4]] == ["shoot", "shoot", "shoot", "turn"]


@pytest.mark.parametrize("grid", ["square", "hex_rows", "gridless"])
def test_it_walks_round_a_wall_and_never_through_it(grid):
    bout = first(top={"walls": [[4.2, -6.3, 3.9, 6.3]], "grid": {"kind": grid}})
    walked = [point for action in done_by(bout, "a") for point in action.options.get("path", ())]
    assert bout.sides_standing == {"crew"}
    assert max(abs(y) for _, y in walked) >= 4


def test_it_closes_the_range():
    bout = first(b=DUMMY | {"at": [36, 0]})
    assert [action.do for action in done_by(bout, "a")[:4]] == ["move", "move", "move", "shoot"]


def test_a_sealed_room_is_a_draw():
    room = [[6, -2, 10, -2], [10, -2, 10, 2], [10, 2, 6, 2], [6, 2, 6, -2]]
    bout = first(top={"walls": room})
    assert (bout.rounds, bout.attacks, len(bout.sides_standing)) == (20, 0, 2)


def test_who_takes_part():
    others = {"c": {"at": [3, 3], "side": "neutral"}, "d": {"at": [5, 5], "hp": 3, "hidden": True}}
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
    top = {"walls": [[8, -9, 8, 9]], "clock": {"order": [*GANG, "a"], "turn": 3}}
    scene = rehearsal(
        "cyberdark", {"a": HERO} | GANG, top, what_if=WhatIf(counts={"g1": 7})
    ).snapshot
    copies = scene.tokens[4:]
    assert len({(token.x, token.y) for token in scene.tokens}) == 8
    assert all(token.x >= 8 and token.sheet["hp"] == 4 for token in copies)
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
    assert 7 <= bout.snapshot.tokens[0].x < 10  # It stops in the pistol's second band.


def test_it_only_steps_after_a_reload_that_took_the_whole_round():
    empty = {"weapons": [{"type": "double_barrel", "rounds": 0}]}
    reloaded, walked = done_by(first("faralchar", empty, b=DUMMY | {"at": [60, 0]}), "a")[:2]
    assert (reloaded.do, walked.options["path"]) == ("reload", [(0, 0), (1, 0)])


def test_it_clears_a_gun_that_a_house_rule_has_jammed():
    bout = first("faralchar", top={"settings": {"misfire": 19}}, b=DUMMY | {"at": [2, 0]})
    assert [action.do for action in done_by(bout, "a")[:2]] == ["shoot", "clear_jam"]


def test_it_knows_where_a_modifier_stops_holding():
    close = {"label": "Close", "value": 9, "applies": "damage", "within": 14}
    bout = first(a={"modifiers": [close]}, b={"at": [7, 0], "hp": 9}, c={"at": [0, 8], "hp": 8})
    assert done_by(bout, "a")[0].options["target"] == "b"
