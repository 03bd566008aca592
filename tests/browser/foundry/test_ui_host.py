"""Windows, and picking and previewing on the map."""

from playwright.sync_api import expect

from tests.browser.bare.tabletop import area
from tests.browser.harness.fixtures import v13_in_soak

PICK = "() => { window.picked = stage.pickPoint(stage.scene()); }"


@v13_in_soak
def test_a_point_is_picked_by_mouse_or_keyboard_and_the_shooter_stays_selected(foundry, bare):
    world = bare()
    scene = world.scene(squares=(8, 8), padding=0.25)
    shooter, other = (scene.token(world.actor("Bandit"), (x, 3)) for x in (3, 6))
    gm = foundry.join(world.gm)
    gm.select(shooter)
    gm.js("() => void stage.openFrame({id: 'one', title: 'One', width: 80, onClose() {}})")

    gm.js(PICK)
    gm.click(other)
    assert gm.js("picked") == [4.5, 1.5]
    gm.js(PICK)
    for key in ("ArrowRight", "ArrowDown", "ArrowDown", "Enter"):
        gm.page.keyboard.press(key)
    assert gm.js("picked") == [2.5, 3.5]
    gm.js(PICK)
    gm.page.keyboard.press("Escape")
    assert gm.js("picked") is None
    assert gm.js("stage.pickPoint(stage.scene(), undefined, AbortSignal.timeout(1))") is None
    assert gm.js("stage.selected()") == [shooter.id]
    expect(gm.windows).to_have_count(1)


@v13_in_soak
def test_a_preview_marks_only_tokens_in_sight_and_survives_a_change_of_scene(foundry, bare):
    world = bare()
    scene, ana = world.scene(), world.user("Ana")
    inside = [scene.token(world.actor("Bandit"), (4, y), hidden=y == 3).id for y in (2, 3)]
    player = foundry.join(ana)
    drawn = player.page.locator("#map .graphics *")
    show = "(shapes, inside) => stage.showAreas(stage.scene(), shapes, inside)"

    for _ in range(2):
        player.js(show, [area("a", "cone", angle=60)["shape"]], inside)
        expect(drawn).to_have_count(2)
        player.js("canvas.scene.view()")
    player.js(show, [], [])
    expect(drawn).to_have_count(0)
    assert scene.areas == []


@v13_in_soak
def test_a_window_can_be_closed_and_opened_again_at_once(foundry, bare):
    gm = foundry.join(bare().gm)
    closings = gm.js("""() => {
        let closings = 0;
        const onClose = () => closings++;
        const open = (title) => stage.openFrame({id: "w", title, width: 200, onClose});
        open("First").close();
        open("Second").setTitle("<img src=x>");
        stage.notify("warn", "<img src=x>");
        return closings;
    }""")
    assert closings == 1
    expect(gm.windows.locator(".window-title")).to_have_text(["<img src=x>"])
    assert gm.toasts == ["<img src=x>"]


def test_upstairs_a_player_sees_a_point_on_that_floor_and_no_blast_under_it(foundry, bare):
    world, roof = bare(), "roofLevel0000000"
    upper = {"_id": roof, "name": "Roof", "elevation": {"bottom": 20, "top": 40}}
    lit = {"tokenVision": True, "environment": {"globalLight": {"enabled": True}}}
    scene = world.scene(levels=[{"_id": "defaultLevel0000", "name": "Ground"}, upper], **lit)
    ana = world.user("Ana")
    vera = world.actor("Vera", owner=ana)
    scene.token(vera, (0, 0), level=roof, elevation=20, sight={"enabled": True})
    player = foundry.join(ana)
    player.js("(scene, level) => void scene.view({level})", scene, roof)

    sees = "(area) => stage.map.seesPoint(stage.scene(), [3, 3], area)"
    areas = [None, *({"levels": [], "elevation": height} for height in (None, 20, 0))]
    assert [player.js(sees, one) for one in areas] == [True, True, True, False]
