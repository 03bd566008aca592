"""Foundry's own habits, met with the whole module and a real bridge."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness.fixtures import both_versions, v13_in_soak
from tests.browser.harness.seat import until
from tests.browser.harness.table import close_windows, open_fire, press, ready, window

CLEAR = "(token, id) => token.actor.toggleStatusEffect(id, {active: false})"


def duel(table, apart=4):
    vera = table.fighter("Vera", (1, 2), "pistol", "smg")
    table.dice(d12=3, d6=4)
    return vera, table.fighter("Bandit", (1 + apart, 2))


def shot_details(table, shooter, target):
    card = table.fire(table.gm, shooter, target)(table.gm)
    press(card, "details")
    return card


def settle(table):
    """One more outcome goes through the table's queue, behind whatever is in it."""
    witness, post = table.fighter("Witness", (9, 0), "pistol"), table.fighter("Post", (12, 0))
    table.gm.wait("(token) => !!token", post)
    fire = "(token, post) => game.modules.get('sidearm').api.fire({token, targets: [post]})"
    assert table.gm.js(fire, witness, post) == {"state": "applied"}


@v13_in_soak
def test_the_same_distance_gives_the_same_band_in_any_unit(play):
    table = play("cyberdark")
    vera, bandit = duel(table, apart=5)

    for distance, units in [(6, "ft."), (2, "Yards"), (1.8, "metry"), (6, "pés")]:
        table.scene.update({"grid.distance": distance, "grid.units": units})
        card = shot_details(table, vera, bandit)
        expect(card).to_contain_text("Range: 9 m")
        expect(card.locator(".sa-dropped")).to_have_count(1)  # Within 10 m: an advantage die.


@pytest.mark.parametrize("units", ["", "paces"])
def test_an_unknown_unit_asks_the_gm_once(play, units):
    table = play("cyberdark")
    vera, bandit = duel(table, apart=5)
    table.scene.update({"grid.units": units})

    table.order(table.gm, vera, bandit)
    table.answer(table.gm, "choose-yd")
    ready(table.gm.reload())
    expect(shot_details(table, vera, bandit)).to_contain_text("Range: 9 m")


def test_a_missing_number_is_asked_for_once_and_kept(play):
    table = play("cyberdark")
    vera, _ = duel(table)
    bandit = table.fighter("Bandit", (5, 4), armor=None)

    table.order(table.gm, vera, bandit)
    window(table.gm, "prompt").locator("[name=answer]").fill("1")
    table.answer(table.gm, "answer")
    assert (bandit.hp, bandit.actor.flags["sheet"]["values"]["armor"]) == (17, 1)
    table.order(table.gm, vera, bandit)
    until(lambda: bandit.hp == 14)


@v13_in_soak
def test_range_is_counted_in_hexes_or_measured_straight(play):
    table = play("cyberdark")
    table.dice(d12=3, d6=4)

    for grid, start, end, meters in [(2, (0.5, 0), (2, 2.6), 6), (0, (0.2, 0.3), (3.2, 4.3), 10)]:
        table.scene.update({"grid.type": grid})
        vera, bandit = table.fighter("Vera", start, "pistol"), table.fighter("Bandit", end)
        expect(shot_details(table, vera, bandit)).to_contain_text(f"Range: {meters} m")
        vera.delete()
        bandit.delete()


@v13_in_soak
def test_dice_so_nice_shows_the_bridges_faces_before_hit_points_fall(play, foundry):
    table = play("cyberdark", world=foundry.world(dice_so_nice=True))
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), "pistol", owner=ana)
    bandit = table.fighter("Bandit", (5, 2))
    table.dice(d12=[9, 3], d6=[4, 1, 5, 6])

    table.gm.hold_timers(6000)  # After this long, the GM's page would stop waiting for the dice.
    press(open_fire(ana, vera, bandit), "fire")
    faces = [[12, 9], [12, 3], [6, 4], [6, 1], [6, 5], [6, 6]]
    assert ana.wait("standin.animations.shown") == faces
    table.gm.wait("held.length && standin.animations.rolling.size")
    assert bandit.hp == 20
    table.gm.js("standin.animations.land()")
    until(lambda: bandit.hp == 17)


@both_versions
def test_a_private_shot_is_seen_by_its_shooter_and_the_gm_only(play, generation):
    table = play("cyberdark")
    ana, bea = table.player(), table.player("Bea")
    vera = table.fighter("Vera", (1, 2), "pistol", owner=ana)
    mode = ("rollMode", "gmroll") if generation == 13 else ("messageMode", "gm")
    ana.js("(name, value) => game.settings.set('core', name, value)", *mode)

    card = table.fire(ana, vera, table.fighter("Bandit", (5, 2)))
    for seat in (ana, table.gm):
        expect(card(seat)).to_be_visible()
    expect(table.undo(card)(ana)).to_be_visible()
    bea.wait("game.messages.size === 2")
    expect(bea.cards).to_have_count(0)


