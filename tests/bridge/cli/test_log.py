"""`sidearm log` and `sidearm replay`."""

import csv
import json
import sqlite3
import zlib
from contextlib import closing

import pytest

from bridge.actions.dice_source import DiceSource
from bridge.journal import database
from bridge.scenarios import play, read_scenario
from rules.core.scene.clock import Clock
from tests.bridge.table import Table, shot

NAMES = ["<img src=x onerror=alert(1)>", "=1+1", "[[/r 1d20]]", "[bold]Żółć 🎯 {who}", 'a;"b",c']


@pytest.fixture
def dice_source():
    class Repeatable(DiceSource):
        def seed(self, action):
            return b"a secret seed " + str(action.by).encode()

    return Repeatable()


@pytest.mark.parametrize("name", NAMES)
async def test_a_name_is_shown_as_typed(table, sidearm, name):
    table.edit("ana", name=name)
    await table.play()
    assert f"{name} shoots" in sidearm("log")[1]
    assert f"{name} shoots" in sidearm("replay", 1)[1]
    assert json.loads(sidearm("log", "--format", "jsonl")[1])["by"] == name
    (row,) = csv.DictReader(sidearm("log", "--format", "csv")[1].splitlines())
    assert row["by"] == (f"'{name}" if name.startswith("=") else name)


async def test_a_name_cannot_redraw_the_terminal(table, sidearm):
    table.edit("ana", name="\x1b[2J")
    await table.play()
    assert "\x1b" not in sidearm("log")[1] + sidearm("replay", 1)[1]


async def test_it_lists_one_table_or_all_with_the_real_dice_and_no_seed(table, connect, sidearm):
    first = await table.play()
    await table.land(await table.undo(first))
    await Table(await connect(world="other")).act()
    printed = sidearm("log", "friday", "--format", "jsonl")[1]
    entries = [json.loads(line) for line in printed.splitlines()]
    assert [(e["do"], e["state"]) for e in entries] == [("shoot", "undone"), ("undo", "applied")]
    rolled = [list(line.roll.faces) for line in first.gm_card.lines if line.roll]
    assert [roll["faces"] for roll in entries[0]["rolls"]] == rolled
    assert "seed" not in printed
    assert json.loads(sidearm("log", "--last", 1, "--format", "jsonl")[1])["state"] == "offered"


async def test_an_export_lists_each_attack(table, sidearm):
    table.set("faralchar", guard={"hp": 1, "ac": 11})
    await table.play(rulings={"calls": {"target/guard/attack:faces": [8]}})
    entry = json.loads(sidearm("log", "--format", "jsonl")[1])
    (attack,) = entry["attacks"]
    assert (attack["name"], attack["weapon"], attack["rounds"]) == ("Ana", "pistol", 1)
    assert (attack["victims"][0]["name"], attack["victims"][0]["dropped"]) == ("Guard", True)
    (row,) = csv.DictReader(sidearm("log", "--format", "csv")[1].splitlines())
    damage = 1 - table.hp("guard")
    assert (row["shots"], row["rounds"], row["damage"]) == ("1", "1", str(damage))
    assert row["summary"] == f"Ana, Pistol: Guard (11 vs 11, hit, {damage} damage, down)"


async def test_an_export_suits_the_language_and_overwrites_nothing(table, sidearm, tmp_path):
    await table.play()
    file = tmp_path / "shots.csv"
    assert sidearm("log", "-o", file, "--lang", "pl")[0] == 0
    written = file.read_text(encoding="utf-8")
    assert (written.startswith("\ufeffnumber;time;"), "2k12" in written) == (True, True)
    assert sidearm("log", "-o", file)[0] == 1
    assert "No such file" in sidearm("log", "-o", tmp_path / "nowhere" / "x.csv")[1]
    assert file.read_text(encoding="utf-8") == written


async def test_every_kind_of_entry_replays_alike(table, sidearm):
    table.set("faralchar", top={"walls": [[3, 0.5, 3, 2]]})
    outcome = await table.play()
    prompt = await table.amend(outcome)
    fixed = await table.land(await table.proceed(prompt, True, calls={"attack_modifier": 9}))
    await table.land(await table.undo(fixed))
    assert (await table.act(shot(weapon="grenade"))).type in ("prompt", "outcome")
    assert sidearm("replay") == (0, "Resolved again: 4. Different: 0.\n")
    assert "Only the action itself" in sidearm("replay", 3, "--scenario", "never.toml")[1]


async def test_a_difference_is_reported(table, sidearm, folder):
    await table.play()
    with closing(sqlite3.connect(folder / database.FILE)) as journal, journal:
        (stored,) = journal.execute("SELECT snapshot FROM actions").fetchone()
        edited = zlib.decompress(stored).replace(b'"firearms":8', b'"firearms":7')
        journal.execute("UPDATE actions SET snapshot = ?", [zlib.compress(edited)])
    status, printed = sidearm("replay", 1)
    marks = {line.strip()[0] for line in printed.splitlines() if line.startswith("  ")}
    assert (status, marks, "against Firearms 7" in printed) == (1, {"-", "+"}, True)


@pytest.mark.parametrize("ruleset", ["cyberdark", "faralchar"])
async def test_a_shot_becomes_a_scenario_with_the_same_result(table, sidearm, tmp_path, ruleset):
    table.set(ruleset, top={"walls": [[3, 0.5, 3, 2]]})
    outcome = await table.play(rulings={"calls": {"attack_modifier": 9}})
    assert outcome.effects
    assert sidearm("replay", 1, "--scenario", tmp_path / "bug.toml")[0] == 0
    assert "seed" not in (tmp_path / "bug.toml").read_text(encoding="utf-8")
    played = play(read_scenario(tmp_path / "bug.toml"))
    assert played.snapshot.tokens[2].sheet["hp"] == table.hp("guard")


async def test_a_scenario_leaves_alone_the_fuse_that_another_action_held(table, sidearm, tmp_path):
    def clock(round):
        running = Clock(combat="c", round=round, turn=0, order=("ana", "guard"))
        table.snapshot = table.snapshot.model_copy(update={"clock": running})

    slow = {"flat_footed": True}
    table.set("faralchar", top={"settings": {"fuse": "next_turn"}}, guard=slow, thug=slow)
    clock(1)
    await table.play(shot(weapon="grenade"), rulings={"calls": {"attack:faces": [15]}})
    clock(2)
    blast = await table.act({"id": "turn", "do": "turn"})
    assert any(effect.kind == "resource" for effect in blast.effects)
    await table.play(shot("bo", "thug"))
    assert sidearm("replay", 3, "--scenario", tmp_path / "bug.toml")[0] == 0
    played = play(read_scenario(tmp_path / "bug.toml"))
    assert played.snapshot.tokens[2].sheet["hp"] == table.hp("guard") == 100


def test_without_a_journal_none_is_made(sidearm, folder):
    for command in ("log", "replay", "tables", "pair"):
        status, printed = sidearm(command)
        assert (status, "There is no journal" in printed) == (1, True)
    assert not folder.exists()


async def test_what_is_not_there_is_named(table, sidearm):
    assert sidearm("log") == (0, "No shots yet.\n")
    assert "no entry 5" in sidearm("replay", 5)[1]
    assert "needs the number" in sidearm("replay", "--scenario", "x.toml")[1]
