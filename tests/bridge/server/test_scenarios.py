"""Opening and saving scenarios for a client."""

import base64
import tomllib
from pathlib import Path

import pytest

from bridge.errors import BridgeError
from bridge.i18n.render import render
from bridge.protocol.requests import GetScenarioFile, ReadScenario
from bridge.queries import catalog, scenarios
from bridge.scenarios import play, read_scenario
from bridge.server import encounters
from rules import RulesError, Settings, Snapshot

FILES = [
    *sorted(Path(encounters.__file__).parent.glob("*.toml")),
    *sorted((Path(__file__).parents[2] / "scenarios").glob("*.toml")),
]


def opened(text):
    content = base64.b64encode(text.encode()).decode()
    return scenarios.read(ReadScenario(id=1, type="read_scenario", content=content))


def saved(snapshot, settings):
    keys = {"snapshot": snapshot, "settings": settings, "title": "Zasadzka 🎯"}
    return scenarios.write(GetScenarioFile(id=1, type="get_scenario_file", **keys)).toml


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_scene_saved_before_or_in_the_middle_of_a_fight_opens_as_it_was(file):
    scenario = read_scenario(file)
    snapshot = play(scenario).snapshot
    reply = opened(saved(snapshot, scenario.settings))
    again = Snapshot.model_validate(reply.snapshot)
    assert (reply.title, reply.steps) == ("Zasadzka 🎯", 0)
    assert Settings.model_validate(reply.settings) == scenario.settings
    assert again == snapshot
    assert len(reply.areas) == sum(key.startswith("area:") for key in snapshot.facts)


def test_a_saved_file_leaves_out_what_goes_without_saying():
    scenario = read_scenario(FILES[0])
    rook = tomllib.loads(saved(scenario.snapshot, scenario.settings))["tokens"]["rook"]
    assert "firearms" in rook
    assert not {"stealth", "can_dodge", "hidden"} & set(rook)


def test_what_a_real_table_sends_survives_saving():
    token = {"id": "a", "x": 0, "y": 0, "sheet": {"hp": 9}, "weapons": ["left", "sold"]}
    token |= {"guns": {"left": {"type": "pistol", "name": "Lefty"}}, "flat_footed": None}
    token |= {"statuses": ["blind"], "counted": ["blind"], "ceilings": {"hp": 12}}
    snapshot = Snapshot(grid={"distance": 2}, tokens=[token])
    reply = opened(saved(snapshot, Settings(ruleset="cyberdark")))
    (again,), kept = (
        Snapshot.model_validate(reply.snapshot).tokens,
        set(token) - {"sheet", "weapons"},
    )
    assert again.model_dump(include=kept) == snapshot.tokens[0].model_dump(include=kept)
    assert again.weapons == ("left",)


def test_a_client_has_the_words_for_what_is_wrong_with_a_file():
    with pytest.raises(RulesError) as wrong:
        opened("ruleset = ")
    assert wrong.value.text.key in catalog.common_words()["pl"]


def test_a_file_with_more_walls_than_a_table_may_send_is_refused(monkeypatch):
    monkeypatch.setattr("bridge.limits.WALLS", 1)
    with pytest.raises(BridgeError) as refused:
        opened('ruleset = "cyberdark"\nwalls = [[0, 0, 1, 1], [1, 1, 2, 2]]\n[tokens.a]')
    assert "walls" in render(refused.value.text)


def test_doors_bounds_and_numbers_that_are_missing_survive_saving():
    doors = [{"id": name, "door": True, "secret": name == "b"} for name in "abc"]
    snapshot = Snapshot(
        grid={"distance": 2},
        bounds=(12, 8),
        walls={"segments": [(4, y, 4, y + 1, "solid", door) for y, door in enumerate(doors)]},
        doors={"a": "open", "b": "locked"},
        tokens=[{"id": "a", "x": 0, "y": 0, "sheet": {"hp": 9, "armor": 0}}],
    )
    again = Snapshot.model_validate(opened(saved(snapshot, Settings(ruleset="cyberdark"))).snapshot)
    assert (again.bounds, again.doors) == (snapshot.bounds, snapshot.doors)
    assert again.walls.segments == snapshot.walls.segments
    assert again.tokens[0].sheet["armor"] == 0
    assert "firearms" not in again.tokens[0].sheet


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('{"name": "Inn", "width": 700, "height": 700, "walls": [], "tokens": []}', "from Foundry"),
        ('{"format": 0.3, "resolution": {}}', "a battle map"),
        ('{"name": "Ogre", "type": "npc"}', "not a scenario"),
        ('rulset = "cyberdark"\n[tokens.a]', "Did you mean “ruleset”?"),
    ],
)
def test_a_file_of_another_kind_is_called_what_it_is(content, words):
    with pytest.raises(RulesError) as wrong:
        opened(content)
    assert words in render(wrong.value.text)
