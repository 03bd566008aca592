"""Measures the bridge and writes build/bench.json. Names of parts as arguments run only those."""

import asyncio
import gc
import json
import os
import platform
import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from bridge.server.process import allow_many_sockets
from tests.bench import history, memory, stalls
from tests.bench.click import click
from tests.bench.loading import loading
from tests.bench.plans import plans
from tests.bench.rehearsal import rehearsal
from tests.bench.round_trips import round_trips
from tests.bench.scenes import SHEETS, Requests
from tests.bench.servers import Bridge, Echo

BUILD = Path(__file__).parents[2] / "build"
TARGETS = {
    "shot_ratio": 8,
    "big_scene_ratio": 8,
    "growth_ratio": 10,
    "busy_rss_mb": 300,
    "rehearsal_stop_s": 1,
    "rehearsal_ratio": 60,
    "plan_ms": 1000,
    "later_plan_ms": 200,
    "plan_growth_ratio": 10,
    "shot_beside_rehearsal_ratio": 2,
    "stall_ms": 100,
    "replay_500_ms": 500,
    "journal_bytes_a_shot": 8000,
    "journal_bytes_a_door": 8000,
    "doors_rss_mb": 250,
    "campaign_growth_mb": 10,
    "round_trips": 6,
    "round_trips_d35e": 8,
}
TABLES, PERIOD, ROUNDS = 1000, 5, 4


