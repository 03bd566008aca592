"""Taking an outcome back, and correcting it."""

import pytest

from bridge import limits
from bridge.i18n.render import render
from rules.core.scene.clock import Clock
from tests.bridge.table import MISS, faces, refused, said, shot

DAMAGE = "victim/guard/damage"


@pytest.fixture
def armed(table, dice_source):
    """Faralchar, where every shot rewrites the fact of its gun's rounds."""
    dice_source.faces = {"d20": 7, "d6": 2}
    far = {"flat_footed": True}
    table.set("faralchar", guard=far, thug=far)
    return table


def texts(messages):
    return [render(message) for message in messages]


def states(delivery):
    return {revised.outcome: revised.state for revised in delivery.revised}


async def detail(table, delivery):
    return await table.client.ask("get_detail", outcome=delivery.outcome)


async def accepted(table, prompt, **calls):
    if calls:
        prompt = await table.proceed(prompt, calls=calls)
    return await table.land(await table.proceed(prompt, accept=True))


async def shot_and_return_fire(table):
    return await table.play(), await table.play(shot("guard", "bo"))


async def jam_cleared_then_a_shot(table):
    """Undoing the clearing makes the shot void."""
    gun = {"by": "ana", "options": {"weapon": "pistol"}}
    await table.play({"id": "hack", "do": "hack_jam", **gun})
    return await table.play({"id": "clear", "do": "clear_jam", **gun}), await table.play()


