"""X1 to X3: other harm, and homebrew that adds damage, pierces DR, sets a status or lays smoke."""

import re

import pytest

from bridge.armory.reading import read_file
from bridge.i18n.render import render
from rules import Action, Armory, RulesError, Rulings, SeededDice, apply, resolve, undo
from rules.engine.catalog import describe
from rules.faralchar import RULESET
from tests.rules.faralchar.table import (
    GUARD,
    NEXT_ROUND,
    WALL,
    WEAPONS,
    asked,
    game,
    homebrew,
    move,
    settings,
    shoot,
    spray,
    throw,
    walls,
)
from tests.rules.playing import step, turn


def harmless(**keys):
    return {"weapons": WEAPONS | {"egg": {"kind": "grenade", "increment": 6, "radius": 3, **keys}}}


def ammo(fits="firearm", **keys):
    return {"ammo": {"odd": {"fits": fits, **keys}}}


FLASHBANG = harmless(status="stunned", status_rounds=2, save_dc=14)
SMOKE = harmless(smoke=2)
TASER = homebrew("gun", status="stunned", save_dc=12, save="reflex")


def test_x1_harm_meets_dr_temporary_hit_points_and_the_wound_rules():
    sheet = {"hp": 3, "temp_hp": 3, "dr": 5}
    played = game(step("harm", target="b", amount=12), b=sheet)
    assert (played["b.hp"], played["b.temp_hp"], played["b.dying"]) == (-1, 0, True)
    (attack,) = played.last.attacks
    assert (attack.shooter, attack.style, attack.victims[0].damage) == ("a", "harm", 12)
    undone = undo(played.snapshot, played.settings, [played.last])
    assert apply(played.snapshot, undone.effects) == played.steps[0].before
    assert game(step("harm", target="b", amount=12, fire=True), b=sheet)["b.hp"] == -6
    assert game(step("harm", target="b", amount=50, d20=[2]))["b.dead"]


def test_x1_it_may_befall_anyone_at_any_time_and_costs_no_action():
    played = game(turn("a"), step("harm", "b", amount=4), step("harm", amount=1), shoot(d20=[1]))
    assert (played["a.hp"], played["b.hp"], played.refused) == (99, 96, [])
    assert played.steps[1].result.attacks[0].shooter is None


def test_x2_a_critical_multiplies_a_flat_bonus_but_not_extra_dice():
    top = homebrew("gun", extra_dice="1d4") | ammo(damage_bonus=3, extra_dice="1d8")
    crit = shoot(ammo="odd", d20=[20, 20], d6=[1] * 4, d4=[4], d8=[7])
    assert game(crit, top=top, b={"ac": 31})["b.hp"] == 100 - (4 + 6 + 4 + 7)


def test_x2_extra_dice_reach_cones_flames_and_blasts():
    for weapon, attack in (
        ("auto", spray(d20=[12, 2], d6=[1, 1], d4=[4])),
        ("flamer", shoot("flamer", d20=[12, 20], d8=[1, 1], d4=[4])),
        ("egg", throw(d20=[5, 2], d10=[1, 1], d4=[4])),
    ):
        assert game(attack, top=homebrew(weapon, extra_dice="1d4"))["b.hp"] == 94


def test_x2_pierced_dr_stops_less_and_lets_margin_dice_count():
    top = homebrew("gun", dr_ignored=2) | ammo(dr_ignored=4)
    assert game(shoot(d20=[10], d6=[1, 1]), top=top, b={"dr": 5})["b.hp"] == 100
    assert game(shoot(ammo="odd", d20=[10], d6=[1, 1, 6]), top=top, b={"dr": 5})["b.hp"] == 93
    assert game(shoot(ammo="odd", d20=[8], d6=[1, 1]), top=top)["b.hp"] == 98


def test_x2_a_live_cone_keeps_what_its_ammunition_adds():
    steps = (spray(ammo="odd", d20=[9]), turn("c"), move("c", [3, 2], d20=[2], d6=[2, 3]))
    assert game(*steps, top=ammo(dr_ignored=4), c={"at": [3, 6], "dr": 5})["c.hp"] == 96


