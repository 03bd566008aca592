"""What the rules are told about a scene."""

import pytest

from rules.core.geometry.walls import WallTraits
from tests.browser.bare.tabletop import seen, snapshot
from tests.browser.harness.fixtures import both_versions, v13_in_soak
from tests.browser.harness.seat import until


@v13_in_soak
def test_a_scene_that_the_gm_is_not_viewing_gives_its_own_grid_walls_and_combat(foundry, bare):
    world = bare()
    viewed = world.scene()
    viewed.combat(viewed.token(world.actor("Clerk"), (0, 0)))
    scene = world.scene("Yard", squares=(8, 8), distance=5, units="ft", padding=0.25)
    ogre = scene.token(world.actor("Ogre"), (3, 4), size=2, elevation=10)
    scene.wall((2, 2), (2, 5))
    world.set("core.gridDiagonals", 4)
    gm = foundry.join(world.gm)

    found = snapshot(gm, scene)
    assert (found.grid.distance, found.grid.unit, found.grid.diagonals) == (
        5,
        "ft",
        "alternating_1",
    )
    assert found.walls.segments == ((0, 0, 0, 3, "solid"),)
    assert found.clock is None
    token = seen(gm, scene, ogre)
    assert (token.x, token.y, token.width, token.height, token.elevation) == (1, 2, 2, 2, 10)
    assert gm.js("table.snapshot('gone')") is None


@v13_in_soak
def test_walls_are_solid_windows_or_curtains_and_a_doors_state_lies_beside_them(foundry, bare):
    world = bare()
    scene = world.scene()
    door = scene.wall((0, 0), (0, 1), "door")
    scene.wall((1, 0), (1, 1), "window")
    scene.wall((2, 0), (2, 1), "curtain")
    scene.wall((3, 0), (3, 1), sight=30)
    scene.wall((4, 0), (4, 1), sight=0, move=0)
    gm = foundry.join(world.gm)

    shut = snapshot(gm, scene).walls
    assert [wall[4] for wall in shut.segments] == ["solid", "window", "curtain", "window"]
    assert gm.js("({id}) => table.snapshot(id).walls === table.snapshot(id).walls", scene)
    door.update({"ds": 1})
    until(lambda: snapshot(gm, scene).doors == {door.id: "open"})
    assert snapshot(gm, scene).walls == shut
    door.update({"ds": 2, "door": 2})
    until(lambda: snapshot(gm, scene).doors == {door.id: "locked"})
    assert snapshot(gm, scene).walls.named[door.id].traits.secret


@both_versions
def test_neighboring_hexes_are_one_square_apart_and_gridless_is_a_straight_line(foundry, bare):
    world = bare()
    actor = world.actor("Scout")
    gridless, rows, columns = (world.scene(grid=kind) for kind in (0, 2, 5))
    near, far = gridless.token(actor, (0.3, 0.4)), gridless.token(actor, (3.3, 4.4))
    gm = foundry.join(world.gm)

    def distances(scene, one, other):
        a, b, grid = seen(gm, scene, one), seen(gm, scene, other), snapshot(gm, scene).grid
        ends = [[(t.x + x, t.y + y) for x, y in t.cells or [(0.5, 0.5)]] for t in (a, b)]
        return grid.kind, sorted(grid.squares(p, q) for p in ends[0] for q in ends[1])

    def place(scene, at, **fields):
        token = scene.token(actor, at, **fields)
        gm.wait("(token) => !!token", token)
        return token

    assert distances(gridless, near, far) == ("gridless", [pytest.approx(5)])
    start = place(rows, (0.5, 0))
    assert distances(rows, start, place(rows, (1, 0.87))) == ("hex_rows", [1])
    tall = {"depth": 2} if foundry.generation == 14 else {}
    assert distances(rows, start, place(rows, (3.5, 0), size=2, **tall)) == ("hex_rows", [3, 4, 4])
    ends = place(columns, (0, 0.5)), place(columns, (1.73, 0.5))
    assert distances(columns, *ends) == ("hex_columns", [2])


@v13_in_soak
def test_sides_names_and_shared_actors(foundry, bare):
    world = bare()
    scene = world.scene()
    vera, bandit = world.actor("Vera", owner=world.user("Ana")), world.actor("Bandit")
    tokens = [
        scene.token(vera, (0, 0), displayName=0, disposition=-1),
        scene.token(bandit, (1, 0), displayName=40, hidden=True),
        scene.token(bandit, (2, 0), displayName=30, disposition=0),
        scene.token(bandit, (3, 0), disposition=-2),
        scene.token(bandit, (4, 0), disposition=1),
    ]
    scene.token(bandit, (5, 0), actorId=None)
    gm = foundry.join(world.gm)

    found = snapshot(gm, scene).tokens
    assert [(t.side, t.concealed_name, t.hidden, t.player, t.actor) for t in found] == [
        ("friends", False, False, True, vera.id),
        ("foes", True, True, False, None),
        ("neutral", False, False, False, None),
        ("foes", True, False, False, None),
        ("friends", False, False, False, None),
    ]
    tokens[4].update({"flags.sidearm": {"tactics": "odds", "flees": True}})
    until(lambda: seen(gm, scene, tokens[4]).flees)
    assert [one.tactics for one in snapshot(gm, scene).tokens] == [None] * 4 + ["odds"]
    for side, expected in [("friends", "friends"), (None, "foes")]:
        gm.js("(t, side) => sheets.setSide(t.parent.id, t.id, side)", tokens[1], side)
        assert seen(gm, scene, tokens[1]).side == expected


