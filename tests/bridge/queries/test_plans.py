"""How a turn stands, and the plans for the rest of it."""

import asyncio

import pytest

from bridge import limits
from bridge.i18n.render import render
from bridge.queries import workers
from bridge.queries.plans import choosing
from rules.engine.tactics import SoFar
from tests.bridge.combat import Combat
from tests.bridge.table import MISS, refused, shot

GUNMAN = {"weapons": ["pistol"], "tactics": "stand"}


@pytest.fixture
def so_far(monkeypatch):
    """Asks for plans, and gives what the chooser was told of the turn."""
    told = []
    monkeypatch.setattr(choosing, "plans_for", lambda *given, **_: told.append(given[3]) or [])

    async def ask(combat):
        await combat.plans()
        return told.pop()

    return ask


async def state(combat, **fields):
    plans = await combat.plans(**fields)
    return plans.state, plans.note and render(plans.note)


async def test_a_worker_gives_a_plan_its_reason_its_path_and_its_shot(connect):
    combat = Combat(await connect())
    await combat.open()
    best = (await combat.plans()).plans[0]
    assert [action.do for action in best.actions] == ["walk", "shoot"]
    assert "Attacks Ana (Knife, Aimed)" in render(best.reason)
    (x, y), drawn = best.path[-1], best.shot
    assert (best.path[0], x) == ((4, 0), 1)
    assert (drawn.origin, drawn.at, drawn.target) == ((x + 0.5, y + 0.5), (0.5, 0.5), "ana")


async def test_a_grenade_shows_its_area(combat):
    await combat.open(guard={"weapons": ["grenade"], "at": [9, 9]}, thug={"at": [29, 29]})
    drawn = (await combat.plans()).plans[0].shot
    assert drawn.area.contains(drawn.at)


async def test_a_shot_does_not_wait_for_a_plan_and_a_slow_plan_says_so(combat, monkeypatch):
    planning, never = asyncio.Event(), asyncio.Event()

    async def run(*_, share):
        assert share not in (workers.ODDS, workers.FIGHTS)
        planning.set()
        await never.wait()

    await combat.open(guard=GUNMAN)
    monkeypatch.setattr(workers, "run", run)
    asking = asyncio.create_task(combat.plans())
    await asyncio.wait_for(planning.wait(), 60)
    await combat.play(shot("guard", "ana"))
    assert not asking.done()
    monkeypatch.setattr(limits, "PLANS_SECONDS", 0)
    with refused("limit", "Play this turn by hand"):
        await combat.plans()
    never.set()
    await asyncio.gather(asking, return_exceptions=True)


async def test_it_says_why_a_foe_that_has_not_acted_gets_no_plan(combat):
    await combat.open(guard={"tactics": "stand"})
    note = "Guard stays put, since no attack or move would help now."
    assert await state(combat) == ("done", note)


async def test_it_says_whose_turn_it_is_and_when_the_fight_is_over(combat):
    assert (await combat.plans()).state == "no_combat"
    await combat.open(guard=GUNMAN)
    await combat.play_turn()
    assert await state(combat) == ("done", "Guard has nothing more to do this turn.")
    await combat.turn_to(1, "ana")
    assert await state(combat) == ("by_hand", "Ana is up.")
    assert await state(combat, anyone=True) == ("planned", None)
    combat.edit("ana", statuses=("unconscious",))
    assert await state(combat) == ("by_hand", "It is the turn of Ana, who is down.")
    combat.edit("ana", statuses=())
    await combat.turn_to(1, "thug")
    combat.edit("thug", statuses=("stunned",))
    assert await state(combat) == ("done", "Thug cannot act.")
    combat.edit("thug", statuses=(), side="neutral")
    assert (await combat.plans()).state == "by_hand"
    combat.delete("thug")
    assert (await combat.plans()).state == "by_hand"
    combat.edit("guard", statuses=("dead",))
    assert (await combat.plans()).state == "over"


async def test_it_waits_for_an_answer_and_leaves_a_cancelled_turn_to_the_gm(combat):
    await combat.open(guard=GUNMAN, ana={"hp": 2})
    prompt = await combat.step()
    assert (await combat.plans()).state == "waiting"
    await combat.client.ask("cancel", action=prompt.action)
    assert (await combat.plans()).state == "by_hand"
    again = await combat.step((await combat.plans(anyone=True)).plans[0])
    assert (again.type, again.action != prompt.action) == ("prompt", True)


async def test_a_foe_that_runs_into_someone_unseen_is_left_to_the_gm(combat):
    await combat.open()
    x, y = (await combat.plans()).plans[0].path[-1]
    combat.edit("bo", x=x, y=y, hidden=True)
    walked = await combat.finish(await combat.step())
    assert await state(combat) == (
        "by_hand",
        "Guard has run into someone unseen, so the rest of this turn is yours to play.",
    )
    assert (await combat.plans(anyone=True)).state != "by_hand"
    await combat.land(await combat.undo(walked))
    assert (await combat.plans()).state == "planned"


