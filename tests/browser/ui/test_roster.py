"""The roster, where a GM prepares a scene."""

from collections import Counter

from playwright.sync_api import expect

from tests.browser.harness.seat import until
from tests.browser.harness.table import close_windows, press, ready, window
from tests.browser.harness.world import BASIC, SQUARE
from tests.browser.ui_steps import PASTE, enter

COUNT_CLICKS = """() => {
    window.clicks = 0;
    addEventListener("mousedown", () => window.clicks++, true);
}"""
PARTY = [
    "Name\tHP\tFirearms\tDodge\tConcentration\tAthletics\tStealth\tMelee\tArmor\tWeapons\tAge",
    "Vera\t7\t8\t6\t5\t5\t7\t4\t1\t2x pistol, Grenade\t31",
    "Ivo\t9\t6\t4\t6\t8\t3\t8\t2\tShotgun\t44",
    'Żaneta\t6\t9\t5\t8\t4\t8\t3\t0\t"sniper; Pistol"\t27',
    "=1+1\t8\t7\t7\t6\t6\t6\t6\t1\tSMG\t",
]


def paste(target, *lines):
    target.click()
    target.evaluate(PASTE, "\r\n".join(lines) + "\r\n")


def row(roster, name):
    return roster.locator(f'tr[data-name="{name}"]')


def open_roster(gm):
    gm.page.locator("[data-tool=sidearm-roster]").click()
    return window(gm, "roster")


def test_four_characters_and_eleven_foes_are_prepared_from_an_empty_world_in_few_clicks(
    foundry, own_bridge
):
    world = foundry.world(system=BASIC)
    scene = world.scene(distance=2)
    gm = foundry.join(world.gm)
    gm.js(COUNT_CLICKS)
    lists = 0

    def type_in(box, words):
        box.click()
        gm.page.keyboard.press("Control+A")
        gm.page.keyboard.type(str(words))

    setup = window(gm, "settings")
    type_in(setup.locator("[name=url]"), own_bridge.url)
    type_in(setup.locator("[name=code]"), own_bridge.code)
    for button in ("pair", "ruleset-cyberdark", "roster"):
        press(setup, button)
    roster = window(gm, "roster")
    paste(roster.locator("[name=paste]"), *PARTY)
    expect(roster.get_by_role("status")).to_contain_text("not read: Age")
    press(roster, "add-characters")
    for foe, count in (("Ganger", 6), ("Security guard", 3), ("Sniper", 1), ("Mercenary", 1)):
        roster.locator("[name=kind]").select_option(label=f"{foe} (starter figures)")
        lists += 1
        type_in(roster.locator("[name=count]"), count)
        press(roster, "add-tokens")
        expect(row(roster, foe)).to_be_visible()
    expect(roster.locator("[data-summary]")).to_have_text("Nothing is missing.")

    # Playwright chooses from a list without the two clicks that it takes.
    assert gm.js("clicks") + 2 * lists <= 35
    tokens = scene.data["tokens"]
    assert Counter(token["actorLink"] for token in tokens) == {True: 4, False: 11}
    assert len({(token["x"], token["y"]) for token in tokens}) == 15
    hover = 30
    assert {token["displayName"] for token in tokens} == {hover}
    assert world.messages == []
    actors = {actor["name"]: actor for actor in world.all("Actor")}
    assert actors["Ivo"]["system"]["hp"] == {"value": 9, "max": 9}
    expect(row(roster, "Vera").locator("[name=weapons]")).to_have_value("Pistol, Pistol, Grenade")
    expect(row(roster, "Żaneta").locator("[name=weapons]")).to_have_value("Sniper rifle, Pistol")

    close_windows(ready(gm))
    own_bridge.dice({"d12": 3, "d6": 4})
    ids = {token["name"]: token["_id"] for token in tokens}
    shot = {"token": ids["Vera"], "weapon": "pistol-2", "targets": [ids["Ganger"]]}
    assert gm.js("(shot) => game.modules.get('sidearm').api.fire(shot)", shot)["state"] == "applied"


