"""W1 to W3 in both rulesets: barriers, what cannot be reached, and doors."""

import pytest

from bridge.secrets.audience import Audience
from rules import Action, preview
from tests.rules.playing import games, step, turn

GUNS = ["pistol", "grenade", "rocket_launcher", "grenade_launcher", "assault_rifle"]
CAST = {
    "a": {"at": [0, 0], "hp": 20, "side": "crew", "player": True, "weapons": GUNS},
    "b": {"at": [8, 0], "hp": 60},
}
GAMES = {name: games(name, CAST, {"hp": 60}) for name in ("cyberdark", "faralchar")}
cyberdark, faralchar = GAMES.values()
both = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
SHOT = step("shoot", weapon="pistol", target="b", dice=None)
OPEN, CLOSE = (step("door", wall="d", open=way) for way in (True, False))


def walls(*listed):
    return {"walls": list(listed)}


def across(x, **keys):
    return {"line": [x, -20, x, 20], **keys}


def doorway(x, **keys):
    """A long wall with the door `d` in row 0."""
    door = {"id": "d", "line": [x, 0, x, 1], "door": "closed", **keys}
    return walls([x, -20, x, 0], door, [x, 1, x, 20])


def room(gap=0.0, **keys):
    """Walls round `b`. The near one has `keys`, and stops `gap` short of a corner."""
    near = {"id": "d", "line": [6, -2 + gap, 6, 3], **keys}
    return walls(near, [6, -2, 11, -2], [11, -2, 11, 3], [11, 3, 6, 3])


def chance_to_hit(game, *listed):
    return game(top=walls(*listed)).preview(target="b").modes[0].prospect.odds.hit


# Blows

PANE = across(1, kind="window", material="glass")
BLOW = step("shoot", weapon="blade", target="b", dice=None)
BLADES = {cyberdark: "knife", faralchar: "dagger"}


def duel(game, *steps, top=None, b=None, **others):
    armed = {"weapons": [{"id": "blade", "type": BLADES[game]}]}
    return game(*steps, top=top, a=armed, b={"at": [1, 0], **armed, **(b or {})}, **others)


@both
@pytest.mark.parametrize("top", [doorway(1), walls(PANE), walls(across(1, material="glass"))])
def test_a_shut_door_or_a_pane_stops_a_blow_and_is_named(game, top):
    assert duel(game, BLOW, top=top).last.text.key == "core.wall.refuse.between"


@both
def test_a_blow_goes_over_sandbags_and_through_broken_glass(game):
    assert duel(game, BLOW, top=walls(across(1, kind="window"))).refusals == []
    assert duel(game, BLOW, top=walls(PANE | {"wear": "broken"})).refusals == []


@both
def test_a_blow_names_the_vehicle_that_it_meets(game):
    van = {"at": [1, 0], "span": 2, "shelter": "cover"}
    assert "Inside c: cover" in duel(game, BLOW, b={"inside": "c"}, c=van).said()
    steps = BLOW, turn("b"), BLOW | {"by": "b", "target": "a"}
    sealed = duel(game, *steps, b={"inside": "c"}, c=van | {"shelter": "sealed"})
    assert sealed.refusals == ["V2", "V2"]


def test_a_blade_threatens_nothing_through_glass():
    walk = step("move", to=[-4, 0], dice=None)
    assert duel(faralchar, walk).steps[0].asked
    assert not duel(faralchar, walk, top=walls(PANE)).steps[0].asked


@both
def test_nobody_gets_into_a_vehicle_through_glass(game):
    van = {"at": [1, 0], "shelter": "cover"}
    assert game(step("enter", vehicle="b"), b=van, top=walls(PANE)).refusals == ["V2"]


# W1


@both
@pytest.mark.parametrize("barrier", [{"kind": "window"}, {"top": 1.2}], ids=["window", "low"])
@pytest.mark.parametrize(("x", "covers"), [(1, False), (4, False), (4.5, True), (8, True)])
def test_a_barrier_protects_whoever_is_nearer(game, barrier, x, covers):
    game = skilled(game)
    assert (chance_to_hit(game, across(x, **barrier)) < chance_to_hit(game)) == covers


def skilled(game):
    sheet = {"firearms": 7} if game is cyberdark else {"bab": 3}
    return lambda *steps, **keys: game(*steps, a=sheet, **keys)


@both
@pytest.mark.parametrize("kind", ["window", "solid"])
def test_glass_stops_no_bullet(game, kind):
    played = game(SHOT, top=walls(across(8, kind=kind, material="glass")))
    assert not played.refused and not played.lines(rule="W1")


def test_a_barrier_beside_a_blast_counts_but_glass_does_not():
    def reflex_bonus(**keys):
        throw = step("shoot", weapon="grenade", at=[6, 0], d20=[20, 2], d6=[1] * 4)
        return faralchar(throw, top=walls(across(7, kind="window", **keys))).modifiers()

    assert ("F3", 2) in reflex_bonus() and ("F3", 2) not in reflex_bonus(material="glass")


def test_a_cone_clears_the_shooters_own_window_also_for_whoever_walks_in():
    cone = step("shoot", weapon="assault_rifle", mode="area", at=[4, 0], dice=None)
    enters = step("move", "c", to=[5, 1], dice=None)
    for x, covered in ((1, False), (5, True)):
        played = faralchar(cone, enters, top=walls(across(x, kind="window")), c={"at": [5, 9]})
        assert played.last.attacks and bool(played.lines(rule="W1")) == covered