@v13_in_soak
def test_flat_footedness_is_left_to_the_rules_unless_the_gm_sets_it(foundry, bare):
    world = bare()
    scene = world.scene()
    first, second, _ = (scene.token(world.actor("Bandit"), (x, 0)) for x in range(3))
    combat = scene.combat(first, second)
    combat.update({"scene": None})
    gm = foundry.join(world.gm)

    def flat_footed():
        return [token.flat_footed for token in snapshot(gm, scene).tokens]

    assert snapshot(gm, scene).clock.order == (first.id, second.id)
    assert snapshot(gm, scene).clock.awaits_first_turn(second.id)
    assert flat_footed() == [None, None, None]
    gm.js("(t) => sheets.setFlatFooted(t.parent.id, t.id, false)", second)
    gm.js("(t) => sheets.setFlatFooted(t.parent.id, t.id, true)", first)
    gm.tracker("Next turn")
    until(lambda: flat_footed() == [True, False, None])
    gm.js("(t) => sheets.setFlatFooted(t.parent.id, t.id, null)", first)
    gm.tracker("Next turn")
    until(lambda: snapshot(gm, scene).clock.round == 2)
    assert flat_footed() == [None, False, None]


@v13_in_soak
def test_junk_in_one_actors_flags_does_not_stop_the_scene(foundry, bare):
    world = bare()
    scene = world.scene()
    modifiers = [{"label": "Bless", "value": 1}, {"label": "Huge", "value": 999}, None, 7]
    junk = {
        "sheet": {
            "values": {"dodge": "many", "frame": 3},
            "weapons": "all",
            "modifiers": modifiers,
        },
        "state": {"facts": [{"key": 1}, None], "receipts": 4},
    }
    token = scene.token(world.actor("Vera", linked=True, flags={"sidearm": junk}), (0, 0))
    token.update({"flags.sidearm": {"tactics": "sly", "flees": "often"}})

    found = seen(foundry.join(world.gm), scene, token)
    assert "dodge" not in found.sheet
    assert (found.tactics, found.flees) == (None, False)
    assert (found.sheet["frame"], found.weapons, found.facts) == ("none", (), {})
    assert [modifier.label for modifier in found.modifiers] == ["Bless"]


@both_versions
def test_terrain_one_way_and_low_walls_levels_and_scenery(foundry, bare, generation):
    world = bare()
    floors = {"levels": {"sceneLevels": [["0", "10", "Ground"], [10, 20, "Roof"], None]}}
    scene, roof = world.scene(flags=floors), "roofLevel0000000"
    on_the_roof = {"level": roof} if generation == 14 else {}
    scene.token(world.actor("Clerk"), (0, 0))
    scene.token(world.actor("Sniper"), (1, 0), elevation=10, **on_the_roof)
    scene.token(world.actor("Lamp"), (2, 0), bar1={"attribute": None})
    armed = {"sidearm": {"sheet": {"weapons": ["pistol"]}}}
    scene.token(world.actor("Turret", flags=armed), (3, 0), bar1={"attribute": None})
    scene.wall((0, 2), (0, 3), sight=10)
    scene.wall((1, 2), (1, 3), dir=1)
    scene.wall((2, 2), (2, 3), dir=2, flags={"wall-height": {"bottom": None, "top": "3"}})
    scene.wall((3, 2), (3, 3), flags={"wall-height": {"bottom": "", "top": "Infinity"}})
    scene.wall((4, 2), (4, 2))
    if generation == 14:
        scene.wall((5, 2), (5, 3), levels=[roof])

    found = snapshot(foundry.join(world.gm), scene)
    levels = ["defaultLevel0000", roof] if generation == 14 else ["0", "10"]
    assert [token.level for token in found.tokens[:2]] == levels
    assert [token.scenery for token in found.tokens] == [False, False, True, False]
    assert [wall[4:] for wall in found.walls.segments] == [
        ("terrain",),
        ("solid", WallTraits(open_side="right")),
        ("solid", WallTraits(open_side="left", top=3)),
        ("solid",),
        *[("solid", WallTraits(levels=[roof]))] * (generation == 14),
    ]