async def test_what_was_done_by_hand_counts_until_it_is_undone(combat, so_far):
    await combat.open(guard=GUNMAN)
    assert await so_far(combat) == SoFar()
    combat.edit("guard", y=1)
    await combat.act(
        {"id": "m", "do": "move", "by": "guard", "options": {"path": [(4, 0), (4, 1)]}}
    )
    assert await so_far(combat) == SoFar(walked=True)
    fired = await combat.play(shot("guard", "ana"))
    assert await so_far(combat) == SoFar(walked=True, attacked=True)
    await combat.land(await combat.undo(fired))
    assert await so_far(combat) == SoFar(walked=True)
    await combat.turn_to(2, "guard")
    assert await so_far(combat) == SoFar(quiet_rounds=1)


async def test_quiet_rounds_count_from_the_last_wound(combat, so_far, dice_source):
    await combat.open(guard=GUNMAN)
    await combat.play(shot("guard", "ana"))
    dice_source.faces = MISS
    quiet = []
    for round in (2, 3, 4):
        await combat.turn_to(round, "guard")
        await combat.play(shot("guard", "ana"))
        quiet.append((await so_far(combat)).quiet_rounds)
    assert quiet == [0, 1, 2]
    combat.edit("bo", hp=9)
    await combat.act({"id": "c", "do": "changed", "by": "bo", "options": {"hp_before": 30}})
    assert (await so_far(combat)).quiet_rounds == 0


async def test_a_turn_that_the_tracker_returns_to_is_planned_afresh(combat):
    await combat.open(guard=GUNMAN)
    first, *_ = await combat.play_turn()
    await combat.turn_to(2, "guard")
    await combat.play_turn()
    await combat.turn_to(1, "guard")
    again, *_ = await combat.play_turn()
    assert again.outcome != first.outcome


@pytest.mark.parametrize("change", [{"hidden": True}, {"statuses": ("invisible",)}, None])
async def test_the_chosen_plan_goes_on_after_its_walk_while_its_target_is_there(
    combat, monkeypatch, change
):
    await combat.open(bo={"at": [0, 1], "hp": 300})
    best = (await combat.plans()).plans[0]
    _, blow = best.actions
    other = next(t for t in ("ana", "bo") if t != blow.options["target"])
    chosen = blow.but(options=blow.options | {"target": other})
    await combat.land(await combat.step(best.but(played=best.played.but(then=chosen))))
    assert (await combat.plans()).plans[0].shot.target == other
    with monkeypatch.context() as patch:  # It goes on even if it is not among the best.
        patch.setattr(choosing, "plans_for", lambda *_, **__: [])
        assert [plan.shot.target for plan in (await combat.plans()).plans] == [other]
    combat.delete(other) if change is None else combat.edit(other, **change)
    targets = [plan.shot and plan.shot.target for plan in (await combat.plans()).plans]
    assert targets and other not in targets


async def test_missing_numbers_are_asked_for_together(combat):
    await combat.open("faralchar", ana={"missing": ["ac"]}, bo={"missing": ["ac"], "at": [0, 2]})
    plans = await combat.plans()
    assert plans.state == "missing"
    assert {(q.token, q.field) for q in plans.missing} == {("ana", "ac"), ("bo", "ac")}
    assert "Ana" in render(next(q.text for q in plans.missing if q.token == "ana"))
    for name in ("ana", "bo"):
        combat.edit(name, sheet=combat.token(name).sheet | {"ac": 12})
    assert (await combat.plans()).state == "planned"


@pytest.mark.parametrize("prop", [{"sheet": {}, "scenery": True}, {"sheet": {"hp": 3}}])
async def test_no_number_is_asked_of_a_prop_or_a_bystander(combat, prop):
    await combat.open("faralchar")
    first = combat.token("ana").but(id="prop", actor=None, x=20, weapons=(), **prop)
    combat.snapshot = combat.snapshot.but(tokens=(first, *combat.snapshot.tokens))
    assert (await combat.plans()).state == "planned"


async def test_a_routed_foe_runs_for_the_edge_and_is_out_of_the_fight(combat):
    await combat.open(guard={"flees": True, "at": [27, 9]}, thug={"hp": 0, "statuses": ["dead"]})
    await combat.play_turn()
    assert (combat.at("guard")[0], combat.token("guard").statuses) == (29, ("fled",))
    assert (await combat.plans()).state == "over"


@pytest.mark.parametrize("deleted", [False, True])
@pytest.mark.parametrize(("falls", "runs"), [("now", True), ("earlier", False), (None, False)])
async def test_a_body_that_left_the_tracker_counts_towards_a_rout_if_it_fell_in_this_combat(
    combat, deleted, falls, runs
):
    def tracker(**changes):
        combat.snapshot = combat.snapshot.but(clock=combat.snapshot.clock.but(**changes))

    await combat.open(guard={"flees": True, "at": [27, 9]}, thug={"hp": 1})
    if falls:
        await combat.turn_to(1, "ana")
        await combat.play(shot("ana", "thug"))
    tracker(combat="next" if falls == "earlier" else "fight", round=2, turn=0)
    tracker(order=("guard", "ana", "bo"))
    if deleted:
        combat.delete("thug")
    assert ((await combat.plans()).plans[0].purpose in ("flee", "leave")) == runs

    started = await combat.client.ask(
        "get_rehearsal", snapshot=combat.snapshot, settings=combat.settings, fights=1, rounds=1
    )
    fight = await combat.client.ask("get_rehearsed_fight", rehearsal=started.rehearsal, number=0)
    assert ('"flee"' in fight.scenario) == runs
