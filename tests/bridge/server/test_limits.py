"""Past a limit the refusal names it, and no frame can crash the bridge."""

import asyncio
import copy
import json
import logging
import random

import msgpack
import pytest
from pydantic_core import to_jsonable_python
from websockets.asyncio.client import connect as open_socket

from bridge import __version__, limits
from bridge.errors import BridgeError
from bridge.protocol import JSON, MSGPACK, codec
from tests.bridge.table import Table, refused, shot, staged


def crowd(table, tokens, walls):
    scene = to_jsonable_python(table.snapshot)
    extras = range(tokens - len(scene["tokens"]))
    scene["tokens"] += [scene["tokens"][-1] | {"id": f"t{n}", "y": 9 + n} for n in extras]
    segments = [[20 + n % 200, n // 200, 20.5 + n % 200, n // 200, "solid"] for n in range(walls)]
    table.snapshot = scene | {"walls": {"digest": "big", "segments": segments}}


async def test_a_huge_real_scene_is_fine(table):
    crowd(table, 500, 20_000)
    assert (await table.act()).type == "outcome"


@pytest.mark.parametrize(
    ("tokens", "walls", "words"),
    [(2001, 0, "tokens. The limit is 2000"), (4, 50_001, "walls. The limit is 50000")],
)
async def test_a_larger_one_is_refused(table, tokens, walls, words):
    crowd(table, tokens, walls)
    with refused("limit", words):
        await table.act()


async def test_facts_count_together_on_the_scene_and_its_actors(table):
    half = {f"f{n}": "" for n in range(limits.FACTS // 2 + 1)}
    table.edit("ana", facts=half)
    table.snapshot = table.snapshot.model_copy(update={"facts": half})
    with refused("limit", "too many facts on this scene and its actors. The limit is 20000"):
        await table.act()


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (lambda: dict.fromkeys(map(str, range(200_000))), "too many keys. The limit is 20000"),
        (lambda: [0] * 200_000, "too long. The limit is 50000"),
        (lambda: [[0] * 50_000] * 21, "too many values. The limit is 1000000"),
    ],
)
def test_a_frame_of_very_many_values_is_refused_as_it_is_read(value, words):
    with refused("limit", words):
        codec.unpack(msgpack.packb({"facts": value()}), MSGPACK)


async def test_a_long_list_is_past_a_limit_in_our_own_words(table):
    shots = [{"by": "guard", "options": {"weapon": "pistol", "target": "ana"}}] * 101
    with refused("limit", "“shots” has too many entries. The limit is 100."):
        await table.act({"id": "v", "do": "volley", "options": {"shots": shots}})
    with refused("limit", "“rulings.calls” has too many entries. The limit is 2000."):
        await table.act(rulings={"calls": dict.fromkeys(map(str, range(2001)), 1)})


@pytest.mark.parametrize(("form", "pack"), [(JSON, json.dumps), (MSGPACK, msgpack.packb)])
async def test_a_large_frame_is_read_and_checked_like_a_small_one(bridge, table, form, pack):
    crowd(table, 20, 8000)
    act = {"type": "act", "id": 1, "snapshot": table.snapshot, "action": shot()}
    act |= {"settings": {"ruleset": "cyberdark"}}
    hello = {"version": __version__, "code": bridge.code, "world": "w", "tab": "t"}
    async with open_socket(bridge.url, subprotocols=[form]) as socket:

        async def ask(request):
            await socket.send(pack(request))
            return (json.loads if form == JSON else msgpack.unpackb)(await socket.recv())

        await ask({"type": "hello", "id": 0, **hello})
        assert (await ask(act))["type"] == "outcome"
        table.snapshot["walls"]["segments"][7000][4] = "paper"
        assert "“snapshot.walls.segments.7000." in (await ask(act))["message"]
        table.snapshot["tokens"][15]["x"] = "left"
        assert "“snapshot.tokens.15.x”" in (await ask(act))["message"]


async def test_nesting(table):
    deep = []
    for _ in range(limits.NESTING):
        deep = [deep]
    with refused("limit", "16 levels"):
        await table.act(shot(options={"modifiers": deep}))
    for frame, form in ((b"\x91" * 100_000, MSGPACK), ("[" * 100_000, JSON)):
        with refused("limit", "16 levels"):
            codec.unpack(frame, form)


async def test_dice_in_one_roll(table):
    table.edit("ana", modifiers=[{"label": "More", "value": 50, "applies": "damage"}] * 20)
    table.snapshot = to_jsonable_python(table.snapshot.model_dump(warnings=False))
    with refused("rules", "The limit is 500"):
        await table.act()


async def test_frame_size_before_and_after_pairing(bridge, table):
    async with open_socket(bridge.url, subprotocols=[MSGPACK]) as stranger:
        for socket, limit in (
            (stranger, limits.UNPAIRED_FRAME_BYTES),
            (table.client.socket, limits.FRAME_BYTES),
        ):
            # Only the header: the refusal must not wait for the rest.
            socket.transport.write(b"\x82\xff" + (limit + 1).to_bytes(8) + b"mask")
            await asyncio.wait_for(socket.wait_closed(), 60)
            assert (socket.close_code, str(limit) in socket.close_reason) == (1009, True)


async def test_requests_a_second_spare_other_tables_and_acknowledgements(connect, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_BURST", 1)
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0)
    eager, other = Table(await connect()), Table(await connect(world="other"))
    outcome = await eager.act()
    with refused("limit", "a second"):
        await eager.act()
    await eager.land(outcome)
    await other.play()


@pytest.mark.parametrize(("review", "words"), [("always", "open prompts"), ("never", "outcomes")])
async def test_what_may_wait(table, monkeypatch, review, words):
    monkeypatch.setattr(limits, "OPEN_PROMPTS", 2)
    table.policy, first = {"review": review}, shot()
    await table.act(first)
    await table.act(shot("bo"))
    with refused("limit", words):
        await table.act(shot("thug"))
    await table.client.ask("cancel", action=first["id"])
    await table.act(shot("thug"))


async def test_tabs_of_one_table(connect, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_A_TABLE", 1)
    await connect()
    with refused("limit", "tabs"):
        await connect()


async def test_idle_strangers_make_way_for_a_gm(bridge, connect, monkeypatch):
    monkeypatch.setattr(limits, "UNPAIRED_CONNECTIONS", 1)
    async with open_socket(bridge.url, subprotocols=[JSON]) as idle:
        assert (await connect()).welcome.lease
        assert "unpaired connections" in json.loads(await idle.recv())["message"]


async def test_a_hello_must_come_in_time(bridge, monkeypatch):
    monkeypatch.setattr(limits, "HELLO_SECONDS", 0.01)
    async with open_socket(bridge.url, subprotocols=[JSON]) as idle:
        assert "No hello" in json.loads(await idle.recv())["message"]


async def test_odds_that_take_too_long_are_left_out(table, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(limits, "ODDS_SECONDS", 0)
        assert (await table.preview()).modes[0].prospect.odds is None
    assert (await table.preview()).modes[0].prospect.odds.hit > 0


async def test_a_shot_does_not_wait_for_odds(table, bridge):
    async with bridge.hub.previews.lock:
        odds = asyncio.create_task(table.preview())
        await asyncio.sleep(0)
        await table.play()
        assert not odds.done()
    assert (await odds).modes[0].prospect.odds


async def test_a_preview_does_not_wait_long_for_another_tables_odds(table, bridge, monkeypatch):
    monkeypatch.setattr(limits, "ODDS_QUEUE_SECONDS", 0)
    async with bridge.hub.previews.lock:
        assert (await table.preview()).modes[0].prospect.odds is None


async def test_a_large_frame_counts_as_several_requests(connect, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_BURST", 2)
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0)
    table = Table(await connect())
    crowd(table, 4, 3000)
    await table.act()
    with refused("limit", "a second"):
        await table.pending()


def test_half_an_emoji_in_a_name_stops_no_shot():
    assert codec.unpack(b"\x81\xa1a\xa3\xed\xa0\xbc", MSGPACK)["a"].startswith("\ufffd")


ODD = [
    *(None, True, -1, 0, 2**63 - 1, 2**64 - 1, -(2**63), 1e308, 5e-324, float("nan"), float("inf")),
    *("", "x" * 300, "a:b", "\x00", "ana", "1:{", [], {}, [[]], [None, None], {"": {}}, [1e9, 1e9]),
]
BINARY = [b"\xff", msgpack.ExtType(5, b"x"), msgpack.Timestamp(1), {b"k": 1}]


def good_requests(ruleset):
    scenario = staged(ruleset, top={"walls": [[9, 0, 9, 1]]})
    scene = {"id": 1, "snapshot": scenario.snapshot, "policy": {"review": "never"}}
    act = scene | {"type": "act", "settings": scenario.settings, "context": {"k": 1}}
    rulings = {"calls": {"attack_modifier": 1}, "answers": {"dive:guard": True}}
    move = {"id": "m", "do": "move", "by": "ana", "options": {"path": [[0, 0], [1, 1]]}}
    throw = shot(weapon="grenade", target=None, options={"at": [5.5, 0.5]})
    return to_jsonable_python(
        [
            act | {"action": shot(), "rulings": rulings},
            act | {"action": throw},
            act | {"action": move},
            scene | {"type": "get_preview", "action": shot(), "settings": scenario.settings},
            {"id": 1, "type": "get_catalog", "ruleset": ruleset, "armory": {"weapons": {"x": {}}}},
            {"id": 1, "type": "read_armory", "ruleset": ruleset, "name": "a", "content": "aWQK"},
            scene | {"type": "proceed", "action": "x", "rulings": rulings},
            scene | {"type": "undo", "action": "u", "outcome": "x"},
        ]
    )


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def mangled(request, form, chance):
    """One value swapped or dropped, or else the frame cut, or with bytes changed."""
    request = copy.deepcopy(request)
    if isinstance(request.get("action"), dict):
        request["action"]["id"] = f"a{chance.random()}"
    if request["type"] == "get_preview":
        request["odds"] = False
    way = chance.random()
    if way < 0.85:
        holder, key = chance.choice(list(places(request)))
        holder[key] = chance.choice(ODD + ([10**400] if form == JSON else BINARY))
        if way < 0.1:
            del holder[key]
    frame = bytearray(json.dumps(request).encode() if form == JSON else msgpack.packb(request))
    if way > 0.95:
        del frame[chance.randrange(len(frame)) :]
    elif way > 0.85:
        frame[chance.randrange(len(frame))] = chance.randrange(256)
    return bytes(frame)


@pytest.mark.parametrize("form", [MSGPACK, JSON])
def test_fuzzed_bytes_are_refused_cleanly(form):
    chance = random.Random(5)
    for _ in range(3000):
        with pytest.raises(BridgeError):
            codec.validate(codec.unpack(chance.randbytes(chance.randrange(12)), form))


@pytest.mark.parametrize(("form", "ruleset"), [(MSGPACK, "faralchar"), (JSON, "cyberdark")])
async def test_every_fuzzed_request_gets_one_plain_reply(
    bridge, dice_source, caplog, form, ruleset
):
    chance, requests, kinds = random.Random(ruleset), good_requests(ruleset), set()
    dice_source.base = "fuzz"
    pack, unpack = (json.dumps, json.loads) if form == JSON else (msgpack.packb, msgpack.unpackb)
    async with open_socket(bridge.url, subprotocols=[form]) as socket:

        async def ask(frame):
            await socket.send(frame)
            return unpack(await asyncio.wait_for(socket.recv(), 60))

        hello = {"version": __version__, "code": bridge.code, "world": "w", "tab": "t"}
        await ask(pack({"type": "hello", "id": 0, **hello}))
        for _ in range(600):
            frame = mangled(chance.choice(requests), form, chance)
            reply = await ask(frame)
            assert reply.get("code") not in ("internal", "journal"), frame
            kinds.add(reply.get("code", reply["type"]))
            if reply["type"] in ("outcome", "prompt"):
                # What was journaled must be readable again.
                assert (await ask(pack({"type": "list_pending", "id": 2})))["type"] == "pending"
                action = reply.get("outcome") or reply["action"]
                await ask(pack({"type": "cancel", "id": 3, "action": action}))
    assert {"outcome", "bad_request", "rules", "preview"} <= kinds
    assert [record for record in caplog.records if record.levelno >= logging.ERROR] == []
