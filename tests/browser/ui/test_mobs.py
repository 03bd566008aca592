"""A mob's targets and missing numbers, and what a whole round costs in clicks."""

from playwright.sync_api import expect

from tests.browser.harness.table import open_fire, press, window
from tests.browser.ui_steps import action_bar

# Every press of a mouse button or a key, but for Shift.
COUNT_PRESSES = """() => {
    globalThis.presses = 0;
    addEventListener("pointerdown", () => presses++, true);
    addEventListener("keydown", ({ key }) => key === "Shift" || presses++, true);
}"""


def test_each_shooter_has_a_target_and_missing_numbers_are_one_form(play):
    table = play("cyberdark")
    gm = table.gm
    friend = {"token": {"disposition": 1}}
    vera, kim = table.fighter("Vera", (0, 1), **friend), table.fighter("Kim", (0, 5), **friend)
    ganger = table.actor("Ganger", "grenade", "pistol", firearms=None)
    mob = [table.scene.token(ganger, (3, y)) for y in (0, 1, 5)]
    table.dice(d12=3, d6=4)

    gm.select(*mob)
    fire = open_fire(gm, mob[0])
    lists = [fire.locator(f'[name="target-{one.id}"]') for one in mob]
    expect(fire.locator("[data-do=choose-pistol]")).to_have_attribute("aria-pressed", "true")
    for shown, target in zip(lists, (vera, vera, kim), strict=True):
        expect(shown).to_have_value(target.id)
    lists[0].select_option(kim.id)
    expect(fire.locator("[data-do=choose-chosen]")).to_have_attribute("aria-pressed", "true")
    press(fire, "fire")

    asked = window(gm, "prompt")
    expect(asked.locator("input[required]")).to_have_count(3)
    asked.locator("[name=all-firearms]").fill("8")
    asked.locator(f'tr[data-token="{mob[1].id}"] input').fill("7")
    table.answer(gm, "answer")
    assert (vera.hp, kim.hp) == (16, 12)

    table.lands(lambda: press(action_bar(gm), "bar-again"))
    assert (vera.hp, kim.hp) == (12, 4)


def test_a_round_of_four_characters_against_ten_foes_is_counted_in_clicks(play):
    table = play("cyberdark")
    gm, ana = table.gm, table.player()
    crew = [
        table.fighter(f"Hero {n}", (1, 1 + 2 * n), "pistol", owner=ana, hp=30) for n in range(4)
    ]
    ganger = table.actor("Ganger", "pistol", hp=4)
    foes = [table.scene.token(ganger, (4 + n // 8, n % 8 + 1)) for n in range(10)]
    table.scene.combat(*crew, *foes)
    table.dice(d12=3, d6=4)
    ana.wait("game.combat?.started")
    for seat in (gm, ana):
        seat.js(COUNT_PRESSES)

    bar = action_bar(ana)
    for hero, foe in zip(crew, foes[::2], strict=False):
        ana.select(hero)
        ana.target(foe)
        expect(bar.locator("[data-shooter]")).to_have_text(hero.name)
        table.lands(lambda: press(bar, "bar-fire-single"))
        ana.tracker("Next turn")
    # Each: select, target, fire, and end the turn.
    assert ana.js("presses") == 4 * 4
    standing = [foe for foe in foes if foe.hp > 0]
    assert len(standing) == 6

    gm.select(*standing)
    table.lands(lambda: press(action_bar(gm), "bar-spread"))
    # The stand-in has no box selection, so each of the six is a click. Their volley is one.
    assert gm.js("presses") == 6 + 1
    assert sorted(hero.hp for hero in crew) == [22, 22, 26, 26]
    assert len(table.outcomes) == 5