def test_x2_a_flashbang_stuns_those_who_fail_for_its_rounds():
    bang, other = throw(d20=[5, 10, 11]), {"at": [5, 0], "fortitude": 3}
    played = game(bang, top=FLASHBANG, b={"fortitude": 3}, c=other)
    assert (played["b.stunned"], played["c.stunned"], played["b.hp"]) == (True, False, 100)
    rows = played.last.attacks[0].victims
    assert [(row.result, row.roll.total, row.statuses) for row in rows] == [
        ("hit", 13, ("stunned",)),
        ("resisted", 14, ()),
    ]
    bang = throw(d20=[5, 2])
    assert game(bang, *NEXT_ROUND, turn("b"), top=FLASHBANG)["b.stunned"]
    assert not game(bang, *NEXT_ROUND, *NEXT_ROUND, top=FLASHBANG)["b.stunned"]
    assert not game(throw(at=[2, 0], d20=[5, 20]), top=FLASHBANG | walls(WALL))["b.stunned"]


@pytest.mark.parametrize("name", ["Stunned", "ogłuszenie", "Atordoado"])
def test_x2_a_condition_may_be_named_in_any_language(name):
    assert game(throw(d20=[5, 2]), top=harmless(status=name, save_dc=14))["b.stunned"]


def test_x2_a_guns_status_needs_a_hit_and_a_failed_save():
    assert not game(shoot(d20=[7]), top=TASER)["b.stunned"]
    assert not game(shoot(d20=[8, 12], d6=[1, 1]), top=TASER)["b.stunned"]
    played = game(shoot(d20=[8, 11], d6=[1, 1]), top=TASER)
    assert (played["b.stunned"], played.last.attacks[0].victims[0].roll.against) == (True, 13)


def test_x2_being_stunned_by_an_opportunity_stops_the_move_or_the_shot():
    shot = {"answers": {"opportunity:b": True}, "d20": [10, 2], "d6": [1, 1]}
    assert game(move("a", [-5, 0], **shot), top=TASER, b=GUARD)["a.at"] == [0, 0]
    played = game(shoot(**shot), top=TASER, a={"proficient": False}, b=GUARD)
    assert (played["a.stunned"], played["a.gun.rounds"]) == (True, 8)


def test_x3_smoke_conceals_into_out_of_and_through_it_until_it_clears():
    for at in ([0, 0], [4, 0], [8, 0]):
        laid, far = throw(at=at, d20=[19]), {"at": [8, 0]}
        veiled = game(laid, *NEXT_ROUND, shoot(d20=[10], d100=[50]), top=SMOKE, b=far)
        assert (veiled["b.hp"], len(veiled.lines(rule="X3"))) == (100, 1)
    clear = shoot(d20=[8], d6=[1, 1])
    assert game(throw(at=[2, 4], d20=[19]), *NEXT_ROUND, clear, top=SMOKE)["b.hp"] == 98
    assert game(throw(d20=[19]), *NEXT_ROUND, *NEXT_ROUND, clear, top=SMOKE)["b.hp"] == 98


def test_x3_smoke_has_no_victims_and_nobody_dives_on_it():
    played = game(throw(d20=[5]), top=SMOKE)
    (attack,) = played.last.attacks
    assert (attack.smoke, attack.victims, asked(played)) == (True, (), ["throw_back:b"])
    assert played.areas[0]["live"]


def test_x3_smoke_on_a_long_fuse_and_from_a_launchers_harmless_round():
    fused = game(throw(d20=[5]), *NEXT_ROUND, top=SMOKE | settings(fuse="next_turn"))
    assert (fused.last.attacks[0].smoke, fused.areas[0]["live"]) == (True, True)
    fired = game(
        shoot("thumper", ammo="odd", d20=[5]), top=ammo("launcher", smoke=1, harmless=True)
    )
    assert (fired.last.attacks[0].smoke, fired["b.hp"]) == (True, 100)


def test_x3_smoke_spoils_an_attack_of_opportunity():
    steps = (throw(at=[0, 0], d20=[19]), move("a", [-5, 0]))
    assert not asked(game(*steps, top=SMOKE, b=GUARD))


