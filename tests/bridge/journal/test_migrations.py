"""Every released journal opens whole. Its fixture stands for users' files, so never edit one."""

import json
import shutil
import sqlite3
import subprocess
import sys
import tracemalloc
import zlib
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import get_args

import pytest

from bridge.config import Config, load
from bridge.journal import database, history, migrations, revisions
from bridge.journal.migrations import old_entries
from bridge.journal.migrations.steps import Part, Steps
from bridge.server.app import running
from bridge.tools.client import Client
from tests.bridge.table import Table, refused, said

ROOT = Path(__file__).parents[3]
FIXTURES = ROOT / "tests" / "bridge" / "fixtures"
RELEASED = sorted(file.stem for file in FIXTURES.glob("journal-*.sql"))
OUTDATED = [name for name in RELEASED if int(name.split("-")[1]) < len(migrations.MIGRATIONS)]
#: Upgrades the journal in a folder, and dies without any cleanup just before the commit.
DYING = """import os, pathlib, sys
from bridge.journal import database
connect = database.connect
def doomed(folder):
    journal = connect(folder)
    journal.execute("PRAGMA cache_size = 1")
    journal.set_trace_callback(lambda statement: statement == "COMMIT" and os._exit(9))
    return journal
database.connect = doomed
database.prepare(pathlib.Path(sys.argv[1]))"""


def change(folder, statement):
    with closing(sqlite3.connect(folder / database.FILE)) as journal:
        journal.executescript(statement)


def restore(folder, name):
    folder.mkdir()
    change(folder, (FIXTURES / f"{name}.sql").read_text(encoding="utf-8"))
    return folder


def query(folder, statement):
    with closing(sqlite3.connect(folder / database.FILE)) as journal:
        return journal.execute(statement).fetchall()


def upgraded(folder):
    """Gives all that the journal holds once it is opened."""
    with database.visit(folder, verify=True) as journal:
        return list(journal.iterdump())


def entries(folder):
    """Gives the entries that can be read, by number, and the numbers of the others."""
    with database.visit(folder) as journal:
        read = history.read_all(journal, "true", on_damage=history.skip)
        return {record.number: record for record in read}, history.damaged(journal)


@asynccontextmanager
async def paired(token):
    async with (
        running(Config(port=0, keep_days=0)) as bridge,
        await Client.connect(bridge.url, token=token, world="old-world") as client,
    ):
        yield client


def as_left(client, scene):
    """Gives a table whose scene is as the newest entry on `scene` saw it."""
    table = Table(client)
    with database.visit(load().data_dir) as journal:
        newest = max(history.numbers(journal, "scene = ?", scene))
        record = history.by_number(journal, newest)
        table.snapshot = history.StoredWalls(journal).complete(record.snapshot, newest)
    table.settings = record.inputs.settings
    return table


@pytest.mark.parametrize("name", RELEASED)
def test_every_entry_is_read_listed_and_resolved_again(folder, sidearm, name):
    restore(folder, name)
    ids = query(folder, "SELECT id, state FROM actions ORDER BY number")
    told = [action for action, state in ids if state != "nothing"]
    listed = sidearm("log", "--format", "jsonl")[1].splitlines()
    assert [json.loads(line)["id"] for line in listed] == told
    assert f"Resolved again: {len(told)}." in sidearm("replay")[1]
    read, damaged = entries(folder)
    assert (len(read), damaged) == (len(ids), [])


async def test_a_journal_of_format_1_opens_and_plays_on(folder, sidearm):
    restore(folder, "journal-1")
    status, printed = sidearm("log", "Format 1")
    assert (status, printed.count("\n"), "Żółć 🎯" in printed) == (0, 2 + 7, True)
    assert "Resolved again: 7." in sidearm("replay")[1]
    async with paired("format-1") as client:
        table = Table(client)
        pending = await table.pending()
        assert [outcome.outcome for outcome in pending.outcomes] == ["offered"]
        assert "Żółć 🎯" in said(pending.outcomes[0].card)[0]
        table.edit("ana", hp=1)
        await table.land(pending.outcomes[0])
        await table.land(await table.answer(pending.prompts[0], True))
        assert (await client.ask("get_detail", outcome="faralchar")).state == "undone"
        assert (await client.ask("get_detail", outcome="shot")).state == "corrected"
        undo = await table.ask("undo", action="new", outcome="corrected")
        assert undo.undoes == ("corrected",)
        assert [(effect.token, effect.delta) for effect in undo.effects] == [("guard", 9)]
        assert "Sidearm 0.1" in said(undo.gm_card)[-1]


