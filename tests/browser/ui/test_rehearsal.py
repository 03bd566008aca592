"""The rehearsal window in Foundry."""

import re
import tomllib

from playwright.sync_api import expect

from tests.browser.harness.seat import until
from tests.browser.harness.table import close_windows, press, window
from tests.browser.ui_steps import enter, remember

TOOL = "[data-tool=sidearm-rehearse]"
#: The requests that this page sends to the bridge from now on.
LISTEN = """() => {
    const { send } = WebSocket.prototype;
    globalThis.sent = [];
    WebSocket.prototype.send = function (data) {
        if (typeof data !== "string") sent.push(String.fromCharCode(...data.subarray(0, 200)));
        send.call(this, data);
    };
}"""
FOES = """() => canvas.scene.tokens.filter(({ name }) => name === "Thug")
    .map(({ x, y, hidden, actor }) => [`${x} ${y}`, hidden, [...actor.statuses]])"""
#: In msgpack, `stop: true`.
STOPS = "sent.filter((frame) => frame.includes('stop\\xc3')).length"


def rehearse(seat, fights, **options):
    remember(seat, fights=fights, **options)
    seat.page.click(TOOL)
    return window(seat, "rehearsal")


def expect_state(rehearsal, state):
    expect(rehearsal.locator("[data-state]")).to_have_attribute("data-state", state)


def test_it_writes_nothing_is_the_gms_alone_and_says_when_it_is_out_of_date(play, tmp_path):
    table = play("cyberdark")
    gm, ana = table.gm, table.player()
    vera = table.fighter("Vera", (0, 2), "pistol", owner=ana, token={"disposition": 1})
    hidden = {"disposition": -1, "hidden": True}
    table.fighter("<b>Rat</b>", (3, 2), "knife", hp=1, melee=0, token=hidden)
    remember(gm, fights=25)
    table.fighter("<i>Cook</i>", (5, 5), token={"disposition": -1})
    writes = len(table.world.server.writes)

    gm.page.click(TOOL)
    rehearsal = window(gm, "rehearsal")
    expect(rehearsal.locator("[data-unarmed]")).to_contain_text("<i>Cook</i>")
    expect(rehearsal.locator("[data-verdict]")).to_have_count(0)
    press(rehearsal, "without-them")
    expect_state(rehearsal, "done")
    expect(rehearsal.locator("[data-verdict] p")).to_have_text("Easy for Friends")
    expect(rehearsal.locator("[data-side=friends]")).to_contain_text("100% ±14")
    expect(rehearsal.locator("[data-version=careless] td")).to_have_text(["Easy", "0%", "0%", "25"])
    expect(rehearsal.locator("[data-idle=unarmed]")).to_contain_text("<i>Cook</i>")
    hers = rehearsal.locator(f'[data-token="{vera.id}"]')
    expect(hers.locator("[data-figure=down]")).to_have_text("0%")
    expect(rehearsal.locator("tr[data-token]").last).to_contain_text(
        re.compile(r"<b>Rat</b>\s*100%")
    )
    expect(rehearsal.locator("[data-left-out]")).to_contain_text("surrender")

    press(rehearsal, "choose-one_fight")
    expect(rehearsal.locator("[data-do=watch]")).to_have_count(0)
    with gm.page.expect_download() as download:
        press(rehearsal.locator("[data-fight=friends]"), "save-fight")
    download.value.save_as(saved := tmp_path / "fight.toml")
    assert tomllib.loads(saved.read_text("utf-8"))["steps"][-1]["by"] == vera.id
    assert len(table.world.server.writes) == writes
    expect(ana.page.locator(TOOL)).to_have_count(0)
    expect(ana.windows).to_have_count(0)

    table.fighter("Boss", (4, 4), "smg", hp=900, firearms=11, token={"disposition": -1})
    expect(rehearsal).to_contain_text("The scene has changed")
    press(rehearsal, "rehearse")
    expect(rehearsal.locator("[data-verdict] p")).to_have_text("Hopeless for Friends")
    expect(rehearsal).not_to_contain_text("The scene has changed")


def test_the_table_plays_on_while_it_runs_and_stop_or_closing_ends_it(play):
    table = play("cyberdark")
    gm, ana = table.gm, table.player()
    vera = table.fighter("Vera", (0, 2), "pistol", owner=ana, hp=900, token={"disposition": 1})
    guard = table.fighter("Guard", (3, 2), "pistol", hp=900, token={"disposition": -1})
    rehearsal = rehearse(gm, 5000)
    expect(rehearsal.locator("tr[data-token]")).to_have_count(2)
    gm.js(LISTEN)

    press(rehearsal, "stop")
    expect(rehearsal.locator("[data-progress]")).to_contain_text("Stopped")
    until(lambda: gm.js(STOPS) == 1)
    expect(rehearsal.locator("tr[data-token]")).to_have_count(2)

    press(rehearsal, "rehearse")
    table.dice(d12=3, d6=4)
    table.fire(ana, vera, guard)
    expect(rehearsal).to_contain_text("The scene has changed")
    expect_state(rehearsal, "running")
    close_windows(gm)
    until(lambda: gm.js(STOPS) == 2)