@v13_in_soak
def test_healing_by_hand_wakes_a_token_and_a_status_removed_by_hand_stays_off(play):
    table = play("cyberdark")
    vera, bandit = duel(table)

    bandit.hp = 0
    until(lambda: bandit.statuses == {"unconscious"})
    bandit.hp = 9
    until(lambda: bandit.statuses == set())
    bandit.hp = 0
    until(lambda: bandit.statuses == {"unconscious"})
    table.gm.js(CLEAR, bandit, "unconscious")

    table.order(table.gm, vera, other := table.fighter("Other", (5, 5)))
    until(lambda: other.hp == 16)
    assert bandit.statuses == set()


def test_a_sword_that_drops_a_character_offers_a_chance(play):
    table = play("cyberdark", review="never")
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), owner=ana, chances=1)

    vera.hp = 0
    table.answer(ana, "yes")
    assert (vera.statuses, vera.actor.flags["sheet"]["values"]["chances"]) == (set(), 0)


def live_cone(play):
    table = play("faralchar")
    gunner = table.fighter("Gunner", (1, 5), "submachine_gun")
    bandit = table.fighter("Bandit", (2, 9))
    table.scene.combat(gunner, bandit)
    table.dice({"attack": 18}, d20=2, d6=3)
    table.fire(table.gm, gunner, (6, 5), mode="area")
    return table, gunner, bandit


@v13_in_soak
def test_dropping_a_gunner_by_hand_ends_the_cone(play):
    table, gunner, bandit = live_cone(play)
    table.gm.tracker("Next turn")

    gunner.hp = -1
    until(lambda: gunner.statuses == {"sidearm-dying"})
    table.gm.drag(bandit, (5, 6))
    settle(table)
    assert bandit.hp == 20
    assert not any(area["flags"]["sidearm"]["live"] for area in table.scene.areas)


@v13_in_soak
def test_a_gm_tidying_a_token_into_a_cone_triggers_nothing_but_its_own_move_does(play):
    table, _, bandit = live_cone(play)

    table.gm.drag(bandit, (5, 6))
    table.gm.drag(bandit, (2, 9))
    table.gm.tracker("Next turn")
    settle(table)
    assert bandit.hp == 20
    table.lands(lambda: table.gm.drag(bandit, (5, 6)))
    assert bandit.hp == 14


@v13_in_soak
def test_nothing_triggers_during_a_pause_or_catches_up_after_it(play):
    table, gunner, bandit = live_cone(play)
    gm = table.gm

    def switch(state):
        gm.page.locator("[data-tool=sidearm-table]").click()
        window(gm, "settings").locator("[name=paused]").click()
        expect(gm.page.locator("[data-tool=sidearm-table]")).to_have_attribute(
            "data-sidearm-state", state
        )
        close_windows(gm)

    switch("paused")
    gm.tracker("Next turn")
    gm.drag(bandit, (5, 6))
    gunner.hp = -1
    gm.tracker("Next turn")
    switch("ready")
    settle(table)
    assert (bandit.hp, gunner.statuses, len(table.world.messages)) == (20, set(), 2)
    assert table.scene.areas == []


@both_versions
@pytest.mark.parametrize("system", ["plain", "worldbuilding"])
def test_the_windows_open_from_a_key_a_tool_and_the_actors_own_sheet(play, foundry, system):
    table = play("cyberdark", world=foundry.world(system=system))
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), "pistol", owner=ana)
    key = "game.keybindings.actions.get('sidearm.fire').onDown()"
    assert ana.js(key) is False, "with nothing selected, the key is left to other modules"
    ana.select(vera)

    def from_the_sheet():
        ana.click(vera, click_count=2)
        if (system, foundry.generation) == ("plain", 14):
            ana.page.locator("[data-action=toggleControls]").click()
        ana.page.locator("[data-action=sidearm-sheet]").click()

    for name, click in [
        ("fire", lambda: ana.page.keyboard.press("g")),
        ("fire", ana.page.locator("[data-tool=sidearm-fire]").click),
        ("settings", ana.page.locator('#settings [data-key="sidearm.setup"]').click),
        ("sheet", from_the_sheet),
    ]:
        click()
        expect(window(ana, name)).to_be_visible()
        close_windows(ana)


def test_the_first_run_window_opens_once_and_for_a_gm_only(foundry, world):
    gm, player = foundry.join(world.gm), foundry.join(world.user("Ana"))
    expect(window(gm, "settings")).to_be_visible()

    for seat in (gm.reload(), player):
        expect(seat.page.locator(".sa-status")).to_be_visible()
        expect(seat.windows).to_have_count(0)


def test_taking_the_jam_icon_off_by_hand_frees_the_weapon(play):
    table = play("cyberdark")
    vera, bandit = duel(table)
    table.dice(d12=12)
    table.fire(table.gm, vera, bandit)
    assert len(vera.actor.flags["tokenState"]["facts"]) == 1

    table.gm.js(CLEAR, vera, "sidearm-jammed")
    until(lambda: vera.actor.flags["tokenState"]["facts"] == [])
    assert vera.statuses == set()
