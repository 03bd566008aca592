"""Taking an outcome back, and correcting it."""

import pytest

from bridge.i18n.render import render
from tests.bridge.table import MISS, faces, refused, shot


@pytest.fixture
def armed(table, dice_source):
    """Faralchar, where every shot rewrites the fact of its gun's rounds."""
    dice_source.faces = {"d20": 7, "d6": 2}
    far = {"flat_footed": True}
    table.set("faralchar", guard=far, thug=far)
    return table


async def test_undo_keeps_a_later_edit_and_happens_once(table):
    outcome = await table.play()
    table.edit("guard", hp=28)
    undo = await table.undo(outcome)
    assert undo.undoes == (outcome.outcome,)
    assert (await table.undo(outcome)).state == "undone"
    await table.land(undo)
    assert table.hp("guard") == 33
    assert (await table.amend(outcome)).state == "undone"
    assert (await table.client.ask("get_detail", outcome=outcome.outcome)).undone
    with refused("bad_request", "cannot be undone"):
        await table.undo(undo)


async def test_the_same_undo_sent_twice_is_one(table):
    request = {"action": "undo-1", "outcome": (await table.play()).outcome}
    first = await table.ask("undo", **request)
    assert (await table.ask("undo", **request)).effects == first.effects
    await table.land(first)
    assert (await table.ask("undo", **request)).state == "applied"


async def test_a_cancelled_undo_leaves_the_outcome_standing(table):
    outcome = await table.play()
    await table.client.ask("cancel", action=(await table.undo(outcome)).outcome)
    await table.land(await table.undo(outcome))
    assert table.hp("guard") == 30


async def test_only_an_applied_outcome_on_its_own_scene_is_undone(table):
    outcome = await table.act()
    with refused("busy", "not been applied"):
        await table.undo(outcome)
    await table.land(outcome)
    table.snapshot = table.snapshot.model_copy(update={"scene": "elsewhere"})
    with refused("bad_request", "another scene"):
        await table.undo(outcome)


async def test_what_was_built_on_it_is_named_and_undone_with_it(armed):
    start = armed.snapshot
    first, second = await armed.play(), await armed.play()
    unrelated = await armed.play(shot("bo", "thug"))
    third = await armed.play()
    conflict = await armed.undo(first)
    assert [later.outcome for later in conflict.later] == [second.outcome, third.outcome]
    assert "Ana" in render(conflict.later[0].title)
    await armed.land(await armed.undo(first, with_later=True))
    assert (armed.hp("guard"), armed.hp("thug") < 100) == (100, True)
    assert (await armed.undo(third)).state == "undone"
    await armed.land(await armed.undo(unrelated))
    assert armed.snapshot == start


async def test_it_follows_the_chain_through_other_facts(armed):
    ana, bo = await armed.play(), await armed.play(shot("bo", "thug"))
    rest = await armed.play({"id": "rest", "do": "rest"})
    await armed.play(shot("ana"))
    await armed.play(shot("ana"))
    bo_again = await armed.play(shot("bo", "thug"))
    await armed.play(shot("bo", "thug"))
    later = [entry.outcome for entry in (await armed.undo(ana)).later]
    assert {rest.outcome, bo_again.outcome} <= set(later)
    assert bo.outcome not in later


async def test_undoing_the_later_one_first_clears_the_way(armed):
    first, second = await armed.play(), await armed.play()
    await armed.land(await armed.undo(second))
    assert (await armed.undo(first)).undoes == (first.outcome,)


async def test_a_fact_changed_where_the_journal_cannot_see_is_kept(armed):
    outcome = await armed.play()
    edited = {"rounds:pistol": armed.token("ana").facts["rounds:pistol"].replace("14", "3")}
    armed.edit("ana", facts=edited)
    await armed.land(await armed.undo(outcome))
    assert (armed.hp("guard"), armed.token("ana").facts) == (100, edited)


async def test_a_correction_has_the_same_dice_and_the_old_places(table, dice_source):
    outcome = await table.play()
    dice_source.faces = MISS
    table.edit("guard", x=500)
    prompt = await table.amend(outcome)
    assert faces(prompt.review.card) == faces(outcome.gm_card)
    fixed = await table.proceed(prompt, accept=True, calls={"victim/guard/damage": 9})
    await table.land(fixed)
    assert (table.hp("guard"), fixed.undoes) == (21, (outcome.outcome,))


async def test_a_correction_can_be_corrected_and_then_undone(armed):
    start, outcome = armed.snapshot, await armed.play()
    for damage in (9, 20):
        prompt = await armed.amend(outcome)
        calls = {"target/guard/damage": damage}
        outcome = await armed.land(await armed.proceed(prompt, accept=True, calls=calls))
        assert armed.hp("guard") == 100 - damage
    await armed.land(await armed.undo(outcome))
    assert armed.snapshot == start


async def test_a_cancelled_correction_changes_nothing(table):
    outcome = await table.play()
    prompt = await table.amend(outcome)
    with refused("busy", "already being corrected"):
        await table.amend(outcome)
    await table.client.ask("cancel", action=prompt.action)
    assert not (await table.client.ask("get_detail", outcome=outcome.outcome)).undone


async def test_an_undo_overtakes_an_open_correction(table):
    outcome = await table.play()
    prompt = await table.amend(outcome)
    await table.land(await table.undo(outcome))
    assert (await table.proceed(prompt, accept=True)).state == "undone"
    assert (await table.client.ask("get_detail", outcome=outcome.outcome)).undone
    assert (await table.pending()).prompts == ()


async def test_a_correction_is_not_accepted_over_what_was_built_meanwhile(armed):
    prompt = await armed.amend(await armed.play())
    for _ in range(2):
        await armed.play(shot("bo"))
    armed.edit("ana", facts=armed.token("bo").facts)
    review = (await armed.proceed(prompt, accept=True)).review
    assert "built on this one" in render(review.refusal.text)
