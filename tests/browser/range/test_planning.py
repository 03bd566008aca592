"""Setting a fight up on the range: tokens, scenario files and battle maps."""

import json
import tomllib

from playwright.sync_api import expect

#: A picture of one pixel.
PICTURE = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlE"
    "QVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
ROOF = """
ruleset = "faralchar"
title = "The roof"
walls = [{ line = [3, -2, 3, 4], kind = "window" }]
tokens.ana = { at = [0, 0], side = "party", player = true, hp = 9, weapons = ["pistol", "grenade"] }
tokens.bo = { at = [6, 0], hp = 30 }
steps = [{ by = "ana", do = "shoot", weapon = "pistol", target = "bo" }]
"""


def upload(page, name, content):
    data = content if isinstance(content, bytes) else content.encode()
    page.set_input_files("[name=file]", {"name": name, "mimeType": "text/plain", "buffer": data})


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
    upload(page, "roof.toml", ROOF)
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
    page = visit().page
    upload(page, "Yard.DD2VTT", battle_map())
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
            "50000",
        ),
        ("typo.toml", ROOF.replace("hp = 30", "hpp = 30"), "Did you mean “hp”"),
        ("empty.toml", "", "empty"),
        ("huge.toml", b"#" * 5_000_000, "4 MB"),
    ]:
        upload(page, name, content)
        expect(page.locator(".notice.error", has_text=name)).to_contain_text(cause)
    expect(page.locator(".map image")).to_have_count(1)


def test_the_focus_is_a_thin_ring_and_tokens_on_one_square_both_show(visit):
    range = visit()
    page = range.page

    def picture(square):
        x, y = range.pixel(square)
        return page.screenshot(clip={"x": x - 8, "y": y - 8, "width": 16, "height": 16})

    on_the_ring, middle, beside = (2.67, 8), (2, 8), (3.5, 8)
    before = [picture(square) for square in (on_the_ring, middle, beside)]
    range.token("rook").focus()
    page.keyboard.press("Tab")
    expect(range.token("mika")).to_be_focused()
    after = [picture(square) for square in (on_the_ring, middle, beside)]
    assert [a == b for a, b in zip(before, after, strict=True)] == [False, True, True]

    range.drag("mika", (3, 5))
    for token in ("iskra", "mika"):
        range.token(token).locator(".hp").click(trial=True)
