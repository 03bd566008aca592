"""Rehearsing the range's fight, and watching one fight of it."""

import json
import re

from playwright.sync_api import expect

from tests.browser.harness.table import press
from tests.browser.range.test_planning import saved_file
from tests.browser.ui_steps import enter

YARD = """
ruleset = "cyberdark"
title = "The yard"
[tokens]
ana = { name = "Ana", side = "crew", player = true, hp = 8, firearms = 7, weapons = ["pistol"] }
one = { name = "Thug", at = [5, 0], hp = 2, firearms = 5, weapons = ["pistol"] }
two = { name = "Thug", at = [5, 1], hp = 2, firearms = 5, weapons = ["pistol"] }
"""


def finished(rehearsal, fights):
    expect(rehearsal.locator("[data-progress]")).to_contain_text(f"Fights: {fights}. ")


def rehearse_the_yard(page, yard=YARD):
    page.evaluate("localStorage.setItem('sidearm.range.rehearsal', JSON.stringify({ fights: 20 }))")
    file = {"name": "yard.toml", "mimeType": "text/plain", "buffer": yard.encode()}
    page.set_input_files("[name=file]", file)
    expect(page.locator(".welcome h2")).to_have_text("The yard")
    page.click("[name=rehearse]")
    rehearsal = page.locator("[data-window=rehearsal]")
    expect(rehearsal.locator("[data-state=done]")).to_be_visible()
    return rehearsal


def chances(cells):
    return [int(re.search(r"\d+", text)[0]) for text in cells.locator("b").all_inner_texts()]


def test_what_ifs_stand_beside_the_scene_and_options_change_them(visit):
    page = visit().page
    rehearsal = rehearse_the_yard(page)
    [ours] = chances(rehearsal.locator("[data-side=crew]"))
    press(rehearsal, "choose-what_if")
    press(rehearsal, "compare")
    expect(rehearsal.get_by_role("alert")).to_contain_text("Type how many")
    enter(rehearsal.locator("[name=count]"), 4)
    finished(rehearsal, 40)
    rehearsal.locator("[name=count]").fill("")
    rehearsal.locator("[name=weapon]").select_option("knife")
    press(rehearsal, "compare")
    finished(rehearsal, 60)
    same, more, armed = chances(rehearsal.locator("[data-row=crew]"))
    assert more < ours == same < armed

    rehearsal.get_by_role("button", name="Thug ×4").click()
    finished(rehearsal, 40)
    assert chances(rehearsal.locator("[data-row=crew]")) == [same, armed]

    press(rehearsal, "choose-options")
    press(rehearsal, "choose-stand")
    enter(rehearsal.locator("[name=rounds]"), 1)
    enter(rehearsal.locator("[name=fights]"), 25)
    finished(rehearsal, 50)
    expect(rehearsal.locator("[data-verdict]")).to_have_attribute("data-verdict", "stalemate")
    expect(rehearsal.locator("[data-left-out]")).to_contain_text("draw after round 1.")


def test_the_range_shuffles_the_order_as_the_command_does_until_one_is_chosen(
    visit, tmp_path, sidearm_process
):
    page = visit().page
    rehearsal = rehearse_the_yard(page)
    (file := tmp_path / "yard.toml").write_text(YARD)
    printed = sidearm_process("rehearse", file, "--json", "--fights", 20, "--cores", 1).stdout
    drops = [f"{token['down']:.0%}" for token in json.loads(printed)["tokens"].values()]
    expect(rehearsal.locator("[data-token] [data-figure=down]")).to_have_text(drops)
    expect(rehearsal).to_contain_text("is shuffled")
    assert "clock" not in saved_file(page)

    page.click("[name=later]")
    press(rehearsal, "rehearse")
    expect(rehearsal).to_contain_text("their present order")
    assert saved_file(page)["clock"]["order"] == ["one", "ana", "two"]


