"""A first game night, from an empty world with Foundry's own defaults to a foe who stays down."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.harness.seat import until
from tests.browser.harness.table import close_windows, pair, press, ready, window
from tests.browser.harness.world import BASIC, Scene, Token
from tests.browser.ui_steps import action_bar, enter

NEW_SCENE = "async () => (await Scene.create({name: 'Street', width: 1600, height: 1200})).uuid"
VIEW = "(scene) => void scene.view()"


@pytest.mark.parametrize(
    ("system", "ruleset", "generation", "down"),
    [
        (BASIC, "cyberdark", 14, "unconscious"),
        ("D35E", "faralchar", 13, "dead"),
        ("dnd5e", "faralchar", 14, "dead"),
    ],
)
def test_a_player_sees_targets_and_drops_a_foe(foundry, bridge, system, ruleset, down):
    world = foundry.world(system=system, id=uuid4().hex)
    user, gm = world.user("Ana"), foundry.join(world.gm)
    scene = Scene(world, gm.js(NEW_SCENE))
    gm.js(VIEW, scene)
    assert scene.data["tokenVision"]
    setup = pair(gm, bridge)
    press(setup, f"ruleset-{ruleset}")
    press(setup, "roster")

    roster = window(gm, "roster")
    for name, kind in (("Bandit", {"index": 0}), ("Vera", {"value": "character"})):
        roster.locator("[name=kind]").select_option(**kind)
        roster.locator("form [name=name]").fill(name)
        press(roster, "add-tokens")
        expect(roster.locator(f"tr[data-name={name}]")).to_be_visible()
    row = roster.locator("tr[data-name=Vera]")
    for box in row.locator("input:not([name=weapons])").all():
        enter(box, 8)
    enter(row.locator("[name=weapons]"), "pistol")
    expect(roster.locator("[data-summary]")).to_have_text("Nothing is missing.")
    if system != BASIC:
        expect(roster.locator("[data-blind=dark]")).to_contain_text("Vera")
        press(roster, "mend-dark")
    expect(roster.locator("[data-blind]")).to_have_count(0)
    close_windows(ready(gm))
    bandit, vera = (Token(world, f"{scene.uuid}.Token.{t['_id']}") for t in scene.data["tokens"])
    vera.actor.update({f"ownership.{user.id}": 3})

    ana = ready(foundry.join(user))
    expect(ana.page.locator("#map .token")).to_have_count(2)
    ana.select(vera)
    ana.target(bandit)
    assert (ana.hp(vera), ana.hp(bandit) > 0) == (8, True)
    bridge.dice({"d12": 3, "d20": 15, "d6": 6, "d8": 8})
    for _ in range(1 if ruleset == "cyberdark" else 2):
        landed = len(world.server.landed)
        ana.target(bandit)
        press(action_bar(ana), "bar-fire-single")
        until(lambda n=landed: len(world.server.landed) > n)
    expect(ana.cards.last).to_contain_text("Bandit")
    assert down in bandit.statuses

    # The GM goes on to disarm the body, which is one more write to it.
    gm.page.locator("[data-tool=sidearm-roster]").click()
    enter(roster.locator("tr[data-name=Bandit] [name=weapons]"), "")
    expect(roster.locator("[data-summary]")).to_contain_text("No weapon: Bandit")
    expect(roster.locator("[data-do=take-back]")).to_be_visible()
    expect(
        ana.reload().marks(bandit).and_(ana.page.locator(f"[data-status={down}]"))
    ).to_be_visible()
    assert (gm.toasts, ana.toasts) == ([], [])
