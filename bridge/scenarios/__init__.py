"""Scenarios: a small gunfight in a file, as an example, a bug report or a test."""

from bridge.scenarios.playing import Played, Playthrough, play
from bridge.scenarios.reading import read_scenario
from bridge.scenarios.recording import record, to_toml
from bridge.scenarios.report import report
from bridge.scenarios.staging import Scenario, build_scenario

__all__ = [
    "Played",
    "Playthrough",
    "Scenario",
    "build_scenario",
    "play",
    "read_scenario",
    "record",
    "report",
    "to_toml",
]