class TestUndo:
    async def test_it_keeps_a_later_edit_and_happens_once(self, table):
        outcome = await table.play()
        table.edit("guard", hp=28)
        undo = await table.undo(outcome)
        assert (undo.kind, undo.undoes) == ("undo", (outcome.outcome,))
        assert (await table.undo(outcome)).state == "undone"
        await table.land(undo)
        assert table.hp("guard") == 33
        assert (await table.amend(outcome)).state == "undone"
        assert (await detail(table, outcome)).undone
        with refused("bad_request", "cannot be undone"):
            await table.undo(undo)

    @pytest.mark.parametrize("hidden", [False, True])
    async def test_it_is_as_secret_as_what_it_undoes(self, table, hidden):
        table.edit("thug", hidden=hidden)
        outcome = await table.play(shot("guard", "thug"))
        table.edit("thug", hidden=False)
        undo = await table.undo(outcome)
        assert (outcome.card is None, undo.card is None) == (hidden, hidden)
        assert "Undone: Guard shoots" in said(undo.gm_card)[1]

    async def test_a_corrected_card_is_struck_out_as_it_last_read(self, table):
        outcome = await table.play()
        correction = await accepted(table, await table.amend(outcome), **{DAMAGE: 9})
        await table.land(await table.undo(correction))
        for card in (outcome, correction):
            told = await detail(table, card)
            assert (told.undone, told.card.attacks[0].victims[0].taken) == (True, 9)

    async def test_a_shared_actor_is_restored_though_its_token_is_gone(self, table):
        table.edit("guard", actor="G")
        outcome = await table.play()
        absent = table.token("guard").model_copy(update={"id": "Actor.G"})
        table.delete("guard")
        warned = await table.undo(outcome)
        assert "no longer on the scene" in " ".join(texts(warned.review.consequences.notes))
        await table.client.ask("cancel", action=warned.action)
        undo = await table.undo(outcome, absent=[absent])
        assert [(effect.token, effect.delta) for effect in undo.effects] == [("Actor.G", 5)]

    async def test_a_gun_that_cannot_go_back_is_said_before_anything_changes(self, table):
        given = await table.play(shot(do="give") | {"options": {"weapon": "smg", "to": "bo"}})
        table.delete("ana")
        told = (await table.undo(given)).review.consequences
        assert told.tokens == () and "Bo keeps" in " ".join(texts(told.notes))

    @pytest.mark.parametrize("lost", ["a shot", "an undo"])
    async def test_what_a_restored_world_has_lost_never_happened(self, table, lost):
        first = await table.play()
        backup = table.snapshot
        table.edit("guard", hp=3 if lost == "a shot" else 25)
        await table.land(await (table.act(shot("bo")) if lost == "a shot" else table.undo(first)))
        table.snapshot = backup
        await table.client.ask("list_pending", receipts={backup.scene: first.outcome})
        assert not (await detail(table, first)).undone
        await table.land(await table.undo(first))
        assert table.hp("guard") == 30

    @pytest.mark.parametrize("receipt", ["the last", "from a copied scene"])
    async def test_a_world_that_has_lost_nothing_keeps_its_history(self, table, receipt):
        first, last = await table.play(), await table.play()
        receipts = {table.snapshot.scene: last.outcome if receipt == "the last" else "other"}
        await table.client.ask("list_pending", receipts=receipts)
        for outcome in (last, first):
            await table.land(await table.undo(outcome))
        assert table.hp("guard") == 30

    async def test_the_same_one_sent_twice_is_one(self, table):
        request = {"action": "undo-1", "outcome": (await table.play()).outcome}
        first = await table.ask("undo", **request)
        assert (await table.ask("undo", **request)).effects == first.effects
        await table.land(first)
        assert (await table.ask("undo", **request)).state == "applied"

    async def test_a_cancelled_one_leaves_the_outcome_standing(self, table):
        outcome = await table.play()
        await table.client.ask("cancel", action=(await table.undo(outcome)).outcome)
        assert (await detail(table, outcome)).state is None
        await table.land(await table.undo(outcome))
        assert table.hp("guard") == 30

    async def test_only_an_applied_outcome_on_its_own_scene_is_undone(self, table):
        outcome = await table.act()
        with refused("busy", "not been applied"):
            await table.undo(outcome)
        await table.land(outcome)
        table.snapshot = table.snapshot.model_copy(update={"scene": "elsewhere"})
        with refused("bad_request", "another scene"):
            await table.undo(outcome)

    async def test_later_shots_that_come_out_alike_need_no_review(self, armed):
        start = armed.snapshot
        first, second, third = [await armed.play() for _ in range(3)]
        undo = await armed.land(await armed.undo(first))
        assert (armed.hp("guard"), states(undo)) == (92, {first.outcome: "undone"})
        assert "13" in armed.token("ana").facts["rounds:pistol"]
        assert "100 → 96" in " ".join(said((await detail(armed, second)).card))
        for outcome in (third, second):
            await armed.land(await armed.undo(outcome))
        assert armed.snapshot == start

    async def test_a_fact_changed_where_the_journal_cannot_see_is_kept(self, armed):
        outcome = await armed.play()
        edited = {"rounds:pistol": armed.token("ana").facts["rounds:pistol"].replace("14", "3")}
        armed.edit("ana", facts=edited)
        await armed.land(await armed.undo(outcome))
        assert (armed.hp("guard"), armed.token("ana").facts) == (100, edited)

    async def test_the_gm_sees_what_becomes_void_and_may_allow_it(self, table):
        cleared, later = await jam_cleared_then_a_shot(table)
        prompt = await table.undo(cleared)
        told = prompt.review.consequences
        (void,) = told.later
        assert (told.kind, void.outcome, texts(void.targets)) == ("undo", later.outcome, ["Guard"])
        assert (void.damage_before, void.damage_after, void.after) == (5, 0, ())
        assert "jam" in render(void.refusal.text)
        net = {render(token.name): texts(token.changes) for token in told.tokens}
        assert net == {"Ana": ["Now: Jammed"], "Guard": ["Hit points: 25 → 30"]}

        waived = await table.proceed(prompt, calls={void.refusal.waiver: True})
        (allowed,) = waived.review.consequences.later
        assert (allowed.refusal, allowed.waiver) == (None, void.refusal.waiver)
        await accepted(table, waived)
        assert (table.hp("guard"), table.token("ana").statuses) == (25, ("jammed",))

    async def test_a_new_question_goes_to_its_player_and_the_answer_stands(self, table):
        table.edit("ana", hp=5)
        heal = {"id": "heal", "do": "changed", "by": "ana", "options": {"hp_before": 0}}
        first = await table.land(await table.answer(await table.act(shot("guard", "ana")), True))
        table.edit("ana", hp=0)
        assert (await table.act(heal)).state == "nothing"
        await table.play(shot("thug", "ana"), context={"mode": "blind", "user": "gm"})
        prompt = await table.undo(first)
        (asked,) = prompt.questions
        assert (asked.public.kind, prompt.context) == ("chance", {"mode": "blind"})
        review = await table.answer(prompt, True)
        assert any("a new answer for Ana" in n for n in texts(review.review.consequences.notes))
        await accepted(table, review)
        assert (table.token("ana").sheet["chances"], table.token("ana").statuses) == (0, ())

    async def test_an_outcome_acknowledged_late_is_no_hand_edit(self, armed):
        first = await armed.play()
        slow, quick = await armed.act(), await armed.act(shot("bo"))
        with refused("busy", "not been applied yet"):
            await armed.undo(first)
        await armed.land(slow)
        await armed.land(quick)
        await armed.land(await armed.undo(first))
        assert armed.hp("guard") == 92
        assert "14" in armed.token("ana").facts["rounds:pistol"]

    async def test_past_the_limit_it_says_so_and_changes_nothing(self, table, monkeypatch):
        monkeypatch.setattr(limits, "REPLAYED_ENTRIES", 2)
        first, second = await table.play(), await table.play()
        for number in range(2):
            await table.act({"id": f"turn-{number}", "do": "turn"})
        with refused("limit", "The limit is 2 later actions"):
            await table.undo(first)
        assert (await table.pending()).prompts == ()
        await table.land(await table.undo(second))
        assert table.hp("guard") == 25


