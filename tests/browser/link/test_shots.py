"""The whole path: a click in one page, through the bridge, onto the tokens in every page."""

from playwright.sync_api import expect

from tests.browser.harness.cards import expect_damage
from tests.browser.harness.fixtures import v13_in_soak
from tests.browser.harness.seat import until
from tests.browser.harness.table import close_windows, lever, open_fire, press, window


def square_of(area):
    """The left, top and side of a square template, in pixels, on a scene of 2 m squares."""
    if "shapes" not in area:
        assert (area["t"], area["direction"], area["width"]) == ("ray", 0, area["distance"])
        side = round(area["distance"] * 50)
        return area["x"], area["y"] - side / 2, side
    (shape,) = area["shapes"]
    side = shape["width"]
    assert (shape["type"], shape["height"]) == ("rectangle", side)
    return shape["x"] - shape["anchorX"] * side, shape["y"] - shape["anchorY"] * side, side


@v13_in_soak
def test_a_players_two_clicks_lower_hit_points_on_both_pages(play):
    table = play("cyberdark")
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), "pistol", owner=ana)
    bandit = table.fighter("Bandit", (5, 2), hp=5)
    table.dice(d12=[9, 3], d6=[4, 1, 5, 6])

    card = table.fire(ana, vera, bandit)
    for seat in (ana, table.gm):
        until(lambda seat=seat: seat.hp(bandit) == 2)
        expect_damage(card(seat), "Bandit", 3)
        press(card(seat), "details")
        expect(card(seat).locator(".sa-die")).to_have_text(["9", "3", "4", "1", "5", "6"])
        expect(card(seat).locator(".sa-dropped")).to_have_text(["9", "1"])
        expect(card(seat)).to_contain_text("Range: 8 m")
    expect(table.gm.windows).to_have_count(0)

    table.fire(ana, vera, bandit)
    assert bandit.hp == 0
    for seat in (ana, table.gm):
        expect(seat.marks(bandit)).to_have_text(["Unconscious"])


@v13_in_soak
def test_a_jam_shows_on_the_token_and_blocks_that_weapon_until_cleared(play):
    table = play("cyberdark")
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), "pistol", "smg", owner=ana)
    bandit = table.fighter("Bandit", (5, 2))
    table.dice(d12=12)
    table.fire(ana, vera, bandit)
    for seat in (ana, table.gm):
        expect(seat.marks(vera)).to_have_text(["Jammed"])

    fire = open_fire(ana, vera, bandit)
    expect(fire.locator("[data-refusal]")).to_contain_text("Pistol is jammed")
    expect(fire.locator("[data-do=fire]")).to_be_disabled()
    close_windows(ana)
    table.dice(d12=3, d6=4)
    table.fire(ana, vera, bandit, weapon="smg")
    assert (bandit.hp, vera.statuses) == (17, {"sidearm-jammed"})

    fire = open_fire(ana, vera, bandit, weapon="pistol")
    table.lands(lambda: press(fire, "offer-clear_jam"))
    expect(table.gm.marks(vera)).to_have_count(0)
    table.lands(lambda: press(fire, "fire"))
    assert bandit.hp == 13


@v13_in_soak
def test_a_blast_places_its_template_and_hurts_those_inside(play):
    table = play("cyberdark")
    ana = table.player()
    vera = table.fighter("Vera", (0, 0), "grenade", owner=ana)
    near, edge, outside = (table.fighter("Bandit", (x, 6)) for x in (4, 6, 7))
    table.scene.combat(vera, near)
    table.dice(d12=3, d6=[4, 1])

    fire = open_fire(ana, vera, (4, 6))
    expect(fire.locator("[data-inside] .sa-chip")).to_have_count(2)
    expect(ana.page.locator("#map .graphics *").first).to_be_attached()
    table.lands(lambda: press(fire, "fire"))
    assert [token.hp for token in (near, edge, outside)] == [16, 16, 20]
    assert [square_of(area) for area in table.scene.areas] == [(200, 400, 500)]
    for seat in (ana, table.gm):
        expect(seat.areas).to_have_count(1)
    expect(ana.page.locator("#map .graphics *")).to_have_count(0)

    table.gm.tracker("Next turn")
    expect(ana.areas).to_have_count(0)


@v13_in_soak
def test_the_gm_changes_or_cancels_a_shot_before_it_lands(play):
    table = play("cyberdark", review="always")
    ana, gm = table.player(), table.gm
    vera = table.fighter("Vera", (1, 2), "pistol", owner=ana)
    bandit = table.fighter("Bandit", (5, 2))
    table.dice(d12=11, d6=4)

    table.order(ana, vera, bandit)
    story = window(gm, "prompt").locator(".sa-story")
    expect(story).to_contain_text("Miss")
    press(lever(gm, "hit"), "choose-true")
    expect_damage(story, "Bandit", 4)
    assert (bandit.hp, table.world.messages) == (20, [])
    card = table.answer(gm, "accept")
    assert bandit.hp == 16
    expect(card(ana).locator("[data-badge=ruled]")).to_be_visible()

    table.dice(d12=2, d6=4)
    table.order(ana, vera, bandit)
    press(window(gm, "prompt"), "cancel")
    until(lambda: "The GM cancelled the action." in ana.toasts)
    expect(gm.windows).to_have_count(0)
    assert (bandit.hp, len(table.world.messages)) == (16, 1)


