"""Doors and walls at a table: giving them a material, opening, breaking and mending them."""

from playwright.sync_api import expect

from tests.browser.harness.cards import row
from tests.browser.harness.fixtures import v13_in_soak
from tests.browser.harness.seat import until
from tests.browser.harness.table import press, window
from tests.browser.ui_steps import action_bar, enter

BLOCKING = ("move", "sight", "light", "sound", "door")
WOOD = {"sidearm": {"version": 1, "material": "wood"}}


def own_fields(wall):
    """Foundry's fields of a wall, with the defaults that the test's server leaves out."""
    stored = dict.fromkeys(BLOCKING, 20) | {"door": 0} | wall.data
    return {key: value for key, value in stored.items() if key not in ("flags", "_stats")}


def damage_marks(seat):
    return seat.page.locator("#map .graphics line")


def wall_targets(bar):
    return bar.locator("[name=bar-target] option[value^='wall:']")


@v13_in_soak
def test_a_door_is_breached_and_fired_through_and_undo_puts_it_back(play):
    table = play("cyberdark", review="never")
    gm, ana = table.gm, table.player("Ana")
    vera = table.fighter("Vera", (2, 2), "pistol", owner=ana)
    guard = table.fighter("Guard", (6, 2))
    table.scene.wall((4, 0), (4, 2))
    table.scene.wall((4, 3), (4, 12))
    fields = {"ds": 2, "move": 20, "sight": 20, "light": 10, "sound": 30}
    door = table.scene.wall((4, 2), (4, 3), "door", **fields)
    locked = own_fields(door)
    table.dice(d12=3, d6=4)

    ana.select(vera)
    bar = action_bar(ana)
    bar.locator("[name=bar-target]").select_option(f"wall:{door.id}")
    press(bar, "bar-fire-single")
    table.answer(gm, "choose-wood")
    assert (door.flags["material"], door.flags["wear"]) == ("wood", "battered")
    assert own_fields(door) == locked
    expect(damage_marks(ana).first).to_be_attached()
    expect(bar.locator("[data-do=bar-fire-single] [data-odds=drop]")).to_contain_text("breaks: ")

    breach = table.lands(lambda: press(bar, "bar-fire-single"))
    expect(row(breach(ana), "Door")).to_contain_text("Broken")
    assert [door.data[field] for field in BLOCKING] == [0] * 5
    expect(wall_targets(bar)).to_have_count(0)
    table.fire(ana, vera, guard)
    assert guard.hp == 16

    press(breach(gm), "undo")
    table.answer(gm, "accept")
    assert (own_fields(door), door.flags["wear"], guard.hp) == (locked, "battered", 20)


def test_the_gm_gives_walls_a_material_and_mends_what_a_blast_broke(play):
    table = play("cyberdark", review="never")
    gm, scene = table.gm, table.scene
    vera = table.fighter("Vera", (1, 8), "grenade")
    wall, door = scene.wall((7, 2), (7, 3)), scene.wall((7, 3), (7, 4), "door")
    plain = scene.wall((7, 4), (7, 5))
    before = [own_fields(wall), own_fields(door), plain.data]

    gm.page.click("[data-control=walls]")
    gm.page.click("[data-tool=sidearm-walls]")
    walls = window(gm, "walls")
    gm.click((6.5, 2))
    gm.page.keyboard.down("Shift")
    gm.click((6.5, 3))
    gm.page.keyboard.up("Shift")
    press(walls, "choose-wood")
    expect(walls.locator("[name=hp]")).to_have_attribute("placeholder", "6 / 3")
    # What is being typed belongs to the walls that were selected when it was typed.
    walls.locator("[name=hp]").fill("2")
    gm.js("(wall) => wall.object.control()", plain)
    until(lambda: wall.flags.get("hp") == door.flags.get("hp") == 2)
    gm.click((6.5, 2))
    enter(walls.locator("[name=hardness]"), 0)
    until(lambda: wall.flags.get("hardness") == 0)

    gm.page.click("[data-control=walls]")
    table.dice(d12=3, d6=6)
    table.fire(gm, vera, (6, 3))
    expect(walls.locator("[data-worn]")).to_contain_text("2")
    assert (wall.flags["wear"], door.flags["wear"]) == ("broken", "broken")
    table.lands(lambda: press(walls, "mend"))
    assert [own_fields(wall), own_fields(door), plain.data] == before
    expect(damage_marks(gm)).to_have_count(0)


def test_a_player_opens_a_door_and_takes_a_secret_one_for_a_wall(play):
    table = play("cyberdark")
    ana, scene = table.player("Ana"), table.scene
    vera = table.fighter("Vera", (3, 2), "pistol", owner=ana)
    door = scene.wall((4, 2), (4, 3), "door")
    scene.wall((3, 2), (4, 2), door=2)
    panel = scene.wall((3, 3), (4, 3), door=2, flags=WOOD)

    ana.select(vera)
    bar = action_bar(ana)
    expect(wall_targets(bar)).to_have_count(2)
    expect(wall_targets(bar).filter(has_text="Door")).to_have_count(1)
    press(bar, "bar-target-wall")
    ana.click((2.8, 1.3))
    expect(bar.get_by_role("alert")).to_contain_text("no shut door")
    press(bar, "bar-target-wall")
    ana.click((3, 2.5))
    expect(bar.locator("[name=bar-target]")).to_have_value(f"wall:{panel.id}")

    table.lands(lambda: press(bar, "bar-door"))
    assert (door.data["ds"], door.flags) == (1, {})
    expect(bar.locator("[data-do=bar-door]")).to_have_text("Close the door")

    # Marks are drawn above the fog, so one that is out of sight is left out.
    panel.update({"flags.sidearm.wear": "damaged"})
    expect(damage_marks(ana).first).to_be_attached()
    scene.update({"tokenVision": True})
    expect(damage_marks(ana)).to_have_count(0)
