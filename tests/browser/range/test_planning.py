"""Setting a fight up on the range: tokens, scenario files and battle maps."""

import json
import tomllib

from playwright.sync_api import expect

from tests.browser.harness.seat import until
from tests.browser.ui_steps import enter

#: A picture of one pixel.
PICTURE = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlE"
    "QVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
CLOSE = """
ruleset = "faralchar"
tokens.ana = { at = [0, 0], side = "party", player = true, hp = 30 }
tokens.bo = { at = [1, 0], hp = 30, weapons = ["pistol"] }
"""
ROOF = """
ruleset = "faralchar"
title = "The roof"
walls = [{ line = [5, -2, 5, 4], kind = "window" }]
tokens.ana = { at = [0, 0], side = "party", player = true, hp = 9, weapons = ["pistol", "grenade"] }
tokens.bo = { at = [6, 0], hp = 30 }
steps = [{ by = "ana", do = "shoot", weapon = "pistol", target = "bo" }]
"""


def saved_file(page):
    with page.expect_download() as download:
        page.click("[name=save]")
    return tomllib.loads(download.value.path().read_text("utf-8"))


def battle_map(**changes):
    """With its origin at (10, 5), so that the wall and its door part the alley at x = 7.3."""

    def line(*ys):
        return [{"x": 17.3, "y": y} for y in ys]

    file = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 10, "y": 5}, "map_size": {"x": 48, "y": 27}},
        "line_of_sight": [line(5, 9, 9), line(13, 32)],
        "portals": [{"bounds": line(9, 13), "closed": True}],
        "image": PICTURE,
    }
    return json.dumps(file | changes)


def test_a_fight_is_set_up_restarted_saved_and_opened_again(visit, bridge, tmp_path):
    bridge.dice({"d12": 3, "d6": 4})
    range = visit()
    page, chips = range.page, range.page.locator(".turns .chip")
    page.click(".chip[value=rook]")
    page.click("[name=copy]")
    range.expect_hp("rook-2", 6)
    page.click(".chip[value=vox]")
    page.dblclick("[name=remove]")
    page.select_option("[name=side]", "ours")
    page.click("[name=add]")
    page.fill("[name=token-name]", "Żaneta")
    page.keyboard.press("Enter")
    page.click("[name=cover]")
    expect(chips).to_have_text(["Iskra", "Rook", "Mika", "Brick", "Rook 2", "Żaneta"])
    range.drag("rook-2", (4, 5))
    expect(range.token("rook-2")).to_contain_text("Roo…2")
    page.click("[name=restore]")
    expect(chips.last).to_have_text("Vox")

    page.click(".chip[value=iskra]")
    range.token("rook").press("Enter")
    range.fire()
    range.expect_hp("rook", 2)
    with page.expect_download() as download:
        page.click("[name=save]")
    download.value.save_as(saved := tmp_path / "fight.toml")
    tokens = list(tomllib.loads(saved.read_text("utf-8"))["tokens"].values())
    added = {key: tokens[5][key] for key in ("name", "side", "statuses")}
    assert added == {"name": "Żaneta", "side": "crew", "statuses": ["in_cover"]}
    assert len({tuple(token["at"]) for token in tokens}) == 7

    page.click("[name=restart]")
    range.expect_hp("rook", 6)
    expect(chips).to_have_count(7)
    expect(range.cards).to_have_count(0)
    page.set_input_files("[name=file]", saved)
    range.expect_hp("rook", 2)


def test_a_scenario_of_another_ruleset_opens_and_shows_its_lines_and_heights(visit, bridge):
    bridge.dice({"d20": 18, "d6": 1})
    range = visit()
    page = range.page
    range.upload("roof.toml", ROOF)
    expect(page.locator(".notice")).to_contain_text("opening scene")
    expect(page.locator(".welcome h2")).to_have_text("The roof")

    page.click("[name=fire]")
    expect(page.locator("[data-lines]")).to_contain_text("4 of 4")
    page.click("[data-do=show-lines]")
    expect(page.locator(".sight[data-obstacle=cover]")).to_have_count(4)

    page.fill("[name=elevation]", "6")
    page.keyboard.press("Enter")
    page.click("[data-window=fire] [data-do=choose-grenade]")
    expect(page.locator("[name=height]")).to_have_value("0")
    expect(range.token("bo")).to_have_attribute("data-inside", "")
    page.fill("[name=height]", "30")
    page.keyboard.press("Tab")
    expect(range.token("bo")).not_to_have_attribute("data-inside", "")
    page.click("[data-do=reset-height]")
    expect(range.token("bo")).to_have_attribute("data-inside", "")
    page.click(".frame > header button")
    expect(page.locator(".sight")).to_have_count(0)


