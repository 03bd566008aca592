"""A stored scene reads back as the rules saw it."""

import json

import msgpack
import pytest
from pydantic_core import to_jsonable_python
from websockets.asyncio.client import connect

from bridge import __version__
from bridge.journal import history
from bridge.protocol import JSON
from rules import Clock, Token, Walls
from tests.bridge.table import shot

EVERY_FIELD = {
    "id": "owl",
    "name": "Żółć 🎯\nthe second",
    "number": 2,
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
    "host_items": {"attacks": [{"name": "Talon"}]},
    "riding": "guard",
    "tactics": "stand",
    "flees": True,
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
    """The newest entry's scene with its walls."""
    journal = bridge.hub.journal.reader
    (record,) = history.listed(journal, None, last=1)
    return history.StoredWalls(journal).complete(record.snapshot, record.number)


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
    read = newest(bridge)
    assert read.model_dump(exclude={"walls"}) == sent.model_dump(exclude={"walls"})


async def test_walls_are_kept_apart_whether_they_came_whole_or_by_digest(table, bridge):
    table.set(top={"walls": [[9, 0, 9, 1]]})
    walls = table.snapshot.walls
    for segments in (walls.segments, None):
        sent = walls.model_copy(update={"segments": segments})
        table.snapshot = table.snapshot.model_copy(update={"walls": sent})
        await table.play()
        read = newest(bridge)
        assert read.walls.segments == walls.segments


async def test_a_json_clients_scene_reads_back(table, bridge):
    who = {"version": __version__, "world": "json", "tab": "a json tab", "code": bridge.code}
    hello = {"type": "hello", "id": 1, **who}
    async with connect(bridge.url, subprotocols=[JSON], proxy=None) as socket:
        for message, reply in ((hello, "welcome"), (request(table), "outcome")):
            await socket.send(json.dumps(message).encode())
            assert json.loads(await socket.recv())["type"] == reply
    read = newest(bridge)
    assert read.tokens == table.snapshot.tokens


async def test_half_an_emoji_in_a_name_does_not_damage_the_entry(table, bridge):
    message = request(table)
    message["snapshot"]["tokens"][0]["name"] = "Ana \ud83c"
    await table.client.socket.send(msgpack.packb(message, unicode_errors="surrogatepass"))
    assert (await table.client.pushed.get()).type == "outcome"
    read = newest(bridge)
    assert read.tokens[0].name.rstrip("\ufffd") == "Ana "


@pytest.mark.parametrize("crowd", [0, 30], ids=["stored whole", "stored as changes"])
async def test_opening_a_door_neither_sends_nor_stores_the_walls_again(table, bridge, crowd):
    table.set(top={"walls": [{"id": "d", "line": [9, 0, 9, 1], "door": "closed"}]})
    extras = [Token(id=f"t{n}", x=n, y=20, sheet={}) for n in range(crowd)]
    table.snapshot = table.snapshot.model_copy(update={"tokens": (*table.snapshot.tokens, *extras)})
    walls = table.snapshot.walls
    await table.play()
    for doors in ({"d": "open"}, {}):
        by_digest = {"walls": Walls(digest=walls.digest), "doors": doors}
        table.snapshot = table.snapshot.model_copy(update=by_digest)
        await table.play()
        assert (newest(bridge).doors, newest(bridge).walls.segments) == (doors, walls.segments)
    assert bridge.hub.journal.reader.execute("SELECT count(*) FROM walls").fetchone() == (1,)
