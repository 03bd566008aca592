"""W4 in both rulesets: walls take damage, break, and come back."""

import pytest

from bridge.i18n.render import render
from bridge.scenarios.recording import record_scene
from bridge.secrets.audience import Audience
from rules import Action, RulesError, Rulings, SeededDice, apply, resolve
from rules.engine.open_action import resolve_open
from tests.rules.playing import Game, step, turn
from tests.rules.test_doors_and_barriers import SHOT, both, cyberdark, doorway, faralchar, walls

WOOD = doorway(8, material="wood")
#: By the GM's call it hits, and breaks any door.
SMASH = step("shoot", weapon="pistol", wall="d", calls={"hit": True, "damage": 99}, dice=None)
UNDO = {"do": "undo", "step": 1}


def door(played):
    return played.report["walls"]["d"]


def at_door(weapon="pistol", **keys):
    return step("shoot", weapon=weapon, wall="d", **keys)


def dents(damage):
    return SMASH | {"calls": {"hit": True, "damage": damage}}


@pytest.mark.parametrize(
    ("shot", "left"),
    [
        (at_door(d20=[20], d6=[6, 6]), 14),
        (at_door(d20=[3], d6=[6, 6]), 14),
        (at_door(d20=[2]), 15),
        (at_door("assault_rifle", mode="burst", d20=[8], d8=[8] * 4), 4),
        (at_door("assault_rifle", mode="area", d20=[15], d8=[8, 8]), 12),
        (at_door("flamethrower", d20=[19], d6=[6] * 3), 11),
        (at_door("grenade", d20=[19], d6=[6] * 4), 8),
        (at_door("rocket_launcher", d20=[19], d6=[3] * 12), 2),
        (at_door("fireball", d6=[6] * 5), 5),
    ],
)
def test_faralchar_halves_the_damage_and_then_takes_hardness_off(shot, left):
    top = doorway(2, material="wood")
    played = faralchar(shot, top=top, a={"at": [-4, 0], "weapons": [shot["weapon"]]})
    assert door(played)["hp"] == left


def test_a_blow_is_not_halved_and_must_reach():
    blow, a = at_door("longsword", d20=[20], d8=[8]), {"weapons": ["longsword"], "strength": 2}
    assert door(faralchar(blow, top=doorway(1, material="wood"), a=a))["hp"] == 10
    far = faralchar(at_door("longsword"), top=doorway(2, material="wood"), a=a)
    assert far.refusals == ["M1"]


def test_in_cyberdark_hardness_is_armor():
    played = cyberdark(
        at_door("assault_rifle", d12=[1, 1], d6=[4, 1, 5]), top=WOOD, a={"firearms": 7}
    )
    assert door(played)["hp"] == 1 and played.snapshot.wear == {"d": "battered"}


@pytest.mark.parametrize(
    ("keys", "hp"),
    [
        ({"line": [8, 0, 8, 2]}, 60),
        ({"line": [8, 0, 8, 2.01]}, 60),
        ({"line": [8, 0, 8, 2.5]}, 120),
        ({"line": [8, 0, 8, 5], "hp": 7}, 21),
        ({"line": [8, 0, 8, 5], "door": "closed"}, 15),
    ],
)
def test_a_walls_hit_points_are_for_each_three_meters(keys, hp):
    assert door(faralchar(top=walls({"id": "d", "material": " Wood", **keys})))["hp"] == hp


@both
def test_a_broken_door_stops_nothing_until_it_is_undone(game):
    shoots = SHOT | {"calls": {"hit": True, "damage": 5}}
    steps = [SMASH, turn("a"), shoots]
    played = game(*steps, top=WOOD)
    assert (door(played), played["b.hp"]) == ({"door": "closed", "hp": 0, "broken": True}, 55)
    assert "The door breaks" in game(SMASH, top=WOOD).said()
    for revision in (UNDO, {"do": "amend", "step": 1, "calls": {"hit": False}}):
        revised = game(*steps, revision, top=WOOD)
        assert (door(revised), revised["b.hp"]) == (door(game(top=WOOD)), 60)
        assert revised.refused == [3] and not revised.snapshot.wear


@both
def test_undoing_the_first_of_two_hits_leaves_the_second(game):
    top = doorway(8, material="wood", hp=10)
    played = game(dents(6), turn("a"), dents(4), UNDO, top=top)
    assert door(played)["hp"] == 6 and played.snapshot.wear == {"d": "damaged"}


@both
def test_a_blast_harms_only_what_it_reaches_as_the_walls_stood(game):
    inner = {"id": "inner", "line": [8.2, 0, 8.2, 1], "material": "glass"}
    far = {"id": "far", "line": [0, 9, 1, 9], "material": "glass"}
    top = walls(*doorway(8, material="wood", hp=1, hardness=0)["walls"], inner, far)
    ruling = {"hit": True} if game is cyberdark else {"on_square": True}
    played = game(step("shoot", weapon="grenade", at=[7, 0], calls=ruling, dice=None), top=top)
    assert (played.snapshot.wear, played["b.hp"]) == ({"d": "broken"}, 60)
    rows = [(row.wall, row.dropped) for row in played.last.attacks[0].victims]
    assert rows == [("d", True), (None, False)]


@both
def test_the_next_shot_of_a_volley_goes_through_the_breach(game):
    shots = [
        {"by": "a", "options": {"weapon": "pistol", "wall": "d"}},
        {"by": "c", "options": {"weapon": "pistol", "target": "b"}},
    ]
    calls = {"shot/0/hit": True, "shot/0/damage": 99}
    volley = step("volley", None, shots=shots, pick="chosen", calls=calls, dice=None)
    played = game(volley, top=WOOD, c={"at": [7, 0], "side": "crew", "weapons": ["pistol"]})
    assert [attack.victims[0].token for attack in played.last.attacks] == ["door:d", "b"]