def test_the_tuned_copies_are_shown_on_the_map_and_placed_there_and_taken_back(visit):
    page = visit().page
    rehearsal = rehearse_the_yard(page)
    press(rehearsal, "choose-what_if")
    rehearsal.locator("[name=band]").select_option("hopeless")
    press(rehearsal, "tune")
    count = int(rehearsal.locator("[data-advice]").get_attribute("data-advice"))
    expect(rehearsal.locator("[data-best] [data-figure=difficulty]")).to_have_text("Hopeless")
    advised = rehearsal.locator("[data-best] [data-figure]").all_inner_texts()
    press(rehearsal, "compare-tuned")
    finished(rehearsal, 40)
    expect(rehearsal.locator("[data-row=loses] td").last).to_have_text(advised[1])
    press(rehearsal, "choose-details")
    rehearsal.locator("[name=version]").select_option("1")
    expect(rehearsal.locator("tr[data-token]")).to_have_count(count + 1)
    expect(page.locator(".area.planned")).to_have_count(0)

    press(rehearsal, "choose-what_if")
    expect(page.locator(".area.planned")).to_have_count(count - 2)
    press(rehearsal, "place-copies")
    expect(page.locator(".map [data-token]")).to_have_count(count + 1)
    expect(page.locator(".area.planned")).to_have_count(0)
    expect(rehearsal.locator("[data-version=scene] [data-figure]")).to_have_text(advised)
    press(rehearsal, "take-back")
    expect(page.locator(".map [data-token]")).to_have_count(3)


def test_a_fight_is_watched_and_saved_and_the_ranges_own_is_left_as_it_was(visit, tmp_path):
    range = visit()
    page = range.page
    rehearsal = rehearse_the_yard(page)
    press(rehearsal, "choose-one_fight")
    lost = rehearsal.locator("[data-fight=foes]")

    def watch_to_the_end():
        expect(page.locator("[name=forward]")).to_be_focused()
        range.expect_hp("ana", 8)
        page.keyboard.press("Enter")
        expect(page.locator("[name=step]")).to_have_value("1")
        page.locator("[name=step]").press("End")
        expect(range.token("ana")).to_have_attribute("data-down", "")
        expect(page.locator("[data-ending]")).to_contain_text("Winner: Foes")
        return range.cards.all_inner_texts()

    press(lost, "watch")
    story = watch_to_the_end()
    expect(page.locator("[data-do=undo]")).to_have_count(0)
    page.click("[name=back]")
    expect(range.token("ana")).not_to_have_attribute("data-down", "")
    page.click("[name=play]")
    expect(range.cards).to_have_count(len(story))
    page.keyboard.press("Escape")
    expect(lost.locator("[data-do=watch]")).to_be_focused()
    range.expect_hp("ana", 8)
    expect(range.cards).to_have_count(0)
    expect(rehearsal.locator("[data-stale]")).to_have_count(0)

    with page.expect_download() as download:
        press(lost, "save-fight")
    download.value.save_as(saved := tmp_path / "lost.toml")
    page.set_input_files("[name=file]", saved)
    page.click("[name=watch]")
    assert watch_to_the_end() == story


def test_a_door_that_a_step_opens_is_shown_open_and_is_shut_again_a_step_back(visit):
    range = visit()
    page = range.page
    range.upload(
        "gate.toml",
        """walls = [{ id = "gate", line = [3, 0, 3, 2], door = "closed" }]
        steps = [{ by = "one", do = "turn", scene.doors.gate = "open" }]"""
        + YARD,
    )
    page.click("[name=watch]")
    page.click("[name=forward]")
    expect(page.locator(".map .door.open")).to_have_count(1)
    page.click("[name=back]")
    expect(page.locator(".map .door.closed")).to_have_count(1)


def test_a_fight_that_walls_keep_from_starting_names_who_is_cut_off(visit):
    cell = [[-1, -1, 2, -1], [2, -1, 2, 2], [2, 2, -1, 2], [-1, 2, -1, -1]]
    walls = ", ".join(f"{{ line = {line} }}" for line in cell)
    rehearsal = rehearse_the_yard(visit().page, f"walls = [{walls}]{YARD}")
    expect(rehearsal.locator("[data-idle=cut_off]")).to_contain_text("Ana")
    expect(rehearsal.locator("[data-verdict]")).to_have_attribute("data-verdict", "over")
    expect(rehearsal.locator("[data-side]")).to_have_count(0)


def test_steps_that_add_and_remove_tokens_are_watched_both_ways(visit):
    range = visit()
    page = range.page
    tokens = "{ two = false, late = { at = [4, 2], hp = 7 } }"
    steps = f'steps = [{{ by = "one", do = "turn", scene.tokens = {tokens} }}]'
    range.upload("relief.toml", steps + YARD)
    page.click("[name=watch]")
    page.click("[name=forward]")
    range.expect_hp("late", 7)
    expect(range.token("two")).to_have_count(0)
    page.click("[name=back]")
    range.expect_hp("two", 2)
    expect(range.token("late")).to_have_count(0)
