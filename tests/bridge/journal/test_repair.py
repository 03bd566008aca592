"""A zeroed page costs the entries on it and nothing else."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bridge.config import Config
from bridge.errors import BridgeError
from bridge.i18n.render import render
from bridge.journal import database, history, repair
from bridge.server.app import running
from bridge.tools import doctor
from bridge.tools.client import Client
from tests.bridge.table import Table, refused, shot

PAGE = 4096
ROWS = "SELECT number, table_id, id, scene, state, inputs, result, snapshot FROM actions"


def zero(file, page):
    with file.open("r+b") as opened:
        opened.seek(page * PAGE)
        opened.write(bytes(PAGE))


def query(file, statement):
    with closing(sqlite3.connect(file)) as journal:
        return journal.execute(statement).fetchall()


def page_with(file, found):
    return file.read_bytes().index(found) // PAGE


@pytest.fixture
async def played(folder, dice_source):
    """Twelve shots, of which the tenth is undone, and one more that is not yet applied."""
    async with (
        running(Config(port=0), dice_source) as bridge,
        await Client.connect(bridge.url, code=bridge.code) as client,
    ):
        table, outcomes = Table(client), []
        for _ in range(12):
            table.edit("guard", hp=30)
            outcomes.append(await table.play())
        prompt = await table.undo(outcomes[9])
        await table.land(await table.proceed(prompt, accept=True))
        await table.act(last := shot("bo"))
        return client.welcome.token, outcomes, last


async def test_whichever_page_is_zeroed_no_action_is_forgotten(played, folder, tmp_path):
    sound = folder / database.FILE
    before, refusals = query(sound, ROWS), 0
    for page in range(sound.stat().st_size // PAGE):
        copy = shutil.copytree(folder, tmp_path / f"page-{page}")
        zero(file := copy / database.FILE, page)
        harmed = file.read_bytes()
        repair.repair(copy)
        try:
            database.prepare(copy, verify=True)
        except BridgeError:
            refusals += 1
            assert file.read_bytes() == harmed
            continue
        after = query(file, ROWS)
        assert [row[:5] for row in after] == [row[:5] for row in before]
        assert query(file, "SELECT count(*) FROM revised") == query(
            sound, "SELECT count(*) FROM revised"
        )
        with database.visit(copy) as journal:
            changed = [new[0] for old, new in zip(before, after, strict=True) if old != new]
            assert history.damaged(journal) == changed
    # The file's first page, and the one page each of `bridge` and `tables`.
    assert refusals == 3


async def test_the_table_plays_on_and_is_told_of_the_outcome_that_was_lost(
    played, folder, dice_source, caplog
):
    token, _, last = played
    file = folder / database.FILE
    ((number, seed),) = query(file, f"SELECT number, seed FROM actions WHERE id = '{last['id']}'")
    zero(file, page_with(file, seed))
    harmed = file.read_bytes()
    assert "repairs what it can" in render(doctor.check_journal(folder).text)
    assert file.read_bytes() == harmed
    async with (
        running(Config(port=0), dice_source) as bridge,
        await Client.connect(bridge.url, token=token) as client,
    ):
        table = Table(client)
        assert f"entry {number}" in render(*(await table.pending()).set_aside)
        with refused("journal", f"entry {number}"):
            await table.act(last)
        await table.play()
        assert table.hp("guard") == 25
    assert "repaired" in caplog.text
    assert (folder / repair.COPY).read_bytes() == harmed
    assert f"{number}." in render(doctor.check_journal(folder).text)


async def test_no_replay_runs_over_an_entry_that_was_lost(played, folder, dice_source):
    token, outcomes, last = played
    file = folder / database.FILE
    ((seed,),) = query(file, "SELECT seed FROM actions WHERE number = 6")
    zero(file, page_with(file, seed))
    async with (
        running(Config(port=0), dice_source) as bridge,
        await Client.connect(bridge.url, token=token) as client,
    ):
        await client.ask("cancel", action=last["id"])
        with refused("journal", "damaged"):
            await Table(client).undo(outcomes[0])
