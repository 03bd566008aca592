"""The firing range in Chromium, served by a real bridge and played over its websocket."""

import re
from itertools import cycle
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bridge.server import encounters
from tests.browser.harness.cards import row
from tests.browser.harness.effects import Recorder
from tests.browser.harness.range import Range
from tests.browser.ui_steps import enter

ENCOUNTERS = sorted(file.stem for file in Path(encounters.__file__).parent.glob("*.toml"))


def test_the_printed_link_is_two_clicks_from_a_shot_that_can_be_undone(visit, bridge):
    bridge.dice({"d12": 3, "d6": 4})
    range = visit()
    range.fire()
    range.expect_hp("rook", 2)
    expect(range.cards).to_contain_text("Hit")
    expect(range.page.locator("[data-private]")).to_have_count(0)
    range.cards.locator("[data-do=undo]").click()
    range.expect_hp("rook", 6)


def test_a_jam_shows_on_the_token(visit, bridge):
    bridge.dice({"d12": 12})
    range = visit()
    range.fire()
    expect(range.token("iskra")).to_contain_text("Jammed")


def test_a_spent_line_goes_with_the_turn_and_the_next_token_is_up(visit, bridge):
    bridge.dice({"d12": 11})
    range = visit()
    range.fire(mode="autofire")
    expect(range.page.locator(".spent[data-area=line]")).to_be_visible()
    range.next_turn()
    expect(range.page.locator("[data-area]")).to_have_count(0)
    expect(range.page.locator(".chip[aria-current=true]")).to_have_text("Rook")


def test_a_token_dragged_into_a_live_cone_is_hit(visit, bridge):
    bridge.dice({"*half": 1, "d20": 15, "d8": 2})
    range = visit(encounter="ford")
    range.fire(mode="area")
    range.expect_hp("gorr", 44)
    expect(range.page.locator(".live[data-area=cone]")).to_be_visible()
    range.next_turn(3)
    range.drag("sika", (13, 10))
    range.expect_hp("sika", 14)


def test_a_grenade_aimed_at_a_square_is_thrown_back(visit, bridge):
    bridge.dice({"*half": 1, "d20": 19, "d6": 1})
    range = visit(encounter="pillbox")
    range.page.click("[name=fire]")
    range.page.click("[data-do=pick]")
    range.page.mouse.click(*range.pixel((11, 5)))
    expect(range.token("ferro")).to_have_attribute("data-inside", "")
    range.page.click("[data-do=fire]")
    expect(range.page.locator("[data-window=fire]")).to_have_count(0)
    expect(range.page.locator(".planned[data-area=circle]")).to_be_visible()
    range.page.click("[data-question=throw_back] [data-do=yes]")
    for diver in "ferro", "cinza", "taina":
        range.page.click(f"[data-question=dive][data-token={diver}] [data-do=no]")
    range.expect_hp("taina", 28)
    range.expect_hp("ferro", 26)


def test_the_charts_compare_weapons_and_modes_with_exact_odds(visit):
    page = visit().page
    page.select_option("[name=measure]", label="Chance to hit")
    # Firearms 8: two in three, or eight in nine with an advantage die.
    expect(page.locator("[data-chart=weapons] svg")).to_have_attribute(
        "aria-label", re.compile("Assault rifle, 4 m: 67%, 10 m: 67%, 16 m: 89%.*Pistol, 4 m: 89%")
    )
    expect(page.locator("[data-chart=modes] li")).to_have_count(4)
    page.select_option("[name=compared]", label="Pistol")
    expect(page.locator("[data-chart=modes] li")).to_have_text(["Single shot", "Aimed"])


def test_the_gun_sheet_changes_the_token(visit):
    range = visit()
    range.page.click("[name=sheet]")
    range.page.fill("[data-field=hp] input", "4")
    range.page.keyboard.press("Enter")
    range.expect_hp("iskra", 4)


def test_tokens_are_moved_and_targeted_by_keyboard(visit):
    range = visit()
    range.token("vox").press("Enter")
    expect(range.token("vox")).to_have_attribute("aria-pressed", "true")
    expect(range.token("rook")).to_have_attribute("aria-pressed", "false")
    range.token("vox").press("ArrowLeft")
    expect(range.token("vox")).to_have_attribute("style", "translate: 14.5px 4.5px")


def test_changing_the_language_keeps_the_fight(visit, bridge):
    bridge.dice({"d12": 3, "d6": 4})
    range = visit()
    range.fire()
    range.expect_hp("rook", 2)
    range.page.select_option("[name=language]", "pl")
    expect(range.cards).to_contain_text("4k6")
    range.expect_hp("rook", 2)


@pytest.mark.parametrize(
    ("encounter", "language"), list(zip(ENCOUNTERS, cycle(["pt-BR", "pl", "pl"])))
)
def test_every_encounter_opens_on_a_shot_that_can_be_fired(visit, encounter, language):
    page = visit(encounter=encounter, lang=language).page
    page.click("[name=fire]")
    expect(page.locator("[data-odds=hit]").first).to_contain_text("%")
    expect(page.locator("[data-refusal]")).to_have_count(0)
    assert not re.search(r"\b(sidearm|core|encounters)\.\w", page.inner_text("body"))


