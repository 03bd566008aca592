"""A turn that is played for the GM lands once, tells players nothing, and is undone as one."""

import json

import pytest

from bridge.actions.dice_source import DiceSource
from bridge.i18n.render import render
from bridge.scenarios import play, read_scenario
from tests.bridge.table import refused, shot
from tests.bridge.tools.test_fight import state

BOTH = pytest.mark.parametrize("ruleset", ["cyberdark", "faralchar"])
WATCH = {"do": "overwatch", "by": "ana", "options": {"weapon": "pistol", "target": "guard"}}


async def watched(combat, **guard):
    """Ana has held a shot for the guard, whose turn it now is."""
    await combat.open(guard=guard)
    await combat.turn_to(1, "ana")
    await combat.play({"id": "watch", **WATCH})
    await combat.turn_to(2, "guard")


class TestOnce:
    async def test_a_step_is_one_action_whichever_plan_is_sent(self, combat):
        await combat.open(guard={"weapons": ["pistol"]}, bo={"at": [0, 3]})
        first, second, *_ = (await combat.plans()).plans
        offered = await combat.step(first)
        assert await combat.step(second) == offered.but(id=offered.id + 1)
        await combat.land(offered)
        assert (await combat.step(second)).state == "applied"

    async def test_a_plan_is_refused_in_another_turn_or_from_a_player(self, combat):
        await combat.open()
        plan = (await combat.plans()).plans[0]
        with refused("bad_request"):
            await combat.act(plan.actions[0].but(from_player=True), played=plan.played)
        await combat.turn_to(2, "guard")
        with refused("bad_request", "another turn"):
            await combat.step(plan)

    async def test_no_outcome_says_why_a_foe_acted(self, combat):
        await combat.open()
        walk, blow, *_ = await combat.play_turn()
        assert (walk.card, walk.effects[-1].via is not None) == (None, True)
        for outcome in (walk, blow):
            sent = outcome.model_dump_json()
            assert not any(word in sent for word in ("tactics", "purpose", "score"))
            assert "guard" not in outcome.outcome

    async def test_a_walk_needs_no_review(self, combat):
        await combat.open(guard={"hidden": True})
        combat.policy = {"review": "always"}
        assert (await combat.step()).type == "outcome"


class TestUndo:
    @BOTH
    @pytest.mark.parametrize("card", [0, -1])
    async def test_any_card_takes_the_whole_turn_back(self, combat, ruleset, card):
        await combat.open(ruleset)
        before, outcomes = state(combat.snapshot), await combat.play_turn()
        undo = await combat.land(await combat.undo(outcomes[card]))
        ids = [outcome.outcome for outcome in outcomes]
        assert (state(combat.snapshot), list(undo.undoes)) == (before, ids)
        assert {each.outcome: each.state for each in undo.revised} == dict.fromkeys(ids, "undone")
        for outcome in outcomes:
            assert (await combat.undo(outcome)).state == "undone"
        again = await combat.play_turn()
        assert (await combat.undo(again[card])).undoes == tuple(each.outcome for each in again)

    async def test_an_action_by_hand_within_it_is_undone_alone(self, combat):
        await combat.open()
        await combat.land(await combat.step())
        blow = await combat.play(shot("guard", "ana", "knife"))
        await combat.land(await combat.undo(blow))
        assert (combat.at("guard")[0], combat.hp("ana")) == (1, 30)

    async def test_it_waits_while_a_step_is_open(self, combat):
        await combat.open(ana={"hp": 1})
        walk = await combat.land(await combat.step())
        prompt = await combat.step()
        with refused("busy", "Answer or cancel it"):
            await combat.undo(walk)
        await combat.client.ask("cancel", action=prompt.action)
        await combat.land(await combat.undo(walk))
        assert combat.at("guard") == (4, 0)

    async def test_a_later_walk_from_a_place_never_reached_is_void(self, combat):
        await combat.open(guard={"at": [29, 0]}, bo={"at": [0, 3]})
        (first,) = await combat.play_turn()
        await combat.turn_to(2, "guard")
        (second,) = await combat.play_turn()
        review = await combat.undo(first)
        (later,) = review.review.consequences.later
        assert later.outcome == second.outcome
        assert render(later.refusal.text) == "Guard does not stand where this walk begins."
        await combat.finish(review)
        assert combat.at("guard") == (29, 0)

    async def test_a_reaction_goes_back_with_the_turn_and_is_corrected_alone(self, combat):
        await watched(combat, hp=1)
        before = state(combat.snapshot)
        walk = await combat.finish(await combat.step(), answer=True)
        assert (combat.at("guard"), combat.hp("guard") < 1) == ((4, 0), True)
        review = await combat.amend(walk)
        hit = next(lever.key for lever in review.review.levers if lever.key.endswith("hit"))
        corrected = await combat.finish(await combat.proceed(review, calls={hit: False}))
        assert (combat.at("guard")[0], combat.hp("guard")) == (1, 1)
        blows = [blow.outcome for blow in await combat.play_turn()]
        undo = await combat.land(await combat.undo(corrected))
        assert undo.undoes == (corrected.outcome, *blows)
        assert state(combat.snapshot) == before


class TestTheJournal:
    @pytest.fixture
    def dice_source(self):
        class Repeatable(DiceSource):
            def seed(self, action):
                return action.do.encode()

        return Repeatable()

    @BOTH
    async def test_it_is_listed_replayed_summed_up_and_exported(
        self, combat, sidearm, tmp_path, ruleset
    ):
        await combat.open(ruleset, thug={"tactics": "stand"})
        undone = await combat.play_turn()
        await combat.turn_to(1, "thug")
        await combat.play_turn()
        await combat.finish(await combat.undo(undone[-1]))
        await combat.turn_to(2, "guard")
        again = await combat.play_turn()
        listed = map(json.loads, sidearm("log", "--format", "jsonl")[1].splitlines())
        states = {entry["id"]: entry["state"] for entry in listed}
        assert {states[each.outcome] for each in undone} == {"undone"}
        assert {states[each.outcome] for each in again} == {"applied"}
        assert sidearm("replay")[0] == 0
        recap = await combat.ask("get_recap", settings=combat.settings, combat="fight")
        assert {row.token: row.shots for row in recap.gm_recap.tallies}["guard"] == len(again) - 1
        assert sidearm("replay", "--scenario", file := tmp_path / "fight.toml")[0] == 0
        assert state(play(read_scenario(file)).snapshot) == state(combat.snapshot)
