"""The journal survives what can be survived, and says so plainly when it has not."""

import asyncio
import os
import random
import sqlite3
import time
from contextlib import asynccontextmanager, closing

import pytest

from bridge import limits
from bridge.config import Config
from bridge.i18n.render import render
from bridge.journal import database, history, revisions
from bridge.journal.writer import Journal
from bridge.server.app import running
from bridge.tools import doctor
from bridge.tools.client import Client
from rules.core.scene.clock import Clock
from tests.bridge.launcher import FixedDiceSource
from tests.bridge.table import HIT, Table, refused, shot


@asynccontextmanager
async def evening(**config):
    async with (
        running(Config(port=0, **config), FixedDiceSource(HIT)) as bridge,
        await Client.connect(bridge.url, code=bridge.code) as client,
    ):
        yield Table(client)


def change(folder, statement):
    with closing(sqlite3.connect(folder / database.FILE)) as journal:
        journal.executescript(statement)


async def test_a_full_disk_refuses_the_shot_and_loses_nothing(table, bridge, folder, caplog):
    journal, action = bridge.hub.journal, shot()
    earlier = await table.act(shot("bo"))
    await journal.write(lambda db: db.execute("PRAGMA max_page_count = 1").fetchall())
    with refused("journal", "disk is full"):
        await table.act(action, context={"more than fits a page": os.urandom(8000).hex()})
    assert str(folder) in caplog.text
    assert [outcome.outcome for outcome in (await table.pending()).outcomes] == [earlier.outcome]
    await journal.write(lambda db: db.execute("PRAGMA max_page_count = 100000").fetchall())
    await table.play(action)
    assert table.hp("guard") == 25


async def test_one_failed_write_spoils_none_committed_with_it(folder):
    def adding(*names):
        return lambda db: [db.execute("INSERT INTO walls VALUES (?, '')", [n]) for n in names] and 0

    journal = Journal(folder)
    writes = [journal.write(adding(*names)) for names in ("a", "b", "cc", "d")]
    results = await asyncio.gather(*writes, return_exceptions=True)
    assert [isinstance(result, sqlite3.Error) for result in results] == [False, False, True, False]
    assert journal.reader.execute("SELECT group_concat(hash) FROM walls").fetchone() == ("a,b,d",)
    journal.close()


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda data: None, "missing or empty"),
        (lambda data: b"", "missing or empty"),
        (lambda data: b"not a database" * 99, "damaged"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:8192] + b"\xff" * (len(data) - 8192), "damaged"),
    ],
)
async def test_a_harmed_journal_is_never_a_fresh_start(folder, harm, words):
    async with evening() as table:
        await table.play()
    file = folder / database.FILE
    harmed = harm(file.read_bytes())
    file.unlink() if harmed is None else file.write_bytes(harmed)
    with refused("journal", words):
        async with evening():
            pass
    assert (file.read_bytes() if file.exists() else None) == harmed


async def test_a_damaged_entry_is_named(table, folder):
    outcome = await table.play()
    change(folder, "UPDATE actions SET result = '{'")
    with refused("journal", "entry 1"):
        await table.undo(outcome)
    await table.play()


def test_a_commit_flushes_the_drives_own_cache(folder):
    database.prepare(folder)
    with closing(database.connect(folder)) as journal:
        assert journal.execute("PRAGMA fullfsync").fetchone() == (1,)


async def test_two_bridges_do_not_share_a_folder(bridge):
    with refused("journal", "Another bridge"):
        async with evening():
            pass


@pytest.mark.parametrize(("days", "kept"), [(30, 2), (0, 3), (50, 3)])
async def test_retention_keeps_what_is_recent_or_unfinished(folder, days, kept, monkeypatch):
    monkeypatch.setattr(limits, "NEWEST_ENTRIES", 1)
    async with evening() as table:
        table.set(top={"walls": [[9, 0, 9, 1]]})
        await table.play()
        table.set(top={"walls": [[9, 0, 9, 2]]})
        await table.act(shot("bo"))
        change(folder, f"UPDATE actions SET time = {time.time() - 40 * 24 * 3600}")
        await table.play(shot("thug"))
    async with evening(keep_days=days) as table:
        assert [outcome.stale for outcome in (await table.pending()).outcomes] == [True]
    with database.visit(folder) as journal:
        assert len(list(history.listed(journal, None))) == kept
        assert journal.execute("SELECT count(*) FROM walls").fetchone() == (kept - 1,)


