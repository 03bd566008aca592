"""A scene is saved and opened, or a fight is exported: it comes back whole, and plays the same."""

from bridge.scenarios import build_scenario, play, record, to_toml
from bridge.scenarios.reading import parse
from bridge.scenarios.recording import record_scene
from rules import SeededDice
from tests.crossings.samples import every
from tests.crossings.table import Table, seed_of, state


def opened(file):
    return build_scenario(parse(to_toml(file).encode()))


@every()
def test_a_saved_scene_comes_back_whole_and_plays_the_same(sample):
    table, copy = Table(sample), Table(sample)
    for each in (table, copy):
        each.play_sample()
    saved = opened(record_scene(table.scene, table.settings))
    copy.scene, copy.settings = saved.snapshot, saved.settings
    assert (state(copy.scene), copy.scene.clock) == (state(table.scene), table.scene.clock)
    for each in (table, copy):
        each.shoot_out()
    assert state(copy.scene) == state(table.scene)


@every()
def test_an_exported_action_plays_the_same(sample):
    table = Table(sample)
    played = table.play_sample()
    dice = SeededDice(seed_of(played.action))
    again = play(opened(record(played.before, played.action, table.settings, dice, played.rulings)))
    assert again.steps[-1].result == played.result
    assert state(again.snapshot) == state(table.scene)
