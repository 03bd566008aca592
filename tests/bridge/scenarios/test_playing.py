"""The scenario format: what its keys mean, and how a wrong file is explained."""

import json
import tomllib

import pytest

from bridge.i18n.render import render
from bridge.scenarios import build_scenario, play, read_scenario, record, report, to_toml
from rules import Action, RulesError, Rulings, SeededDice, Settings, Snapshot, resolve
from tests.rules.cyberdark.cast import game, shoot, throw, wounds
from tests.rules.playing import step, turn


def complaint(*steps, **changes):
    with pytest.raises(RulesError) as caught:
        game(*steps, **changes)
    return render(caught.value.text)


def test_the_report():
    played = game(shoot(d12=[12]), shoot(), step("move", to=[1, -2]), a={"weapons": ["pistol"]})
    assert played.report["tokens"]["a"] == {
        "hp": 9,
        "chances": 0,
        "at": [1, -2],
        "statuses": ["jammed"],
        "weapons": {"pistol": {"jammed": True}},
    }
    assert played.refused == [2]


def test_a_tokens_second_turn_begins_a_new_round():
    played = game(step("spend"), *map(turn, "bcbaca"), c={"at": [3, 3]})
    assert [each.before.clock.round for each in played.steps] == [1, 1, 1, 2, 2, 2, 3]


def test_play_starts_in_the_turn_of_the_first_step():
    assert game(shoot(by="b", target="a", d12=[9]), shoot()).refusals == ["T1"]


def test_statuses_follow_from_hit_points_unless_they_are_listed():
    assert game(b={"hp": 0})["b.unconscious"]
    assert not game(b={"hp": 0, "statuses": []})["b.unconscious"]


def test_a_swept_area_stays_listed():
    played = game(throw((8, 9), d12=[1]), turn("b"), turn("a"), throw((8, -9), d12=[1]))
    assert [area["at"] for area in played.areas] == [[8, 9], [8, -9]]


def test_a_seed_fixes_the_dice():
    def faces(seed):
        played = game(*[throw(dice=None), turn("a")] * 4, top={"seed": seed})
        return [[line.roll for line in each.result.trace] for each in played.steps]

    assert faces(1) == faces(1) != faces("other")
    assert faces(1)[0] != faces(1)[2]


def test_listed_dice_survive_a_question():
    shot = shoot(d12=[1], d6=[4, 1, 1, 1], answers={"chance:b": True})
    assert game(shot, b={"hp": 1, "chances": 1})["b.chances"] == 0


@pytest.mark.parametrize(
    ("bad", "named"),
    [
        (
            shoot(d12=[1], d6=wounds(3)),
            "Too few d6 faces for the roll “victim/b/damage”. Missing: 1",
        ),
        (shoot(d12=[9], d6=[1]), "Left over: 1"),
        (shoot(mode="autofire", d12=[1]), "The step was refused: Pistol is not"),
        (shoot(d12=[13]), "A d12 shows 1 to 12"),
        (shoot(dice={"twelve": [1]}), "“twelve” is not a die"),
        (shoot(traget="b"), "Did you mean “target”"),
        (shoot(anwsers={}), "Did you mean “answers”"),
        (step("shot"), "Did you mean “shoot”"),
        (shoot("pistl"), "Did you mean “pistol”"),
        (shoot(target="bb"), "Unknown token “bb”. Did you mean “b”"),
        (shoot(answers={"chanse:b": True}), "Did you mean “chance”"),
        (shoot(d12=[9], calls={"hitt": True}), "Did you mean “hit”"),
        (step("move"), "“to” is missing"),
        ({"do": "spend"}, "“by” is missing"),
    ],
)
def test_a_wrong_step_is_named_with_its_cause(bad, named):
    said = complaint(step("check", skill="dodge", d12=[1]), bad)
    assert said.startswith("Step 2: ")
    assert named in said


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"b": {"armour": 1}}, "Token “b”: Unknown key “armour”. Did you mean “armor”"),
        ({"b": {"armor": 1.5}}, "a whole number from 0 to 999"),
        ({"b": {"can_dodge": "maybe"}}, "true or false"),
        ({"b": {"frame": "flack"}}, "Did you mean “flak”"),
        ({"b": {"weapons": ["smgg"]}}, "Did you mean “smg”"),
        ({"b": {"statuses": ["unconcious"]}}, "Did you mean “unconscious”"),
        ({"top": {"wall": []}}, "Did you mean “walls”"),
        ({"top": {"walls": [[0, 0, 1, 1], [0, 0, 1]]}}, "Wall 2"),
        ({"top": {"settings": {"ties": "defender"}}}, "Did you mean “tie”"),
        ({"top": {"ruleset": "cyberdrak"}}, "Did you mean “cyberdark”"),
        ({"top": {"version": 2}}, "Update Sidearm"),
        ({"top": {"weapons": {"axe": {"damage": "2d8"}}}}, "“2d8” is not CyberDark damage"),
    ],
)
def test_a_wrong_scene_is_named_with_its_cause(changes, named):
    assert named in complaint(**changes)


