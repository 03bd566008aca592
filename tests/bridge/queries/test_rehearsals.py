"""Rehearsals over the wire."""

import asyncio
import base64
import json
import time
import tomllib
from uuid import uuid4

import pytest

from bridge.queries import workers
from bridge.queries.rehearsals import batches
from bridge.scenarios import build_scenario, play, to_toml
from bridge.tools.client import Client
from rules import apply
from rules.engine.rehearsal import Rehearsal, Setup
from tests.bench.skirmish import skirmish
from tests.bridge.launcher import BridgeProcess
from tests.bridge.queries.rehearsed import SMALL, without_workers
from tests.bridge.table import HIT, Table, refused


@pytest.fixture(scope="module")
def shared_bridge(tmp_path_factory):
    """The tests share a bridge, since starting its workers takes longer than their fights."""
    with BridgeProcess(tmp_path_factory.mktemp("bridge")) as process:
        process.dice(HIT)
        yield process
        assert "Traceback" not in process.log, process.log


@pytest.fixture
async def table(shared_bridge):
    hello = {"code": shared_bridge.new_code(), "world": uuid4().hex}
    async with await Client.connect(shared_bridge.url, **hello) as client:
        yield Table(client)


async def start(client, file=SMALL, snapshot=None, **chosen):
    scenario = build_scenario(file)
    scene = snapshot or scenario.snapshot
    return await client.ask("get_rehearsal", snapshot=scene, settings=scenario.settings, **chosen)


async def finished(client, started):
    while (now := await client.ask("get_progress", rehearsal=started.rehearsal)).state == "running":
        pass
    return now


async def test_columns_are_fought_on_the_same_seeds_and_nothing_is_journaled(
    table, shared_bridge, sidearm
):
    what_ifs = [{"counts": {"one": 2}}, {"counts": {"one": 6}}]
    started = await start(table.client, fights=8, what_ifs=what_ifs)
    now = await finished(table.client, started)
    plain, same, more = (column.figures for column in now.columns)
    assert [kind.tokens for kind in started.kinds] == [("ana",), ("one", "two")]
    assert (now.state, plain.fights, plain) == ("done", 8, same)
    assert more.wins["crew"] < plain.wins["crew"]
    assert [token.name for token in more.tokens.values()] == [
        "ana",
        *(f"Thug #{n}" for n in range(1, 7)),
    ]
    status, log = sidearm("log", "--data-dir", shared_bridge.data_dir)
    assert (status, "Thug" in log) == (0, False)


async def test_the_idle_are_named_before_any_fight(table):
    file = SMALL | {"tokens": SMALL["tokens"] | {"cook": {"name": "Cook", "at": [2, 4]}}}
    started = await start(table.client, file, fights=1)
    assert [(token, *dict(idle).values()) for token, idle in started.idle.items()] == [
        ("cook", "Cook", "unarmed")
    ]


@pytest.mark.parametrize(("fallen", "up"), [(["one"], ("two",)), (["one", "two"], ())])
async def test_tuning_goes_on_when_the_token_that_named_its_kind_is_down(table, fallen, up):
    down = {name: SMALL["tokens"][name] | {"hp": 0, "statuses": ["unconscious"]} for name in fallen}
    file = SMALL | {"tokens": SMALL["tokens"] | down}
    goal = {"kind": "one", "band": "hopeless"}
    started = await start(table.client, file, fights=20, tactics="stand", tune=goal)
    now = await finished(table.client, started)
    assert (started.kinds[1].tokens, now.state) == (up, "done")
    assert (len(now.tuning.tried) > 1, now.tuning.advice.fit != "none") == (bool(up), bool(up))


async def test_a_table_has_one_which_can_be_stopped_while_it_plays_on(table):
    replaced = await start(table.client, fights=5000)
    started = await start(table.client, fights=5000)
    with refused("unknown", "another has taken its place"):
        await table.client.ask("get_progress", rehearsal=replaced.rehearsal)
    assert (await table.play()).effects
    now = await table.client.ask("get_progress", rehearsal=started.rehearsal, stop=True)
    assert now.state == "stopped"
    assert now.columns[0].figures.fights < 5000


