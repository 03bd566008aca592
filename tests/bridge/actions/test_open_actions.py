"""An action that waits for an answer is judged as of when it was fired."""

import pytest

from bridge import limits
from bridge.journal import history
from bridge.journal.database import visit
from bridge.scenarios import build_scenario, play
from bridge.scenarios.reading import parse
from bridge.tools.replay import action_scenario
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


async def walk(table, who, x, y):
    path = [[table.token(who).x, table.token(who).y], [x, y]]
    table.edit(who, x=x, y=y)
    return await table.act(shot(who, do="move") | {"options": {"path": path}})


async def next_turn(table, turn, round=1):
    begin(table, turn, round)
    reply = await table.act(shot(None, do="turn") | {"options": {}})
    if reply.type == "outcome":
        await table.land(reply)


async def watch(table, who="ana", **aimed):
    options = {"weapon": "pistol"} | (aimed or {"at": [5.5, 1.5], "radius": 6})
    await table.play(shot(who, do="overwatch") | {"options": options})


@pytest.mark.parametrize("watches_again", [False, True])
async def test_an_overwatch_fires_once_though_the_watchers_turn_has_begun(table, watches_again):
    begin(table, 1)
    await watch(table)
    await next_turn(table, 0, round=2)
    first, second = [await walk(table, "guard", 5, y) for y in (1, 2)]
    await next_turn(table, 1, round=2)
    if watches_again:
        await watch(table, target="thug")
    facts, statuses = table.snapshot.facts, table.token("ana").statuses
    await table.land(await table.answer(first, True))
    assert (await table.proceed(second)).type == "done"
    assert table.hp("guard") == 25
    assert (table.snapshot.facts, table.token("ana").statuses) == (facts, statuses)


async def test_a_walk_into_a_cone_lands_though_its_gunners_turn_has_begun(table, dice_source):
    table.set("faralchar", guard={"weapons": ["assault_rifle"]}, ana={"at": [0, 9]})
    dice_source.faces = {"d20": 15, "d6": 3}
    begin(table, 0)
    burst = {"weapon": "assault_rifle", "mode": "area", "rounds": 12, "at": [0.5, 0.5]}
    await table.play(shot("guard") | {"options": burst})
    await next_turn(table, 3)
    table.policy = {"review": "always"}
    prompt = await walk(table, "ana", 2, 0)
    table.policy = {"review": "never"}
    await next_turn(table, 0, round=2)
    gunner = table.token("guard")
    await table.land(await table.proceed(prompt, accept=True))
    assert table.hp("ana") == 100 - prompt.review.card.attacks[0].victims[0].taken < 100
    assert table.token("guard") == gunner
    assert not [key for key in table.snapshot.facts if key.startswith("cone:")]


async def test_an_overwatch_that_was_set_meanwhile_stays_and_does_not_fire_at_the_past(table):
    begin(table, 0)
    prompt = await table.ask_for_a_chance()
    await next_turn(table, 2)
    await watch(table, "bo", target="guard")
    await table.land(await table.answer(prompt, True))
    assert table.hp("guard") == 30
    assert "overwatch:bo:" in table.snapshot.facts and "overwatch" in table.token("bo").statuses


async def corrected_to_a_kill(table, outcome):
    review = await table.proceed(await table.amend(outcome), calls={"victim/guard/damage": 30})
    await table.land(await table.proceed(review, accept=True))
    return review.review.consequences


async def test_it_is_void_if_a_correction_shows_that_its_shooter_was_down(table):
    earlier = await table.play(shot("bo"))
    prompt = await table.ask_for_a_chance()
    (later,) = (await corrected_to_a_kill(table, earlier)).later
    assert (later.outcome, bool(later.refusal)) == (prompt.action, True)
    review = (await table.answer(prompt, True)).review
    assert (review.refusal.text, review.acceptable) == (later.refusal.text, False)
    await table.land(await table.undo(earlier))
    assert (await table.proceed(prompt)).review.acceptable


async def test_its_scenario_has_the_scene_as_a_correction_left_it(table, folder):
    earlier = await table.play(shot("bo"))
    prompt = await table.ask_for_a_chance()
    await corrected_to_a_kill(table, earlier)
    await table.answer(prompt, True)
    with visit(folder) as database:
        (record,) = history.read_all(database, "id = ?", prompt.action)
        written = action_scenario(database, record)
    assert play(build_scenario(parse(written.encode()))).steps[0].refusal.rule == "C11"


@pytest.mark.parametrize("lands_first", [False, True])
async def test_it_stands_if_its_shooter_is_shown_to_have_dropped_after_firing(table, lands_first):
    await table.play(shot("bo", "thug"))
    prompt = await table.ask_for_a_chance()
    meanwhile = await table.play(shot("bo"))
    if lands_first:
        await table.land(await table.answer(prompt, True))
    assert (await corrected_to_a_kill(table, meanwhile)).later == ()
    if not lands_first:
        await table.land(await table.answer(prompt, True))
    assert (table.hp("guard"), table.hp("ana")) == (0, 0)


async def test_a_handover_that_was_never_written_cannot_copy_a_gun(table):
    giving = await table.act(shot(do="give") | {"options": {"weapon": "smg", "to": "bo"}})
    table.edit("ana", weapons=("pistol",))
    assert (await table.proceed(giving)).review.acceptable is False


async def test_a_door_is_asked_about_and_breaks_once_its_material_is_saved(table):
    door = {"id": "d", "line": [3, -9, 3, 9], "door": "locked"}
    table.set(top={"walls": [door]})
    prompt = await table.act(shot(target=None, options={"wall": "d"}, from_player=True))
    assert [asked.public for asked in prompt.questions] == [None] and prompt.seconds is None
    table.set(top={"walls": [door | {"material": "wood"}]})
    breach = await table.land(await table.answer(prompt, "wood"))
    assert table.snapshot.wear == {"d": "broken"} and "The door breaks" in said(breach.card)
    await table.land(await table.undo(breach))
    assert (table.snapshot.wear, table.snapshot.doors) == ({}, {"d": "locked"})
