"""The journal survives what can be survived, and says so plainly when it has not."""

import asyncio
import sqlite3
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path

import pytest

from bridge.config import Config
from bridge.journal import database, history
from bridge.journal.writer import Journal
from bridge.protocol.client import Client
from bridge.server.app import running
from tests.bridge.table import Table, refused, said, shot

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "journal-1.sql"


@asynccontextmanager
async def evening(dice_source=None, **config):
    async with (
        running(Config(port=0, **config), dice_source) as bridge,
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
        await table.act(action)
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
        patch.setattr(database, "MIGRATIONS", (*database.MIGRATIONS, steps))
        if works:
            database.prepare(folder)
            database.prepare(folder)
        else:
            with refused("journal"):
                database.prepare(folder)
    with closing(database.connect(folder)) as journal:
        assert bool(journal.execute("PRAGMA table_info(more)").fetchall()) == works


async def test_two_bridges_do_not_share_a_folder(bridge):
    with refused("journal", "Another bridge"):
        async with evening():
            pass


@pytest.mark.parametrize(("days", "kept"), [(30, 2), (0, 3), (50, 3)])
async def test_retention_keeps_what_is_recent_or_unfinished(folder, days, kept):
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


async def test_a_journal_of_format_1_opens_and_plays_on(folder, sidearm):
    """Never write this fixture again: it stands for the journals that users have."""
    folder.mkdir()
    change(folder, FORMAT_1.read_text(encoding="utf-8"))
    status, printed = sidearm("log", "Format 1")
    assert (status, printed.count("\n"), "Żółć 🎯" in printed) == (0, 2 + 7, True)
    assert "Resolved again: 7." in sidearm("replay")[1]
    async with (
        running(Config(port=0, keep_days=0)) as bridge,
        await Client.connect(bridge.url, token="format-1", world="old-world") as client,
    ):
        table = Table(client)
        pending = await table.pending()
        assert [outcome.outcome for outcome in pending.outcomes] == ["offered"]
        assert "Żółć 🎯" in said(pending.outcomes[0].card)[0]
        table.edit("ana", hp=1)
        assert (await table.answer(pending.prompts[0], True)).type == "outcome"
        assert (await table.ask("undo", action="new", outcome="corrected")).undoes == ("corrected",)
