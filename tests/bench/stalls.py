"""The worst requests that the limits allow, and how long each keeps the event loop from others.

The bridge runs in this process. A stall is the processor time that the process uses between two
turns of a task that only sleeps, so time given to other programs does not count.
"""

import asyncio
import gc
import itertools
import json
import time

import msgpack
from websockets.asyncio.client import connect

from bridge import __version__, limits
from bridge.config import Config
from bridge.protocol import JSON, MSGPACK
from bridge.server.app import running
from bridge.server.process import shorten_collector_pauses
from tests.bench.scenes import GROUND_ZERO, scene

_ids = itertools.count()


def _act(snapshot, do="shoot", kind="act", ruleset="faralchar", **options):
    by = None if do == "volley" else snapshot["tokens"][0]["id"]
    return {
        "type": kind,
        "snapshot": snapshot,
        "action": {"id": f"a{next(_ids)}", "do": do, "by": by, "options": options},
        "settings": {"ruleset": ruleset},
        "policy": {"review": "never"},
    }


def _shot(snapshot, **more):
    return _act(snapshot, weapon="pistol", target=snapshot["tokens"][1]["id"], **more)


def _grenade(snapshot):
    return _act(snapshot, weapon="grenade", at=GROUND_ZERO)


def largest_scene():
    snapshot = scene("faralchar", limits.TOKENS, limits.WALLS)
    return [_grenade(snapshot), _shot(snapshot, kind="get_preview")]


def walls_with_heights():
    snapshot = scene("faralchar", 10, limits.WALLS)
    for segment in snapshot["walls"]["segments"]:
        segment.append({"bottom": 0, "top": 3, "levels": ["ground"]})
    return [_grenade(snapshot)]


def identical_walls():
    snapshot = scene("faralchar", 10)
    snapshot["walls"] = {"digest": "same", "segments": [[9, -3, 9, 3, "solid"]] * limits.WALLS}
    return [_grenade(snapshot)]


def giants():
    """One walks past ten. On another scene, it throws a grenade among a hundred."""
    snapshot = scene("faralchar", 100)
    for number, token in enumerate(snapshot["tokens"]):
        token |= {"width": 50, "height": 50, "flat_footed": number > 10}
        token |= {"x": number % 10 * 6, "y": 50 if 0 < number <= 10 else 0}
    few = snapshot | {"scene": "walked", "tokens": snapshot["tokens"][:11]}
    order = [token["id"] for token in few["tokens"]]
    few["clock"] = {"combat": "c", "round": 2, "turn": 0, "order": order}
    return [_act(few, "move", path=[[-60, 0], [0, 0]]), _grenade(snapshot)]


def facts():
    stored = {f"unknown:{n}": "1:{}" for n in range(limits.FACTS)}
    return [_shot(scene("faralchar", 10) | {"facts": stored})]


def volley():
    snapshot = scene("cyberdark", 101)
    aim = {"weapon": "assault_rifle", "target": snapshot["tokens"][0]["id"]}
    snapshot["tokens"][0]["sheet"] = snapshot["tokens"][0]["sheet"] | {"hp": 9000}
    for token in snapshot["tokens"]:
        token["weapons"] = ["assault_rifle"]
    shots = [{"by": token["id"], "options": aim} for token in snapshot["tokens"][1:]]
    return [_act(snapshot, "volley", ruleset="cyberdark", shots=shots)]


def pending():
    snapshot = scene("faralchar", 100)
    return [*(_shot(snapshot) for _ in range(limits.OPEN_PROMPTS)), {"type": "list_pending"}]


def early_undo():
    snapshot, requests = scene("faralchar", 100), []
    for _ in range(300):
        shot = _shot(snapshot)
        requests += [shot, {"type": "acknowledge", "outcome": shot["action"]["id"]}]
    undo = {"action": "undo", "outcome": requests[1]["outcome"]}
    return [*requests, {"type": "undo", "snapshot": snapshot, **undo}]


def armory():
    gun = {"kind": "firearm", "damage": "2d6", "increment": 9, "capacity": 6}
    homebrew = {"weapons": {f"w{n}": gun for n in range(2000)}}
    return [{"type": "get_catalog", "ruleset": "faralchar", "armory": homebrew}]


CASES = [
    *((case, MSGPACK) for case in (largest_scene, walls_with_heights, identical_walls, giants)),
    *((case, MSGPACK) for case in (facts, volley, pending, early_undo, armory)),
    (largest_scene, JSON),
]


async def _longest_stall(bridge, case, form):
    pack, unpack = (json.dumps, json.loads) if form == JSON else (msgpack.packb, msgpack.unpackb)
    hello = {"version": __version__, "code": bridge.code, "world": f"w{next(_ids)}", "tab": "t"}
    frames = [pack({"id": 1, **request}) for request in [{"type": "hello", **hello}, *case()]]
    longest, replies = 0.0, []
    gc.collect()

    async def watch():
        nonlocal longest
        while True:
            before = time.process_time()
            await asyncio.sleep(0.001)
            longest = max(longest, time.process_time() - before)

    options = {"compression": None, "max_size": None, "proxy": None, "ping_interval": None}
    async with connect(bridge.url, subprotocols=[form], **options) as socket:
        watching = asyncio.create_task(watch())
        for frame in frames:
            await socket.send(frame)
            replies.append(await socket.recv())
        await asyncio.sleep(0.01)
        watching.cancel()
    for reply in map(unpack, replies):
        if reply["type"] in ("error", "refusal"):
            raise RuntimeError(f"{case.__name__}: {str(reply)[:500]}")
    return longest * 1000


async def measure(folder, cases=CASES):
    async with running(Config(port=0, data_dir=folder)) as bridge:
        shorten_collector_pauses()
        stalls = {
            case.__name__ + ("_json" if form == JSON else ""): await _longest_stall(
                bridge, case, form
            )
            for case, form in cases
        }
    return {"stall_ms": max(stalls.values()), "stalls_ms": stalls}
