"""Opens a scenario or a battle map for a client, and saves a client's scene as a scenario."""

from bridge import limits
from bridge.protocol.replies import MapReply, ScenarioFile, ScenarioReply
from bridge.protocol.requests import GetScenarioFile, ReadMap, ReadScenario
from bridge.scenarios import build_scenario, to_toml
from bridge.scenarios.battle_map import read_battle_map
from bridge.scenarios.reading import parse
from bridge.scenarios.recording import record_scene
from rules import PlaceArea
from rules.engine.looking import look_at


def read(request: ReadScenario) -> ScenarioReply:
    scenario = build_scenario(parse(request.content))
    if len(scenario.snapshot.walls.segments or ()) > limits.WALLS:
        raise limits.exceeded("walls", limits.WALLS)
    areas = look_at(scenario.snapshot, scenario.settings).memory.areas()
    return ScenarioReply(
        title=scenario.title,
        snapshot=scenario.snapshot.model_dump(mode="json"),
        settings=scenario.settings.model_dump(mode="json"),
        has_tracker=scenario.has_tracker,
        areas=tuple(PlaceArea(area=name, shape=a.shape, live=a.live) for name, a in areas.items()),
        steps=len(scenario.steps),
    )


def read_map(request: ReadMap) -> MapReply:
    found = read_battle_map(request.name, request.content)
    walls = found.walls.model_dump(mode="json")
    return MapReply(bounds=found.bounds, walls=walls, doors=found.doors)


def write(request: GetScenarioFile) -> ScenarioFile:
    scene = record_scene(request.snapshot, request.settings, request.title)
    if not request.has_tracker:
        del scene["clock"]
    return ScenarioFile(toml=to_toml(scene))