async def test_a_journal_of_format_2_opens_and_plays_on(folder, sidearm):
    restore(folder, "journal-2")
    entries = map(json.loads, sidearm("log", "--format", "jsonl")[1].splitlines())
    assert {entry["id"]: entry["state"] for entry in entries} == {
        **dict.fromkeys(("shot", "undone"), "undone"),
        **dict.fromkeys(("undo", "corrected"), "applied"),
        **{state: state for state in ("void", "offered", "open")},
    }
    async with paired("format-2") as client:
        table = Table(client)
        pending = await table.pending()
        await client.ask("cancel", action=pending.outcomes[0].outcome)
        table.edit("ana", hp=1)
        await table.land(await table.answer(pending.prompts[0], True))
        table.edit("guard", hp=0, statuses=("unconscious",))
        prompt = await table.ask("undo", action="new", outcome="corrected")
        assert [later.outcome for later in prompt.review.consequences.later] == ["void"]
        await table.land(await table.proceed(prompt, accept=True))
        assert (table.hp("guard"), table.hp("bo")) == (30, 25)


async def test_a_journal_of_stored_frames_opens_and_plays_on(folder, sidearm):
    restore(folder, "journal-2-frames")
    assert "Resolved again: 2." in sidearm("replay")[1]
    async with paired("frames") as client:
        table = Table(client, top={"walls": [[9, 0, 9, 1]]})
        table.edit("guard", hp=25)
        reply = await table.ask("undo", action="new", outcome="first")
        await table.land(await table.proceed(reply, accept=True))
        assert table.hp("guard") == 28


def test_a_correction_of_format_1_gives_its_action_a_whole_result(folder):
    with database.visit(restore(folder, "journal-1")) as journal:
        shot, correction = (history.by_number(journal, number) for number in (3, 5))
        now = revisions.current(journal, shot)
    assert (now.state, now.cards) == ("corrected", ("shot", "corrected"))
    assert [effect.delta for effect in now.result.effects] == [-2, -7]
    assert correction.decision.amendments["shot"].calls == {"victim/guard/damage": 9}


async def test_an_evening_of_cyberdark_is_answered_corrected_and_undone(folder):
    restore(folder, "journal-2-evening")
    async with paired("evening") as client:
        table = as_left(client, "alley")
        asking, _ = (await table.pending()).prompts
        await table.land(await table.answer(asking, True))
        assert (await client.ask("get_detail", outcome="door-open")).state == "undone"
        prompt = await table.ask("amend", action="again", outcome="correction")
        prompt = await table.proceed(prompt, calls={"victim/guard/damage": 4})
        await table.land(await table.proceed(prompt, accept=True))
        assert table.hp("guard") == 26
        await table.land(await table.ask("undo", action="back", outcome="handover"))
        assert ["smg" in table.token(name).weapons for name in ("ana", "bo")] == [True, False]


async def test_an_evening_of_faralchar_lands_what_was_waiting_and_undoes_a_shot(folder):
    restore(folder, "journal-2-evening")
    async with paired("evening") as client:
        table = as_left(client, "ford")
        pending = await table.pending()
        await table.land(*pending.outcomes)
        assert (table.hp("bo") < 100, "fuse:ana:throw-1" in table.snapshot.facts) == (True, True)
        await table.land(await table.proceed(pending.prompts[1], accept=True))
        assert "fuse:ana:throw-1" not in table.snapshot.facts
        reply = await table.ask("undo", action="new", outcome="pistol")
        await table.land(await table.proceed(reply, accept=True))
        assert table.hp("thug") == 100


async def test_a_journal_of_format_3_goes_on_with_its_played_turn_and_undoes_it_whole(folder):
    restore(folder, "journal-3")
    async with paired("format-3") as client:
        table = as_left(client, "scenario")
        assert (table.snapshot.doors, table.snapshot.wear) == (
            {"door": "open"},
            {"fence": "broken"},
        )
        blow = await table.land(*(await table.pending()).outcomes)
        assert (table.token("guard").x, table.hp("ana") < 100) == (1, True)
        undo = await table.land(await table.undo(blow))
        assert (len(undo.undoes), table.token("guard").x, table.hp("ana")) == (2, 4, 100)
        for action in ("breach", "door"):
            await table.land(await table.ask("undo", action=f"not-{action}", outcome=action))
        assert (table.snapshot.doors, table.snapshot.wear) == ({}, {})


def test_old_entries_keep_the_walls_of_their_own_moment(folder):
    with database.visit(restore(folder, "journal-2-evening")) as journal:
        shut, opened = (
            history.StoredWalls(journal).complete(history.by_number(journal, n).snapshot, n).walls
            for n in (1, 2)
        )
    assert [wall[:5] for wall in set(shut.segments) - set(opened.segments)] == [
        (3, 2, 3, 4, "solid")
    ]


@pytest.mark.parametrize("name", OUTDATED)
def test_an_upgrade_cut_short_at_any_point_starts_again(folder, tmp_path, monkeypatch, name):
    """A copy of the files between two statements is what a kill there would leave."""
    restore(folder, name)
    connect, statements, copies = database.connect, [], []

    def copy(statement):
        statements.append(statement)
        if len(statements) % 5 == 0:
            copies.append(shutil.copytree(folder, tmp_path / str(len(statements))))

    def watched(folder):
        journal = connect(folder)
        journal.execute("PRAGMA cache_size = 1")  # So that half-done work reaches the disk.
        journal.set_trace_callback(copy)
        return journal

    with monkeypatch.context() as patch:
        patch.setattr(database, "connect", watched)
        database.prepare(folder)
    whole = upgraded(folder)
    assert len(copies) > 3
    assert all(upgraded(each) == whole for each in copies)