def test_a_battle_map_gives_walls_and_doors_and_a_wrong_file_is_refused_by_name(visit):
    range = visit()
    page = range.page
    range.upload("Yard.DD2VTT", battle_map())
    expect(page.locator(".map image")).to_have_attribute("width", "48")
    expect(page.locator(".welcome")).not_to_contain_text("Vox")
    page.click("[name=fire]")
    expect(page.locator("[data-window=fire] [data-refusal]")).to_contain_text("C6")
    page.check("[name=doors]")
    expect(page.locator("[data-window=fire] [data-refusal]")).to_have_count(0)
    whole = page.get_attribute(".map", "viewBox")
    page.click("[name=zoom][value='1']")
    expect(page.locator(".map")).not_to_have_attribute("viewBox", whole)

    for name, content, cause in [
        ("cut.dd2vtt", battle_map()[:200], "cut short"),
        ("odd.uvtt", battle_map(line_of_sight=[[{"x": "a"}]]), "“line_of_sight”"),
        (
            "maze.json",
            battle_map(line_of_sight=[[{"x": 0, "y": 0}, {"x": 1, "y": 0}] * 25_001]),
            "walls",
        ),
        ("inn.json", '{"name": "Inn", "width": 700, "height": 700, "walls": []}', "from Foundry"),
        ("typo.toml", ROOF.replace("hp = 30", "hpp = 30"), "Did you mean “hp”"),
        ("empty.toml", "", "empty"),
        ("huge.toml", b"#" * 5_000_000, "4 MB"),
    ]:
        range.upload(name, content)
        expect(page.locator(".notice.error", has_text=name)).to_contain_text(cause)
    expect(page.locator(".map image")).to_have_count(1)


def test_starting_over_takes_the_fight_back_and_keeps_what_was_set_by_hand(visit, bridge):
    bridge.dice({"d12": 3, "d6": 4})
    range = visit()
    page = range.page
    range.drag("iskra", (4, 5))
    range.fire()
    range.expect_hp("rook", 2)
    range.drag("iskra", (5, 5))
    range.drag("mika", (2, 7))
    page.click(".chip[value=mika]")
    page.click("[name=cover]")
    page.click("[name=earlier]")
    page.click("[name=sheet]")
    enter(page.locator("[data-field=armor] input"), 3)
    page.select_option("[name=armory]", "rocket_launcher")
    page.click("[data-do=add-weapon]")
    expect(page.locator("[data-chart=weapons] ul")).to_contain_text("Rocket launcher")

    page.click("[name=restart]")
    range.expect_hp("rook", 6)
    expect(page.locator(".chip")).to_have_text(["Iskra", "Mika", "Rook", "Vox", "Brick"])
    assert (range.square("iskra"), range.square("mika")) == ((4, 5), (2, 7))
    mika = saved_file(page)["tokens"]["mika"]
    assert (mika["armor"], mika["statuses"]) == (3, ["in_cover"])
    assert mika["weapons"][-1] == "rocket_launcher"


def test_a_drag_provokes_only_once_the_fight_has_started(visit, bridge):
    bridge.dice({"d20": 19, "d6": 1})
    range = visit()
    range.upload("close.toml", CLOSE)
    range.expect_hp("ana", 30)
    range.drag("ana", (0, 6))
    range.drag("ana", (0, 0))
    range.page.click("[name=begin]")
    range.drag("ana", (0, 6))
    expect(range.page.locator("[data-question]")).to_have_count(1)


