"""An action from its request to its acknowledgement."""

import asyncio

import pytest

from bridge import limits
from bridge.i18n.render import render
from bridge.journal import history
from rules.core.scene.clock import Clock
from tests.bridge.table import MISS, faces, refused, said, shot


def journaled(bridge):
    return [record.id for record in history.listed(bridge.hub.journal.reader, None)]


def report(do, by=None, name="report", **options):
    return {"id": name, "do": do, "by": by, "options": options}


async def test_a_shot_lands_with_a_card_for_each_audience(table):
    outcome = await table.play(context={"mode": "blind"})
    assert table.hp("guard") == 25
    assert "Hit points of Guard: 30 → 25" in said(outcome.gm_card)
    assert "Hit points of Guard: 30 → 25" not in said(outcome.card)
    assert outcome.context == {"mode": "blind"}
    assert (await table.client.ask("get_detail", outcome=outcome.outcome)).card == outcome.gm_card


async def test_with_numbers_revealed_the_gm_is_not_told_they_are_private(table):
    table.policy |= {"reveal": True}
    outcome = await table.play()
    assert outcome.card == outcome.gm_card


async def test_an_outcome_is_offered_until_it_is_acknowledged_and_never_after(table, dice_source):
    dice_source.faces, action = {}, shot()
    first, again = await table.act(action), await table.act(action)
    assert again.model_copy(update={"id": first.id}) == first
    assert [outcome.gm_card for outcome in (await table.pending()).outcomes] == [first.gm_card]
    await table.land(first)
    assert (await table.pending()).outcomes == ()
    assert (await table.act(action)).state == "applied"
    assert (await table.proceed(first)).state == "applied"
    assert (await table.client.ask("acknowledge", outcome=first.outcome)).state == "applied"
    assert (await table.client.ask("cancel", action=first.outcome)).state == "applied"
    assert dice_source.drawn == [action["id"]]


async def test_an_unwritten_outcome_can_be_resolved_again_on_the_real_total(table):
    outcome = await table.act()
    table.edit("guard", hp=3)
    await table.land(await table.proceed(outcome))
    assert (table.hp("guard"), table.token("guard").statuses) == (0, ("unconscious",))


async def test_a_cancelled_action_stays_cancelled(table):
    table.policy, action = {"review": "always"}, shot()
    prompt = await table.act(action)
    assert (await table.client.ask("cancel", action=prompt.action)).state == "cancelled"
    assert (await table.act(action)).state == "cancelled"
    assert (await table.proceed(prompt, accept=True)).state == "cancelled"
    assert (await table.pending()).prompts == ()


async def test_an_open_action_cannot_be_acknowledged(table):
    prompt = await table.ask_for_a_chance()
    assert (await table.client.ask("acknowledge", outcome=prompt.action)).type == "prompt"
    with refused("unknown"):
        await table.client.ask("acknowledge", outcome="never-sent")


async def test_refusals_and_previews_are_not_journaled_and_quiet_reports_not_listed(table, bridge):
    table.edit("ana", weapons=(), concealed_name=True)
    reply = await table.act()
    assert render(reply.refusal.text) == "Ana does not carry that: Pistol."
    assert (await table.preview(shot("bo"), odds=False)).modes
    assert (await table.act(report("turn"))).state == "nothing"
    assert journaled(bridge) == []
    assert bridge.hub.journal.reader.execute("SELECT id FROM actions").fetchall() == [("report",)]


async def test_a_refusal_and_an_error_keep_a_concealed_name_from_players(table):
    table.edit("guard", weapons=(), concealed_name=True)
    reply = await table.act(shot("guard", "ana"))
    assert render(reply.public) == "Someone does not carry that: Pistol."
    table.edit("guard", sheet={"hp": "lots", "armor": 0})
    with refused("rules", "The gun sheet of Someone"):
        await table.act()


async def test_a_player_sends_no_rulings_and_no_reports(table):
    for rulings in ({"calls": {"attack:faces": [1]}}, {"answers": {"chance:guard": False}}):
        with refused("bad_request", "rulings"):
            await table.act(shot(from_player=True), rulings=rulings)
    assert (await table.act(report("rest") | {"from_player": True})).type == "refusal"