@pytest.mark.parametrize(
    ("file", "meant"),
    [
        ({"rulset": "cyberdark", "tokens": {"a": {}}}, "ruleset"),
        ({"ruleset": "cyberdark", "token": {"a": {}}}, "tokens"),
        (
            {"ruleset": "cyberdark", "tokens": {"a": {}}, "weapons": {"axe": {"damge": "2d6"}}},
            "damage",
        ),
    ],
)
def test_a_misspelled_key_that_is_required_gets_its_suggestion(file, meant):
    with pytest.raises(RulesError) as caught:
        build_scenario(file)
    assert f"Did you mean “{meant}”" in render(caught.value.text)


def test_homebrew_is_read_as_in_an_armory_file():
    musket = {"kind": "Firearm", "damage": "2K8", "increment": "40 ft", "capacity": 1}
    file = {"ruleset": "faralchar", "weapons": {"Musket": musket}, "tokens": {"a": {}}}
    assert build_scenario(file).settings.armory.weapons["Musket"]["increment"] == 12


def test_a_misspelled_status_in_homebrew_is_refused_and_a_game_systems_own_is_not():
    def scenario(status):
        taser = {"kind": "firearm", "damage": "1d4", "increment": 3, "capacity": 1}
        weapons = {"Taser": taser | {"status": status, "save_dc": 12}}
        return build_scenario({"ruleset": "faralchar", "weapons": weapons, "tokens": {"a": {}}})

    with pytest.raises(RulesError) as caught:
        scenario("stuned")
    assert "Taser.status" in (words := render(caught.value.text))
    assert "stunned" in words
    assert scenario("dazzled").settings.armory.weapons["Taser"]["status"] == "dazzled"


ZAZOLC = 'ruleset = "cyberdark"\r\n[tokens."Żółć"]\r\nname = "Strażnik śluzy"\r\nhp = 3\r\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
@pytest.mark.parametrize("source", [ZAZOLC, json.dumps(tomllib.loads(ZAZOLC), ensure_ascii=False)])
def test_toml_and_json_are_read_in_any_encoding(tmp_path, monkeypatch, source, encoding):
    monkeypatch.setenv("SIDEARM_LANG", "pl")
    (file := tmp_path / "fight.txt").write_bytes(source.encode(encoding))
    assert report(play(read_scenario(file)))["tokens"]["Żółć"]["hp"] == 3


def test_a_file_pasted_from_a_chat(tmp_path):
    pasted = '```toml\nruleset\xa0=\xa0"CyberDark"\ntokens.a.name = "Mr\xa0X"\n```\n'
    (file := tmp_path / "fight.toml").write_text(pasted, encoding="utf-8")
    assert read_scenario(file).snapshot.tokens[0].name == "Mr\xa0X"


def test_a_shot_from_a_real_table_is_written_out_and_plays_the_same():
    snapshot = Snapshot.model_validate(
        {
            "grid": {"distance": 5, "unit": "paces", "diagonals": "alternating_1"},
            "clock": {"combat": "C1", "round": 3, "turn": 1, "order": ["", "x.1"]},
            "walls": {"segments": [[20, -9, 20, 9, "window"]]},
            "tokens": [
                {"id": "x.1", "x": 0, "y": 0, "elevation": 15, "sheet": {"firearms": 9}}
                | {"weapons": ["grenade", "sold"], "statuses": ["prone"], "player": True},
                {"id": "y", "x": 9, "y": 1, "width": 2, "hidden": True, "name": "Żółć 🎯"}
                | {"sheet": {"hp": 1, "chances": 1, "stealth": "?"}},
            ],
        }
    )
    action = Action(id="k7", do="shoot", by="x.1", options={"weapon": "grenade", "at": [7.5, 0.5]})
    settings, dice = Settings(ruleset="cyberdark", options={"chance_hp": 1}), SeededDice(b"secret")
    rulings = Rulings(
        answers={"unit": "ft", "sheet:y:armor": 2, "chance:y": True},
        calls={"blast": [9.5, 2.5], "victim/y/damage:faces": [6, 6], "victim/gone/damage": 1},
    )
    outcome = resolve(snapshot, action, settings, dice, rulings)
    written = to_toml(record(snapshot, action, settings, dice, rulings))
    assert [effect.resource for effect in outcome.effects if effect.kind == "resource"] == [
        "chances"
    ]
    assert play(build_scenario(tomllib.loads(written))).steps[0].result == outcome
    assert "secret" not in written


def test_a_recorded_shot_keeps_a_ruling_that_holds_for_any_victim():
    (first,) = (played := game(shoot(d12=[11]))).steps
    inputs = (first.before, first.action, Settings(ruleset="cyberdark"), SeededDice(b"any"))
    written = record(*inputs, Rulings(calls={"hit": True, "damage": 3}))
    assert report(play(build_scenario(written)))["tokens"]["b"]["hp"] == played["b.hp"] - 3
