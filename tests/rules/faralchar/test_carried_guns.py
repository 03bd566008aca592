"""Each carried gun has its own rounds, name and modifiers, and shows on the action bar."""

import pytest

from bridge.i18n.render import render
from rules import Action, Refusal, SeededDice, apply, preview, resolve
from rules.core.scene.snapshot import Gun, Modifier
from tests.rules.faralchar.table import GUARD, VETERAN, game, load, miss, reload
from tests.rules.playing import step


class Armed:
    """The usual fight outside combat, with `guns` in the hands of `by`."""

    def __init__(self, guns, by="a", sheet=None, **tokens):
        played = game(top={"clock": False}, **tokens)
        self.settings, self.by = played.settings, by

        def arm(token):
            own = {"weapons": tuple(guns), "guns": guns, "sheet": token.sheet | (sheet or {})}
            return token.model_copy(update=own) if token.id == by else token

        everyone = tuple(map(arm, played.snapshot.tokens))
        self.scene = played.snapshot.model_copy(update={"tokens": everyone})

    def do(self, do, **options):
        action = Action(id="1", do=do, by=self.by, options=options)
        result = resolve(self.scene, action, self.settings, SeededDice(b"guns"))
        self.scene = apply(self.scene, getattr(result, "effects", ()))
        return result

    def weapons(self):
        shown = preview(self.scene, Action(id="p", do="shoot", by=self.by), self.settings)
        return {weapon.id: weapon for weapon in shown.weapons}

    def sheet(self):
        return next(token.sheet for token in self.scene.tokens if token.id == self.by)


def test_two_of_one_pistol_have_their_own_rounds_name_and_modifiers():
    focus = Modifier(label="Weapon Focus", value=1)
    armed = Armed({"l": Gun(type="gun"), "r": Gun(type="gun", name="Bess", modifiers=(focus,))})
    (right,) = armed.do("shoot", weapon="r", target="b").attacks
    assert [render(weapon.badge) for weapon in armed.weapons().values()] == ["8/8", "7/8"]
    (left,) = armed.do("shoot", weapon="l", target="b").attacks
    assert (right.weapon, render(right.weapon_label)) == ("r", "Bess")
    assert right.roll.total == left.roll.total + 1


def test_a_linked_item_is_the_spare_ammunition():
    armed = Armed({"g": Gun(type="gun")}, sheet={"stock:g": 5})
    armed.do("correct", weapon="g", rounds=1)
    reloaded = armed.do("reload", weapon="g")
    assert [(e.resource, e.delta) for e in reloaded.effects if e.kind == "resource"] == [
        ("stock:g", -5)
    ]
    assert armed.weapons()["g"].state == {"rounds": 6, "spare": 0, "jammed": False}
    assert isinstance(armed.do("reload", weapon="g"), Refusal)
    assert "cannot be unlimited" in render(armed.do("correct", weapon="g", spare=-1).text)
    armed.do("correct", weapon="g", spare=9)
    assert armed.sheet()["stock:g"] == 9


def test_linked_grenades_run_down_once_each():
    armed = Armed({"g": Gun(type="egg")}, sheet={"stock:g": 1}, a={"speed": 0}, b={"at": [50, 0]})
    assert (render(armed.weapons()["g"].badge), armed.weapons()["g"].ready) == ("×1", True)
    thrown = armed.do("shoot", weapon="g", at=(9.5, 0.5))
    assert [e.kind for e in thrown.effects if getattr(e, "token", None) == "a"] == ["resource"]
    assert (armed.sheet()["stock:g"], armed.weapons()["g"].ready) == (0, False)
    assert armed.do("shoot", weapon="g", at=(9.5, 0.5)).rule == "F11"


def test_a_gun_with_an_id_of_its_own_threatens():
    armed = Armed({"mine": Gun(type="gun", name="Bess")}, by="b", b=GUARD)
    armed.by = "a"
    (question,) = armed.do("reload", weapon="gun").questions
    assert "(Bess)" in render(question.text)


def left(*steps, **a):
    shown = game(step("turn"), *steps, a=a).preview()
    counts = {weapon.id: weapon.attacks_left for weapon in shown.weapons}
    return [counts[weapon] for weapon in ("gun", "cannon", "scope", "egg")]


def test_the_attacks_left_follow_the_turn_the_recoil_and_the_bullets():
    assert left() == [1, 1, 1, 1]
    assert left(**VETERAN) == [2, 2, 1, 1]
    assert left(**VETERAN, rapid_shot=True) == [3, 3, 1, 1]
    assert left(load("gun", 1), load("cannon", 0), **VETERAN) == [1, 0, 1, 1]
    assert left(reload(), **VETERAN) == [1, 1, 1, 1]
    assert left(miss("cannon"), **VETERAN) == [1, 0, 1, 1]
    assert left(miss("cannon", shots=2), **VETERAN) == [1, 1, 1, 1]
    assert left(miss("scope"), **VETERAN) == [1, 1, 0, 1]
    assert left(miss(), reload(), **VETERAN) == [0, 0, 0, 0]
    assert left(statuses=["stunned"]) == [0, 0, 0, 0]


@pytest.mark.parametrize(
    ("steps", "sheet", "expected"),
    [
        ([], {}, ["1 attack", "a move action"]),
        ([], VETERAN, ["2 attacks, or one and a move action"]),
        ([miss()], {}, ["a move action"]),
        ([miss()], VETERAN, ["1 attack or a move action"]),
        ([miss(shots=2)], VETERAN, ["1 attack"]),
        ([reload()], VETERAN, ["1 attack or a move action"]),
        ([miss(), reload()], {}, ["no actions left"]),
        ([step("turn", "b")], {}, []),
    ],
)
def test_what_is_left_of_the_turn(steps, sheet, expected):
    shown = game(step("turn"), *steps, a=sheet).preview()
    assert [render(words) for words in shown.left] == expected


def test_reloading_is_the_one_quick_button_and_only_guns_spare_bystanders():
    shown = game(load("gun", 0)).preview()
    assert [entry.offer.options for entry in shown.offers if entry.offer.quick] == [
        {"weapon": "gun"}
    ]
    assert [weapon.id for weapon in shown.weapons if not weapon.ready] == ["gun"]
    explosive = [weapon.id for weapon in shown.weapons if weapon.explosive]
    assert explosive == ["flamer", "egg", "thumper", "rocket"]
