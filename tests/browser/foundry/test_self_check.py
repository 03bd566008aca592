"""The button with which a GM tries Sidearm's Foundry calls in their own Foundry."""

import pytest
from playwright.sync_api import expect

from tests.browser.bare.tabletop import choose_ruleset, sheet
from tests.browser.harness.fixtures import both_versions
from tests.browser.harness.monsters import D35E
from tests.browser.harness.world import BASIC

COUNT_SHOWN = """() => {
    globalThis.shown = 0;
    Hooks.on("renderChatMessageHTML", () => void shown++);
    Hooks.on("renderApplicationV2", ({options}) => void (shown += Number(options.window.frame)));
}"""
#: Another module, which takes a creature's effects off whenever its gun sheet changes.
RAISE_THE_DEAD = """() => void Hooks.on("preUpdateActor", (actor, changes) => {
    if (changes.flags?.sidearm?.sheet?.modifiers) actor.effects.forEach((one) => one.delete());
})"""


def run_check(gm):
    gm.page.locator('#settings [data-key="sidearm.selfCheck"]').click()
    window = gm.page.locator("#sidearm-self-check")
    window.get_by_role("button", name="Run the self-check").click()
    return window, window.get_by_label("Report").input_value()


def lines(report, state):
    return [line for line in report.splitlines() if line.startswith(f"[{state}]")]


@both_versions
def test_the_self_check_passes_reads_an_actor_and_removes_what_it_made(foundry, generation):
    world = choose_ruleset(foundry.world(system="worldbuilding"), "cyberdark")
    scene = world.scene()
    system = {"attributes": {"firearms": {"value": 3}}}
    scene.token(world.actor("Vera", hp=17, system=system, flags=sheet(dodge=2)), (1, 1))
    before = world.backup()
    gm = foundry.join(world.gm)

    window, report = run_check(gm)
    assert "[failed]" not in report, report
    passed = report.count("[ok]")
    assert passed >= 22
    expect(window.get_by_role("status")).to_have_text(f"Passed: {passed}. Failed: 0. Skipped: 4.")
    assert "the bridge is not connected" in lines(report, "skipped")[-3]
    expect(window.locator("tr", has_text="system.attributes.firearms.value")).to_contain_text("3")
    for line in (f"Foundry {generation}.", "hp = 17 (bar: bar1)", "dodge = 2 (typed", "armor = ?"):
        assert line in report
    for step in ("Recognizing Sidearm's own edit", "Tokens with an adjective", "An item's charges"):
        assert f"[ok] {step}" in report
    assert "Vera" not in report
    assert world.backup() == before
    assert gm.js("canvas.scene.id") == scene.id


def test_every_step_is_named_in_the_users_language_and_the_report_in_english(foundry):
    world = choose_ruleset(foundry.world(system=BASIC), "cyberdark")
    gm = foundry.join(world.gm, language="pl")
    gm.page.locator('#settings [data-key="sidearm.selfCheck"]').click()
    window = gm.page.locator("#sidearm-self-check")
    window.locator("button[autofocus]").click()

    report = window.locator("textarea").input_value()
    assert "[ok] Combat turns" in report
    assert "[failed]" not in report, report
    expect(window.locator("li", has_text="Tury walki")).to_have_attribute("data-state", "ok")
    expect(window.locator("li", has_text="menu tokena")).to_contain_text("żadna scena")
    expect(window).not_to_contain_text("sidearm.foundry")


def test_an_optional_number_is_not_called_missing(foundry):
    world = choose_ruleset(foundry.world(), "faralchar")
    world.actor("Vera")
    gm = foundry.join(world.gm)
    gm.page.locator('#settings [data-key="sidearm.selfCheck"]').click()
    rows = gm.page.locator("#sidearm-self-check tr")
    expect(rows.filter(has_text="Flat-footed AC")).to_contain_text("optional")
    expect(rows.filter(has_text="Reflex").first).to_contain_text("missing")


def test_a_call_that_fails_is_named_and_the_rest_still_run(foundry):
    world = choose_ruleset(foundry.world(system="D35E"), "faralchar")
    world.scene()
    world.actor("Leftover", flags={"sidearm": {"version": 1, "scratch": True}})
    gm = foundry.join(world.gm)
    world.server.fail_write(only=lambda write: write["type"] == "Region")

    window, report = run_check(gm)
    assert lines(report, "failed") == ["[failed] Areas on the map: The database write failed"]
    expect(window.locator("li").first).to_contain_text("Grenades, cones and smoke may stall")
    assert (len(world.all("Scene")), world.all("Actor"), world.messages) == (1, [], [])


def test_in_an_empty_world_it_says_what_it_could_not_try(foundry, world):
    gm = foundry.join(world.gm)
    expect(gm.page.locator("[data-window=settings]")).to_be_visible()
    gm.page.keyboard.press("Escape")

    _, report = run_check(gm)
    assert "[failed]" not in report, report
    assert "[skipped] Status effects: no ruleset is chosen yet" in report
    assert world.all("Scene") == []
    scenes = [one for one in world.server.writes if one["type"] == "Scene"]
    assert scenes[0]["entries"][0]["active"] is False


@pytest.mark.parametrize(
    ("ruleset", "system", "review"),
    [
        ("cyberdark", BASIC, "matters"),
        ("faralchar", "D35E", "always"),
        ("faralchar", "dnd5e", "never"),
        ("slingshots", "cyberpunk-red-core", "matters"),
    ],
)
def test_the_dress_run_passes_and_nobody_is_left_with_a_trace(
    play, foundry, ruleset, system, review
):
    table = play(ruleset, world=foundry.world(system=system), review=review)
    table.dice(d4=3, d6=4, d12=3, d20=15)
    ana = table.player()
    table.fighter("Vera", (1, 1), owner=ana)
    if system != BASIC:  # Its actors have no place for a monster's figures.
        table.world.actor("Ogre", **D35E["Ogre"])
    ana.js(COUNT_SHOWN)
    before, stored = table.world.backup(), table.gm.js("({...localStorage})")

    _, report = run_check(table.gm)
    assert "[failed]" not in report, report
    assert report.count("[ok] Dress run") == 4, report
    assert ("[ok] A monster's own attacks" in report) == (system == "D35E")
    assert table.world.backup() == before
    assert table.gm.js("({...localStorage})") == stored
    assert (table.gm.toasts, table.gm.windows.count(), table.world.server.landed) == ([], 1, [])
    assert (ana.toasts, ana.js("shown"), ana.js("canvas.scene.id")) == ([], 0, table.scene.id)


def test_a_foe_who_gets_up_and_a_player_who_cannot_see_are_put_in_plain_words(play):
    table = play("faralchar")
    table.dice(d6=4, d20=15)
    table.scene.update({"tokenVision": True})
    table.fighter("Vera", (1, 1), owner=table.world.user("Ana"))
    table.gm.js(RAISE_THE_DEAD)

    window, report = run_check(table.gm)
    blind, risen = window.locator("li[data-state=failed]").all_inner_texts()[:2]
    assert "cannot see: Vera" in blind
    assert "black map" in blind
    assert "A fallen foe may lose its status" in risen
    assert "Vera" not in report


def test_a_dress_run_that_never_hits_says_so_and_still_removes_everything(play):
    table = play("cyberdark")
    table.dice(d12=12)
    before = table.world.backup()

    _, report = run_check(table.gm)
    assert [line.split(":")[1] for line in lines(report, "failed")] == [" a shot drops the foe"]
    assert table.world.backup() == before
