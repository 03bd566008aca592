"""Plans at the table: processor time for the first on a big scene, and for each later one."""

import gc
import pickle
import time
from importlib import import_module
from statistics import mean

from bridge.queries.workers import with_known_walls
from rules import Settings, Snapshot
from rules.engine.tactics import plans_for
from tests.bench.scenes import SHEETS, scene

#: How many tokens are timed on both scenes.
_COMPARED = 10


def _milliseconds(ruleset, tokens, walls, timed):
    """Each token's plans in turn. The scene comes anew each time, as it does to a worker."""
    given = scene(ruleset, tokens, walls)
    for number, token in enumerate(given["tokens"]):
        token["side"] = "foes" if number % 5 else "friends"
    packed, settings, times = pickle.dumps(Snapshot(**given)), Settings(ruleset=ruleset), []
    for token in given["tokens"][:timed]:
        snapshot, start = pickle.loads(packed), time.process_time()
        plans_for(with_known_walls(snapshot), settings, token["id"], most=4)
        times.append((time.process_time() - start) * 1000)
    return times


def plans(_):
    for as_a_worker_does in ("icepool", "shapely"):
        import_module(as_a_worker_does)
    gc.freeze()
    usual = {ruleset: _milliseconds(ruleset, 30, 5000, 30) for ruleset in SHEETS}
    tenfold = {ruleset: _milliseconds(ruleset, 300, 50_000, _COMPARED) for ruleset in SHEETS}
    means = {key: (mean(usual[key][:_COMPARED]), mean(tenfold[key])) for key in SHEETS}
    return {
        "plan_ms": max(times[0] for times in usual.values()),
        "later_plan_ms": max(max(times[1:]) for times in usual.values()),
        "plan_growth_ratio": max(big / small for small, big in means.values()),
        "mean_plan_ms": means,
    }
