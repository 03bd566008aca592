"""A fight through a building of two floors, whose walls do not follow the grid."""

from itertools import pairwise

from playwright.sync_api import expect

from tests.browser.harness.fixtures import both_versions
from tests.browser.harness.seat import until
from tests.browser.harness.table import close_windows, open_fire, press, window

GROUND, UPSTAIRS = "defaultLevel0000", "upperLevel000000"
#: The outer walls, whose ends miss each other by a hair.
OUTLINE = [(0.7, 0.8), (9.3, 0.6), (9.4, 9.2), (0.6, 9.3), (0.71, 0.83)]
#: One wall parts the ground floor, and runs through the square of the guard behind it.
PARTITION = [(5.3, 0.5), (5.1, 9.4)]


def build(table):
    """Returns the fields of a token that is upstairs, 3 m up."""
    scene, v14 = table.scene, table.world.generation == 14
    if not v14:
        scene.update({"flags.levels.sceneLevels": [[0, 3, "Ground"], [3, 6, "Upstairs"]]})
    for ends in pairwise(OUTLINE):
        scene.wall(*ends)
    low = {"levels": [GROUND]} if v14 else {"flags": {"wall-height": {"bottom": 0, "top": 3}}}
    scene.wall(*PARTITION, **low)
    return {"elevation": 3} | ({"level": UPSTAIRS} if v14 else {})


@both_versions
def test_walls_and_floors_keep_shots_and_blasts_where_they_belong(play, generation):
    table = play("cyberdark", review="matters")
    gm, upstairs = table.gm, build(table)
    vera = table.fighter("Vera", (1, 2), "pistol", "grenade")
    thug = table.fighter("Thug", (4, 6), hp=40)
    guard = table.fighter("Guard", (5, 5), hp=40)
    sniper = table.fighter("Sniper", (3, 7), "pistol", hp=40, token=upstairs)
    mika = table.fighter("Mika", (7, 7), "pistol", token=upstairs)
    table.dice(d12=3, d6=4)

    fire = open_fire(gm, vera, guard)
    expect(fire.locator("[data-refusal]")).to_contain_text("C6")
    press(fire, "show-lines")
    expect(gm.page.locator(".graphics line")).to_have_count(4)
    close_windows(gm)
    expect(gm.page.locator(".graphics line")).to_have_count(0)

    card = table.api.fire(gm, vera, thug, weapon="grenade")
    assert (thug.hp, guard.hp, sniper.hp) == (32, 40, 40)
    expect(card(gm)).to_contain_text("Thug")
    press(card(gm), "details")
    expect(card(gm)).to_contain_text("A wall shields Guard")
    expect(card(gm)).not_to_contain_text("Sniper")
    (area,) = table.scene.areas
    assert area["levels"] == [GROUND] if generation == 14 else area["elevation"] == 0

    # The partition does not reach the upper floor.
    table.api.fire(gm, mika, sniper)
    wounded = sniper.hp
    assert wounded < 40

    table.api.order(gm, sniper, vera)
    expect(window(gm, "prompt")).to_contain_text("another level")
    table.answer(gm, "accept")
    assert vera.hp < 20


def test_the_mark_of_cover_is_one_click_and_ends_with_any_move(play):
    table = play("cyberdark", review="never")
    gm = table.gm
    vera, thug = table.fighter("Vera", (1, 2), "pistol"), table.fighter("Thug", (5, 2))

    def mark():
        shield = gm.hud(thug).locator("[data-sidearm=cover]")
        shield.click()
        expect(shield).to_have_attribute("aria-pressed", "true")
        assert thug.statuses == {"sidearm-in_cover"}

    mark()
    expect(open_fire(gm, vera, thug)).to_contain_text("Cover")
    close_windows(gm)
    gm.drag(thug, (5, 4))
    until(lambda: not thug.statuses)

    # Out of its turn the GM is only tidying the map, and the rules do not hear of the move.
    table.scene.combat(vera, thug)
    mark()
    gm.drag(thug, (5, 6))
    until(lambda: not thug.statuses)
    assert table.world.messages == []


def test_a_blast_passes_over_scenery_and_whatever_the_gm_leaves_out(play):
    table = play("cyberdark", review="never")
    gm, world = table.gm, table.world
    vera, thug = table.fighter("Vera", (1, 2), "grenade"), table.fighter("Thug", (6, 2))
    table.scene.token(world.actor("Lamp"), (6, 1), bar1={"attribute": None})
    crate = table.scene.token(world.actor("Crate"), (6, 3))
    table.dice(d12=3, d6=4)

    table.api.order(gm, vera, thug)
    prompt = window(gm, "prompt")
    expect(prompt).to_contain_text("Crate")
    table.answer(gm, "choose-leave_out")
    assert (thug.hp, crate.hp) == (12, 20)

    # A mob's missing numbers are one form, in which each row can be left out.
    rookie = world.actor("Rookie", flags={"sidearm": {"sheet": {"weapons": ["pistol"]}}})
    mob = [table.scene.token(rookie, (x, 6)) for x in (1, 2)]
    gm.target(thug)
    gm.select(*mob)
    gm.hud(mob[0]).locator("[data-sidearm=fire]").click()
    press(window(gm, "fire"), "fire")
    press(prompt.locator(f'tr[data-token="{mob[0].id}"]'), "choose-leave_out")
    expect(prompt.locator("[data-do=choose-leave_out]")).to_have_count(1)
    prompt.locator("[name=answer]").fill("8")
    table.answer(gm, "answer")
    assert thug.hp == 8
    assert "leave_out" not in str(table.scene.data)
