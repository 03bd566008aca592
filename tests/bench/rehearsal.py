"""Rehearsals: processor time for each attack, and how soon and how politely they run."""

import asyncio
import gc
import time
from contextlib import suppress
from statistics import median

import d20
import msgpack
import psutil

from bridge.scenarios import build_scenario
from rules.engine.rehearsal import Rehearsal, Setup
from tests.bench.scenes import SHEETS, Requests
from tests.bench.skirmish import skirmish

#: The dice of one pistol shot: the attack, and the damage.
_SHOTS_DICE = {"cyberdark": ("2d12kl1", "4d6"), "faralchar": ("1d20+6", "2d6")}
_BLOCKS, _FIGHTS_A_BLOCK, _FIGHTS = 10, 10, 500


def _setup(ruleset):
    scenario = build_scenario(skirmish(ruleset) | {"clock": False})
    return Setup(snapshot=scenario.snapshot, settings=scenario.settings)


def _per_attack(ruleset):
    """Microseconds for an attack and for its dice, in alternating blocks. Nothing is warmed up.

    The collector rests during the dice, which would otherwise pay for the fights' garbage.
    """
    gc.freeze()  # The fights collect as they do in a worker.
    rehearsal, attacks, fighting, rolling = Rehearsal(_setup(ruleset)), 0, 0, 0
    for block in range(_BLOCKS):
        start = time.process_time()
        numbers = range(block * _FIGHTS_A_BLOCK, (block + 1) * _FIGHTS_A_BLOCK)
        made = rehearsal.tally(numbers).totals["attacks"]
        middle = time.process_time()
        gc.disable()
        for _ in range(made):
            for notation in _SHOTS_DICE[ruleset]:
                d20.roll(notation)
        attacks, fighting = attacks + made, fighting + middle - start
        rolling += time.process_time() - middle
        gc.enable()
    return fighting / attacks * 1e6, rolling / attacks * 1e6


async def _ask(socket, kind, **fields):
    await socket.send(msgpack.packb({"type": kind, "id": 1, **fields}))
    reply = msgpack.unpackb(await socket.recv())
    if reply["type"] == "error":
        raise RuntimeError(reply["message"])
    return reply


async def _follow(socket, ruleset, between=None):
    """Seconds until the first figures, and until the last."""
    scene = _setup(ruleset).model_dump(mode="json", include={"snapshot", "settings"})
    start, first = time.perf_counter(), None
    name = (await _ask(socket, "get_rehearsal", fights=_FIGHTS, **scene))["rehearsal"]
    while True:
        now = await _ask(socket, "get_progress", rehearsal=name)
        if first is None and now["columns"][0]["figures"]["fights"]:
            first = time.perf_counter() - start
        if now["state"] != "running":
            return first, time.perf_counter() - start
        if between and first and await between():
            return await _ask(socket, "get_progress", rehearsal=name, stop=True)


async def _freed_after_stop(bridge, socket):
    """Seconds from Stop until no worker runs. It stops 60 fighters, whose one fight takes long."""
    scene = _setup("faralchar").model_dump(mode="json", include={"snapshot", "settings"})
    crowd = {"counts": {"foe0": 40, "crew0": 17}}
    name = (await _ask(socket, "get_rehearsal", what_ifs=[crowd], **scene))["rehearsal"]
    await asyncio.sleep(3)
    workers = psutil.Process(bridge.process.pid).children()
    start = busy = time.perf_counter()
    await _ask(socket, "get_progress", rehearsal=name, stop=True)
    while time.perf_counter() - busy < 1:
        await asyncio.sleep(0.02)
        for worker in workers:
            with suppress(psutil.NoSuchProcess):
                busy = time.perf_counter() if worker.status() == psutil.STATUS_RUNNING else busy
    return busy - start


async def rehearsal(bridge, _):
    pairs = {ruleset: _per_attack(ruleset) for ruleset in SHEETS}
    other, beside = Requests("faralchar", "pistol", 10), []
    async with await bridge.connect() as watching, await bridge.connect() as shooting:

        async def shots(count):
            return [await bridge.shoot(shooting, other.frames()) for _ in range(count)]

        async def shoot_beside():
            beside.extend(await shots(30))
            return len(beside) >= 300

        alone = median(await shots(300))
        seconds = {ruleset: await _follow(watching, ruleset) for ruleset in SHEETS}
        await _follow(watching, "cyberdark", shoot_beside)
        freed = await _freed_after_stop(bridge, watching)
    return {
        "rehearsal_ratio": max(attack / dice for attack, dice in pairs.values()),
        "rehearsal_us": pairs,
        "rehearsal_first_and_500_s": seconds,
        "rehearsal_stop_s": freed,
        "shot_beside_rehearsal_ratio": median(beside) / alone,
    }