@both
def test_a_door_with_no_material_is_asked_about_once(game):
    played = game(dents(1), turn("a"), dents(1), top=doorway(8))
    first, _, second = (each.asked for each in played.steps)
    assert [(q.wall, q.choices[0].value, q.gm_only) for q in first] == [("d", "wood", True)]
    assert not second and door(played)["hp"] == door(game(top=WOOD))["hp"] - 2
    spared = game(SMASH | {"answers": {"material:d": "leave_out"}}, top=doorway(8))
    assert spared.refusals == ["W4"]


@both
@pytest.mark.parametrize("keys", [{"door": None}, {"material": "wood", "door": "open"}])
def test_what_cannot_be_harmed_is_refused(game, keys):
    assert game(SMASH, top=doorway(8, **keys)).refusals == ["W4"]


@both
def test_a_wall_and_a_target_together_are_an_error(game):
    with pytest.raises(RulesError, match="target"):
        game(SMASH | {"target": "b"}, top=WOOD)


@both
@pytest.mark.parametrize(
    "keys", [{"hp": -3}, {"hp": "lots"}, {"hardness": 2.5}, {"hp": 1e300}, {"material": "cheese"}]
)
def test_figures_that_make_no_sense_are_told_to_the_gm_and_stop_no_shot(game, keys):
    played = game(dents(1), top=doorway(8, **{"material": "wood"} | keys))
    (told,) = [line for line in played.lines("result", "W4") if line.gm_only]
    assert str(*keys.values()) in render(told.text)
    if "material" not in keys:
        assert door(played) == door(game(dents(1), top=WOOD))


@both
def test_mending_makes_every_wall_whole_and_can_be_undone(game):
    mend = {"do": "mend"}
    played = game(SMASH, mend, top=WOOD)
    assert door(played) == door(game(top=WOOD)) and "wall::d" not in played.snapshot.facts
    assert door(game(SMASH, mend, UNDO | {"step": 2}, top=WOOD))["broken"]


@both
def test_a_wall_that_the_gm_has_put_back_by_hand_is_whole(game):
    played = game(SMASH, {"do": "turn", "scene": WOOD}, top=WOOD)
    assert door(played) == door(game(top=WOOD))


@both
def test_a_damaged_wall_is_saved_and_opened(game):
    played = game(dents(2), top=doorway(8, material="stone", hp=9, hardness=1, name="gate"))
    opened = Game(record_scene(played.snapshot, played.settings))
    assert opened.snapshot.walls == played.snapshot.walls and door(opened)["hp"] == 7


@both
@pytest.mark.parametrize(("meanwhile", "wear"), [(3, "battered"), (10, "broken")])
def test_a_shot_that_waited_adds_to_the_damage_done_meanwhile(game, meanwhile, wear):
    top = doorway(8, material="wood", hp=10)
    played = game(dents(meanwhile), top=top)
    fired, now = played.steps[0].before, played.snapshot
    shot = Action(id="late", do="shoot", by="a", options={"weapon": "pistol", "wall": "d"})
    dice, rulings = SeededDice(b""), Rulings(calls=dents(3)["calls"])
    now = fired.but(wear=now.wear, facts={"wall::d": now.facts["wall::d"]})
    outcome = resolve_open(now, fired, shot, played.settings, dice, rulings)
    assert apply(now, outcome.effects).wear == {"d": wear}


@pytest.mark.parametrize(
    ("game", "weapon", "sheet"),
    [
        (cyberdark, "assault_rifle", {"firearms": 7}),
        (cyberdark, "grenade", {"firearms": 7}),
        (faralchar, "assault_rifle", {}),
        (faralchar, "flamethrower", {}),
        (faralchar, "grenade", {"speed": 0, "flat_footed": True}),
        (faralchar, "rocket_launcher", {}),
    ],
)
def test_the_odds_of_breaking_it_agree_with_the_rolls(game, weapon, sheet):
    top = doorway(4, material="wood", hp=2, hardness=2 if game is cyberdark else 3)
    played = game(top=top, a={"weapons": [weapon], "at": [-1, 0], **sheet})
    modes = [each.prospect for each in played.preview(wall="d").modes if not each.prospect.unaimed]
    for prospect in modes:
        shot = Action(id="shot", do="shoot", by="a", options=prospect.options)
        seeds = (SeededDice(bytes([seed])) for seed in range(80))
        results = [resolve(played.snapshot, shot, played.settings, dice) for dice in seeds]
        broke = [any(getattr(e, "wear", "") == "broken" for e in r.effects) for r in results]
        assert prospect.wall == "d"
        assert sum(broke) / len(broke) == pytest.approx(prospect.odds.drop, abs=0.15)


@both
def test_players_get_the_odds_and_the_damage_but_no_figures(game):
    played = game(dents(1), turn("a"), top=WOOD)
    players = Audience(played.snapshot, gm=False)
    view = players.preview(played.preview(wall="d", walls=True))
    odds = view.modes[0].prospect.odds
    assert odds.drop is not None and (odds.damage, odds.mean) == (None, None)
    assert [(render(wall.label), wall.wear) for wall in view.walls] == [("Door (Wood)", "damaged")]
    (row,) = players.result_card(played.steps[0].result).attacks[0].victims
    assert (render(row.name), row.wall, row.damage, row.lost) == ("Door", "d", 1, None)


def test_the_sheets_sneak_attack_does_nothing_to_a_door():
    rogue = {"modifiers": [{"label": "Sneak", "dice": "9d4", "applies": "damage"}]}
    shot = at_door(d20=[15], d6=[6, 6])
    assert door(faralchar(shot, a=rogue, top=WOOD))["hp"] == 14
