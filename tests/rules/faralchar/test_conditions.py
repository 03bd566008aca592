"""G9: what conditions do in Faralchar, and that none is counted twice."""

import pytest

from rules import Action, SeededDice, resolve
from tests.rules.faralchar.table import GUARD, asked, game, move, shoot, spray, throw
from tests.rules.playing import step


def armor_class(*statuses, counted=(), a=None, **sheet):
    """Of `b`, which starts from 13 with a Dex bonus of 2 in it."""
    played = game(a=a or {}, b={"dex": 2, "statuses": list(statuses), **sheet})
    shooter, target = played.snapshot.tokens
    tokens = (shooter, target.model_copy(update={"counted": tuple(counted)}))
    scene = played.snapshot.model_copy(update={"tokens": tokens})
    action = Action(id="1", do="shoot", by="a", options={"weapon": "gun", "target": "b"})
    return resolve(scene, action, played.settings, SeededDice(b"ac")).attacks[0].roll.against


@pytest.mark.parametrize(
    "status", ["unconscious", "sleep", "paralysis", "petrified", "helpless", "dying"]
)
def test_the_helpless_have_a_dex_of_zero(status):
    assert armor_class(status) == 6


@pytest.mark.parametrize(
    ("statuses", "sheet", "ac"),
    [
        ([], {}, 13),
        (["dazed"], {}, 13),
        (["stun"], {}, 9),
        (["blinded"], {}, 9),
        (["stunned", "blind"], {}, 7),
        (["stunned"], {"dex": -1}, 11),
        (["stunned"], {"flat_footed": True}, 9),
        (["stunned"], {"flat_footed_ac": 16}, 8),
        (["unconscious"], {"dex": -1}, 9),
        (["dying", "unconscious", "helpless"], {"flat_footed": True}, 6),
        (["unconscious", "prone"], {}, 10),
    ],
)
def test_the_dex_bonus_goes_once_and_the_penalties_add_up(statuses, sheet, ac):
    assert armor_class(*statuses, **sheet) == ac


@pytest.mark.parametrize(
    ("statuses", "counted", "sheet", "ac"),
    [
        (["stunned"], ["stunned"], {}, 13),
        (["blinded"], ["blind"], {"flat_footed": True}, 13),
        (["stunned", "blind"], ["stunned"], {}, 11),
        (["stunned", "helpless"], ["stunned"], {}, 8),
        (["dying", "helpless"], ["helpless"], {}, 13),
        (["flatFooted"], ["flatFooted"], {"flat_footed": True}, 13),
        # D35E sets the Dex modifier to -5 itself, so the sheet's AC has it already.
        (["helpless"], [], {"dex": -5}, 13),
    ],
)
def test_what_the_game_system_has_counted_is_not_counted_again(statuses, counted, sheet, ac):
    assert armor_class(*statuses, counted=counted, **sheet) == ac


def test_an_invisible_attacker_has_plus_two_and_denies_the_dex_bonus():
    unseen = {"statuses": ["invisible"]}
    assert armor_class(a=unseen) == 11
    assert game(shoot(d20=[1]), a=unseen).last.attacks[0].roll.total == 8


@pytest.mark.parametrize(
    "table", [{"a": {"statuses": ["blind"]}}, {"b": {"statuses": ["invisible"]}}]
)
def test_what_cannot_be_seen_has_total_concealment_and_cannot_be_aimed_at(table):
    assert game(shoot(d20=[8], d100=[50]), **table)["b.hp"] == 100
    assert game(shoot(d20=[8], d100=[51], d6=[1, 1]), **table)["b.hp"] == 98
    assert game(shoot(concealment="none", d20=[8], d6=[1, 1]), **table)["b.hp"] == 98
    assert game(step("aim", weapon="gun", target="b"), **table).refusals == ["F12"]


