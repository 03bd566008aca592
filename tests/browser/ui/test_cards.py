"""Cards in the chat: victims' rows, numbered names, revisions and the recap."""

import json

from playwright.sync_api import expect

from tests.browser.harness.cards import expect_damage, row
from tests.browser.harness.seat import until
from tests.browser.harness.table import close_windows, open_fire, press, unfolded
from tests.browser.ui_steps import outlined

PICTURE = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' id='bones'/%3E"

AS_0_1_0_STORED_IT = """() => {
    const [message] = game.messages.contents;
    const { card: { title, ruled, lines }, kind, ...rest } = message.flags.sidearm;
    const card = { title, ruled, lines: lines.map(({ attack, in_row, ...line }) => line) };
    return message.update({ "flags.sidearm": _replace({ ...rest, card }) }).then(() => null);
}"""

AS_0_2_0_STORED_IT = """() => {
    const [message] = game.messages.contents;
    const { card: { compact, attacks, ...card }, ...rest } = message.flags.sidearm;
    card.attacks = attacks.map(({ follow_up, ...attack }) => attack);
    return message.update({ "flags.sidearm": _replace({ ...rest, card }) }).then(() => null);
}"""


def channels(element):
    return element.evaluate("(e) => getComputedStyle(e).color.match(/\\d+/g).map(Number)")


def test_a_grenade_with_five_victims_is_a_row_each_in_320_pixels(play):
    table = play("faralchar", review="never")
    ana, gm = table.player(language="pl"), table.gm
    vera = table.fighter("Vera", (0, 0), "grenade_launcher", owner=ana)
    look = {"texture": {"src": PICTURE}}
    table.fighter("Skeleton", (14, 0), token={"hidden": True})
    bones = [table.fighter("Skeleton", (6 + n, 6), hp=6, token=look) for n in range(4)]
    table.fighter("Bo", (7, 7), owner=ana, hp=40)
    table.dice({"*attack": 15, f"*{bones[1].id}/half": 20}, d20=9, d6=2)
    names = [f"Skeleton #{number}" for number in (1, 2, 3, 4)]

    fire = open_fire(ana, vera, (7, 6))
    expect(fire.locator("[data-inside] .sa-chip")).to_have_count(5)
    assert sorted(fire.locator("[data-inside] .sa-chip").all_inner_texts()) == ["Bo", *names]
    card = table.lands(lambda: press(fire, "fire"))
    expect(fire).to_have_count(0)
    for seat in (ana, gm):
        expect(card(seat).locator(".sa-name")).to_have_count(5)
        assert sorted(card(seat).locator(".sa-name").all_inner_texts()) == ["Bo", *names]
        assert card(seat).bounding_box()["height"] <= 320

    expect_damage(card(gm), names[0], 6 - bones[0].hp)
    expect(row(card(gm), names[0])).to_contain_text("Disabled")
    expect(row(card(gm), names[1]).locator(".sa-why")).to_contain_text("Reflex 20 vs 15 Saved")
    expect(row(card(ana), names[1]).locator(".sa-versus")).to_contain_text("? vs 15")
    expect(row(card(ana), "Bo").locator(".sa-versus")).to_contain_text("9 vs 15")
    red, green, _ = channels(row(card(ana), "Bo").locator(".sa-damage"))
    assert red > green, "harm to one's own side"
    red, green, _ = channels(row(card(ana), names[0]).locator(".sa-damage"))
    assert green > red

    expect(row(card(ana), names[2]).locator("img")).to_have_attribute("src", PICTURE)
    assert "bones" not in json.dumps(table.world.messages)
    row(card(ana), names[2]).hover()
    until(lambda: outlined(ana, bones[2], areas=1))
    ana.page.mouse.move(0, 0)
    row(card(ana), names[3]).focus()
    until(lambda: outlined(ana, bones[3], areas=1))
    ana.js("() => document.activeElement.blur()")
    expect(ana.page.locator("#map .graphics *")).to_have_count(0)


def test_lists_and_cards_number_concealed_and_hidden_tokens_alike(play):
    table = play("cyberdark", review="never")
    ana, gm = table.player(), table.gm
    vera = table.fighter("Vera", (0, 0), "grenade", owner=ana)
    masked, hidden = {"displayName": 0}, {"hidden": True}
    cast = [("Rat", hidden), ("Guard", masked), ("Rat", {}), ("Boss", masked), ("Guard", masked)]
    for column, (name, token) in enumerate(cast):
        table.fighter(name, (4 + column, 6), token=token)
    table.dice(d12=3, d6=4)
    expected = {
        ana: ["Rat", "Someone #1", "Someone #2", "Someone #3"],
        gm: ["Boss", "Guard #1", "Guard #3", "Rat #1", "Rat #2"],
    }
    for seat, names in expected.items():
        listed = open_fire(seat, vera, (6, 6)).locator("[data-inside] .sa-chip")
        expect(listed).to_have_count(len(names))
        assert sorted(listed.all_inner_texts()) == names
        close_windows(seat)
    card = table.api.fire(ana, vera, (6, 6))
    for seat, names in expected.items():
        expect(card(seat).locator(".sa-name")).to_have_count(len(names))
        assert sorted(card(seat).locator(".sa-name").all_inner_texts()) == names


