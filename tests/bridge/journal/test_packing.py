"""A small scene is stored as the frame that brought it, and reads back as the rules saw it."""

import json
import os
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import msgpack
from pydantic_core import to_jsonable_python
from websockets.asyncio.client import connect

from bridge import __version__
from bridge.config import Config
from bridge.journal import database, history
from bridge.protocol import JSON
from bridge.server.app import running
from bridge.tools.client import Client
from rules import Clock, Token
from tests.bridge.table import Table, shot

FIXTURE = Path(__file__).parents[1] / "fixtures" / "journal-2-frames.sql"
EVERY_FIELD = {
    "id": "owl",
    "name": "Żółć 🎯\nthe second",
    "x": 20.5,
    "y": -3,
    "width": 2,
    "height": 0.5,
    "cells": [[0.5, 0.5]],
    "elevation": 1.5,
    "level": "roof",
    "actor": "Actor.owl",
    "side": "birds",
    "player": True,
    "hidden": True,
    "concealed_name": True,
    "scenery": True,
    "flat_footed": None,
    "sheet": {"hp": 3, "can_dodge": True, "frame": "flak"},
    "floors": {"hp": 0},
    "ceilings": {"hp": 9},
    "weapons": ["old"],
    "guns": {"old": {"type": "pistol", "name": "Betsy", "item": "Item.1"}},
    "ammo": [],
    "modifiers": [{"label": "Scope", "value": 1}],
    "statuses": ["prone"],
    "counted": ["prone"],
    "implied": {"prone": "unconscious"},
    "facts": {"note": "1:{}"},
}


def request(table):
    fields = {"action": shot(), "snapshot": table.snapshot, "settings": table.settings}
    return {"type": "act", "id": 900, **to_jsonable_python(fields)}


def newest(bridge):
    """The newest entry's scene with its walls, and whether a frame was stored for it."""
    journal = bridge.hub.journal.reader
    (record,) = history.listed(journal, None, last=1)
    query = "SELECT snapshot FROM actions WHERE number = ?"
    (stored,) = journal.execute(query, [record.number]).fetchone()
    scene = history.StoredWalls(journal).complete(record.scene, record.number)
    return scene, not zlib.decompress(stored).startswith(b"{")


async def test_every_field_reads_back(table, bridge):
    assert set(EVERY_FIELD) == set(Token.model_fields)
    sent = table.snapshot = table.snapshot.model_copy(
        update={
            "tokens": (*table.snapshot.tokens, Token.model_validate(EVERY_FIELD)),
            "clock": Clock(combat="c", round=2, turn=0, order=("ana", "guard")),
            "facts": {"note": "1:{}"},
        }
    )
    await table.act()
    read, as_frame = newest(bridge)
    assert as_frame
    assert read.model_dump(exclude={"walls"}) == sent.model_dump(exclude={"walls"})


async def test_walls_are_kept_apart_whether_they_came_whole_or_by_digest(table, bridge):
    table.set(top={"walls": [[9, 0, 9, 1]]})
    walls = table.snapshot.walls
    for segments, as_frame in ((walls.segments, False), (None, True)):
        sent = walls.model_copy(update={"segments": segments})
        table.snapshot = table.snapshot.model_copy(update={"walls": sent})
        await table.play()
        read, stored_as_frame = newest(bridge)
        assert (read.walls.segments, stored_as_frame) == (walls.segments, as_frame)


async def test_a_frame_with_much_besides_its_scene_is_not_stored(table, bridge):
    await table.act(context={"long": os.urandom(11_000).hex()})
    read, as_frame = newest(bridge)
    assert (read.tokens, as_frame) == (table.snapshot.tokens, False)


async def test_a_json_clients_scene_reads_back(table, bridge):
    who = {"version": __version__, "world": "json", "tab": "a json tab", "code": bridge.code}
    hello = {"type": "hello", "id": 1, **who}
    async with connect(bridge.url, subprotocols=[JSON], proxy=None) as socket:
        for message, reply in ((hello, "welcome"), (request(table), "outcome")):
            await socket.send(json.dumps(message).encode())
            assert json.loads(await socket.recv())["type"] == reply
    read, as_frame = newest(bridge)
    assert (read.tokens, as_frame) == (table.snapshot.tokens, False)


async def test_half_an_emoji_in_a_name_does_not_damage_the_entry(table, bridge):
    message = request(table)
    message["snapshot"]["tokens"][0]["name"] = "Ana \ud83c"
    await table.client.socket.send(msgpack.packb(message, unicode_errors="surrogatepass"))
    assert (await table.client.pushed.get()).type == "outcome"
    read, as_frame = newest(bridge)
    assert (read.tokens[0].name.rstrip("\ufffd"), as_frame) == ("Ana ", True)


async def test_a_journal_of_stored_frames_opens_and_plays_on(folder, sidearm):
    """Never write this fixture again: it stands for the journals that users have."""
    folder.mkdir()
    with closing(sqlite3.connect(folder / database.FILE)) as journal:
        journal.executescript(FIXTURE.read_text(encoding="utf-8"))
    assert "Resolved again: 2." in sidearm("replay")[1]
    async with (
        running(Config(port=0, keep_days=0)) as bridge,
        await Client.connect(bridge.url, token="frames", world="old-world") as client,
    ):
        table = Table(client, top={"walls": [[9, 0, 9, 1]]})
        table.edit("guard", hp=25)
        reply = await table.ask("undo", action="new", outcome="first")
        await table.land(await table.proceed(reply, accept=True))
        assert table.hp("guard") == 28
