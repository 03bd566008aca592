"""Measures what the module adds to loading a world, for a paired GM."""

from statistics import median

from tests.bench.pages import browser_and_bridge
from tests.browser.harness.table import Table

SCENES, TOKENS, LOADS = 20, 20, 7
FETCHED = """() => performance.getEntriesByType("resource")
    .filter(({ name }) => name.includes("/modules/sidearm/"))
    .map(({ decodedBodySize }) => decodedBodySize)"""


def _world(foundry, bridge):
    table = Table(foundry, bridge, "faralchar")
    table.gm.page.goto("about:blank")
    foe = table.actor("Bandit", "pistol")
    for scene in [table.scene, *(table.world.scene() for _ in range(SCENES - 1))]:
        for number in range(TOKENS):
            scene.token(foe, divmod(number, 10))
    return table


def _load(seat):
    """Milliseconds from the start of the page's loading until its `ready` hooks have run."""
    seat.load()
    return seat.js("standin.readyAt")


def loading(folder):
    with browser_and_bridge(folder) as (stand_in, bridge), stand_in(painted=True) as foundry:
        table = _world(foundry, bridge)
        session, times = table.world.server.session, ([], [])
        installed = session["modules"]
        for _ in range(LOADS):
            for modules, taken in zip(([], installed), times, strict=True):
                session["modules"] = modules
                taken.append(_load(table.gm))
        sizes = table.gm.js(FETCHED)
    without, with_module = map(median, times)
    return {
        "loading_added_ms": with_module - without,
        "loading_ms": [with_module, without],
        "loading_kb": sum(sizes) / 1000,
        "loading_files": len(sizes),
    }
