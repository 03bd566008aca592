"""The recap of a combat, for the players and for the GM."""

import pytest

from bridge.i18n.render import render
from rules.core.scene.clock import Clock
from tests.bridge.table import HIT, MISS, said, shot

ORDER = ("ana", "guard", "bo", "thug")


def turn(table, who, round=1, combat="c"):
    clock = Clock(combat=combat, round=round, turn=ORDER.index(who), order=ORDER)
    table.snapshot = table.snapshot.model_copy(update={"clock": clock})


async def fire(table, by, target, round=1, **fields):
    turn(table, by, round)
    return await table.play(shot(by, target), **fields)


async def recaps(table, combat="c"):
    public = {"mode": "public"}
    reply = await table.ask("get_recap", settings=table.settings, combat=combat, public=public)
    return reply.recap, reply.gm_recap


def figures(recap, *keys):
    return {render(one.name): tuple(getattr(one, key) for key in keys) for one in recap.tallies}


async def test_it_adds_up_this_combats_shots_damage_drops_jams_and_chances(table, dice_source):
    table.edit("guard", hp=8)
    turn(table, "ana", combat="earlier")
    await table.play(shot("ana", "thug"))
    await fire(table, "ana", "guard")
    turn(table, "guard")
    await table.land(await table.answer(await table.ask_for_a_chance(), True))
    dice_source.faces = {"d12": 12}
    await fire(table, "bo", "guard")
    dice_source.faces = MISS
    await fire(table, "thug", "bo")
    dice_source.faces = HIT
    await fire(table, "ana", "guard", round=2)

    recap, whole = await recaps(table)
    assert (recap, recap.rounds) == (whole, 2)
    assert figures(recap, "shots", "hits", "dealt", "taken", "drops", "down", "jams") == {
        "Ana": (2, 2, 10, 5, 1, False, 0),
        "Bo": (1, 0, 0, 0, 0, False, 1),
        "Guard": (1, 1, 5, 10, 0, True, 0),
        "Thug": (1, 0, 0, 0, 0, False, 0),
    }
    assert [(render(one.label), one.amount) for one in recap.tallies[0].spent] == [("Chances", 1)]
    ((who, guns),) = [(render(one.name), [*map(render, one.guns)]) for one in recap.lying]
    assert (who, guns) == ("Guard", ["Pistol", "SMG", "Grenade"])


@pytest.mark.parametrize(
    ("ruleset", "guns"), [("cyberdark", ["Pistol", "SMG"]), ("faralchar", ["Pistol"])]
)
async def test_a_foe_that_threw_its_last_grenade_leaves_none(table, ruleset, guns):
    table.set(ruleset)
    table.edit("guard", sheet=table.token("guard").sheet | {"stock:grenade": 0}, statuses=("dead",))
    recap, _ = await recaps(table)
    assert [[*map(render, one.guns)] for one in recap.lying] == [guns]


async def test_it_counts_rounds_and_goes_by_what_stands_after_an_undo(table, dice_source):
    table.set("faralchar")
    dice_source.faces = {"d20": 2}
    await fire(table, "ana", "guard")
    await table.land(await table.undo(await fire(table, "ana", "guard", round=2)))
    recap, _ = await recaps(table)
    assert (figures(recap, "shots", "rounds")["Ana"], recap.rounds) == ((1, 1), 1)


async def test_the_players_recap_leaves_out_what_they_were_not_shown(table):
    table.set(thug={"hidden": True, "hp": 5}, guard={"concealed_name": True})
    await fire(table, "guard", "thug")
    await fire(table, "guard", "bo", round=2, context={"mode": "blind"})
    table.edit("thug", hp=5, statuses=())
    await fire(table, "thug", "ana", round=2)
    table.edit("thug", statuses=("unconscious",))

    recap, whole = await recaps(table)
    assert figures(recap, "dealt", "taken") == {"Ana": (0, 5)}
    assert (recap.lying, "thug" in recap.model_dump_json().lower()) == ((), False)
    assert figures(whole, "dealt", "taken") == {
        "Ana": (0, 5),
        "Bo": (0, 5),
        "Guard": (5, 0),
        "Thug": (5, 5),
    }
    assert [one.token for one in whole.lying] == ["thug"]


@pytest.mark.parametrize("cleared", ["deleted", "hidden"])
async def test_a_foe_that_was_cleared_away_keeps_its_name(table, cleared):
    table.set(guard={"name": "Rat"}, thug={"name": "Rat"})
    await fire(table, "ana", "guard")
    table.delete("guard") if cleared == "deleted" else table.edit("guard", hidden=True)
    await fire(table, "bo", "thug")
    recap, _ = await recaps(table)
    assert [*figures(recap)] == ["Ana", "Bo", "Rat #1", "Rat #2"]


async def test_friends_and_the_thrower_are_not_among_damage_dealt_or_foes_dropped(table):
    table.set(bo={"at": [3, 1], "hp": 1}, guard={"at": [3, 0]})
    turn(table, "ana")
    await table.play(shot(target=None, weapon="grenade", options={"at": [2.5, 0.5]}))
    recap, _ = await recaps(table)
    counted = figures(recap, "dealt", "taken", "drops", "down")
    damage = counted["Guard"][1]
    assert (counted["Ana"], counted["Bo"]) == ((damage, damage, 0, False), (0, damage, 0, True))


@pytest.mark.parametrize(("afterwards", "down"), [("healed", False), ("deleted", True)])
async def test_a_token_is_down_as_it_was_last_seen(table, afterwards, down):
    table.edit("guard", hp=1)
    await fire(table, "ana", "guard")
    table.delete("guard") if afterwards == "deleted" else table.edit("guard", hp=9, statuses=())
    recap, _ = await recaps(table)
    assert figures(recap, "drops", "down") == {"Ana": (1, False), "Guard": (0, down)}


async def test_players_are_told_the_damage_that_the_gm_typed(table, dice_source):
    table.set("faralchar", guard={"dr": 2})
    dice_source.faces = {"d20": 15, "d6": 1}
    turn(table, "ana")
    outcome = await table.play(rulings={"calls": {"target/guard/damage": 7}})
    assert outcome.card.attacks[0].victims[0].damage == 7
    assert [line for line in said(outcome.card) if "Guard" in line and "7" in line]
    recap, whole = await recaps(table)
    assert (figures(recap, "dealt", "taken"), recap) == ({"Ana": (7, 0), "Guard": (0, 7)}, whole)


async def test_a_combat_without_a_shot_has_nothing_to_sum_up(table):
    assert [recap.tallies for recap in await recaps(table, "never")] == [(), ()]


async def test_one_who_fled_is_marked_though_it_fired_no_shot_and_only_in_that_combat(table):
    turn(table, "thug")
    await table.play({"id": "off", "do": "flee", "by": "thug"})
    await fire(table, "ana", "guard", round=2)
    later = Clock(combat="later", round=1, turn=0, order=("ana", "guard"))
    table.snapshot = table.snapshot.but(clock=later)
    await table.play(shot("ana", "guard"))
    assert "Thug" not in figures((await recaps(table, "later"))[0])
    table.edit("thug", statuses=())
    recap, _ = await recaps(table)
    assert figures(recap, "fled") == {"Ana": (False,), "Guard": (False,), "Thug": (True,)}