def test_the_gm_lifts_a_jam_and_sets_the_damage_in_one_prompt(play):
    table = play("cyberdark", review="always")
    gm = table.gm
    vera, bandit = table.fighter("Vera", (1, 2), "pistol"), table.fighter("Bandit", (5, 2))
    table.dice(d12=12, d6=4)
    table.order(gm, vera, bandit)
    press(lever(gm, "jam"), "choose-false")
    press(lever(gm, "hit"), "choose-true")
    damage = lever(gm, f"victim/{bandit.id}/damage").locator("input")
    damage.fill("9")
    damage.press("Enter")
    table.answer(gm, "accept")
    assert (bandit.hp, vera.statuses) == (11, set())


def test_the_gm_corrects_cover_from_the_card_with_the_same_dice(play):
    table = play("cyberdark")
    ana, gm = table.player(), table.gm
    vera = table.fighter("Vera", (1, 2), "pistol", owner=ana)
    bandit = table.fighter("Bandit", (5, 2))
    table.dice(d12=[10, 3], d6=4)
    card = table.fire(ana, vera, bandit)
    assert bandit.hp == 16

    table.dice(d12=1, d6=6)
    press(card(gm), "correct")
    lever(gm, "cover").locator("select").select_option("cover")
    expect(window(gm, "prompt").locator(".sa-story")).to_contain_text("Miss")
    corrected = table.answer(gm, "accept")
    assert bandit.hp == 20
    expect(card(ana).locator("[data-badge=corrected]")).to_be_visible()
    expect(corrected(ana).locator("[data-badge=ruled]")).to_be_visible()


@v13_in_soak
def test_one_unlinked_copy_is_shot_or_jams_alone(play):
    table = play("cyberdark")
    bandit = table.actor("Bandit", "pistol")
    shot, jammed, idle = (table.scene.token(bandit, (5, y)) for y in (1, 3, 5))
    vera = table.fighter("Vera", (1, 3), "pistol")
    untouched = bandit.data, idle.data

    table.dice(d12=3, d6=4)
    table.fire(table.gm, vera, shot)
    table.dice(d12=12)
    table.fire(table.gm, jammed, vera)
    assert [token.hp for token in (shot, jammed, idle)] == [16, 20, 20]
    assert [token.statuses for token in (shot, jammed, idle)] == [set(), {"sidearm-jammed"}, set()]
    assert (bandit.data, idle.data) == untouched

    table.dice(d12=3, d6=4)
    table.fire(table.gm, idle, vera)
    assert vera.hp == 16


@v13_in_soak
def test_a_linked_actor_keeps_its_rounds_from_scene_to_scene(play):
    table = play("faralchar")
    vera = table.actor("Vera", "pistol", linked=True)
    cellar = table.world.scene("Cellar")
    here, there = table.scene.token(vera, (1, 2)), cellar.token(vera, (3, 3))
    table.dice(d20=2)
    table.fire(table.gm, here, table.fighter("Bandit", (5, 2)))
    table.gm.view(cellar)
    expect(open_fire(table.gm, there)).to_contain_text("Loaded: 14/15")


@v13_in_soak
def test_the_shooters_scene_counts_while_the_gm_views_another(play):
    table = play("cyberdark")
    ana = table.player()
    vera = table.fighter("Vera", (0, 0), "grenade", owner=ana)
    exposed, shielded = table.fighter("Bandit", (3, 6)), table.fighter("Lookout", (6, 6))
    table.scene.wall((5, 4), (5, 9))
    elsewhere = table.world.scene("Overland", distance=100, units="yd")
    elsewhere.wall((4, 0), (4, 12))
    table.gm.view(elsewhere)
    table.dice(d12=3, d6=4)

    table.fire(ana, vera, (4, 6))
    assert (exposed.hp, shielded.hp) == (12, 20)
    assert [square_of(area) for area in table.scene.areas] == [(200, 400, 500)]
    assert elsewhere.areas == []


def test_a_door_blocks_the_shot_until_it_is_opened(play):
    table = play("cyberdark")
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), "pistol", owner=ana)
    bandit = table.fighter("Bandit", (5, 2))
    table.scene.wall((3.5, 0), (3.5, 5), "door")
    table.dice(d12=3, d6=4)

    fire = open_fire(ana, vera, bandit)
    expect(fire.locator("[data-refusal]")).to_contain_text("wholly behind cover")
    table.gm.click((3, 2))
    expect(fire.locator("[data-refusal]")).to_have_count(0)
    table.lands(lambda: press(fire, "fire"))
    assert bandit.hp == 16


def test_a_target_exactly_on_a_range_limit_in_feet_is_in_the_nearer_band(play):
    """The submachine gun's increment is 12 m, which is 40 ft: eight squares."""
    table = play("faralchar")
    table.scene.update({"grid.distance": 5, "grid.units": "ft"})
    vera = table.fighter("Vera", (0, 1), "submachine_gun")
    on_limit, beyond = table.fighter("Near", (8, 1)), table.fighter("Far", (0, 10))
    table.dice(d20=10, d6=3)

    table.fire(table.gm, vera, on_limit)
    table.fire(table.gm, vera, beyond)
    assert (on_limit.hp, beyond.hp) == (14, 20)


def test_a_third_ruleset_plays_through_the_unchanged_module(play):
    table = play("slingshots")
    ana = table.player()
    tom = table.fighter("Tom", (1, 2), "slingshot", owner=ana)
    rival = table.fighter("Rival", (5, 2), hp=2)
    table.dice(d6=2)
    table.fire(ana, tom, rival)
    assert rival.hp == 2

    table.dice(d6=3)
    fire = open_fire(ana, tom, rival)
    expect(fire).to_contain_text("One pebble")
    table.lands(lambda: press(fire, "fire"))
    assert (rival.hp, rival.statuses) == (0, {"sidearm-gone_home"})
