"""Who sees a card's dice, who may delete it, and how long a write waits for Dice So Nice."""

from playwright.sync_api import expect

from tests.browser.bare.tabletop import APPLY, apply, card, change, outcome
from tests.browser.harness.seat import until

ROLL = {"sides": 6, "faces": [2], "counted": [True], "tally": "sum", "bonus": 0, "total": 2}
HIDE_TAB = """() => {
    Object.defineProperty(document, "hidden", {value: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_private_dice_a_hidden_tab_and_a_player_who_deletes_a_card(foundry, bare):
    world = bare(dice_so_nice=True)
    scene, ana = world.scene(), world.user("Ana")
    vera = scene.token(world.actor("Vera", owner=ana), (0, 0))
    gm, shooter, onlooker = map(foundry.join, (world.gm, ana, world.user("Ben")))
    # With the clock stopped, nothing below can pass by waiting out the timeout.
    gm.page.clock.install(time=0)
    gm.page.clock.pause_at(3600)

    def shot(mode):
        context = {"mode": mode, "user": ana.id}
        return outcome(scene, change(vera, -4), by=vera.id, card=card(ROLL, ROLL), context=context)

    gm.js(f"(one) => void ({APPLY})(one)", shot("gm"))
    for seat in (gm, shooter):
        seat.wait("standin.animations.shown.length === 2")
    assert vera.hp == 20
    gm.js(HIDE_TAB)
    until(lambda: vera.hp == 16)
    onlooker.wait("(token) => token.actor.system.hp.value === 16", vera)
    assert (onlooker.cards.count(), onlooker.js("standin.animations.shown")) == (0, [])

    apply(gm, shot("public"))
    assert vera.hp == 12
    expect(shooter.cards).to_have_count(2)
    shooter.js("game.messages.contents[1].delete()")
    assert len(world.messages) == 2
    assert "Only a GM can delete" in shooter.toasts[0]
    gm.js("game.messages.contents[1].delete()")
    assert len(world.messages) == 1


def test_a_dice_so_nice_that_has_changed_stops_no_shot(foundry, bare):
    world = bare(dice_so_nice=True)
    scene = world.scene()
    vera = scene.token(world.actor("Vera"), (0, 0))
    gm = foundry.join(world.gm)
    gm.js("() => { game.dice3d = {}; }")

    for mode in ("public", "gm"):
        apply(gm, outcome(scene, change(vera, -4), card=card(ROLL), context={"mode": mode}))
    assert (vera.hp, len(world.messages)) == (12, 2)