def test_a_narrow_window_scrolls_to_the_fire_button(visit):
    page = visit(encounter="pillbox", lang="pl").page
    page.set_viewport_size({"width": 390, "height": 760})
    page.click("[name=fire]")
    expect(page.locator("[data-odds=hit]").first).to_be_in_viewport()
    expect(page.locator("[data-do=fire]")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_crowded_fight_on_a_small_screen_keeps_its_map_its_bar_and_a_refusal_in_view(visit):
    range = visit(lang="pl")
    page = range.page
    for _ in "1234567":
        page.click("[name=copy]")
    expect(page.locator(".sa-bar-notes")).to_contain_text("Iskra 8")
    page.locator("[data-do^=bar-fire]").first.click(force=True)
    expect(page.locator(".sa-bar-notes")).to_contain_text("T1")
    for width, height in (1280, 720), (1024, 768):
        page.set_viewport_size({"width": width, "height": height})
        for part in ".map", ".bar-place", ".sa-bar-notes":
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
    stops = ".turns :is(button:not([tabindex='-1'])), .map [tabindex='0']"
    assert page.locator(stops).count() <= 7
    page.locator(".chip[aria-pressed=true]").press("ArrowLeft")
    expect(page.locator(".chip[value=iskra-7]")).to_be_focused()


def test_an_arrow_key_changes_the_encounter_in_place_and_asks_before_losing_a_fight(visit):
    range = visit()
    page, asked = range.page, []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    page.locator("[name=encounter]").press("ArrowDown")
    expect(range.token("kruk")).to_be_visible()
    expect(page.locator("[name=encounter]")).to_be_focused()
    range.next_turn()
    page.locator("[name=encounter]").press("ArrowDown")
    expect(page.locator("[name=encounter]")).to_have_value("depot")
    assert asked == ["confirm"]


def test_a_foe_that_is_disabled_at_no_hit_points_is_still_a_target(visit):
    range = visit()
    range.upload(
        "wounded.toml",
        """ruleset = "faralchar"
        tokens.ana = { side = "party", hp = 9, weapons = ["pistol"] }
        tokens.asleep = { at = [2, 0], hp = 9, statuses = ["sleep"] }
        tokens.bo = { at = [4, 0], hp = 0 }""",
    )
    expect(range.token("bo")).to_have_attribute("aria-pressed", "true")


def test_markup_in_names_is_shown_as_typed_on_the_map_the_charts_and_cards(browser, bridge):
    name = "<img src=x onerror=alert(1)> Żółć 🎯"

    def rename(route):
        found = route.fetch().json()
        for encounter in found:
            for token in encounter["snapshot"]["tokens"]:
                token["name"] = name
        route.fulfill(json=found)

    bridge.dice({"d20": 15, "d6": 1})
    with browser.new_page(viewport={"width": 1440, "height": 900}) as page:
        page.route("**/encounters.json", rename)
        range = Range(page, bridge.range_link, encounter="ford")
        page.click("[data-do=status]")
        page.click("[data-do=choose-armory]")
        guns = f"id,name,kind,damage,increment,capacity\nodd,{name},firearm,2d6,30,6\n"
        file = {"name": "guns.csv", "mimeType": "text/csv", "buffer": guns.encode()}
        page.set_input_files("[name=armory-file]", file)
        page.click("[data-do=import-armory]")
        page.locator("[data-armory=stored]").wait_for()
        page.click("[name=sheet]")
        page.select_option("[name=armory]", "odd")
        page.click("[data-do=add-weapon]")
        range.fire()

        for place in (".map", ".turns", ".charts h2", "[data-chart=weapons] ul", ".sa-card"):
            expect(page.locator(place)).to_contain_text(name)
        expect(page.locator("img")).to_have_count(0)


def test_without_its_link_the_page_says_what_to_open(browser, bridge):
    with browser.new_page() as page:
        page.goto(bridge.address)
        expect(page.get_by_role("alert")).to_contain_text("Open the link")


def test_a_shot_is_drawn_and_its_row_marks_one_of_two_namesakes(visit, bridge):
    bridge.dice({"d12": 3, "d6": 4})
    range = visit()
    enter(range.page.locator("[name=token-name]"), "Rook")
    expect(range.page.locator(".turns .chip")).to_contain_text(["Rook #1", "Rook #2"])
    recorder = Recorder(range.page)
    range.fire()
    drawn = recorder.take()
    assert ([12.5, 6.5] in drawn["lines"], set(drawn["words"])) == (True, {"\N{MINUS SIGN}4"})
    row(range.cards, "Rook #2").hover()
    expect(range.page.locator("[data-marked]")).to_have_attribute("data-token", "rook")
    expect(range.token("rook")).to_contain_text("Rook #2")