def test_a_row_is_edited_by_keyboard_or_pasting_for_its_tokens_or_their_actor(play):
    table = play("faralchar")
    gm, keys = table.gm, table.gm.page.keyboard
    thug = table.actor("Thug", "revolver")
    thugs = [table.scene.token(thug, (x, 0)) for x in range(3)]
    thugs[2].hp = 5
    boss = table.scene.token(table.world.actor("Boss"), (5, 0))
    thugs[1].update({"name": "Thug (2)"})
    roster = open_roster(gm)

    def cell(name, field):
        return row(roster, name).locator(f"[name={field}]")

    def typed(holder, field):
        return holder.flags.get("sheet", {}).get("values", {}).get(field)

    expect(roster.locator("tr[data-name]")).to_have_count(2)
    expect(cell("Thug", "hp")).to_have_attribute("placeholder", "20/5")
    expect(roster.locator("[data-summary]")).to_have_text("7 numbers are missing. No weapon: Boss.")

    enter(cell("Thug", "hp"), 12)
    expect(cell("Boss", "hp")).to_be_focused()
    keys.press("Tab")
    keys.type("17")
    keys.press("ArrowUp")
    until(lambda: typed(boss.actor, "ac") == 17)
    assert [one.hp for one in (thug, *thugs)] == [12] * 4
    assert thug.data["system"]["hp"]["max"] == 12

    roster.locator("[name=to_actor]").click()
    enter(cell("Thug", "ac"), 14)
    until(lambda: [typed(one.actor, "ac") for one in thugs] == [14] * 3)
    assert typed(thug, "ac") == 12
    press(roster, "take-back")
    expect(cell("Thug", "ac")).to_have_value("12")

    paste(cell("Thug", "ac"), "13\t1", "lots\t2")
    expect(roster.get_by_role("alert")).to_contain_text("Boss")
    expect(roster.get_by_role("alert")).to_contain_text("“lots”")
    paste(cell("Boss", "ac"), "13", "14")
    expect(roster.get_by_role("alert")).to_contain_text("more rows")
    expect(cell("Thug", "ac")).to_have_value("12")
    paste(cell("Thug", "ac"), "13", "−1")
    expect(cell("Boss", "ac")).to_have_value("-1")
    paste(roster.locator("[name=paste]"), "Imię\tBroń\tspeed", "boss\tRewolwer x2\t4,5")
    expect(cell("Boss", "weapons")).to_have_value("Revolver, Revolver")
    expect(cell("Boss", "speed")).to_have_value("4.5")

    press(row(roster, "Thug"), "row-details")
    revolver = roster.locator("[data-weapon=revolver]")
    revolver.locator("[name=rounds]").fill("2")
    press(revolver, "offer-correct")
    until(lambda: all(one.actor.flags.get("tokenState", {}).get("facts") for one in thugs))
    expect(revolver).to_contain_text("Loaded: 2/6")
    enter(revolver.locator("[name=rounds]"), 5)
    expect(revolver).to_contain_text("Loaded: 5/6")
    press(roster, "take-back")
    expect(roster.get_by_role("status")).to_contain_text("Taken back")
    assert all('"loaded":2' in one.actor.flags["tokenState"]["facts"][0]["value"] for one in thugs)
    enter(cell("Thug", "weapons"), "Revolver, grenade, shotgun")
    expect(roster.locator("[data-weapon=pump_shotgun]")).to_be_visible()
    expect(roster.locator("[data-weapon=grenade]")).to_be_visible()
    expect(revolver).to_contain_text("Loaded: 2/6")
    assert table.world.messages == []

    # A copy with a name of its own has a row of its own, which never changes the actor.
    roster.locator("[name=to_actor]").click()
    sergeant = table.scene.token(thug, (7, 0), name="Thug Sergeant")
    enter(cell("Thug Sergeant", "bab"), 6)
    until(lambda: typed(sergeant.actor, "bab") == 6)
    assert typed(thug, "bab") == 2


def guns(holder):
    return [gun if isinstance(gun, str) else gun["id"] for gun in holder.flags["sheet"]["weapons"]]


def test_on_a_slow_page_a_box_keeps_the_focus_that_it_got_before_the_first_frame(play):
    table = play("cyberdark")
    table.fighter("Vera", (1, 1))
    gm = table.gm
    gm.js("() => { window.due = []; window.requestAnimationFrame = (draw) => due.push(draw); }")
    gm.page.locator("[data-tool=sidearm-roster]").dispatch_event("click")
    box = row(window(gm, "roster"), "Vera").locator("[name=hp]")
    box.focus()
    gm.js("due.splice(0).forEach((draw) => draw(0))")
    expect(box).to_be_focused()


def test_a_name_that_the_world_has_never_changes_that_actor_unasked(play):
    table = play("cyberdark")
    vera = table.actor("Vera", "pistol", "smg", hp=3, linked=True)
    roster = open_roster(table.gm)
    question = roster.locator("[data-namesake=Vera]")

    paste(roster.locator("[name=paste]"), "Name\tHP\tWeapons", "vera\t7\tpistol")
    expect(question).to_contain_text("Hit points 3 → 7; Weapons Pistol, SMG → Pistol")
    press(question, "place")
    expect(row(roster, "Vera")).to_be_visible()
    assert (vera.hp, guns(vera)) == (3, ["pistol", "smg"])
    press(roster, "take-back")
    expect(row(roster, "Vera")).to_have_count(0)
    paste(roster.locator("[name=paste]"), "Name\tHP", "Vera\t7")
    press(question, "place-changed")
    until(lambda: vera.hp == 7)

    roster.locator("[name=kind]").select_option("foe")
    roster.locator("[name=count]").fill("2")
    enter(roster.locator("[name=name]"), "Vera")
    expect(question).to_contain_text("already has a character")
    press(question, "place-new")
    expect(row(roster, "Vera")).to_have_count(2)
    assert [token["actorLink"] for token in table.scene.data["tokens"]] == [True, False, False]


