"""`sidearm rehearse`. Its fights are fought in the test's own process."""

import json

import pytest

from bridge.cli import rehearse
from bridge.cli.output.odds import percent
from bridge.scenarios import to_toml
from rules import RulesError
from rules.core.text import text
from tests.bridge.queries.rehearsed import SMALL, THUG, without_workers
from tests.rules.third.installing import environment

#: Two rooms of 5 by 6 squares, with a door between them.
ROOMS = {
    "resolution": {"map_size": {"x": 10, "y": 6}},
    "line_of_sight": [[{"x": 4, "y": 0}, {"x": 4, "y": 5}]],
    "portals": [{"bounds": [{"x": 4, "y": 5}, {"x": 4, "y": 6}], "closed": True}],
}


@pytest.fixture
def run(tmp_path, sidearm, monkeypatch):
    """Rehearses a scenario, and gives the exit status and what was printed."""
    without_workers(monkeypatch)

    def run(*flags, fights=2, **tokens):
        file = tmp_path / "alley.toml"
        file.write_text(to_toml(SMALL | {"tokens": SMALL["tokens"] | tokens}))
        return sidearm("rehearse", file, "--fights", fights, *flags)

    return run


def figures(run, *flags, **chosen):
    status, printed = run("--json", *flags, **chosen)
    assert status == 0, printed
    return json.loads(printed)


def test_the_charts_and_the_saved_fight(run, tmp_path, sidearm):
    cook = {"at": [2, 4], "name": "Cook"}
    status, printed = run("--save", tmp_path / "one.toml", "--what-if", "one=1", cook=cook)
    wanted = ["no attack: Cook", "take no care", "Thug ×1", "█", "Thug #2", "surrender"]
    assert (status, [words for words in wanted if words not in printed]) == (0, [])
    assert printed.count("Who wins") == 2, "The what-if has its own charts"
    assert sidearm("play", tmp_path / "one.toml")[0] == 0


def test_a_half_is_rounded_up_as_in_the_window():
    assert [percent(share) for share in (0.125, 0.375, 0.124)] == ["13%", "38%", "12%"]


def test_the_idle_are_named_before_any_fight(run, monkeypatch):
    async def interrupt(*_):
        raise RulesError(text("core.literal", words="No fight was fought"))

    monkeypatch.setattr(rehearse.Run, "fight", interrupt)
    _, printed = run(cook={"at": [2, 4], "name": "Cook"})
    assert ("no attack: Cook" in printed, "No fight was fought" in printed) == (True, True)


def test_the_json_names_the_idle_and_a_what_if_arms_them(run):
    cook = {"at": [2, 4], "hp": 2}
    found = figures(run, "--what-if", "cook=pistol, one=3", cook=cook)
    assert found.keys() >= {"fights", "wins", "draws", "rounds", "attacks", "tokens", "difficulty"}
    assert (found["left_out"], found["any_down"].keys()) == (["cook"], {"crew", "foes"})
    assert 0 <= found["tokens"]["one"]["down"] <= 1
    [armed] = (version["figures"] for version in found["what_ifs"])
    assert (armed["left_out"], len(armed["tokens"])) == ([], 5)


def test_a_fight_that_is_over_gets_no_figure(run):
    down = {"ana": SMALL["tokens"]["ana"] | {"hp": 0}}
    status, printed = run("--tune", "one", **down)
    assert (status, "%" in printed) == (0, False)
    assert "The fight is over" in printed
    assert "nothing to tune" in printed
    found = figures(run, **down)
    assert (found["fights"], found["wins"], found["difficulty"]) == (0, {}, None)


@pytest.mark.parametrize("band", ["hard", "hopeless"])
def test_the_tuned_scene_as_placed_rehearses_into_its_band_on_another_seed(run, band):
    """Everyone stands and fires, which is quick. A thug seldom hits, and then drops its target."""
    crew = {"side": "crew", "hp": 1, "firearms": 11, "weapons": ["pistol"], "tactics": "stand"}
    thug = THUG | {"hp": 1, "firearms": 5, "tactics": "stand"}
    tokens = {name: crew | {"at": [0, n]} for n, name in enumerate(("ana", "bo", "cy", "di", "ed"))}
    tokens |= {"one": thug, "two": {"at": [0, 9], "side": "neutral"}}
    flags = () if band == "hard" else ("--band", band)
    found = figures(run, "--tune", "one", *flags, fights=60, **tokens)
    advice = found["tuning"]["advice"]
    added = found["tuning"]["tried"][str(advice["count"])]["changes"]["added"]
    assert (found["difficulty"], advice["fit"], len(added)) == (
        "easy",
        "inside",
        advice["count"] - 1,
    )
    placed = {f"copy{n}": tokens[copy["of"]] | {"at": copy["at"]} for n, copy in enumerate(added)}
    assert figures(run, "--seed", "another", fights=40, **tokens, **placed)["difficulty"] == band


