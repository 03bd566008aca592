"""Worlds that load only the module's Foundry folder, and made-up outcomes to write into them."""

import itertools
import shutil
import subprocess
from pathlib import Path

import pytest

from rules.core.armory import Armory
from rules.core.scene.snapshot import Snapshot
from rules.engine.catalog import describe
from rules.engine.registry import find_ruleset
from tests.browser.harness.fixtures import BUILT_MODULE

ESBUILD = Path(__file__).parents[3] / "foundry-module" / "node_modules" / "esbuild"
BUNDLE = """const [, esbuild, entry, outfile] = process.argv;
require(esbuild).buildSync({entryPoints: [entry], outfile, bundle: true, format: "esm"})"""
APPLY = "async (delivery) => { for (const write of table.writes(delivery)) await write(); }"
REFUSAL = """async (script, ...args) => {
    try { await (0, eval)(script)(...args); } catch (error) { return error.text ?? error.message; }
}"""
_serial = itertools.count(1)


@pytest.fixture(scope="session")
def bare_module(tmp_path_factory):
    folder = shutil.copytree(BUILT_MODULE, tmp_path_factory.mktemp("bare") / "module")
    entry = Path(__file__).with_name("main.ts")
    subprocess.run(["node", "-e", BUNDLE, ESBUILD, entry, folder / "sidearm.js"], check=True)
    return folder


def choose_ruleset(world, ruleset):
    catalog = describe(find_ruleset(ruleset), Armory()).model_dump(mode="json")
    world.set("sidearm.world", {"version": 1, "settings": {"ruleset": ruleset}, "catalog": catalog})
    return world


@pytest.fixture
def bare(foundry, bare_module):
    return lambda ruleset="cyberdark", **options: choose_ruleset(
        foundry.world(module=bare_module, **options), ruleset
    )


def sheet(**values):
    return {"sidearm": {"version": 1, "sheet": {"values": values}}}


def snapshot(seat, scene):
    """What the bridge would make of the scene."""
    return Snapshot.model_validate(seat.js("(scene) => table.snapshot(scene.id)", scene))


def seen(seat, scene, token):
    return next(one for one in snapshot(seat, scene).tokens if one.id == token.id)


def refusal(seat, script, *args):
    """The text that a call is turned down with, or None."""
    return seat.js(REFUSAL, script, *args)


def card(*rolls):
    words = {"key": "core.title", "values": {}}
    line = {"kind": "roll", "rule": "", "text": words, "value": None, "tone": None}
    return {"title": words, "ruled": False, "lines": [{**line, "roll": roll} for roll in rolls]}


def outcome(scene, *effects, **fields):
    return {
        "outcome": f"outcome-{next(_serial)}",
        "scene": scene.id,
        "by": None,
        "effects": effects,
        "card": None,
        "gm_card": fields.get("card"),
        "undoes": [],
        "revised": [],
        "context": {},
        **fields,
    }


def apply(seat, delivery):
    seat.js(APPLY, delivery)
    return delivery


def change(token, delta, resource="hp"):
    return {
        "kind": "resource",
        "token": token.id,
        "resource": resource,
        "delta": delta,
        "before": 0,
    }


def fact(token, key, value, label=None):
    return {"kind": "fact", "token": token and token.id, "key": key, "value": value, "label": label}


def status(token, name, active=True):
    return {"kind": "status", "token": token.id, "status": name, "active": active}


def area(name, kind="circle", **shape):
    whole = {"origin": [4.5, 3.5], "size": 2, "direction": 0, "width": 0, "angle": 0, **shape}
    return {"kind": "area", "area": name, "shape": kind and {"kind": kind, **whole}, "live": False}