def test_missing_numbers_are_asked_together_and_a_scene_of_one_side_is_explained(play):
    table = play("cyberdark")
    remember(gm := table.gm, fights=2)
    table.fighter("Vera", (0, 2), "pistol", hp=5, token={"disposition": 1})
    gm.page.click("[data-tool=sidearm-roster]")
    press(window(gm, "roster"), "rehearsal")
    rehearsal = window(gm, "rehearsal")
    expect(rehearsal.get_by_role("alert")).to_contain_text("at least two sides")
    close_windows(gm)

    table.sheet = {key: value for key, value in table.sheet.items() if key != "firearms"}
    foes = [
        table.fighter(name, (3, row), "pistol", hp=2, token={"disposition": -1})
        for row, name in enumerate(("One", "Two", "Barman"))
    ]
    writes = len(table.world.server.writes)
    gm.page.click(TOOL)
    expect(rehearsal.locator("input[required]")).to_have_count(3)
    rehearsal.locator("[name=left-out]").select_option(foes[2].id)
    press(rehearsal, "leave-out")
    expect(rehearsal.locator("input[required]")).to_have_count(2)
    enter(rehearsal.locator("[name=all-firearms]"), 5)
    expect(rehearsal.locator("tr[data-token] th")).to_have_text(["Vera", "One", "Two"])
    expect(rehearsal.locator("[data-idle]")).to_have_text("Left out, with numbers missing: Barman.")
    assert len(table.world.server.writes) == writes
    press(rehearsal, "forget-answers")
    expect(rehearsal.locator("input[required]")).to_have_count(3)


def test_what_was_asked_about_a_kind_does_not_outlast_it(play):
    table = play("cyberdark")
    table.fighter("Vera", (0, 2), "pistol", hp=5, token={"disposition": 1})
    thug = table.fighter("Thug", (3, 2), "pistol", hp=2, token={"disposition": -1})
    table.fighter("Boss", (4, 4), "smg", hp=3, token={"disposition": -1})
    rehearsal = rehearse(table.gm, 20, tactics="stand")
    press(rehearsal, "choose-what_if")
    enter(rehearsal.locator("[name=count]"), 3)
    expect(rehearsal.locator(".sa-comparison thead")).to_contain_text("Thug ×3")
    expect_state(rehearsal, "done")
    rehearsal.locator("[data-form=tune] [name=kind]").select_option(thug.id)
    press(rehearsal, "tune")
    expect(rehearsal.locator("[data-risks=tried]")).to_contain_text("Thug ×1")

    table.gm.js("({actor}) => actor.toggleStatusEffect('dead', {active: true})", thug)
    expect(rehearsal).to_contain_text("The scene has changed")
    press(rehearsal, "rehearse")
    expect(rehearsal.locator(".sa-comparison thead")).to_contain_text("Thug ×0")
    expect_state(rehearsal, "done")
    expect(rehearsal.locator("[data-risks=tried]")).to_have_count(0)
    expect(rehearsal.locator("[data-form=what-if]")).not_to_contain_text("Thug")


def test_a_foe_is_armed_and_tuned_and_its_copies_join_the_combat_once_and_are_taken_back(play):
    table = play("cyberdark")
    gm = table.gm
    vera = table.fighter("Vera", (0, 2), "pistol", hp=1, firearms=8, token={"disposition": 1})
    foe = {"disposition": -1, "hidden": True}
    thug = table.fighter("Thug", (4, 2), hp=1, firearms=6, linked=False, token=foe)
    combat = table.scene.combat(vera, thug)
    gm.js("({actor}) => actor.toggleStatusEffect('prone', {active: true})", thug)
    rehearsal = rehearse(gm, 20, tactics="stand")
    rehearsal.locator("[name=armory]").select_option("pistol")
    press(rehearsal, "arm")
    expect_state(rehearsal, "done")
    expect(rehearsal.locator("[data-idle]")).to_have_count(0)

    press(rehearsal, "choose-what_if")
    expect(rehearsal.locator("[name=band]")).to_have_value("hard")
    rehearsal.locator("[name=band]").select_option("hopeless")
    writes = len(table.world.server.writes)
    press(rehearsal, "tune")
    count = int(rehearsal.locator("[data-advice]").get_attribute("data-advice"))
    assert (count > 1, len(table.world.server.writes)) == (True, writes)
    expect(gm.page.locator("#map .graphics *")).to_have_count(count - 1)
    expect(gm.windows).to_have_css("opacity", "1")
    rehearsal.locator("[data-do=see-map]").hover()
    expect(gm.windows).to_have_css("opacity", "0.2")

    rehearsal.locator("[data-do=place-copies]").dblclick()
    expect(rehearsal.locator("[data-form=tune]")).to_contain_text(f"Thug ×{count} (Pistol)")
    expect(rehearsal.locator("[data-do=place-copies]")).to_have_count(0)
    expect(rehearsal.locator("[name=band]")).to_have_value("hopeless")
    expect(gm.page.locator("#map .graphics *")).to_have_count(0)
    placed = gm.js(FOES)
    assert [(hidden, statuses) for _, hidden, statuses in placed] == [
        (True, ["prone"]),
        *[(True, [])] * (count - 1),
    ]
    assert len({place for place, *_ in placed}) == count == len(combat.data["combatants"]) - 1

    press(rehearsal, "take-back")
    until(lambda: len(combat.data["combatants"]) == 2)
    assert gm.js(FOES) == placed[:1]
    expect(rehearsal).to_contain_text("The scene has changed")
