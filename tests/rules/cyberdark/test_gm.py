"""What the GM may overrule, and what only the GM may see."""

import pytest

from bridge.i18n.render import render
from bridge.scenarios.dice import ScriptedDice
from bridge.secrets.audience import Audience
from rules import Action, Questions, resolve
from tests.rules.cyberdark.cast import NIMBLE, game, shoot, spray, suppress, throw, wounds
from tests.rules.playing import step


@pytest.mark.parametrize(("die", "hit"), [(3, False), (11, True)])
def test_a_row_that_was_overruled_says_so(die, hit):
    played = game(shoot(d12=[die], d6=wounds(4) if hit else [], calls={"hit": hit}))
    assert render(played.last.attacks[0].victims[0].reason) == "The GM's call"


@pytest.mark.parametrize(
    ("attack", "hp"),
    [
        (shoot(d12=[9], d6=wounds(4), calls={"hit": True}), 11),
        (shoot(d12=[1], calls={"hit": False}), 15),
        (shoot(d12=[1, 9], calls={"cover": "cover"}), 15),
        (shoot(d12=[9, 1], d6=wounds(4), calls={"attack_modifier": 1}), 11),
        (shoot(d12=[1], d6=wounds(6), calls={"damage_modifier": 2}), 9),
        (shoot(d12=[1], d6=wounds(4), calls={"victim/b/damage": 10}), 5),
        (shoot(d12=[9], d6=wounds(4), calls={"attack:faces": [2]}), 11),
        (spray(d12=[11, 11], d6=wounds(2), calls={"hit": True}), 13),
        (spray(d12=[1, 1], calls={"victims": []}), 15),
        (throw((8, 9), d12=[1], d6=wounds(8), calls={"victims": ["b"]}), 7),
        (throw(d12=[9], d6=wounds(8), calls={"hit": True}), 7),
    ],
)
def test_a_ruling_changes_what_follows_and_shows(attack, hp):
    played = game(attack)
    assert (played["b.hp"], played.last.ruled) == (hp, True)


def test_a_jam_is_set_or_lifted():
    jammed = game(shoot(d12=[1], calls={"jam": True}))
    assert (jammed["a.pistol.jammed"], jammed["b.hp"]) == (True, 15)
    assert not game(shoot(d12=[12], calls={"jam": False}))["a.pistol.jammed"]


def test_a_forced_hit_is_not_dodged_and_a_dodge_can_be_overruled():
    assert game(shoot(d12=[9], d6=wounds(4), calls={"hit": True}), b=NIMBLE)["b.hp"] == 11
    overruled = shoot(d12=[7, 1], d6=wounds(4), calls={"victim/b/resists": False})
    assert game(overruled, b=NIMBLE)["b.hp"] == 11


def players_read(played):
    card = Audience(played.steps[-1].before, gm=False).card(played.last.title, played.last.trace)
    return [(render(line.text), line.value, line.roll and line.roll.faces) for line in card.lines]


def test_players_learn_no_number_of_a_foes():
    foe = NIMBLE | {"hp": 77, "dodge": 33, "armor": 1, "heavy_armor": "flak"}
    played = game(shoot(d12=[7, 12, 12], d6=wounds(3)), a={"player": True}, b=foe)
    read = str(players_read(played))
    assert not [secret for secret in ("77", "74", "33", "Armor", "FLAK") if secret in read]
    assert "b takes 3 damage" in read


def test_players_learn_no_skill_or_margin_of_a_foe_who_shoots():
    read = str(players_read(game(spray(d12=[2, 2], d6=[1] * 7), b={"player": True})))
    assert ("margin" not in read, "against" not in read, "Hit" in read) == (True, True, True)


@pytest.mark.parametrize(
    ("alone", "with_lurker"),
    [
        (throw(d12=[7], d6=wounds(8)), throw(d12=[7, 12], d6=wounds(16))),
        (spray(d12=[7, 7], d6=wounds(2)), spray(d12=[7, 7], d6=wounds(4))),
        (suppress(d12=[7, 9]), suppress("b", "c", d12=[7, 9, 9])),
    ],
)
def test_a_hidden_victim_leaves_no_trace(alone, with_lurker):
    lurker = NIMBLE | {"at": [7, 0], "hidden": True, "hp": 1, "chances": 1}
    played = game(with_lurker, c=lurker)
    assert players_read(played) == players_read(game(alone))
    assert played.last.concerns


@pytest.mark.parametrize(("token", "field"), [(0, "firearms"), (1, "armor"), (1, "hp")])
def test_a_missing_number_is_asked_for(token, field):
    opening = game()
    tokens = list(opening.snapshot.tokens)
    sheet = {key: value for key, value in tokens[token].sheet.items() if key != field}
    tokens[token] = tokens[token].model_copy(update={"sheet": sheet})
    snapshot = opening.snapshot.model_copy(update={"tokens": tuple(tokens)})
    action = Action(id="x", do="shoot", by="a", options={"weapon": "grenade", "target": "b"})
    result = resolve(
        snapshot, action, opening.settings, ScriptedDice({"d12": [1], "d6": wounds(8)})
    )
    assert isinstance(result, Questions)
    assert [question.field for question in result.questions] == [field]


def test_every_offer_can_be_sent_as_it_is():
    played = game(step("hack_jam", weapon="smg"))
    offers = played.preview().offers
    assert {entry.offer.do for entry in offers} == {
        *("clear_jam", "correct", "hack_jam", "spend", "check", "overwatch", "harm")
    }
    assert [entry.prospect.refusal for entry in offers] == [None] * len(offers)


def test_ammunition_is_offered_only_where_it_matters():
    def offered(weapon, **top):
        fields = game(top=top).preview(weapon=weapon).modes[0].mode.fields
        return [choice.value for field in fields if field.key == "ammo" for choice in field.choices]

    assert offered("shotgun") == offered("pistol", settings={"shotgun_split": "ammo"}) == []
    assert offered("shotgun", settings={"shotgun_split": "ammo"}) == ["slug", "shot"]
    homebrew = {"flash": {"damage": "2d6"}, "hollow": {"dice_added": 1}}
    assert offered("pistol", ammo=homebrew) == ["hollow"]
    assert offered("grenade", ammo=homebrew) == ["flash", "hollow"]
