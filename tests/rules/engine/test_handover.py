"""Guns as things: each has its own state, and keeps it when it changes hands (X6)."""

import pytest

from rules import Action, Questions, RulesError, Rulings, SeededDice, apply, resolve
from rules.core.scene.snapshot import Gun
from tests.rules.cyberdark.cast import game, shoot, wounds
from tests.rules.playing import step

FOCUS = [{"label": "Smartlink", "value": 1}]
TWINS = {
    "weapons": [
        {"id": "left", "type": "pistol", "name": "Lefty", "modifiers": FOCUS},
        {"id": "right", "type": "pistol", "jammed": True},
    ]
}


def test_two_of_one_pistol_have_their_own_name_jam_and_modifiers():
    played = game(shoot("right"), shoot("left", d12=[3, 9], d6=wounds(4)), a=TWINS)
    assert (played.refusals, played["b.hp"]) == (["C13"], 11)
    assert played.last.attacks[0].weapon_label.values == {"words": "Lefty"}
    listed = [(gun.id, gun.type, gun.ready) for gun in played.preview().weapons]
    assert listed == [("left", "pistol", True), ("right", "pistol", False)]


def test_two_guns_cannot_share_an_id():
    with pytest.raises(RulesError, match="Two guns"):
        game(a={"weapons": ["pistol", {"type": "pistol"}]})


def test_a_gun_keeps_its_jam_and_the_status_follows():
    played = game(step("give", weapon="right", to="b"), a=TWINS)
    assert (played["b.right.jammed"], played["b.jammed"], played["a.jammed"]) == (True, True, False)
    assert list(played["a.weapons"]) == ["left"]


@pytest.mark.parametrize(("facts", "statuses"), [({"jam:pistol": "1:{}"}, []), ({}, ["jammed"])])
def test_the_status_follows_a_gun_that_came_or_went_outside_the_rules(facts, statuses):
    played = game(step("rearmed"), a={"facts": facts, "statuses": statuses})
    assert (played["a.jammed"], played["a.pistol.jammed"]) == (bool(facts), bool(facts))
    assert not played.last.trace


def test_a_gun_gets_a_new_id_beside_one_like_it():
    played = game(step("hack_jam", weapon="pistol"), step("give", weapon="pistol", to="b"))
    assert played["b.weapons"] == {"pistol": {"jammed": False}, "pistol-2": {"jammed": True}}


def test_the_jam_of_a_gun_that_left_the_sheet_does_not_pass_to_a_new_one():
    once_jammed = {"facts": {"jam:smg": "1:{}"}, "statuses": ["jammed"]}
    played = game(step("give", weapon="smg", to="b"), b=once_jammed)
    assert (played["b.smg.jammed"], played["b.jammed"]) == (False, False)


def test_stock_goes_with_the_gun():
    played = game(
        step("give", weapon="grenade", to="b"), a={"weapons": [{"type": "grenade", "stock": 3}]}
    )
    assert played["b.grenade.spare"] == 3
    assert played.snapshot.tokens[0].sheet["stock:grenade"] == 0


def test_a_gun_cannot_be_given_twice_or_to_its_own_sheet():
    give = step("give", weapon="smg", to="b")
    assert game(give, give, step("give", weapon="pistol", to="a")).refused == [2, 3]


def take(played, leave=None):
    options = {"weapon": "pistol", "holder": "b"}
    action = Action(id="x", do="take", by="a", options=options, from_player=True)
    rulings = Rulings(answers={} if leave is None else {"take:a": leave})
    return resolve(played.snapshot, action, played.settings, SeededDice(b""), rulings)


def test_a_player_takes_only_from_the_fallen_and_with_the_gms_leave():
    assert take(game()).rule == "X6"
    fallen = game(b={"hp": 0})
    asked = take(fallen)
    assert isinstance(asked, Questions)
    assert [question.gm_only for question in asked.questions] == [True]
    assert take(fallen, leave=False).effects == ()
    a, b = apply(fallen.snapshot, take(fallen, leave=True).effects).tokens
    assert ("pistol-2" in a.weapons, b.weapons) == (True, ())


def test_a_fallen_character_hands_nothing_over_unless_the_gm_does_it():
    give = step("give", weapon="smg", to="b")
    assert game(give | {"from_player": True}, give, a={"hp": 0}).refused == [1]


@pytest.mark.parametrize(
    ("guns", "kept", "given"),
    [({"pistol": 1}, 0, 25), ({"pistol": 1, "smg": 1}, 13, 12), ({"pistol": 3}, 17, 8)],
)
def test_a_gun_takes_its_share_of_the_bullets_that_others_use_too(guns, kept, given):
    played = game()
    giver, *others = played.snapshot.tokens
    fed = {key: Gun(type=key, supply="bullets", count=count) for key, count in guns.items()}
    giver = giver.model_copy(update={"guns": fed, "sheet": giver.sheet | {"stock:bullets": 25}})
    before = played.snapshot.model_copy(update={"tokens": (giver, *others)})
    give = Action(id="x", do="give", by="a", options={"weapon": "pistol", "to": "b"})
    after = apply(before, resolve(before, give, played.settings, SeededDice(b"")).effects)
    assert [token.sheet["stock:bullets"] for token in after.tokens[:2]] == [kept, given]