class TestCorrection:
    async def test_it_has_the_same_dice_and_the_old_places(self, table, dice_source):
        outcome = await table.play()
        dice_source.faces = MISS
        table.edit("guard", x=500)
        prompt = await table.amend(outcome)
        assert faces(prompt.review.card) == faces(outcome.gm_card)
        fixed = await table.land(await table.proceed(prompt, accept=True, calls={DAMAGE: 9}))
        assert (table.hp("guard"), fixed.kind, fixed.undoes) == (21, "amend", (outcome.outcome,))
        assert states(fixed) == {outcome.outcome: "corrected"}
        assert "Guard takes 9 damage" in " ".join(said(fixed.revised[0].card))
        assert (await detail(table, outcome)).state == "corrected"

    @pytest.mark.parametrize("card", ["first", "latest"])
    async def test_it_can_be_corrected_and_undone_from_any_of_its_cards(self, armed, card):
        start, cards = armed.snapshot, [await armed.play()]
        chosen = 0 if card == "first" else -1
        for damage in (9, 20):
            prompt = await armed.amend(cards[chosen])
            cards.append(await accepted(armed, prompt, **{"target/guard/damage": damage}))
            assert armed.hp("guard") == 100 - damage
        undo = await armed.land(await armed.undo(cards[chosen]))
        assert states(undo) == {each.outcome: "undone" for each in cards}
        assert armed.snapshot == start

    async def test_a_cancelled_one_changes_nothing_and_only_one_is_open(self, table):
        outcome, other = await table.play(), await table.play()
        prompt = await table.amend(outcome)
        for request in (table.amend, table.undo):
            with refused("busy", "already being corrected"):
                await request(other)
        await table.play()
        await table.client.ask("cancel", action=prompt.action)
        assert not (await detail(table, outcome)).undone

    async def test_a_void_action_comes_back_with_a_later_correction(self, table):
        first, answer = await shot_and_return_fire(table)
        fixed = await accepted(table, await table.amend(first), **{DAMAGE: 30})
        assert (table.hp("bo"), states(fixed)[answer.outcome]) == (30, "void")
        assert "no longer happens" in said((await detail(table, answer)).card)[1]
        again = await accepted(table, await table.amend(first), **{DAMAGE: None})
        assert (table.hp("bo"), table.hp("guard")) == (25, 25)
        assert states(again)[answer.outcome] == "changed"

    async def test_a_result_that_changed_since_the_review_needs_accepting_again(self, table):
        first = await table.play()
        prompt = await table.proceed(await table.amend(first), calls={DAMAGE: 30})
        assert prompt.review.consequences.later == ()
        await table.play(shot("guard", "bo"))
        again = await table.proceed(prompt, accept=True)
        assert [later.refusal.rule for later in again.review.consequences.later] == ["C11"]
        await accepted(table, again)
        assert table.hp("bo") == 30

    async def test_a_quiet_turn_is_replayed_and_its_result_is_on_the_one_card(
        self, armed, dice_source
    ):
        def begin(turn):
            clock = Clock(combat="c", round=1, turn=turn, order=("ana", "guard"))
            armed.snapshot = armed.snapshot.model_copy(update={"clock": clock})

        armed.edit("ana", weapons=("flamethrower",))
        armed.delete("thug")
        armed.edit("guard", x=2)
        begin(0)
        dice_source.faces = {"d20": 20, "d6": 1}
        flame = await armed.play(shot(weapon="flamethrower"))
        begin(1)
        dice_source.faces = {"d20": 1, "d6": 3}
        await armed.land(await armed.act({"id": "spent", "do": "turn"}))
        before, prompt = armed.hp("guard"), await armed.amend(flame)
        (lever,) = (each.key for each in prompt.review.levers if each.key.endswith("ignite:saved"))
        review = (await armed.proceed(prompt, calls={lever: False})).review
        assert any("new dice" in note for note in texts(review.consequences.notes))
        fixed = await accepted(armed, prompt)
        assert (armed.hp("guard") < before - 2, armed.token("guard").statuses) == (
            True,
            ("burning",),
        )
        assert "spent" not in states(fixed)
        assert (3,) in faces(fixed.card)

    async def test_a_ruling_that_makes_it_impossible_can_be_lifted_or_accepted(self, table):
        prompt = await table.amend(await table.play())
        review = (await table.proceed(prompt, calls={"cover": "total"})).review
        assert (bool(review.refusal), review.acceptable, review.card.attacks) == (True, True, ())
        assert {lever.key: lever.value for lever in review.levers}["cover"] == "total"
        assert (await table.proceed(prompt, calls={"cover": None})).review.refusal is None
        void = await accepted(table, prompt, cover="total")
        assert (table.hp("guard"), set(states(void).values())) == (30, {"void"})
        assert "cover" in [lever.key for lever in (await table.amend(void)).review.levers]

    @pytest.mark.parametrize("when", ["then", "now"])
    @pytest.mark.parametrize("secret", ["hidden", "concealed_name"])
    async def test_players_learn_nothing_that_was_or_is_secret(self, table, secret, when):
        table.edit("guard", **{secret: when == "then"})
        first, _ = await shot_and_return_fire(table)
        table.edit("guard", **{secret: when == "now"})
        fixed = await accepted(table, await table.amend(first), **{DAMAGE: 30})
        public = [fixed.card, *(revised.card for revised in fixed.revised)]
        assert "Guard" not in "".join(card.model_dump_json() for card in public if card)
        assert "Guard" in fixed.gm_card.model_dump_json()

    async def test_the_one_card_tells_players_no_foes_numbers_and_no_later_action(self, table):
        first, _ = await shot_and_return_fire(table)
        fixed = await accepted(table, await table.amend(first), **{DAMAGE: 30})
        public, private = (" ".join(said(card)) for card in (fixed.card, fixed.gm_card))
        assert "Bo · Hit points: 25 → 30" in public
        for words in ("Guard · Hit points: 25 → 0", "No longer happens: Guard shoots"):
            assert (words in public, words in private) == (False, True)