async def medians(count, *runs):
    """Of each server and its requests, in alternating blocks, so that all meet the same noise."""
    sockets, times = [await server.connect() for server, _ in runs], [[] for _ in runs]
    for (server, requests), socket in zip(runs, sockets, strict=True):
        for warming in range(10):
            await server.shoot(socket, requests.frames(walls=not warming))
    for _ in range(count // 10):
        for (server, requests), socket, taken in zip(runs, sockets, times, strict=True):
            taken += [await server.shoot(socket, requests.frames()) for _ in range(10)]
    for socket in sockets:
        await socket.close()
    return [median(taken) for taken in times]


async def compared(name, count, runs_of):
    """The first run's median over the second's, in whichever ruleset that is worse."""
    pairs = {ruleset: await medians(count, *runs_of(ruleset)) for ruleset in SHEETS}
    return {f"{name}_ratio": max(a / b for a, b in pairs.values()), f"{name}_ms": pairs}


async def shot(bridge, echo):
    def runs(ruleset):
        return [(server, Requests(ruleset, "pistol", 10)) for server in (bridge, echo)]

    return await compared("shot", 500, runs)


async def big_scene(bridge, echo):
    def runs(ruleset):
        return [(server, Requests(ruleset, "grenade", 200, 5000)) for server in (bridge, echo)]

    async with await bridge.connect() as socket:
        figures = await compared("big_scene", 150, runs)
        first = await bridge.shoot(socket, runs("faralchar")[0][1].frames(walls=True))
    return figures | {"big_scene_first_ms": first}


async def growth(bridge, _):
    def runs(ruleset):
        return [(bridge, Requests(ruleset, "grenade", 50 * n, 2000 * n)) for n in (10, 1)]

    return await compared("growth", 100, runs)


async def odds(bridge, _):
    """Every mode of an automatic weapon, and another table's shots while that is worked out."""
    figures, other = {}, Requests("cyberdark", "pistol", 10)
    async with await bridge.connect() as needed, await bridge.connect() as shooting:
        for ruleset, weapon in (("cyberdark", "smg"), ("faralchar", "assault_rifle")):
            requests = Requests(ruleset, weapon, 10)

            async def ask(requests=requests):
                times = []
                for step in range(31):  # Another target each time, so that no cache answers.
                    changed = {"hp": 20 + step, "ac": 10 + step % 9, "armor": step % 4}
                    known = {
                        key: n for key, n in changed.items() if key in SHEETS[requests.ruleset]
                    }
                    requests.snapshot["tokens"][1]["sheet"] = SHEETS[requests.ruleset] | known
                    frame = requests.frames("get_preview")[0]
                    times.append(await bridge.timed(needed, frame, "preview"))
                return times

            figures[ruleset] = median(await ask())
        working, beside = asyncio.create_task(ask()), []
        while not working.done():
            beside.append(await bridge.shoot(shooting, other.frames()))
        await working
    return {"odds_ms": figures, "shot_beside_odds_ms": median(beside)}


async def _crowd(server):
    """Each table fires at its own moment of the period. A reply that never comes is an error."""
    sockets = [await server.connect() for _ in range(TABLES)]
    requests = [Requests(ruleset, "pistol", 10) for ruleset in SHEETS]
    frames = [[requests[n % 2].frames() for _ in range(ROUNDS)] for n in range(TABLES)]
    for each in requests:
        await server.shoot(sockets[0], each.frames())
    gc.disable()  # This process's own pauses are not the server's.
    chance, start, times = random.Random(1), time.monotonic() + 0.5, []

    async def table(socket, shots, moment):
        for number, pair in enumerate(shots):
            await asyncio.sleep(start + moment + number * PERIOD - time.monotonic())
            times.append(await asyncio.wait_for(server.shoot(socket, pair), 60))

    moments = [chance.uniform(0, PERIOD) for _ in sockets]
    await asyncio.gather(*map(table, sockets, frames, moments))
    gc.enable()
    size = server.megabytes() if isinstance(server, Bridge) else None
    await asyncio.gather(*(socket.close() for socket in sockets))
    return quantiles(times, n=100)[98], median(times), len(times), size


async def busy(bridge, echo):
    p99, middle, shots, size = await _crowd(bridge)
    echo_p99, echo_middle, _, _ = await _crowd(echo)
    return {
        "busy_p99_ratio": p99 / echo_p99,
        "busy_rss_mb": size,
        "busy_p99_ms": [p99, echo_p99],
        "busy_median_ms": [middle, echo_middle],
        "busy_shots": shots,
    }


PARTS = {part.__name__: part for part in (shot, big_scene, growth, odds, busy, rehearsal)}
#: These start a bridge of their own.
APART = {"stalls": stalls.measure, "history": history.measure} | {
    part.__name__: part
    for part in (memory.doors, memory.campaign, round_trips, loading, click, plans)
}


async def measure(parts, folder):
    figures = {}
    with Bridge(folder, TABLES + 30) as bridge, Echo(folder) as echo:
        for part in parts:
            print(f"Measuring {part}...", file=sys.stderr)
            figures |= await PARTS[part](bridge, echo)
    return figures


def main(wanted):
    if unknown := set(wanted) - {*PARTS, *APART}:
        sys.exit(f"Unknown: {', '.join(unknown)}. The parts are {', '.join((*PARTS, *APART))}.")
    allow_many_sockets()
    BUILD.mkdir(exist_ok=True)
    # Beside the checkout: a temporary folder may be in memory, where a sync costs nothing.
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        shared = [part for part in PARTS if part in wanted]
        figures = asyncio.run(measure(shared, Path(folder))) if shared else {}
        for part in filter(wanted.__contains__, APART):
            print(f"Measuring {part}...", file=sys.stderr)
            measured = APART[part](Path(folder, part))
            # Playwright runs an event loop of its own, so the parts in a browser are not async.
            figures |= asyncio.run(measured) if asyncio.iscoroutine(measured) else measured
    figures = json.loads(json.dumps(figures), parse_float=lambda number: round(float(number), 2))
    figures["machine"] = f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}"
    figures["python"] = platform.python_version()
    (BUILD / "bench.json").write_text(json.dumps(figures, indent=2) + "\n")
    for key, value in figures.items():
        verdict = "met" if key in TARGETS and value <= TARGETS[key] else "MISSED"
        print(f"{key:29}{value}", f"(at most {TARGETS[key]}: {verdict})" if key in TARGETS else "")


if __name__ == "__main__":
    main(sys.argv[1:] or [*PARTS, *APART])