async def test_a_clock_far_ahead_erases_no_recent_history_and_trims_are_logged(
    folder, monkeypatch, caplog
):
    monkeypatch.setattr(limits, "NEWEST_ENTRIES", 2)
    actions = [shot() for _ in range(3)]
    async with evening() as table:
        for action in actions:
            await table.play(action)
    change(folder, f"UPDATE actions SET time = time - {100 * 24 * 3600}")
    caplog.set_level("INFO")
    async with evening() as table:
        assert [(await table.act(action)).type for action in actions[1:]] == ["done", "done"]
    assert "trimmed" in caplog.text


async def test_no_replay_runs_over_an_entry_that_was_trimmed(folder, monkeypatch):
    monkeypatch.setattr(limits, "NEWEST_ENTRIES", 1)
    async with evening() as table:
        first, _, last = [await table.play() for _ in range(3)]
    change(folder, "UPDATE actions SET time = 0 WHERE number = 2")
    async with evening() as table:
        with refused("limit", "no longer has everything"):
            await table.undo(first)
        assert (await table.undo(last)).type == "outcome"


@pytest.mark.parametrize("column", ["inputs", "result", "snapshot"])
@pytest.mark.parametrize("harm", ["one byte", "zeroed"])
async def test_a_damaged_outcome_is_set_aside_and_the_table_plays_on(folder, sidearm, column, harm):
    async with evening() as table:
        await table.play()
        await table.act(action := shot())
    with closing(sqlite3.connect(folder / database.FILE)) as journal, journal:
        (stored,) = journal.execute(f"SELECT {column} FROM actions WHERE number = 2").fetchone()
        flipped = stored[:40] + bytes([stored[40] ^ 1]) + stored[41:]
        harmed = flipped if harm == "one byte" else bytes(len(stored))
        journal.execute(f"UPDATE actions SET {column} = ? WHERE number = 2", [harmed])
    assert "damaged entries: 2." in render(doctor.check_journal(folder).text)
    async with evening() as table:
        await table.play(shot("bo"))
        pending = await table.pending()
        assert (pending.outcomes, "entry 2" in render(*pending.set_aside)) == ((), True)
        assert (await table.pending()).set_aside == ()
        with refused("journal", "entry 2"):
            await table.act(action)
    status, printed = sidearm("log")
    assert (status, printed.count(" shoots"), "Entry 2 is damaged" in printed) == (0, 2, True)


async def test_a_large_scene_is_stored_once_and_every_entry_reads_back_whole(table, bridge):
    luck = random.Random(1)
    ids = [luck.randbytes(8).hex() for _ in range(200)]
    crowd = [
        table.token("thug").model_copy(update={"id": name, "x": 20 + n, "actor": name[::-1]})
        for n, name in enumerate(ids)
    ]
    clock = Clock(combat="c", round=1, turn=0, order=("ana", *ids))
    tokens = (*table.snapshot.tokens, *crowd)
    table.snapshot = table.snapshot.model_copy(update={"tokens": tokens})
    sent = []
    for number in range(40):
        now = clock.model_copy(update={"round": number + 1})
        table.snapshot = table.snapshot.model_copy(update={"clock": now if number % 20 else None})
        table.edit(ids[number], y=number)
        table.edit("guard", hp=30)
        sent.append(table.snapshot)
        await table.play()
    journal = bridge.hub.journal.reader
    read = [record.snapshot for record in history.listed(journal, None)]
    assert [(s.tokens, s.clock, s.facts) for s in read] == [
        (s.tokens, s.clock, s.facts) for s in sent
    ]
    (entries,) = journal.execute(
        "SELECT sum(length(inputs) + length(result) + length(snapshot)) FROM actions"
    ).fetchone()
    (bases,) = journal.execute("SELECT sum(length(snapshot)) FROM bases").fetchone()
    assert (entries + bases) / 40 < 4000


async def test_a_combats_outcomes_are_read_as_they_now_stand(table, bridge):
    undone, corrected, _ = [
        await table.play(each) for each in (shot(), shot(), shot("guard", "bo"))
    ]
    await table.land(await table.undo(undone))
    prompt = await table.proceed(await table.amend(corrected), calls={"victim/guard/damage": 30})
    await table.land(await table.proceed(prompt, accept=True))
    scene = (table.client.welcome.table, table.snapshot.scene)
    ((record, outcome),) = revisions.effective(bridge.hub.journal.reader, *scene, None)
    assert (record.id, outcome.attacks[0].victims[0].damage) == (corrected.outcome, 30)
    assert revisions.effective(bridge.hub.journal.reader, *scene, "another combat") == []
