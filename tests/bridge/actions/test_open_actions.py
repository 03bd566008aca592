"""An action that waits for an answer is judged as of when it was fired."""

import pytest

from bridge import limits
from rules.core.scene.clock import Clock
from tests.bridge.table import faces, refused, said, shot


def begin(table, turn, round=1):
    clock = Clock(combat="c", round=round, turn=turn, order=("guard", "ana", "bo", "thug"))
    table.snapshot = table.snapshot.model_copy(update={"clock": clock})


def wall_between(table):
    walls = {"digest": "shut", "segments": [(3, -9, 3, 9, "solid")]}
    table.snapshot = type(table.snapshot)(**dict(table.snapshot) | {"walls": walls})


MEANWHILE = {
    "the next turn": lambda table: begin(table, 1),
    "the target walks out of range": lambda table: table.edit("ana", x=5000),
    "the target climbs a floor": lambda table: table.edit("ana", level="roof", elevation=30),
    "a wall is drawn": wall_between,
    "the shooter drops": lambda table: table.edit("guard", hp=0, statuses=("unconscious",)),
    "the shooter is stunned": lambda table: table.edit("guard", statuses=("stunned",)),
    "someone steps between": lambda table: table.edit("thug", x=2, y=0),
    "the target takes cover": lambda table: table.edit("ana", statuses=("in_cover",)),
}


@pytest.mark.parametrize("happens", MEANWHILE.values(), ids=MEANWHILE)
async def test_it_lands_as_it_was_fired_and_replays_so(table, happens):
    earlier = await table.play(shot("bo", "thug"))
    begin(table, 0)
    prompt = await table.ask_for_a_chance()
    happens(table)
    outcome = await table.land(await table.answer(prompt, True))
    assert said(outcome.gm_card)[: len(said(prompt.gm_card))] == said(prompt.gm_card)
    assert (table.hp("ana"), table.token("ana").sheet["chances"]) == (0, 0)
    undo = await table.undo(earlier)
    assert [(effect.token, effect.delta) for effect in undo.effects] == [("thug", 5)]


async def test_a_shot_through_a_door_lands_and_replays_though_the_door_has_shut_since(table):
    door = {"segments": [(3, -9, 3, 9, "solid", {"id": "d", "door": True})]}
    through = {"walls": door | {"digest": "door"}, "doors": {"d": "open"}}
    table.snapshot = type(table.snapshot)(**dict(table.snapshot) | through)
    earlier = await table.play(shot("bo", "thug"))
    prompt = await table.ask_for_a_chance()
    table.snapshot = table.snapshot.model_copy(update={"doors": {}})
    await table.land(await table.answer(prompt, True))
    assert (table.hp("ana"), table.token("ana").sheet["chances"]) == (0, 0)
    undo = await table.undo(earlier)
    assert [(effect.token, effect.delta) for effect in undo.effects] == [("thug", 5)]


async def test_a_target_that_has_dropped_meanwhile_is_not_asked(table):
    prompt = await table.ask_for_a_chance()
    table.edit("ana", hp=0, statuses=("unconscious",))
    outcome = await table.proceed(prompt)
    assert (outcome.type, outcome.effects) == ("outcome", ())


async def test_the_shooter_keeps_its_turn_and_later_templates_stay(table, dice_source):
    table.set("faralchar", guard={"flat_footed": True}, thug={"flat_footed": True, "at": [2, 9]})
    dice_source.faces = {"d20": 15, "d6": 1}
    begin(table, 1)
    table.policy = {"review": "always"}
    prompt = await table.act()
    table.policy = {"review": "never"}
    begin(table, 2)
    await table.play(shot("bo", "thug", weapon="grenade"))
    areas = {key for key in table.snapshot.facts if key.startswith("area:")}
    await table.land(await table.proceed(prompt, accept=True))
    assert table.hp("guard") == 100 - prompt.review.card.attacks[0].victims[0].damage < 100
    assert areas <= table.snapshot.facts.keys() != set()


async def test_a_ruling_that_makes_it_impossible_shows_no_hit_and_cannot_be_accepted(table):
    table.policy = {"review": "always"}
    prompt = await table.act()
    review = (await table.proceed(prompt, calls={"cover": "total"})).review
    assert (review.acceptable, review.card.attacks) == (False, ())
    assert [line for line in review.card.lines if line.kind == "result"] == []
    assert {lever.key: lever.value for lever in review.levers}["cover"] == "total"
    assert (await table.proceed(prompt, calls={"cover": None})).review.acceptable


@pytest.mark.parametrize("correcting", [False, True])
async def test_a_diver_is_asked_again_when_the_gm_moves_the_blast(table, dice_source, correcting):
    table.set("faralchar", guard={"flat_footed": True, "speed": 0}, thug={"at": [5, 2]})
    dice_source.faces, table.policy = {"d20": 15, "d6": 1}, {"review": "always"}
    prompt = await table.act(shot(weapon="grenade"))
    assert [asked.question.kind for asked in prompt.questions] == ["dive"]
    prompt = await table.answer(prompt, True)
    if correcting:
        prompt = await table.amend(await table.land(await table.proceed(prompt, accept=True)))
    assert (await table.proceed(prompt, calls={"attack_modifier": 1})).review
    again = await table.proceed(prompt, calls={"blast": [5.5, 4.5]})
    assert [asked.question.kind for asked in again.questions] == ["dive"]
    await table.land(await table.proceed(await table.answer(again, False), accept=True))
    assert (table.token("thug").x, table.token("thug").y) == (5, 2)


async def test_too_many_questions_are_a_named_limit(table, dice_source, monkeypatch):
    monkeypatch.setattr(limits, "QUESTIONS", 1)
    table.set("faralchar", thug={"at": [5, 1]})
    dice_source.faces = {"d20": 15, "d6": 1}
    with refused("limit", "too many questions"):
        await table.act(shot(weapon="grenade"))
    assert (await table.pending()).prompts == ()


async def test_dice_rolled_before_an_error_stand(table, dice_source):
    action = shot()
    table.edit("guard", sheet={"hp": "lots", "armor": 0})
    with refused("rules", "gun sheet"):
        await table.act(action)
    dice_source.faces = {"d12": 11}
    table.edit("guard", hp=30)
    assert set(faces((await table.play(action)).gm_card)[0]) == {1}
    assert dice_source.drawn == [action["id"]]
