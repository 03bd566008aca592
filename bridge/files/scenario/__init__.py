"""Scenarios: a small gunfight in a file, as an example, a bug report or a test."""

from bridge.files.scenario.playing import Played, Playthrough, play
from bridge.files.scenario.reading import read_scenario
from bridge.files.scenario.recording import record, to_toml
from bridge.files.scenario.report import report
from bridge.files.scenario.staging import Scenario, build_scenario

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