def test_a_dungeondraft_window_gives_cover_and_a_saved_map_keeps_its_doors_and_title(visit):
    range = visit()
    page = range.page
    range.upload("roof.toml", ROOF)
    expect(page.locator(".welcome h2")).to_have_text("The roof")

    def line(*ys):
        return [{"x": 14, "y": y} for y in ys]

    portals = [{"bounds": line(5, 6), "closed": False}, {"bounds": line(9, 10), "closed": True}]
    range.upload("house.dd2vtt", battle_map(line_of_sight=[line(6, 9)], portals=portals))
    expect(page.locator(".map .wall.window")).to_have_count(1)
    page.click("[name=fire]")
    expect(page.locator("[data-lines]")).to_contain_text("4 of 4")

    page.mouse.click(*range.pixel((3.5, 4)))
    expect(page.locator(".map .door.open")).to_have_count(1)
    enter(page.locator("[name=title]"), "Dom 🎯")
    file = saved_file(page)
    assert (file["title"], file["bounds"]) == ("Dom 🎯", [48, 27])
    assert file["walls"][2] == {
        "id": "door-3",
        "line": [4, 4, 4, 5],
        "kind": "solid",
        "door": "open",
    }


def test_tokens_land_in_the_rooms_of_a_map_and_copies_stay_on_their_side_of_its_walls(visit):
    range = visit()
    page = range.page

    def outline(*corners):
        return [{"x": x + 10, "y": y + 5} for x, y in corners]

    walls = [
        outline((30, 10), (36, 10), (36, 13), (30, 13), (30, 10)),
        outline((33, 10), (33, 11)),
        outline((33, 12), (33, 13)),
    ]
    door = {"bounds": outline((33, 11), (33, 12)), "closed": True}
    range.upload("crypt.dd2vtt", battle_map(line_of_sight=walls, portals=[door]))
    expect(page.locator(".map .door")).to_have_count(1)
    for _ in "1234":
        page.click("[name=copy]")
    ids = [chip.get_attribute("value") for chip in page.locator(".chip").all()]
    assert sorted(map(range.square, ids)) == [(x, y) for x in (30, 31, 32) for y in (10, 11, 12)]


def test_the_focus_is_a_thin_ring_and_tokens_on_one_square_both_show(visit):
    range = visit()
    page = range.page

    page.evaluate("document.documentElement.style.opacity = 1")

    def picture(square):
        x, y = range.pixel(square)
        return page.screenshot(clip={"x": x - 8, "y": y - 8, "width": 16, "height": 16})

    on_the_ring, middle, beside = (2.67, 8), (2, 8), (3.5, 8)
    before = [picture(square) for square in (on_the_ring, middle, beside)]
    range.token("rook").focus()
    page.keyboard.press("PageDown")
    expect(range.token("mika")).to_be_focused()
    after = [picture(square) for square in (on_the_ring, middle, beside)]
    assert [a == b for a, b in zip(before, after, strict=True)] == [False, True, True]

    range.drag("mika", (3, 5))
    for token in ("iskra", "mika"):
        range.token(token).locator(".hp").click(trial=True)


def test_what_is_typed_in_the_planner_stays_while_a_shot_lands(visit, bridge):
    bridge.dice({"d12": 3, "d6": 4})
    range = visit()
    page, name = range.page, range.page.locator("[name=token-name]")
    expect(page.locator("[name=kind]")).to_have_value("ganger")
    name.fill("Spa")
    page.locator("[data-do=bar-fire-single]").dispatch_event("click")
    expect(range.cards).to_have_count(1)
    page.keyboard.type("rk\n")
    expect(page.locator(".chip[value=iskra]")).to_have_text("Spark")
    enter(name, " ")
    expect(name).to_have_value("Spark")


def test_riders_get_in_and_out_are_carried_and_are_saved(visit):
    range = visit(encounter="tank")
    page = range.page
    range.drag("van", (7, 8))
    until(lambda: range.square("davi")[0] == range.square("van")[0] > 5)
    page.click(".chip[value=taina]")
    page.click("[data-do=bar-more]")
    page.get_by_role("button", name="Get into Kombi").click()
    expect(page.get_by_role("button", name="Get out of Kombi")).to_be_visible()
    tokens = saved_file(page)["tokens"]
    inside = {name: token["inside"] for name, token in tokens.items() if "inside" in token}
    assert inside == {"taina": "van", "davi": "van", "ferro": "tank", "cinza": "tank"}