@pytest.mark.parametrize("top", [FLASHBANG, SMOKE, homebrew("egg", extra_dice="d4", dr_ignored=2)])
def test_homebrew_previews_and_reads_in_every_language(top):
    played = game(throw(dice=None, calls={"on_square": True}), top=top)
    shown = game(top=top).preview(weapon="egg", target="b")
    assert shown.modes[0].prospect.odds.check == 16 / 20
    notes = next(weapon.notes for weapon in shown.weapons if weapon.id == "egg")
    for language in RULESET.words:
        said = [*played.said(language), *(render(note, language) for note in notes)]
        assert not re.search(r"faralchar\.|core\.|[{}]", " ".join(said))


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("weapons.x = {kind='grenade', increment=3, radius=3}", "a value for “damage”"),
        ("weapons.x = {kind='grenade', increment=3, radius=3, status='blind'}", "needs “save_dc”"),
        ("weapons.x = {kind='firearm', increment=3, capacity=1, smoke=1}", "Only a grenade"),
        ("ammo.x = {status_rounds=2}", "“status” is missing"),
        ("ammo.x = {harmless=true}", "Only a grenade"),
        ("ammo.x = {extra_dice='plenty'}", "x.extra_dice: “plenty” is not dice"),
        ("weapons.x = {kind='firearm', increment=3, capacity=1, damage='251d6'}", "502 dice"),
        (
            "weapons.x = {kind='firearm', increment=3, capacity=3, damage='126d6', action='auto'}",
            "504 dice",
        ),
    ],
)
def test_homebrew_that_could_not_be_played_is_refused_on_import(entry, cause):
    with pytest.raises(RulesError) as error:
        read_file(RULESET, entry.encode(), "guns.toml")
    assert cause in render(error.value.text)


def test_a_huge_weapon_that_was_stored_earlier_still_opens_and_its_critical_stands():
    stored = Armory(weapons={"gun": WEAPONS["gun"] | {"damage": "300d6"}})
    assert "gun" in [weapon.id for weapon in describe(RULESET, stored).weapons]
    played = game(b={"crit_immune": True})
    action = Action(id="1", do="shoot", by="a", options={"weapon": "gun", "target": "b"})
    crit = Rulings(calls={"target/b/hit": True, "target/b/critical": True})
    table = played.settings.model_copy(update={"armory": stored})
    outcome = resolve(played.snapshot, action, table, SeededDice(b"huge"), crit)
    rolls = [line.roll for line in outcome.trace if line.roll and line.roll.sides == 6]
    assert [len(roll.faces) for roll in rolls] == [500, 100]
    assert outcome.attacks[0].victims[0].damage == sum(roll.total for roll in rolls)


def test_margin_dice_past_the_limit_of_one_roll_stand_too():
    sure = shoot(dice=None, calls={"target/b/attack:faces": [10]})
    played = game(sure, a={"bab": 999, "dex": 104})
    assert [len(line.roll.faces) for line in played.lines("roll", "F4")] == [500, 50]


def test_every_field_of_the_homebrew_forms_has_a_label():
    catalog = describe(RULESET)
    fields = (*catalog.weapon_fields, *catalog.ammo_fields)
    labels = [each.label for field in fields for each in (field, *field.choices)]
    assert {label.key.rsplit(".")[0] for label in labels} == {"faralchar", "core"}


@pytest.mark.parametrize("foe", RULESET.foes)
def test_a_ready_foe_has_every_number_that_could_be_asked_for(foe):
    ready, fields = RULESET.foes[foe], describe(RULESET).sheet
    assert {f.key for f in fields if f.default is None and not f.optional} <= set(ready.sheet)
    armed = {**ready.sheet, "weapons": list(ready.weapons), "at": [1, 0]}
    assert ready.weapons or "shelter" in ready.sheet
    for weapon in ready.weapons[:1]:
        fired = game(shoot(weapon, by="b", target="a", dice=None), b=armed)
        assert fired.last.attacks[0].shooter == "b"