def test_an_upgrade_whose_process_dies_starts_again(folder, tmp_path):
    restore(folder, "journal-1")
    assert subprocess.run([sys.executable, "-c", DYING, folder], cwd=ROOT).returncode == 9
    assert (folder / f"{database.FILE}-wal").stat().st_size
    assert upgraded(folder) == upgraded(restore(tmp_path / "sound", "journal-1"))


@pytest.mark.parametrize("name", ["journal-1", "journal-2-evening"])
@pytest.mark.parametrize("column", ["inputs", "result", "snapshot"])
@pytest.mark.parametrize("harm", ["substr({}, 1, 40)", "CAST(x'ff00' AS TEXT)", "'{{}}'"])
def test_a_damaged_entry_stays_damaged_and_costs_no_other(folder, tmp_path, name, column, harm):
    """Entry 1 is one that a later undo or correction refers to."""
    restore(folder, name)
    change(folder, f"UPDATE actions SET {column} = {harm.format(column)} WHERE number = 1")
    sound, _ = entries(restore(tmp_path / "sound", name))
    del sound[1]
    assert entries(folder) == (sound, [1])


async def test_a_damaged_page_is_repaired_before_the_upgrade(folder):
    file = restore(folder, "journal-2-evening") / database.FILE
    ((stored,),) = query(folder, "SELECT inputs FROM actions WHERE id = 'pistol'")
    with file.open("r+b") as opened:
        opened.seek(file.read_bytes().index(stored[:200]) // 4096 * 4096)
        opened.write(bytes(4096))
    async with paired("evening") as client:
        assert len((await client.ask("list_pending")).outcomes) == 1
    read, damaged = entries(folder)
    assert (10 in damaged, len(damaged) <= 2, len(read) + len(damaged)) == (True, True, 11)


def test_a_large_journal_is_not_held_in_memory(folder):
    change(
        restore(folder, "journal-1"),
        """WITH RECURSIVE copy (n) AS (SELECT 100 UNION SELECT n + 1 FROM copy WHERE n < 400)
        INSERT INTO actions SELECT n, table_id, n, state, NULL, scene, time, seed, walls, inputs,
            result, snapshot FROM actions, copy WHERE number = 1""",
    )
    size = (folder / database.FILE).stat().st_size
    tracemalloc.start()
    try:
        database.prepare(folder)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < size / 2


def test_no_command_upgrades_the_journal_under_an_older_bridge_that_is_running(folder, sidearm):
    with closing(database.claim(restore(folder, "journal-2"))):
        assert "Another bridge" in sidearm("log")[1]
    assert query(folder, "PRAGMA user_version") == [(2,)]


@pytest.mark.parametrize("name", ["journal-2", "journal-2-evening"])
def test_a_step_reaches_its_part_wherever_it_is_stored(folder, name):
    step, seen = Steps(), set()
    for part in get_args(Part):
        step(part)(lambda _, part=part: seen.add(part))
    step("token")(lambda token: token.update(breadth=token.pop("width", None)))
    step("result")(lambda result: result.pop("levers", None))
    parts = """SELECT inputs FROM actions UNION ALL SELECT result FROM actions
        UNION ALL SELECT snapshot FROM actions UNION ALL SELECT snapshot FROM bases
        UNION ALL SELECT result FROM revised"""
    with closing(database.connect(restore(folder, name))) as journal:
        step.rewrite(journal, old_entries.read)
    stored = b"".join(zlib.decompress(part) for (part,) in query(folder, parts))
    assert stored.count(b'"breadth"') == stored.count(b'"concealed_name":') > 0
    assert b'"levers"' not in stored
    assert seen >= set(get_args(Part)) - {"clock"}


async def test_a_later_format_asks_for_an_update(folder):
    database.prepare(folder)
    change(folder, "PRAGMA user_version = 99")
    with refused("journal", "Update the bridge"):
        database.prepare(folder)


@pytest.mark.parametrize("works", [True, False])
def test_a_migration_is_made_whole_or_not_at_all(folder, monkeypatch, works):
    database.prepare(folder)
    steps = ("CREATE TABLE more (x)", "SELECT 1" if works else "SELECT nothing")
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "MIGRATIONS", (*migrations.MIGRATIONS, steps))
        if works:
            database.prepare(folder)
            database.prepare(folder)
        else:
            with refused("journal"):
                database.prepare(folder)
    with closing(database.connect(folder)) as journal:
        assert bool(journal.execute("PRAGMA table_info(more)").fetchall()) == works