def test_the_blind_throw_with_no_line_of_sight():
    thrown = game(throw(at=[0, 4], d20=[19]), a={"statuses": ["blind"]})
    assert thrown.last.attacks[0].roll.against == 15


@pytest.mark.parametrize("status", ["blind", "dazed", "stun", "sleeping", "petrified"])
def test_who_takes_no_opportunity_and_leaves_a_grenade_alone(status):
    hindered = {"statuses": [status]}
    assert not asked(game(move("a", [-5, 0]), b=GUARD | hindered))
    assert not asked(game(throw(d20=[5, 2], d10=[1, 1]), b=hindered))


def test_the_invisible_provoke_nothing():
    assert not asked(game(move("a", [-5, 0]), a={"statuses": ["invisible"]}, b=GUARD))


@pytest.mark.parametrize(("status", "ac"), [("stunned", 17), ("prone", 13), ("dead", 13)])
def test_the_prone_and_the_dead_give_no_cover(status, ac):
    played = game(shoot(d20=[1]), c={"at": [2, 0], "statuses": [status]})
    assert played.last.attacks[0].roll.against == ac


def test_the_dead_do_not_save_and_get_no_new_status():
    corpse, added = {"statuses": ["dead"]}, {"victims": ["b"]}
    assert game(throw(d20=[5], d10=[5, 5], calls=added), b=corpse)["b.hp"] == 90
    flamed = game(shoot("flamer", d20=[19], d8=[1, 1], calls=added), b=corpse)
    assert (flamed["b.hp"], flamed["b.burning"]) == (98, False)


@pytest.mark.parametrize("status", ["stun", "dazed"])
def test_whoever_cannot_act_is_refused_and_its_cone_ends(status):
    assert game(shoot(), a={"statuses": [status]}).refusals == ["G9"]
    assert not game(spray(d20=[2]), step("changed", statuses=[status])).areas[0]["live"]


def penalties(*statuses, counted=()):
    """What the statuses take off a shot, its damage, a Reflex save and a stat line's blow."""
    sheet = {"statuses": list(statuses), "counted": list(counted)}
    shot = game(shoot(d20=[19], d6=[6, 6]), a=sheet, b={"crit_immune": True})
    save = game(step("harm", amount=1, save_dc=9, d20=[10]), a=sheet).last.attacks[0].victims[0]
    ogre = sheet | {"weapons": ["ogre_greatclub"]}
    blow = game(shoot("ogre_greatclub", d20=[1]), a=ogre, b={"at": [1, 0]}).last.attacks[0]
    [hit] = shot.last.attacks[0].victims
    return hit.roll.total - 24, hit.damage - 12, save.roll.total - 10, blow.roll.total - 9


@pytest.mark.parametrize(
    ("statuses", "counted", "expected"),
    [
        (["shaken"], [], (-2, 0, -2, -2)),
        (["shaken", "frightened"], [], (-2, 0, -2, -2)),
        (["sickened"], [], (-2, -2, -2, -2)),
        (["sickened", "fear"], [], (-4, -2, -4, -4)),
        (["entangled"], [], (-4, 0, -2, -2)),
        (["shaken", "fear"], ["fear"], (0, 0, 0, -2)),
        (["sickened", "entangled"], ["sickened", "entangled"], (0, -2, 0, -4)),
    ],
)
def test_m6_fear_sickness_and_being_entangled(statuses, counted, expected):
    assert penalties(*statuses, counted=counted) == expected


def test_m6_the_entangled_lose_dex_from_their_ac():
    assert armor_class("entangled") == 11
    assert armor_class("entangled", flat_footed=True) == 11
    assert armor_class("entangled", flat_footed=True, dex=1) == 11
    assert armor_class("entangled", "helpless") == 6
    assert armor_class("entangled", counted=["entangled"]) == 13


def test_m6_the_cowering_do_not_act_and_are_off_guard():
    assert armor_class("cowering") == 9
    assert game(shoot(), a={"statuses": ["cowering"]}).refusals == ["G9"]