class TestQuestions:
    async def test_the_answer_goes_on_with_the_same_dice(self, table, dice_source):
        prompt = await table.ask_for_a_chance()
        assert prompt.questions[0].public.token == "ana"
        dice_source.faces = MISS
        outcome = await table.land(await table.answer(prompt, True))
        assert faces(outcome.gm_card) == faces(prompt.gm_card)
        assert (table.token("ana").sheet["chances"], table.token("ana").statuses) == (0, ())

    async def test_the_first_answer_stands(self, table):
        table.policy = {"review": "always"}
        prompt = await table.ask_for_a_chance()
        assert (await table.answer(prompt, True)).review
        await table.answer(prompt, False)
        await table.land(await table.proceed(prompt, accept=True))
        assert table.token("ana").sheet["chances"] == 0

    async def test_a_senseless_answer_changes_nothing(self, table):
        prompt = await table.ask_for_a_chance()
        with refused("rules", "not an answer"):
            await table.answer(prompt, "perhaps")
        assert (await table.answer(prompt, True)).type == "outcome"

    async def test_healing_meanwhile_makes_the_question_moot(self, table):
        prompt = await table.ask_for_a_chance()
        table.edit("ana", hp=20)
        await table.land(await table.proceed(prompt))
        assert table.hp("ana") == 15

    async def test_it_holds_up_only_its_own_shooter_and_no_report(self, table):
        await table.ask_for_a_chance()
        with refused("busy"):
            await table.act(shot("guard", "bo"))
        volley = [{"by": by, "options": shot(target="bo")["options"]} for by in ("thug", "guard")]
        with refused("busy"):
            await table.act(report("volley", shots=volley))
        for do in ("rearmed", "attacked"):
            assert (await table.act({"id": do, "do": do, "by": "guard"})).type != "prompt"
        await table.play(shot("bo"))
        table.edit("guard", hp=0)
        await table.play(report("changed", "guard", hp_before=25))
        assert table.token("guard").statuses == ("unconscious",)

    async def test_time_runs_out_to_the_default_and_asking_again_buys_none(self, table):
        table.policy |= {"timeout": 1}
        prompt = await table.ask_for_a_chance()
        assert prompt.seconds == 1
        overdue = await asyncio.wait_for(table.client.pushed.get(), 60)
        assert (overdue.type, overdue.action) == ("overdue", prompt.action)
        assert (await table.pending()).prompts[0].seconds == 0
        await table.land(await table.proceed(prompt))
        assert table.token("ana").statuses == ("unconscious",)

    async def test_a_missing_number_waits_for_the_gm_for_ever(self, table):
        table.edit("ana", sheet={"hp": 30})
        prompt = await table.act()
        assert (prompt.seconds, prompt.questions[0].public) == (None, None)
        assert (await table.answer(prompt, 8)).type == "outcome"

    async def test_a_late_refusal_goes_to_the_gm_to_waive(self, table):
        prompt = await table.ask_for_a_chance()
        table.edit("guard", weapons=())
        review = (await table.answer(prompt, True)).review
        assert faces(review.card) == faces(prompt.gm_card)
        assert (await table.proceed(prompt, accept=True)).review.refusal == review.refusal
        outcome = await table.proceed(prompt, accept=True, calls={review.refusal.waiver: True})
        assert outcome.card.ruled

    async def test_a_deleted_target_leaves_the_gm_to_cancel(self, table):
        prompt = await table.ask_for_a_chance()
        table.delete("ana")
        stuck = await table.proceed(prompt)
        assert render(stuck.review.refusal.text) == "That token is no longer on the scene."
        assert (stuck.review.refusal.waiver, stuck.seconds, stuck.card) == (None, None, None)

    async def test_a_fuse_that_one_action_is_settling_is_left_alone_by_others(
        self, table, dice_source
    ):
        top = {"settings": {"fuse": "next_turn"}}
        table.set("faralchar", top=top, guard={"flat_footed": True}, thug={"at": [30, 0]})
        dice_source.faces = {"d20": 15, "d6": 1}

        def clock(round):
            running = Clock(combat="c", round=round, turn=0, order=("ana", "guard"))
            table.snapshot = table.snapshot.model_copy(update={"clock": running})

        clock(1)
        await table.play(shot(weapon="grenade"))
        clock(2)
        table.policy = {"review": "always"}
        blast = await table.act(report("turn"))
        other = await table.act(report("turn", name="again"))
        assert faces(blast.gm_card)
        assert (other.type, other.state) == ("done", "nothing")
        await table.land(await table.proceed(blast, accept=True))
        assert table.hp("guard") < 100