def test_it_says_when_no_count_reaches_the_band(run):
    killer = THUG | {"hp": 500, "firearms": 11, "tactics": "odds"}
    ana = SMALL["tokens"]["ana"] | {"hp": 1}
    tokens = {"ana": ana, "one": killer, "two": killer | {"at": [5, 1]}}
    assert "Too few fights to tune from" in run("--tune", "one", **tokens)[1]
    status, printed = run("--tune", "one", fights=20, **tokens)
    assert status == 0
    assert "even Thug ×1 is harder" in printed
    assert "Remove: two" in printed


def test_it_fights_on_a_battle_map_whose_door_is_opened(run, tmp_path, sidearm):
    (battle_map := tmp_path / "rooms.dd2vtt").write_text(json.dumps(ROOMS), "utf-8-sig")
    found = figures(run, "--map", battle_map, "--save", saved := tmp_path / "one.toml", fights=1)
    played = json.loads(sidearm("play", "--json", saved)[1])
    assert (found["draws"], found["left_out"], played["refused"]) == (0, [], [])
    assert "door" in saved.read_text().partition("steps")[2]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read"),
        ("", "“JSON” is missing or damaged"),
        ('{"line_of_sight": []}', "“resolution” is missing"),
        (json.dumps({"resolution": {"map_size": {"x": 4, "y": 4}}}), "“one” is off the map"),
    ],
)
def test_a_wrong_map_is_named_with_the_cause(run, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "tomb.uvtt").write_text(content)
    status, printed = run("--map", tmp_path / "tomb.uvtt")
    assert (status, "tomb.uvtt" in printed, cause in printed) == (1, True, True), printed


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--what-if one", "as in thug=6"),
        ("--what-if one=2,one=3", "once each"),
        ("--what-if one=41", "40"),
        ("--what-if one=1.5", "whole"),
        ("--what-if onne=3", "one"),
        ("--what-if one=pistl", "pistol"),
        ("--what-if one=1 " * 4, "--what-if"),
        ("--tune twoo", "two"),
        ("--tune ana", "players' side"),
        ("--band easy", "--tune"),
    ],
)
def test_a_wrong_what_if_or_goal_is_explained(run, flags, cause):
    status, printed = run(*flags.split())
    assert (status, cause in printed) == (1, True), printed


def test_a_saved_fight_never_overwrites_a_file(run, tmp_path):
    (file := tmp_path / "mine.toml").write_text("# Mine")
    status, printed = run("--save", file)
    assert (status, "already exists" in printed, file.read_text()) == (1, True, "# Mine")


def test_a_missing_folder_is_named_before_any_fight(run, tmp_path, monkeypatch):
    monkeypatch.setattr(rehearse.Run, "fight", lambda *_: pytest.fail("It fought first."))
    status, printed = run("--save", tmp_path / "nowhere" / "one.toml")
    assert (status, "nowhere" in printed) == (1, True)


def test_a_third_ruleset_is_rehearsed_from_its_modes_and_odds(tmp_path, sidearm_process):
    kid = {"hp": 3, "knack": 2, "weapons": ["slingshot"]}
    tokens = {"a": kid | {"side": "crew"}, "b": kid | {"at": [3, 0], "knack": 0}}
    file = tmp_path / "yard.toml"
    file.write_text(to_toml({"ruleset": "slingshots", "tokens": tokens}))
    flags = "--json", "--fights", 20, "--cores", 1
    found = json.loads(sidearm_process("rehearse", file, *flags, **environment(tmp_path)).stdout)
    assert found["wins"]["crew"] > found["wins"]["foes"]
    assert found["attacks"] > 20
    assert found["tokens"]["a"]["damage"] > 0