def endless_fight(*_):
    time.sleep(600)


async def test_long_fights_hold_up_no_other_table_and_end_when_stopped(connect, monkeypatch):
    table, other = Table(await connect()), await connect(world="other")
    with monkeypatch.context() as patch:
        patch.setattr(batches, "fight", endless_fight)
        endless = await start(table.client)
        while workers.FIGHTS.available_tokens:
            await asyncio.sleep(0.01)
    started = await start(other, fights=2)
    await table.client.ask("get_progress", rehearsal=endless.rehearsal, stop=True)
    assert (await asyncio.wait_for(finished(other, started), 60)).state == "done"


async def test_missing_numbers_come_before_any_fight_and_a_wrong_scene_is_named(table):
    scene = build_scenario(SMALL).snapshot
    tokens = [token.model_copy(update={"sheet": {"hp": 3, "armor": 0}}) for token in scene.tokens]
    started = await start(table.client, snapshot=scene.model_copy(update={"tokens": tuple(tokens)}))
    now = await finished(table.client, started)
    assert (now.state, len(now.missing), now.columns[0].figures.fights) == ("missing", 3, 0)
    with refused("rules", "two sides"):
        await start(table.client, snapshot=scene.model_copy(update={"tokens": scene.tokens[1:]}))


def small_skirmish(ruleset):
    file = skirmish(ruleset) | {"clock": False}
    return file | {"tokens": {name: file["tokens"][name] for name in ("crew1", "foe1", "foe2")}}


def state(snapshot):
    return [(t.id, t.x, t.y, t.sheet["hp"], t.statuses, t.facts) for t in snapshot.tokens]


@pytest.mark.parametrize("ruleset", ["cyberdark", "faralchar"])
async def test_a_watched_fight_and_its_scenario_end_as_the_rehearsed_one_did(table, ruleset):
    file = small_skirmish(ruleset)
    file["tokens"]["crew1"]["weapons"].append("grenade")
    started = await start(table.client, file, fights=1)
    watched = await table.client.ask("get_rehearsed_fight", rehearsal=started.rehearsal, number=3)
    scenario = build_scenario(file)
    fought = Rehearsal(Setup(snapshot=scenario.snapshot, settings=scenario.settings)).fight(3)
    saved = build_scenario(tomllib.loads(watched.scenario))
    steps = await playback(table.client, watched.scenario)
    shown = apply(saved.snapshot, [effect for step in steps for effect in step.effects])
    assert state(play(saved).snapshot) == state(shown) == state(fought.snapshot)
    assert {"move", "shoot"} <= {step.action.do for step in fought.steps}
    assert any(step.card for step in steps)


async def playback(client, text):
    content = base64.b64encode(text.encode()).decode()
    return (await client.ask("read_playback", content=content)).steps


async def test_a_written_scenario_is_watched_with_its_edits_refusals_and_undos(table):
    shot = {"by": "ana", "do": "shoot", "weapon": "pistol", "target": "one"}
    steps = [
        {"by": "two", "do": "changed", "hp": 1, "statuses": ["in_cover"]},
        shot,
        {"do": "undo", "step": 2},
        {"by": "ana", "do": "move", "to": [900, 0]},
        shot,
    ]
    file = SMALL | {"steps": steps}
    watched, scenario = await playback(table.client, to_toml(file)), build_scenario(file)
    shown = apply(scenario.snapshot, [effect for step in watched for effect in step.effects])
    assert state(shown) == state(play(scenario).snapshot)
    assert [step.refusal is not None for step in watched] == [False] * 4 + [True]
    with refused("rules", "tep 1"):
        await playback(table.client, to_toml(SMALL | {"steps": [{"by": "ana", "do": "turn"}]}))


async def test_a_watched_step_may_add_and_remove_tokens(table):
    edit = {"tokens": {"two": False, "three": SMALL["tokens"]["two"]}}
    steps = [{"by": "ana", "do": "shoot", "weapon": "pistol", "target": "three", "scene": edit}]
    (step,) = await playback(table.client, to_toml(SMALL | {"steps": steps}))
    assert ([token["id"] for token in step.arrived], step.left) == (["three"], ("two",))
    assert step.card