@both
def test_the_card_says_what_gave_cover(game):
    def said(wall):
        played = game(SHOT, top=walls(wall))
        card = Audience(played.snapshot, gm=False).result_card(played.last)
        shown = {number for block in card.compact for number in block.lines}
        assert any(card.lines[number].rule == "W1" for number in shown)
        return played.said()

    assert "Behind sandbags: cover" in said(across(8, kind="window", name="sandbags"))
    assert "Behind a barrier: cover" in said(across(8, top=1.1))
    assert "Behind a wall: cover" in said([8, -9, 8, 0.5])


# W2


@both
def test_a_rocket_flies_straight_where_a_grenade_is_lobbed(game):
    def fired(weapon):
        return game(step("shoot", weapon=weapon, at=[8, 0], dice=None), top=walls(across(6)))

    assert fired("rocket_launcher").refused and not fired("grenade_launcher").refused


@both
@pytest.mark.parametrize(
    ("top", "sealed"),
    [
        (room(), True),
        (room(gap=0.04), True),
        (room(door="locked"), True),
        (walls([6.1, -7, 5.7, 9], [5.99, -2.6, 14, 0.3], [5.78, 5.8, 14, 0.3]), True),
        (walls(across(6, top=9)), False),
        (room(gap=0.3), False),
        (room(door="open"), False),
        (room(top=9), False),
        (room(kind="window"), False),
        (room(material="wood", wear="broken"), False),
    ],
)
def test_no_grenade_gets_into_or_out_of_a_sealed_room(game, top, sealed):
    for thrower, square in (([0, 0], [8, 0]), ([8, 0], [0, 0])):
        throw = step("shoot", weapon="grenade_launcher", at=square, dice=None)
        played = game(throw, top=top, a={"at": thrower}, b={"at": [30, 0]})
        assert played.refusals == ["W2"] * sealed


@pytest.mark.parametrize(
    ("c", "top", "refused"),
    [
        ([0, 8], {}, False),
        ([-1, 8], {}, True),
        ([8, 1], walls([8, -9, 8, 2]), True),
        ([9, 0], walls([8, -9, 8, 1]), False),
        ([9, 0], walls([8, -9, 8, 1], [8, 1, 12, 1, "window"]), True),
    ],
)
def test_suppression_takes_one_arc_within_a_step_of_the_line_of_fire(c, top, refused):
    fire = step("shoot", weapon="assault_rifle", mode="suppress", targets=["b", "c"], dice=None)
    assert cyberdark(fire, top=top, c={"at": c}).refusals == ["W2"] * refused


# W3


@both
def test_a_door_opens_for_a_shot_and_closes_again(game):
    played = game(SHOT, OPEN, SHOT, turn("a"), CLOSE, SHOT, top=doorway(1))
    assert played.refused == [1, 6] and played.report["walls"]["d"]["door"] == "closed"


def test_a_door_is_a_move_action_in_faralchar_and_free_in_cyberdark():
    assert faralchar(OPEN, CLOSE, OPEN, top=doorway(1)).refusals == ["F11"]
    assert cyberdark(OPEN, CLOSE, OPEN, SHOT, top=doorway(1)).refused == []


@both
@pytest.mark.parametrize(
    "top",
    [
        doorway(2),
        doorway(1, door="locked"),
        doorway(1, door="open"),
        doorway(1, door=None),
        doorway(1, levels=["cellar"]),
        doorway(1, material="wood", wear="broken"),
        walls({"id": "d", "line": [1.4, 0, 1.4, 1], "door": "closed"}, across(1)),
    ],
    ids=["far", "locked", "open", "a-wall", "below", "broken", "behind-a-wall"],
)
def test_a_door_that_cannot_be_opened(game, top):
    assert game(OPEN, top=top).refusals == ["W3"]


@both
def test_the_gm_may_waive_a_lock_and_an_undo_locks_it_again(game):
    forced = OPEN | {"calls": {"waive:core.door.refuse.locked": True}}
    top = doorway(1, door="locked")
    assert game(forced, SHOT, top=top).refused == []
    undone = game(forced, SHOT, {"do": "undo", "step": 1}, top=top)
    assert undone.refused == [2] and undone.report["walls"]["d"]["door"] == "locked"


@both
def test_an_adjacent_door_is_offered(game):
    def offered(top):
        offers = game(top=top).preview().offers
        return [each.prospect.options for each in offers if each.offer.do == "door"]

    assert offered(doorway(1)) == [{"wall": "d", "open": True}]
    assert offered(doorway(0, door="open")) == [{"wall": "d", "open": False}]
    assert offered(doorway(2)) == []


@both
@pytest.mark.parametrize("material", [None, "glass", "wood"])
def test_a_secret_door_is_a_wall_to_players(game, material):
    def seen(**keys):
        steps = [OPEN, step("shoot", weapon="pistol", wall="d", dice=None)]
        steps = [each | {"from_player": True} for each in steps]
        played = game(*steps, top=doorway(1, material=material, **keys))
        players = Audience(played.snapshot, gm=False, reveal=True)
        options = {"wall": "d", "walls": True}
        look = Action(id="look", do="shoot", by="a", options=options, from_player=True)
        view = preview(played.steps[0].before, look, played.settings)
        return [(each.result, each.asked) for each in played.steps], players.preview(view)

    assert seen(secret=True) == seen(door=None)


@both
def test_players_are_not_told_that_the_gm_opened_a_secret_door(game):
    forced = OPEN | {"calls": {"waive:core.door.refuse.locked": True}}
    played = game(forced, {"do": "undo", "step": 1}, top=doorway(1, door="locked", secret=True))
    players = Audience(played.snapshot, gm=False)
    assert [players.result_card(each.result).lines for each in played.steps] == [(), ()]
    assert "door" not in " ".join(played.said())
