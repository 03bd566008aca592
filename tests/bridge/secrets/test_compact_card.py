"""How a card is laid out before its reader presses Details."""

from bridge.i18n.render import render
from bridge.secrets.audience import Audience
from tests.rules.playing import games, step, turn

CAST = {
    "a": {"name": "Ana", "side": "crew", "hp": 90, "weapons": ["pistol", "grenade"]},
    "b": {"name": "Bo", "at": [4, 0], "hp": 90, "weapons": ["revolver"]},
}
game = games("faralchar", CAST)
SHOT = step("shoot", weapon="pistol", target="b", d20=[15], d6=[1] * 4)


def card_of(played):
    last = played.steps[-1]
    return Audience(last.before, gm=True).result_card(last.result)


def test_one_shot_has_its_roll_in_its_row_and_its_dice_below():
    card = card_of(game(SHOT))
    attack, workings = card.compact
    assert (attack.attack, attack.heading, attack.roll) == (0, False, None)
    assert [(roll.total, roll.against) for roll in attack.row_rolls] == [(15, 10)]
    assert [card.lines[number].kind for number in workings.lines] == ["roll"] * 3


def test_a_blast_has_its_roll_above_and_each_save_in_a_row():
    card = card_of(game(step("shoot", weapon="grenade", at=[2, 0], d20=[15, 3, 4], d6=[1] * 4)))
    (blast,) = card.compact
    assert (blast.roll.total, [render(roll.label) for roll in blast.row_rolls]) == (
        15,
        ["Reflex", "Reflex"],
    )


def test_an_attack_has_a_heading_unless_the_words_above_say_who_fired_what():
    watch = step("overwatch", "b", weapon="revolver", target="a")
    shot = SHOT | {"dice": None, "answers": {"overwatch:b": True}}
    # A name that happens to be part of another word names nobody.
    card = card_of(game(watch, turn("a"), shot, b={"name": "A"}))
    blocks = [block for block in card.compact if block.attack is not None]
    assert [(card.attacks[each.attack].shooter, each.heading) for each in blocks] == [
        ("b", True),
        ("a", True),
    ]


def test_a_card_with_no_attack_lists_its_results():
    card = card_of(game(step("spend", what="standard")))
    (only,) = card.compact
    assert (only.attack, [card.lines[number].kind for number in only.lines]) == (None, ["result"])