def test_a_row_gains_a_weapon_and_tokens_and_loses_nothing(play):
    table = play("cyberdark")
    thug = table.actor("Thug", "pistol")
    thug.update({"prototypeToken.prependAdjective": True})
    plain, looter = table.scene.token(thug, (0, 0)), table.scene.token(thug, (1, 0))
    plain.update({"name": "Angry Thug (2)"})
    looter.actor.update({"flags.sidearm.sheet.weapons": ["pistol", "shotgun"]})
    # The middle of the scene is the end of a corridor, one square wide.
    for ends in (((11, 6), (16, 6)), ((11, 7), (16, 7)), ((11, 6), (11, 7))):
        table.scene.wall(*ends)
    roster = open_roster(table.gm)
    box = roster.locator("[name=paste]")
    expect(roster.locator("[data-summary]")).to_have_text("Nothing is missing.")

    press(row(roster, "Thug"), "row-details")
    roster.locator("[name=armory]").select_option("grenade")
    press(roster, "add-weapon")
    until(lambda: guns(looter.actor) == ["pistol", "shotgun", "grenade"])
    assert guns(plain.actor) == guns(thug) == ["pistol", "grenade"]

    paste(box, "Imię\tIle\tPancerz\tBroń", "Thug\t5\t2\t2 pistols, granaty, strzelby")
    expect(roster.get_by_role("status")).to_have_text("Rows pasted: 1. Added: Thug ×3.")
    assert thug.flags["sheet"]["values"]["armor"] == 2
    assert guns(thug) == ["pistol", "pistol-2", "grenade", "shotgun"]
    added = [
        (one["x"] - plain.data["x"], one["y"] - plain.data["y"])
        for one in table.scene.data["tokens"][2:]
    ]
    assert added == [(x * SQUARE, 6 * SQUARE) for x in (11, 12, 13)]

    paste(box, "Name\tCount", "Thug\t1")
    expect(roster.get_by_role("status")).to_contain_text("Nothing was changed. These rows keep")
    press(roster, "take-back")
    until(lambda: len(table.scene.data["tokens"]) == 2)
    assert guns(looter.actor) == ["pistol", "shotgun", "grenade"]


def test_a_number_before_grenades_is_their_count_and_an_smg_has_other_names(play):
    table = play("cyberdark")
    vera = table.fighter("Vera", (1, 2), "pistol")
    roster = open_roster(table.gm)
    box = row(roster, "Vera").locator("[name=weapons]")

    def counts(name):
        press(row(roster, name), "row-details")
        return roster.locator("[data-weapon=grenade] input")

    enter(box, "pistolet maszynowy, 2 granaty")
    expect(roster.get_by_role("status")).to_contain_text("Vera")
    assert vera.actor.flags["sheet"]["weapons"] == ["smg", "grenade"]
    expect(counts("Vera")).to_have_value("2")
    press(roster, "take-back")
    expect(box).to_have_value("Pistol")

    paste(roster.locator("[name=paste]"), "Name\tCount\tWeapons", "Thug\t2\t3 grenades")
    press(roster, "add-foes")
    expect(roster.get_by_role("status")).to_contain_text("Thug ×2")
    expect(counts("Thug")).to_have_value("3")


def test_tactics_and_fleeing_come_with_a_ready_foe_and_are_set_for_a_row(play):
    table = play("cyberdark")
    roster = open_roster(table.gm)

    roster.locator("[name=kind]").select_option("foe:ganger")
    roster.locator("[name=count]").fill("2")
    press(roster, "add-tokens")
    note = row(roster, "Ganger").locator("[data-conduct]")
    expect(note).to_have_text("May flee")

    press(row(roster, "Ganger"), "row-details")
    roster.locator("[name=tactics]").select_option("stand")
    expect(note).to_have_text("Stand and fire · May flee")
    roster.locator("[name=flees]").click()
    expect(note).to_have_text("Stand and fire")
    press(roster, "take-back")
    expect(note).to_have_text("Stand and fire · May flee")

    paste(roster.locator("[name=paste]"), "Name\tCount", "Ganger\t3")
    until(lambda: len(table.scene.data["tokens"]) == 3)
    flags = [token["flags"]["sidearm"] for token in table.scene.data["tokens"]]
    assert [(one["tactics"], one["flees"]) for one in flags] == [("stand", True)] * 3
