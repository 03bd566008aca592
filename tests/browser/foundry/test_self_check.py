"""The button with which a GM tries Sidearm's Foundry calls in their own Foundry."""

from playwright.sync_api import expect

from tests.browser.bare.tabletop import choose_ruleset, sheet
from tests.browser.harness.fixtures import both_versions
from tests.browser.harness.world import BASIC


def run_check(gm):
    gm.page.locator('#settings [data-key="sidearm.selfCheck"]').click()
    window = gm.page.locator("#sidearm-self-check")
    window.get_by_role("button", name="Run the self-check").click()
    return window, window.get_by_label("Report").input_value()


def documents(world):
    return {kind: stored for kind, stored in world.backup().items() if kind != "Setting"}


@both_versions
def test_the_self_check_passes_reads_an_actor_and_removes_what_it_made(foundry, generation):
    world = choose_ruleset(foundry.world(system="worldbuilding"), "cyberdark")
    scene = world.scene()
    system = {"attributes": {"firearms": {"value": 3}}}
    scene.token(world.actor("Vera", hp=17, system=system, flags=sheet(dodge=2)), (1, 1))
    before = documents(world)
    gm = foundry.join(world.gm)

    window, report = run_check(gm)
    assert "[failed]" not in report, report
    passed = report.count("[ok]")
    assert passed >= 26
    expect(window.get_by_role("status")).to_have_text(f"Passed: {passed}. Failed: 0. Skipped: 0.")
    expect(window.locator("tr", has_text="system.attributes.firearms.value")).to_contain_text("3")
    for line in (f"Foundry {generation}.", "hp = 17 (bar: bar1)", "dodge = 2 (typed", "armor = ?"):
        assert line in report
    assert "Vera" not in report
    assert documents(world) == before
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
    untranslated = window.locator("li [lang=en]").all_inner_texts()
    assert untranslated == [], "add these to foundry-module/lang/module/"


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

    _, report = run_check(gm)
    failures = [line for line in report.splitlines() if line.startswith("[failed]")]
    assert failures == ["[failed] Area: circle: The database write failed"]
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


def test_a_paired_table_and_its_players_are_not_disturbed(play):
    table = play("faralchar")
    ana = table.player()
    table.fighter("Vera", (1, 1), "pistol", owner=ana)
    before = documents(table.world)

    _, report = run_check(table.gm)
    assert "[failed]" not in report, report
    assert "Bridge: ready" in report
    assert documents(table.world) == before
    assert (table.gm.toasts, ana.toasts, ana.windows.count()) == ([], [], 0)