class TestReview:
    @pytest.mark.parametrize(
        ("level", "ordinary", "dropping"),
        [
            ("never", "outcome", "outcome"),
            ("matters", "outcome", "prompt"),
            ("always", "prompt", "prompt"),
        ],
    )
    async def test_by_policy(self, table, level, ordinary, dropping):
        table.policy = {"review": level}
        table.edit("bo", hp=1)
        assert (await table.act()).type == ordinary
        assert (await table.act(shot("guard", "bo"))).type == dropping

    async def test_a_review_has_the_same_levers_whatever_called_for_it(self, table):
        table.edit("bo", hp=1)
        levers = {}
        for level in ("matters", "always"):
            table.policy = {"review": level}
            prompt = await table.act(shot("guard", "bo"))
            levers[level] = prompt.review.levers
            await table.client.ask("cancel", action=prompt.action)
        assert levers["matters"] == levers["always"]
        assert "hit" in [lever.key for lever in levers["matters"]]

    async def test_housekeeping_is_never_reviewed(self, table):
        table.policy = {"review": "always"}
        assert (await table.act(report("rest"))).type == "outcome"

    async def test_the_gm_sees_each_change_before_accepting_and_players_do_not(self, table):
        table.policy = {"review": "matters"}
        table.edit("bo", hp=1)
        prompt = await table.act(shot("guard", "bo"))
        assert [render(why) for why in prompt.review.concerns] == [
            "Bo, a player's character, goes down."
        ]
        missed = await table.proceed(prompt, calls={"hit": False})
        assert ("Miss" in said(missed.review.card), missed.review.concerns) == (True, ())
        assert (missed.card, missed.seconds) == (None, None)
        assert (await table.proceed(prompt, calls={"hit": None})).review.card == prompt.review.card
        outcome = await table.proceed(prompt, accept=True, calls={"hit": False})
        assert (outcome.card.ruled, outcome.effects) == (True, ())
        assert (await table.proceed(outcome)).type == "outcome"

    async def test_accepting_does_not_skip_a_question(self, table):
        table.policy = {"review": "always"}
        prompt = await table.ask_for_a_chance()
        answers = {prompt.questions[0].question.key: False}
        assert (await table.proceed(prompt, accept=True, answers=answers)).review


class TestAnEarlierEvening:
    async def test_its_outcome_is_stale(self, table, monkeypatch):
        outcome = await table.act()
        assert not outcome.stale
        monkeypatch.setattr(limits, "STALE_SECONDS", -1)
        assert (await table.pending()).outcomes[0].stale
        assert (await table.proceed(outcome)).stale

    async def test_its_prompt_takes_no_default(self, table, connect, monkeypatch):
        prompt = await table.ask_for_a_chance()
        await table.client.close()
        monkeypatch.setattr(limits, "STALE_SECONDS", -1)
        table.client = await connect()
        assert (await table.pending()).prompts[0].seconds is None
        assert (await table.answer(prompt, True)).stale


class TestWalls:
    WALL = (3, -5, 3, 9, "solid")

    def use(self, table, **walls):
        table.snapshot = type(table.snapshot)(**dict(table.snapshot) | {"walls": walls})

    async def test_they_cross_the_wire_once_for_each_table(self, table, connect):
        self.use(table, digest="shut")
        with refused("need_walls"):
            await table.act()
        self.use(table, digest="shut", segments=[self.WALL])
        assert (await table.act()).type == "refusal"
        self.use(table, digest="shut")
        assert (await table.act()).type == "refusal"
        assert (await table.preview()).modes[0].prospect.refusal
        table.client = await connect(world="another")
        with refused("need_walls"):
            await table.act()

    async def test_segments_that_are_sent_win_over_the_digest(self, table):
        self.use(table, digest="same", segments=[self.WALL])
        await table.act()
        self.use(table, digest="same", segments=[])
        assert (await table.act()).type == "outcome"

    async def test_the_least_used_are_asked_for_again(self, table, monkeypatch):
        monkeypatch.setattr("bridge.actions.wall_cache._ENTRY", 60_000)
        for digest in "abc":
            self.use(table, digest=digest, segments=[self.WALL])
            await table.act()
        self.use(table, digest="b")
        await table.act()
        self.use(table, digest="a")
        with refused("need_walls"):
            await table.act()