def test_a_token_keeps_the_number_that_players_have_seen(play):
    table = play("cyberdark", review="never")
    ana, hidden = table.player(), {"hidden": True}
    vera = table.fighter("Vera", (0, 0), "pistol", owner=ana)
    lurker, first, prepared, second = (table.fighter("Rat", (4, row)) for row in range(4))
    for token in (lurker, prepared):
        token.update(hidden)
    table.dice(d12=3, d6=4)
    expect_damage(table.api.fire(ana, vera, second)(ana), "Rat #2", 4)
    until(lambda: "numbers" in table.scene.flags)

    first.delete()
    lurker.update({"hidden": False})
    for token, name in ((second, "Rat #2"), (lurker, "Rat #3")):
        card = table.api.fire(ana, vera, token)
        for seat in (ana, table.gm):
            expect(card(seat).locator(".sa-name")).to_have_text(name)


def test_undo_by_keyboard_leaves_the_focus_on_the_card(play):
    table = play("cyberdark", review="never")
    gm, vera = table.gm, table.fighter("Vera", (1, 2), "pistol")
    table.dice(d12=3, d6=4)
    card = table.api.fire(gm, vera, table.fighter("Bandit", (5, 2)))
    expect(row(card(gm), "Bandit").locator(".sa-why")).to_contain_text("3 vs 8")
    card(gm).locator("[data-do=correct]").focus()
    gm.page.keyboard.press("Tab")
    table.lands(lambda: gm.page.keyboard.press("Enter"))
    expect(card(gm).locator("[data-badge=undone]")).to_be_visible()
    expect(card(gm)).to_be_focused()


def test_cards_that_earlier_releases_stored_still_read_and_undo(play):
    table = play("cyberdark", review="never")
    gm, ana = table.gm, table.player()
    vera, bandit = table.fighter("Vera", (1, 2), "pistol"), table.fighter("Bandit", (5, 2))
    table.dice(d12=3, d6=4)
    card = table.api.fire(gm, vera, bandit)
    gm.js(AS_0_2_0_STORED_IT)
    expect(card(ana).locator(".sa-source")).to_have_text("Vera: Pistol")
    expect_damage(card(ana), "Bandit", 4)
    expect(card(ana).locator(".sa-die")).to_have_count(6)
    gm.js(AS_0_1_0_STORED_IT)
    expect(card(ana).locator(".sa-summary")).to_contain_text("Bandit takes 4 damage")
    table.undo(card)
    expect(card(ana).locator("[data-badge=undone]")).to_be_visible()
    assert bandit.hp == 20


def test_the_end_of_a_combat_posts_one_recap_and_the_gms_has_more(play):
    table = play("cyberdark", review="never")
    gm, ana = table.gm, table.player()
    vera = table.fighter("Vera", (1, 2), "grenade", owner=ana)
    rats = [table.fighter("Rat", (6, 5 + n), "smg", hp=5) for n in range(2)]
    lurker = table.fighter("Lurker", (7, 5), token={"hidden": True})
    table.scene.combat(vera, *rats)
    numbered = ana.page.locator('#combat .name:not([data-sidearm-number=""])')
    expect(numbered).to_have_count(2)
    expect(numbered.last).to_have_attribute("data-sidearm-number", "2")
    table.dice(d12=3, d6=4)
    thrown = table.api.fire(ana, vera, (6, 5))

    gm.tracker("End")
    public, whole = (seat.page.locator(".sa-recap") for seat in (ana, gm))
    expect(public.locator(f'[data-tally="{vera.id}"] td')).to_contain_text(
        ["1/1", "16", "–", "dropped 2"]
    )
    expect(public.locator(".sa-lying li")).to_have_text(["Rat #1: SMG", "Rat #2: SMG"])
    expect(whole.locator(f'[data-tally="{vera.id}"] td')).to_contain_text(["1/1", "24"])
    expect(whole).to_contain_text("Lurker")
    _, recap = table.world.messages
    assert ("Rat #2: SMG" in recap["content"], lurker.id in json.dumps(recap)) == (True, False)

    close_windows(gm)
    table.undo(thrown)
    expect(public.locator("[data-tally]")).to_have_count(0)
    expect(whole.locator("[data-tally]")).to_have_count(0)


def test_a_flames_card_shows_the_range_that_made_a_good_roll_miss(play):
    table = play("faralchar", review="never")
    rook, bandit = table.fighter("Rook", (1, 2), "flamethrower"), table.fighter("Bandit", (6, 2))
    table.dice(d20=14)
    card = table.api.fire(table.gm, rook, bandit)(table.gm)
    expect(card.locator(".sa-notes")).to_contain_text("Attack 16")
    expect(row(card, "Bandit")).to_contain_text("8 vs 12")
    expect(card).to_contain_text("increment 5")


def test_a_shot_that_follows_a_readied_one_says_whose_it_is(play):
    table = play("faralchar")
    gm = table.gm
    ivo, bandit = table.fighter("Ivo", (1, 2), "pistol"), table.fighter("Bo", (5, 2), "revolver")
    table.dice(d20=11, d6=1)
    watch = open_fire(gm, ivo, bandit).locator("[data-do=offer-overwatch]").first
    table.lands(lambda: unfolded(watch).click())
    close_windows(gm)

    table.api.order(gm, bandit, ivo)
    card = table.answer(gm, "yes")
    expect(card(gm).locator(".sa-source")).to_have_text(["Ivo: Pistol", "Bo: Revolver"])