async def test_a_watched_step_has_the_doors_and_walls_that_it_changes(table):
    door = {"id": "gate", "line": [3, -2, 3, 2], "door": "closed"}
    edits = [{"doors": {"gate": "open"}}, {}, {"doors": {"gate": "closed"}}, {"walls": []}]
    steps = [{"by": "two", "do": "changed", "scene": edit} for edit in edits]
    watched = await playback(table.client, to_toml(SMALL | {"walls": [door], "steps": steps}))
    assert [step.map for step in watched] == [
        {"doors": {"gate": "open"}},
        {"doors": {}},
        {"walls": {"digest": "", "segments": []}},
    ]


async def test_the_first_win_of_each_side_is_one_and_its_tokens_are_numbered(table):
    started = await start(table.client, fights=20)
    figures = (await finished(table.client, started)).columns[0].figures
    assert figures.first_wins.keys() == {"crew", "foes"}
    for side, number in figures.first_wins.items():
        saved = await table.client.ask(
            "get_rehearsed_fight", rehearsal=started.rehearsal, number=number
        )
        tokens = play(build_scenario(tomllib.loads(saved.scenario))).snapshot.tokens
        assert {token.side for token in tokens if token.sheet["hp"] > 0} == {side}
        assert [token.name for token in tokens] == ["ana", "Thug #1", "Thug #2"]


async def test_fights_of_an_unchanged_scene_are_kept_and_change_no_figure(table):
    async def figures(**chosen):
        now = await finished(table.client, await start(table.client, **chosen))
        return now.columns[0].figures

    fresh = await figures(fights=6)
    again = await start(table.client, fights=6)
    at_once = await table.client.ask("get_progress", rehearsal=again.rehearsal, stop=True)
    assert (at_once.columns[0].figures, at_once.careless.fights) == (fresh, 6)
    assert (await figures(fights=2)).fights == 2
    assert await figures(fights=6) == fresh != await figures(fights=6, seed="another")


async def test_a_shuffled_order_takes_the_place_of_the_trackers(table):
    async def figures(file, **chosen):
        now = await finished(table.client, await start(table.client, file, fights=4, **chosen))
        return now.columns[0].figures

    tracked = SMALL | {"clock": True}
    assert await figures(tracked, shuffle=True) == await figures(SMALL) != await figures(tracked)


async def test_one_seed_gives_the_window_and_the_command_one_answer_on_any_number_of_cores(
    table, tmp_path, sidearm, monkeypatch
):
    (file := tmp_path / "yard.toml").write_text(to_toml(yard := small_skirmish("faralchar")))
    chosen = {"what_ifs": [{"counts": {"foe1": 1}}]}
    now = await finished(table.client, await start(table.client, yard, fights=4, **chosen))
    shown = now.model_dump(mode="json")
    chosen = {"fights": 20, "tactics": "stand", "tune": {"kind": "one", "band": "hopeless"}}
    tuning = (await finished(table.client, await start(table.client, **chosen))).tuning
    without_workers(monkeypatch)

    async def answer(*flags):
        flags = "--json", "--fights", 4, "--cores", 1, *flags
        return json.loads((await asyncio.to_thread(sidearm, "rehearse", file, *flags))[1])

    scene, *what_ifs = shown["columns"]
    beside = {"what_ifs": what_ifs, "careless": shown["careless"], "tuning": shown["tuning"]}
    assert await answer("--what-if=foe1=1") == scene["figures"] | beside
    assert (await answer("--seed", "another"))["tokens"] != scene["figures"]["tokens"]
    assert scene["figures"]["difficulty"]
    assert shown["careless"] != scene["figures"]
    file.write_text(to_toml(SMALL))
    tuned = await answer("--fights=20", "--tactics=stand", "--tune=one", "--band=hopeless")
    assert (tuned["tuning"], len(tuning.tried) > 1) == (tuning.model_dump(mode="json"), True)
