"""Programs written for 0.1.0 keep working, and are never sent what they cannot apply."""

import runpy
from pathlib import Path
from typing import get_args

import pytest

from bridge import __version__
from bridge.protocol.versions import EFFECTS_SINCE
from bridge.tools.client import Client
from rules.core.scene.effects import Effect
from tests.bridge.launcher import BridgeProcess
from tests.bridge.table import HIT, Table, refused, said, shot
from tests.rules.third.installing import environment

FROZEN = Path(__file__).parent / "frozen-0.1.0"


@pytest.fixture(scope="module")
def bridge(tmp_path_factory):
    """With the frozen template installed."""
    folder = tmp_path_factory.mktemp("compat")
    with BridgeProcess(folder, environment(folder, FROZEN / "template")) as started:
        started.dice(HIT)
        yield started


@pytest.fixture
def connect(bridge, request):
    """Every connection of one test is the same tab of the same table."""
    world = request.node.name
    return lambda version: Client.connect(
        bridge.url, version=version, code=bridge.new_code(), world=world, tab="one"
    )


def test_its_names_import_and_its_caller_runs():
    runpy.run_path(FROZEN / "imports.py")
    called = runpy.run_path(FROZEN / "caller.py")
    assert called["outcome"].trace


def test_its_client_fires(bridge, capsys, monkeypatch):
    monkeypatch.setattr("sys.argv", ["client.py", bridge.url, bridge.new_code()])
    monkeypatch.setenv("no_proxy", "*")
    runpy.run_path(str(FROZEN / "client.py"))
    assert capsys.readouterr().out == "The guard's hit points: 16\n"


async def test_its_template_is_described_previewed_played_and_undone(connect):
    async with await connect("0.1.0") as client:
        table = Table(client)
        sheets = {"ana": {"hp": 3, "knack": 1}, "guard": {"hp": 2}}
        tokens = tuple(
            table.token(name).model_copy(update={"sheet": sheet, "weapons": ("slingshot",)})
            for name, sheet in sheets.items()
        )
        table.snapshot = table.snapshot.model_copy(update={"tokens": tokens})
        table.settings = {"ruleset": "slingshots"}
        catalog = (await client.ask("get_catalog", ruleset="slingshots")).catalog
        assert [weapon.id for weapon in catalog.weapons] == ["slingshot"]
        assert (await table.preview(shot(weapon="slingshot"))).modes[0].prospect.odds.hit == 0.5
        outcome = await table.play(shot(weapon="slingshot"))
        assert len(said(outcome.card)) > 1
        assert (table.hp("guard"), table.token("guard").statuses) == (0, ("gone_home",))
        await table.land(await table.undo(outcome))
        assert (table.hp("guard"), table.token("guard").statuses) == (2, ())


def test_every_kind_of_effect_says_which_clients_can_apply_it():
    kinds = {model.model_fields["kind"].default for model in get_args(get_args(Effect)[0])}
    assert kinds == set(EFFECTS_SINCE)


def give():
    return {"id": "give", "do": "give", "by": "ana", "options": {"weapon": "smg", "to": "bo"}}


UPDATE = f"update the Sidearm module to {__version__}"


async def test_it_is_refused_a_handover_and_plays_on(connect):
    async with await connect("0.1.0") as client:
        table = Table(client)
        with refused("version", UPDATE):
            await table.act(give())
        assert (await table.pending()).outcomes == ()
        await table.play()
        assert table.hp("guard") == 25


async def test_a_newer_clients_handover_waits_for_it_and_cannot_be_undone_by_the_older(connect):
    async def as_version(version):
        await table.client.close()
        table.client = await connect(version)

    table = Table(await connect(__version__))
    offered = await table.act(give())
    await as_version("0.1.0")
    for ask in (table.pending, lambda: table.act(give()), lambda: table.proceed(offered)):
        with refused("version", UPDATE):
            await ask()

    await as_version(__version__)
    (waiting,) = (await table.pending()).outcomes
    assert waiting.effects == offered.effects
    await table.land(waiting)

    await as_version("0.1.0")
    with refused("version", UPDATE):
        await table.undo(offered)
    assert (await table.pending()).outcomes == ()

    await as_version(__version__)
    await table.land(await table.undo(offered))
    assert "smg" in table.token("ana").weapons
    await table.client.close()
